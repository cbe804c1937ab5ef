package config

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// A wrong cut does no harm to the result, but the file is then parsed twice.
func TestFilesAreCutOnlyBetweenBlocks(t *testing.T) {
	want := []string{
		"a {\n  json = <<-END\n{\n}\n  END\n}\n",
		"b {\nflush {\n}\n}\r\n",
		"c {\n  text = \"<<END\"\n}\n",
		"d {}",
	}
	var got []string
	for _, p := range cutAfterBlocks([]byte(strings.Join(want, ""))) {
		got = append(got, string(p.data))
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
