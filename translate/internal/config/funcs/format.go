package funcs

import (
	"cmp"
	"iter"
	"strconv"
	"strings"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

// A verb is one placeholder of a format string.
type verb struct {
	// padding is the sum of the width and the precision.
	padding int
	// arg counts from 1, which is also its place among the call's arguments.
	arg     int
	numeric bool
}

// verbs finds what a format asks for. It leaves mistakes to the formatter.
func verbs(format string) iter.Seq[verb] {
	return func(yield func(verb) bool) {
		for arg := 1; ; {
			_, rest, _ := strings.Cut(format, "%")
			format = strings.TrimLeft(rest, "0123456789.+-# []")
			if format == "" {
				return
			}
			flags, index, indexed := strings.Cut(rest[:len(rest)-len(format)], "[")
			letter := format[0]
			if format = format[1:]; letter == '%' {
				continue
			}
			if indexed {
				arg, _ = strconv.Atoi(strings.TrimSuffix(index, "]"))
			}
			v := verb{arg: arg, numeric: !strings.ContainsRune("svqt", rune(letter))}
			for digits := range strings.FieldsFuncSeq(flags, func(r rune) bool { return r < '0' }) {
				n, _ := strconv.Atoi(digits) // too many digits give the largest int
				v.padding += min(n, budget.MaxStringBytes+1)
			}
			if arg++; !yield(v) {
				return
			}
		}
	}
}

func formatCost(c *call) error { return c.payFormat(1) }

func formatListCost(c *call) error {
	rows := 1
	for i := range c.args {
		rows = max(rows, c.count(i))
	}
	return c.payFormat(rows)
}

// payFormat pays for filling in the format rows times.
func (c *call) payFormat(rows int) error {
	size := budget.Product(rows, len(c.text(0)))
	for v := range verbs(c.text(0)) {
		if v.arg < 1 || v.arg >= len(c.args) {
			break
		}
		arg, seen, repeats := c.args[v.arg], c.seen[v.arg], rows
		if isSequence(arg.Type()) {
			repeats = 1
		}
		size += budget.Product(rows, v.padding) + budget.Product(repeats, seen.Bytes)
		if size > budget.MaxStringBytes {
			break
		}
		numbers := budget.Product(repeats, seen.Numbers)
		if v.numeric {
			numbers = rows
			if err := c.payNumeric(arg, repeats); err != nil {
				return err
			}
		}
		if err := cmp.Or(c.Budget.Spend(budget.Product(rows, elementCost)), c.Budget.SpendNumberText(numbers)); err != nil {
			return err
		}
	}
	return cmp.Or(c.Budget.SpendString(size), c.Budget.Spend(size/4))
}

// payNumeric pays for reading arg, or its elements, as numbers repeats times.
// A short string may spell a vast one.
func (c *call) payNumeric(arg cty.Value, repeats int) error {
	before := c.Budget.Spent()
	if err := c.Budget.Charge(arg); err != nil {
		return err
	}
	for _, v := range cty.DeepValues(arg) {
		if v, ok := concrete(v); ok && v.Type() == cty.String {
			if err := c.refuseVast(v.AsString()); err != nil {
				return err
			}
		}
	}
	return c.Budget.Spend(budget.Product(repeats-1, c.Budget.Spent()-before))
}
