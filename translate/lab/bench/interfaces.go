package bench

import (
	"context"
	"fmt"
	"io"
	"net/http/httptest"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
	"github.com/tfkube/tfkube/web"
)

// job is a command in one output format.
type job struct {
	command, format string
	workload        func(n int, seed uint64) Workload
	call            func(context.Context, translate.Root) error
}

func jobsOf[T any](
	command string, workload func(int, uint64) Workload,
	call func(context.Context, translate.Root, translate.Options) T, formats report.Formats[T],
) (jobs []job) {
	for _, format := range formats {
		jobs = append(jobs, job{command, format.Name, workload, func(ctx context.Context, root translate.Root) error {
			return format.Write(io.Discard, call(ctx, root, translate.Options{Fixes: true}), report.Options{})
		}})
	}
	return jobs
}

// Interfaces times every command and format through the CLI, HTTP and the Go API.
func (b *Bench) Interfaces(ctx context.Context) error {
	limits := web.DefaultLimits()
	limits.Time *= 100 // so that the slowest is measured, not refused
	server := httptest.NewServer(web.New(web.Config{Limits: limits}))
	defer server.Close()

	columns := []any{"Command"}
	for _, n := range sizes {
		columns = append(columns, fmt.Sprint("CLI, ", n), "HTTP", "Go")
	}
	b.heading(columns...)
	for _, jobs := range [][]job{
		jobsOf("convert", Fleet, translate.Convert, report.ConvertFormats()),
		jobsOf("plan", Fleet, translate.Plan, report.PlanFormats()),
		jobsOf("fix", Faulty, translate.Repair, report.PatchFormats()),
		jobsOf("releases", Faulty, translate.Releases, report.SurveyFormats()),
	} {
		for _, j := range jobs {
			cells := []any{fmt.Sprintf("`%s -o %s`", j.command, j.format)}
			for _, n := range sizes {
				times, err := b.timeJob(ctx, j, j.workload(n, b.Seed), server.URL)
				if err != nil {
					return err
				}
				cells = append(cells, times...)
			}
			b.row(cells...)
		}
	}
	return nil
}

func (b *Bench) timeJob(ctx context.Context, j job, w Workload, url string) (times []any, err error) {
	dir, err := b.prepare(w)
	if err != nil {
		return nil, err
	}
	command, root := b.tfkube(dir, w, j.command, "-o", j.format), translate.Root{FS: w.Config.FS()}
	post := poster(fmt.Sprintf("%s/api/v1/%s?output=%s", url, j.command, j.format), w)
	for _, task := range []func() error{
		func() error { return command.run(ctx) },
		func() error { return post(ctx) },
		func() error { return j.call(ctx, root) },
	} {
		median, err := b.median(task)
		if err != nil {
			return nil, err
		}
		times = append(times, duration(median))
	}
	return times, nil
}
