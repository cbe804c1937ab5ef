package budget

import (
	"iter"
	"maps"
	"slices"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/convert"
)

// pairsPerUnit is how many pairs of types cty compares for one unit.
const pairsPerUnit = 8

// Convert is convert.Convert, paid for. It takes linear time on a large tuple
// or object whose members agree in type, where cty's is quadratic.
func (b *Budget) Convert(v cty.Value, want cty.Type) (cty.Value, error) {
	if err := b.Charge(v); err != nil {
		return cty.NilVal, err
	}
	if want == cty.DynamicPseudoType || v.Type().Equals(want) {
		return v, nil
	}
	converted, ok := b.convertMembers(v, want)
	if !ok {
		var err error
		if converted, err = b.convertWhole(v, want); err != nil {
			return cty.NilVal, err
		}
	}
	// A short string can become a vast number.
	return converted, b.Charge(converted)
}

func (b *Budget) convertWhole(v cty.Value, want cty.Type) (cty.Value, error) {
	if v.Type().Equals(want) || want == cty.DynamicPseudoType {
		return v, nil
	}
	if err := b.SpendUnify(v.Type()); err != nil {
		return cty.NilVal, err
	}
	converted, err := convert.Convert(v, want)
	if err == nil && v.Type() == cty.Number {
		err = b.SpendNumberText(1)
	}
	return converted, err
}

// convertMembers makes a collection of a tuple or object, member by member.
// It leaves failures and mixed types to cty, which words the error or unifies.
func (b *Budget) convertMembers(v cty.Value, want cty.Type) (cty.Value, bool) {
	v, marks := v.Unmark()
	sequence := v.Type().IsTupleType() && (want.IsListType() || want.IsSetType())
	mapping := v.Type().IsObjectType() && want.IsMapType()
	if !sequence && !mapping || !v.IsKnown() || v.IsNull() || v.LengthInt() == 0 {
		return cty.NilVal, false
	}
	var members []cty.Value
	byKey := map[string]cty.Value{}
	for key, member := range v.Elements() {
		member, err := b.convertWhole(member, want.ElementType())
		if err != nil || member.Type().HasDynamicTypes() ||
			len(members) > 0 && !member.Type().Equals(members[0].Type()) {
			return cty.NilVal, false
		}
		members = append(members, member)
		if mapping {
			byKey[key.AsString()] = member
		}
	}
	switch {
	case mapping:
		return cty.MapVal(byKey).WithMarks(marks), true
	case want.IsSetType():
		if _, err := b.SpendHashing(members); err != nil {
			return cty.NilVal, false
		}
		return cty.SetVal(members).WithMarks(marks), true
	}
	return cty.ListVal(members).WithMarks(marks), true
}

// SpendHashing pays for putting values, charged already, into a set, and returns
// the most that share a hash. A set compares those with one another.
func (b *Budget) SpendHashing(values []cty.Value) (int, error) {
	const few, comparisonCost = 16, 8
	if len(values) <= few {
		return len(values), b.Spend(len(values) * few)
	}
	crowds, largest := make(map[int]int, len(values)), 0
	for _, v := range values {
		seen, _ := b.Survey(v)
		v, _ = v.UnmarkDeep()
		hash := v.Hash()
		crowds[hash]++
		largest = max(largest, crowds[hash])
		if err := b.Spend(Product(crowds[hash], comparisonCost+seen.Bytes/bytesPerUnit+seen.Numbers*numberTextCost)); err != nil {
			return 0, err
		}
	}
	return largest, nil
}

// SpendUnify pays for finding a type that the members of the given types
// share. cty compares each member with every other at the same depth. Values
// of these types must have been charged already.
func (b *Budget) SpendUnify(types ...cty.Type) error {
	for level := types; len(level) > 0; {
		var next []cty.Type
		widest := 0
		for _, ty := range level {
			before := len(next)
			next = slices.AppendSeq(next, memberTypes(ty))
			widest = max(widest, len(next)-before)
		}
		// Members meet either their siblings or their like in other parents.
		if err := b.Spend(Product(len(next), max(widest, len(level))) / pairsPerUnit); err != nil {
			return err
		}
		level = next
	}
	return b.Err()
}

func memberTypes(ty cty.Type) iter.Seq[cty.Type] {
	switch {
	case ty.IsObjectType():
		return maps.Values(ty.AttributeTypes())
	case ty.IsTupleType():
		return slices.Values(ty.TupleElementTypes())
	case ty.IsCollectionType():
		return slices.Values([]cty.Type{ty.ElementType()})
	}
	return func(func(cty.Type) bool) {}
}
