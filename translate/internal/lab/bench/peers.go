package bench

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/tfkube/tfkube/translate/internal/lab/controlplane"
	"github.com/tfkube/tfkube/translate/internal/lab/programs"
	"github.com/tfkube/tfkube/translate/internal/lab/record"
)

// The newest that conda-forge has, so that the benchmarks run on a fresh machine.
const peerProvider, peerKubernetes = "3.1.0", "1.34"

// Peers times tfkube beside Terraform with a cluster, and beside trivy.
func (b *Bench) Peers(ctx context.Context) error {
	b.heading("Resources", "tfkube", "", "Peer", "", "Ratio")
	for _, n := range sizes {
		if err := b.peers(ctx, n); err != nil {
			return err
		}
	}
	return nil
}

func (b *Bench) peers(ctx context.Context, n int) error {
	w := Fleet(n, b.Seed)
	dir, err := b.prepare(w)
	if err != nil {
		return err
	}
	terraform, err := newTerraform(ctx, dir, w)
	if err != nil {
		return err
	}
	trivy, err := programs.Command("trivy", "0.70.0", "trivy").Path(ctx)
	if err != nil {
		return err
	}
	scan := process{dir: dir, args: []string{
		trivy, "config", "--quiet", "--skip-check-update", "--skip-version-check", "--disable-telemetry",
		"--cache-dir=cache", "--tf-vars=config/terraform.tfvars.json", "config",
	}}

	costs, err := b.costs(ctx, b.tfkube(dir, w, "plan"), b.tfkube(dir, w, "convert"), scan)
	if err != nil {
		return err
	}
	plan, convert, scanning := costs[0], costs[1], costs[2]
	loop, err := terraform.applyAndPlan(ctx)
	if err != nil {
		return err
	}
	b.row(n, "`plan`", plan, "real apply and plan", duration(loop), ratio(loop, plan.time))
	b.row(n, "`convert`", convert, "`trivy config`", scanning, ratio(scanning.time, convert.time))
	return nil
}

// terraform is an initialised copy of a workload.
type terraform struct{ binary, dir string }

func newTerraform(ctx context.Context, home string, w Workload) (t terraform, err error) {
	t.dir = filepath.Join(home, "root")
	if err := os.CopyFS(t.dir, w.Config.FS()); err != nil {
		return t, err
	}
	t.binary, err = record.Init(ctx, home, peerProvider)
	return t, err
}

func (t terraform) command(args ...string) process {
	return process{dir: t.dir, args: append([]string{t.binary}, args...), env: []string{"CHECKPOINT_DISABLE=1", "KUBE_CONFIG_PATH="}}
}

// applyAndPlan times finding out for real, on a server that is up already.
func (t terraform) applyAndPlan(ctx context.Context) (time.Duration, error) {
	cluster, err := controlplane.Start(ctx, peerKubernetes)
	if err != nil {
		return 0, err
	}
	defer cluster.Close()
	start := time.Now()
	for _, step := range []process{t.command("apply", "-auto-approve"), t.command("plan")} {
		step.env = append(step.env, fmt.Sprint("KUBE_CONFIG_PATH=", cluster.Kubeconfig()))
		if err := step.run(ctx); err != nil {
			return 0, errors.Join(err, cluster.Err())
		}
	}
	return time.Since(start), nil
}
