package report

import (
	"io"
	"testing"
	"testing/fstest"

	"github.com/tfkube/tfkube/translate"
)

const tenThousand = `
resource "kubernetes_limit_range_v1" "team" {
  count = 10000
  metadata { name = "team-${count.index}" }
  spec {
    limit {
      type = "Pod"
      max  = { cpu = "0.5" }
    }
  }
}`

// BenchmarkFormats prints 10,000 resources, each with a change and a finding.
func BenchmarkFormats(b *testing.B) {
	result := translate.Plan(b.Context(), translate.Root{FS: fstest.MapFS{"main.tf": {Data: []byte(tenThousand)}}}, translate.Options{})
	if len(result.Findings) != 10000 {
		b.Fatalf("got %d findings, and %v", len(result.Findings), result.Diagnostics)
	}
	for command, formats := range map[string]Formats[*translate.Result]{"convert": ConvertFormats(), "plan": PlanFormats()} {
		for _, format := range formats {
			b.Run(command+"/"+format.Name, func(b *testing.B) {
				for b.Loop() {
					if err := format.Write(io.Discard, result, Options{}); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
