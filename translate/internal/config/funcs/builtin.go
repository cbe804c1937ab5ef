package funcs

import (
	"reflect"
	"sync"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/ext/customdecode"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
)

// A builtin describes a function. Of quick, known and general, a call uses the
// first that is set and applies.
type builtin struct {
	params []param
	// variadic lets the last parameter be given any number of times.
	variadic bool
	// result is the type of an unknown result, if there is no general.
	result cty.Type

	// quick sees the arguments as they were given. It answers the cases that
	// need no walk over them, which keeps a lookup in a large map cheap.
	quick func(c *call) (cty.Value, bool)
	// cost pays for work that outgrows the size of the arguments. It sees them
	// converted, and maybe marked, null or unknown.
	cost func(c *call) error
	// known sees wholly known arguments without marks. Its result gets them all.
	known implementation
	// general sees any arguments, and passes marks on by itself.
	general implementation
}

type implementation func(c *call) (cty.Value, error)

type param struct {
	name     string
	ty       cty.Type
	nullable bool
	// lazy arguments reach the function as expressions.
	lazy bool
}

func stringParams(names ...string) []param {
	params := make([]param, len(names))
	for i, name := range names {
		params[i] = param{name: name, ty: cty.String}
	}
	return params
}

func anyParam(name string) param { return param{name: name, ty: cty.DynamicPseudoType} }
func nullableParam(name string) param {
	return param{name: name, ty: cty.DynamicPseudoType, nullable: true}
}
func numberParam(name string) param { return param{name: name, ty: cty.Number} }
func lazyParam(name string) param   { return param{name: name, lazy: true} }

// library adopts a function of another package.
func library(f function.Function) builtin {
	b := builtin{general: func(c *call) (cty.Value, error) { return f.Call(c.args) }}
	params := f.Params()
	if rest := f.VarParam(); rest != nil {
		params, b.variadic = append(params, *rest), true
	}
	for _, p := range params {
		b.params = append(b.params, param{name: p.Name, ty: p.Type, nullable: p.AllowNull})
	}
	return b
}

func (b builtin) costing(cost func(*call) error) builtin {
	b.cost = cost
	return b
}

func (b builtin) withQuick(quick func(*call) (cty.Value, bool)) builtin {
	b.quick = quick
	return b
}

func (b builtin) withKnown(known implementation) builtin {
	b.known = known
	return b
}

// textual makes a function from strings to a string.
func textual(f func(c *call) (string, error), names ...string) builtin {
	return builtin{params: stringParams(names...), result: cty.String, known: func(c *call) (cty.Value, error) {
		text, err := f(c)
		return cty.StringVal(text), err
	}}
}

// mapping makes a function from a string to a string that cannot fail.
func mapping(name string, f func(string) string) builtin {
	return textual(func(c *call) (string, error) { return f(c.text(0)), nil }, name)
}

// forHCL declares p so that HCL hands its argument over sealed in a capsule.
// Otherwise HCL and cty would convert and walk it before it is paid for.
func (p param) forHCL() function.Parameter {
	ty := sealedType()
	if p.lazy {
		ty = customdecode.ExpressionClosureType
	}
	return function.Parameter{Name: p.name, Type: ty, AllowMarked: true}
}

type sealed struct{ value cty.Value }

var sealedType = sync.OnceValue(func() cty.Type {
	var ty cty.Type
	var seal customdecode.CustomExpressionDecoderFunc = func(expr hcl.Expression, ctx *hcl.EvalContext) (cty.Value, hcl.Diagnostics) {
		v, diags := expr.Value(ctx)
		return cty.CapsuleVal(ty, &sealed{v}), diags
	}
	ty = cty.CapsuleWithOps("argument", reflect.TypeFor[sealed](), &cty.CapsuleOps{
		ExtensionData: func(key any) any {
			if key == customdecode.CustomExpressionDecoder {
				return seal
			}
			return nil
		},
	})
	return ty
})
