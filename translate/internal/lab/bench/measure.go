package bench

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/tfkube/tfkube/translate/internal/lab/programs"
)

// Bench is one run of the benchmarks. Each method prints a Markdown table.
type Bench struct {
	// Binary is the tfkube to time, and Dir an empty folder for the workloads.
	Binary, Dir string
	Seed        uint64
	// Patience is how long each figure is repeated for. A slow one runs once.
	Patience time.Duration
	Out      io.Writer
}

// median repeats a task, and returns its median time.
func (b *Bench) median(task func() error) (time.Duration, error) {
	var times []time.Duration
	for begun := time.Now(); len(times) == 0 || time.Since(begun) < b.Patience; {
		start := time.Now()
		if err := task(); err != nil {
			return 0, err
		}
		times = append(times, time.Since(start))
	}
	return middle(times), nil
}

func middle(times []time.Duration) time.Duration {
	slices.Sort(times)
	return times[len(times)/2]
}

// process is a command line, and where it runs.
type process struct {
	dir       string
	args, env []string
}

// withFindings is the exit status of a tfkube plan that has findings.
const withFindings = 2

func (p process) run(ctx context.Context, wrapper ...string) error {
	var stderr bytes.Buffer
	args := slices.Concat(wrapper, p.args)
	cmd := exec.CommandContext(ctx, args[0], args[1:]...)
	cmd.Dir, cmd.Stderr, cmd.Env = p.dir, &stderr, append(os.Environ(), p.env...)
	err := cmd.Run()
	if exit, ok := errors.AsType[*exec.ExitError](err); err == nil || ok && exit.ExitCode() == withFindings && !strings.Contains(stderr.String(), "panic") {
		return nil
	}
	return fmt.Errorf("%s: %w\n%s", strings.Join(p.args, " "), err, &stderr)
}

// cost is what a process takes.
type cost struct {
	time      time.Duration
	megabytes float64
}

func (c cost) String() string { return fmt.Sprintf("%s, %.0f MB", duration(c.time), c.megabytes) }

// costs times processes in turns, since the speed of a shared machine drifts. The runs for memory come first, and warm the caches.
func (b *Bench) costs(ctx context.Context, processes ...process) (costs []cost, err error) {
	const turns = 5
	costs = make([]cost, len(processes))
	for i, p := range processes {
		if costs[i].megabytes, err = b.peakMegabytes(ctx, p); err != nil {
			return nil, err
		}
	}
	times := make([][]time.Duration, len(processes))
	for range turns {
		for i, p := range processes {
			taken, err := b.median(func() error { return p.run(ctx) })
			if err != nil {
				return nil, err
			}
			times[i] = append(times[i], taken)
		}
	}
	for i := range costs {
		costs[i].time = middle(times[i])
	}
	return costs, nil
}

// peakMegabytes asks GNU time, since a child of this process would inherit its peak.
func (b *Bench) peakMegabytes(ctx context.Context, p process) (float64, error) {
	gnuTime, err := programs.Command("time", "1.10", "time").Path(ctx)
	if err != nil {
		return 0, err
	}
	report := filepath.Join(b.Dir, "peak")
	if err := p.run(ctx, gnuTime, "--quiet", "--format=%M", "--output="+report); err != nil {
		return 0, err
	}
	text, err := os.ReadFile(report)
	if err != nil {
		return 0, err
	}
	kilobytes, err := strconv.ParseFloat(strings.TrimSpace(string(text)), 64)
	return kilobytes / 1000, err
}

// prepare saves a workload in a new folder.
func (b *Bench) prepare(w Workload) (dir string, err error) {
	if dir, err = os.MkdirTemp(b.Dir, ""); err != nil {
		return "", err
	}
	return dir, w.write(dir)
}

func (b *Bench) tfkube(dir string, w Workload, args ...string) process {
	return process{dir: dir, args: slices.Concat([]string{b.Binary}, args, w.arguments())}
}

func (b *Bench) heading(columns ...any) {
	fmt.Fprintln(b.Out)
	b.row(columns...)
	fmt.Fprintln(b.Out, strings.Repeat("|---", len(columns))+"|")
}

func (b *Bench) row(cells ...any) {
	for _, cell := range cells {
		fmt.Fprintf(b.Out, "| %v ", cell)
	}
	fmt.Fprintln(b.Out, "|")
}

func duration(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case ms < 10:
		return fmt.Sprintf("%.1f ms", ms)
	case ms < 1000:
		return fmt.Sprintf("%.0f ms", ms)
	}
	return fmt.Sprintf("%.1f s", d.Seconds())
}

func ratio[T time.Duration | float64](a, b T) string {
	r := float64(a) / float64(b)
	if r < 20 {
		return fmt.Sprintf("%.1f×", r)
	}
	return fmt.Sprintf("%.0f×", r)
}
