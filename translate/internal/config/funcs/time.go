package funcs

import (
	"time"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfkube/tfkube/translate/internal/config/mark"
)

func timeFunctions() map[string]builtin {
	return map[string]builtin{
		"formatdate": library(stdlib.FormatDateFunc).costing(layoutCost),
		"plantimestamp": {known: func(c *call) (cty.Value, error) {
			return cty.StringVal(c.now()).Mark(mark.MadeUp), nil
		}},
		"timeadd":   library(stdlib.TimeAddFunc).costing(scanCost),
		"timecmp":   {params: stringParams("timestamp_a", "timestamp_b"), result: cty.Number, known: timeCompare},
		"timestamp": {known: impure(func(c *call) (string, error) { return c.now(), nil })},
	}
}

// now is a fixed time at which runs are a second apart, so that they share a
// date as runs in quick succession do.
func (t *table) now() string {
	return time.Date(2030, time.January, 1, 0, 0, t.Run, 0, time.UTC).Format(time.RFC3339)
}

func timeCompare(c *call) (cty.Value, error) {
	var times [2]time.Time
	for i := range times {
		var err error
		if times[i], err = time.Parse(time.RFC3339, c.text(i)); err != nil {
			return cty.NilVal, function.NewArgErrorf(i, "%q is not a valid RFC3339 timestamp", c.text(i))
		}
	}
	return cty.NumberIntVal(int64(times[0].Compare(times[1]))), nil
}
