package translate_test

import (
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tfkube/tfkube/translate"
)

func TestAFailedWaitComesWithItsReason(t *testing.T) {
	root := translate.Root{FS: os.DirFS("testdata/cases/refused-stateful-set-long-name/config")}
	got := translate.Plan(t.Context(), root, translate.Options{}).Diagnostics
	if !slices.ContainsFunc(got, func(d translate.Diagnostic) bool { return strings.Contains(d.Detail, "controller-revision-hash") }) {
		t.Errorf("no diagnostic names the label that is too long: %+v", got)
	}
}
