package bench

import "context"

// Growth times plan on each shape of input, and on ten times as much.
func (b *Bench) Growth(ctx context.Context) error {
	b.heading("Shape", "Size", "`plan`", "At ten times the size", "Time", "Memory")
	for _, shape := range Shapes() {
		var plans []process
		for _, n := range []int{shape.Size, 10 * shape.Size} {
			w := shape.Make(n, b.Seed)
			dir, err := b.prepare(w)
			if err != nil {
				return err
			}
			plans = append(plans, b.tfkube(dir, w, "plan"))
		}
		costs, err := b.costs(ctx, plans...)
		if err != nil {
			return err
		}
		small, large := costs[0], costs[1]
		b.row(shape.Name, shape.Size, small, large, ratio(large.time, small.time), ratio(large.megabytes, small.megabytes))
	}
	return nil
}
