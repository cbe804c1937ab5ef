package budget

import (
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

// Charge pays for walking all of v. It stops as soon as the budget fails, so it
// is safe on a value of any size, and it refuses strings, numbers and nesting
// beyond their limits.
func (b *Budget) Charge(v cty.Value) error { return b.Inspect(v, nil) }

// Inspect is [Budget.Charge] that also shows visit each value in v, v first.
func (b *Budget) Inspect(v cty.Value, visit func(cty.Value)) error {
	return b.inspect(v, visit, 0, 1)
}

// inspect charges weight times the usual price.
func (b *Budget) inspect(v cty.Value, visit func(cty.Value), depth, weight int) error {
	if v == cty.NilVal {
		return b.Err()
	}
	if err := b.descend(depth, weight); err != nil {
		return err
	}
	if visit != nil {
		visit(v)
	}
	v, _ = v.Unmark()
	ty := v.Type()
	switch {
	case !v.IsKnown() || v.IsNull():
		return b.chargeType(ty, depth)
	case ty == cty.String:
		return b.chargeString(v.AsString(), weight)
	case ty == cty.Number:
		return b.chargeNumber(v.AsBigFloat(), weight)
	case !v.CanIterateElements():
		return nil
	}

	length := v.LengthInt()
	if length == 0 {
		return b.chargeType(ty, depth)
	}
	if ty.IsSetType() {
		// Each walk sorts a set, and hashes compound elements to compare them.
		weight = Product(weight, bits.Len(uint(length)))
		if !ty.ElementType().IsPrimitiveType() {
			weight = Product(weight, 4)
		}
	}
	keyed := ty.IsMapType() || ty.IsObjectType()
	for it := v.ElementIterator(); it.Next(); {
		key, element := it.Element()
		if keyed {
			if err := b.chargeString(key.AsString(), weight); err != nil {
				return err
			}
		}
		if err := b.inspect(element, visit, depth+1, weight); err != nil {
			return err
		}
	}
	return nil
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

func (b *Budget) chargeString(s string, weight int) error {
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
