// Package funcs provides Terraform's built-in functions.
package funcs

import (
	"io/fs"

	"github.com/hashicorp/hcl/v2/ext/tryfunc"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

// Env is all that functions know of the world.
type Env struct {
	FS       fs.FS
	Dir      string // the root module's folder in FS
	Planning bool
	Run      int
	Budget   *budget.Budget
	Nesting  int
}

// Table returns the functions by name. They are for HCL expressions to call,
// and, like the budget, for one goroutine at a time.
func Table(Env) map[string]function.Function {
	return map[string]function.Function{
		"can": tryfunc.CanFunc, "try": tryfunc.TryFunc, "concat": stdlib.ConcatFunc, "format": stdlib.FormatFunc,
		"join": stdlib.JoinFunc, "jsonencode": stdlib.JSONEncodeFunc, "keys": stdlib.KeysFunc, "lower": stdlib.LowerFunc,
		"merge": stdlib.MergeFunc, "range": stdlib.RangeFunc, "upper": stdlib.UpperFunc, "values": stdlib.ValuesFunc,
	}
}
