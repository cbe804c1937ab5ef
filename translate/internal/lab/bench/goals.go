package bench

import (
	"context"
	"fmt"
)

// goal is a run of tfkube that has a stated limit.
type goal struct {
	work, limit string
	workload    Workload
	args        []string
	// against is "", or the command on the same workload that the limit is relative to.
	against string
}

// What a goal may be measured against.
const offlinePlan, ownPlan = "`terraform plan -refresh=false`", "`plan`"

func (b *Bench) goals() []goal {
	plan, releases := []string{"plan"}, []string{"releases"}
	return []goal{
		{"`plan`, 4 resources", "25× as fast", Fleet(4, b.Seed), plan, offlinePlan},
		{"`plan`, 1,000 resources", "100× as fast", Fleet(1000, b.Seed), plan, offlinePlan},
		{"`releases`, 1,000 resources", "4× as long", Fleet(1000, b.Seed), releases, ownPlan},
		{"`releases`, a quarter of them with a finding", "1 s", Faulty(1000, b.Seed), releases, ""},
		{"`plan`, 3,000 findings under a tfvars map", "0.7 s, 200 MB", mapOfFindings(3000, b.Seed), plan, ""},
		{"`plan`, 3,000 findings, each in a block of its own", "0.7 s, 200 MB", fileOfFindings(3000, b.Seed), plan, ""},
		{"`plan`, 10,000 resources that all change", "600 MB", Edited(10_000, b.Seed), plan, ""},
		{"`plan --recursive`, 150 roots", "1 s", Repository(150, b.Seed), []string{"plan", "--recursive"}, ""},
	}
}

// Goals times the runs that have a stated limit.
func (b *Bench) Goals(ctx context.Context) error {
	b.heading("Work", "Goal", "tfkube", "Against")
	for _, g := range b.goals() {
		processes, err := b.contenders(ctx, g)
		if err != nil {
			return err
		}
		costs, err := b.costs(ctx, processes...)
		if err != nil {
			return err
		}
		own, comparison := costs[0], ""
		switch g.against {
		case offlinePlan:
			comparison = fmt.Sprintf("%s as fast as %s (%s)", ratio(costs[1].time, own.time), g.against, costs[1])
		case ownPlan:
			comparison = fmt.Sprintf("%s as long as %s", ratio(own.time, costs[1].time), g.against)
		}
		b.row(g.work, g.limit, own, comparison)
	}
	return nil
}

// contenders returns a goal's run, and then the one that it is measured against, if any.
func (b *Bench) contenders(ctx context.Context, g goal) ([]process, error) {
	dir, err := b.prepare(g.workload)
	if err != nil {
		return nil, err
	}
	own := b.tfkube(dir, g.workload, g.args...)
	switch g.against {
	case offlinePlan:
		terraform, err := newTerraform(ctx, dir, g.workload)
		if err != nil {
			return nil, err
		}
		return []process{own, terraform.command("plan", "-refresh=false")}, nil
	case ownPlan:
		return []process{own, b.tfkube(dir, g.workload, "plan")}, nil
	}
	return []process{own}, nil
}
