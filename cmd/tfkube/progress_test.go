package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"
)

func TestProgressShowsOnlyInALongRun(t *testing.T) {
	for length, want := range map[time.Duration]string{
		progressDelay - time.Millisecond: "",
		progressDelay + time.Millisecond: eraseLine + "applying: 40 done (2s)" + eraseLine,
	} {
		synctest.Test(t, func(t *testing.T) {
			var terminal strings.Builder
			p := startProgress(&terminal)
			p.update("applying", 40)
			time.Sleep(length)
			if p.stop(); terminal.String() != want {
				t.Errorf("after %s: got %q, want %q", length, terminal.String(), want)
			}
		})
	}
}
