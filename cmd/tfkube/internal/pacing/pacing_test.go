package pacing

import "testing"

func TestTheGoalIsTwiceWhatIsLiveAndTheFloor(t *testing.T) {
	for liveMiB, wantMiB := range map[uint64]uint64{0: 64, 1: 64, 8: 80, 64: 192, 1600: 3264} {
		live, percent := liveMiB<<20, uint64(percentFor(liveMiB<<20))
		if goal := max(leastBytes*percent/100, live+live*percent/100); goal>>20 != wantMiB {
			t.Errorf("with %d MiB live the goal is %d MiB, want %d", liveMiB, goal>>20, wantMiB)
		}
	}
}
