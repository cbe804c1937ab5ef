package budget

import (
	"maps"
	"math/big"
	"math/bits"
	"strings"

	"github.com/zclconf/go-cty/cty"
)

const (
	// maxExponent, in bits, admits numbers from 1e-1000 to 1e1000. Printing or
	// adding a number takes time and memory that grow with its exponent.
	maxExponent = 3330
	// longDigits is where the quadratic cost of parsing a number starts to show.
	longDigits = 1024

	valueCost = 2
	// numberTextCost is the price of writing a 512-bit number in decimal.
	numberTextCost = 100
)

// A Survey sums up a value and everything in it.
type Survey struct {
	// Bytes is about the length of the value as text.
	Bytes   int
	Numbers int
	Unknown bool
	Marks   cty.ValueMarks
}

// Charge pays for walking all of v. It stops as soon as the budget fails, so it
// is safe on a value of any size, and it refuses strings, numbers and nesting
// beyond their limits.
func (b *Budget) Charge(v cty.Value) error {
	_, err := b.Survey(v)
	return err
}

// Survey is [Budget.Charge] that also tells what it saw.
func (b *Budget) Survey(v cty.Value) (Survey, error) {
	var seen Survey
	if v == cty.NilVal {
		return seen, b.Err()
	}
	err := b.survey(v, &seen, 0, 1)
	return seen, err
}

// survey charges weight times the usual price.
func (b *Budget) survey(v cty.Value, seen *Survey, depth, weight int) error {
	if err := b.descend(depth, weight); err != nil {
		return err
	}
	if v.IsMarked() {
		var marks cty.ValueMarks
		v, marks = v.Unmark()
		if seen.Marks == nil {
			seen.Marks = marks
		} else {
			maps.Copy(seen.Marks, marks)
		}
		// Each use of a value copies its marks, and it may have one for every cause of an unknown.
		if err := b.Spend(Product(weight, len(marks))); err != nil {
			return err
		}
	}
	seen.Bytes += 1 + depth
	ty := v.Type()
	switch {
	case !v.IsKnown() || v.IsNull():
		seen.Unknown = seen.Unknown || !v.IsKnown()
		return b.chargeType(ty, depth)
	case ty == cty.String:
		return b.chargeString(v.AsString(), seen, weight)
	case ty == cty.Number:
		seen.Numbers++
		return b.chargeNumber(v.AsBigFloat(), weight)
	case !v.CanIterateElements():
		return nil
	}

	length := v.LengthInt()
	if length == 0 {
		return b.chargeType(ty, depth)
	}
	if ty.IsSetType() {
		weight = Product(weight, sortWeight(length, ty.ElementType()))
	}
	keyed := ty.IsMapType() || ty.IsObjectType()
	for it := v.ElementIterator(); it.Next(); {
		key, element := it.Element()
		if keyed {
			if err := b.chargeString(key.AsString(), seen, weight); err != nil {
				return err
			}
		}
		if err := b.survey(element, seen, depth+1, weight); err != nil {
			return err
		}
	}
	return nil
}

// sortWeight is how much more an element costs in a set. Each walk sorts the
// set, and compound elements are printed for each comparison.
func sortWeight(length int, element cty.Type) int {
	comparisons := bits.Len(uint(length))
	if element.IsPrimitiveType() {
		return comparisons
	}
	return 1 + 12*(comparisons-1)
}

// descend pays for one value. cty compares types and copies paths at each
// level, so deep values cost more.
func (b *Budget) descend(depth, weight int) error {
	if depth > MaxValueDepth {
		return b.Refuse("a value exceeds the nesting limit of %d levels", MaxValueDepth)
	}
	return b.Spend(Product(weight, valueCost+depth/4))
}

// chargeType pays for the members of a type, which can be vast even when its
// value is null, unknown or empty.
func (b *Budget) chargeType(ty cty.Type, depth int) error {
	if ty.IsPrimitiveType() {
		return nil
	}
	for member := range memberTypes(ty) {
		if err := b.descend(depth+1, 1); err != nil {
			return err
		}
		if err := b.chargeType(member, depth+1); err != nil {
			return err
		}
	}
	return nil
}

func (b *Budget) chargeString(s string, seen *Survey, weight int) error {
	seen.Bytes += len(s)
	if err := b.SpendString(len(s)); err != nil {
		return err
	}
	cost := Product(weight-1, len(s)/bytesPerUnit)
	if len(s) > longDigits {
		// Any string may be converted to a number.
		digits := (len(s) - len(strings.TrimLeft(s, "+-.0123456789"))) / 128
		cost += Product(digits, digits)
	}
	return b.Spend(cost)
}

func (b *Budget) chargeNumber(n *big.Float, weight int) error {
	exponent := n.MantExp(nil)
	exponent = max(exponent, -exponent)
	if exponent > maxExponent {
		return b.Refuse("a number exceeds the magnitude limit of 1e-1000 to 1e1000")
	}
	cost := 2 + exponent/4
	if !n.IsInt() { // fractions are compared as text
		cost += numberTextCost
	}
	return b.Spend(Product(weight, cost))
}

// SpendNumberText pays for writing count numbers in decimal.
func (b *Budget) SpendNumberText(count int) error {
	return b.Spend(Product(count, numberTextCost))
}
