package funcs

import (
	"math/big"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
)

// The functions here read only the top of a collection. Each instance of a
// resource may call them on one that has an element for every instance.

func quickLength(c *call) (cty.Value, bool) {
	v, ok := concrete(c.args[0])
	if !ok || !v.CanIterateElements() || v.Type().IsSetType() { // unknown elements of a set may be equal
		return cty.NilVal, false
	}
	return cty.NumberIntVal(int64(v.LengthInt())).WithSameMarks(c.args[0]), true
}

func length(c *call) (cty.Value, error) {
	v, ty := c.args[0], c.args[0].Type()
	switch {
	case ty == cty.DynamicPseudoType:
		return unknown(cty.Number).WithSameMarks(v), nil
	case ty == cty.String:
		if err := scanCost(c); err != nil {
			return cty.NilVal, err
		}
		return stdlib.Strlen(v)
	case ty.IsObjectType():
		return cty.NumberIntVal(int64(len(ty.AttributeTypes()))).WithSameMarks(v), nil
	case isSequence(ty) || ty.IsMapType():
		return v.Length(), nil
	}
	return cty.NilVal, discreet(0, "argument must be a string, a collection type, or a structural type")
}

func quickElement(c *call) (cty.Value, bool) {
	list, listOK := concrete(c.args[0])
	position, positionOK := concrete(c.args[1])
	if !listOK || !positionOK || position.Type() != cty.Number || !list.Type().IsListType() && !list.Type().IsTupleType() {
		return cty.NilVal, false
	}
	i, accuracy := position.AsBigFloat().Int64()
	if accuracy != big.Exact || i < 0 || list.LengthInt() == 0 {
		return cty.NilVal, false
	}
	return list.Index(cty.NumberIntVal(i % int64(list.LengthInt()))).WithSameMarks(c.args...), true
}

// quickLookup answers when it finds the key, or has a default that fits as it is.
func quickLookup(c *call) (cty.Value, bool) {
	collection, collectionOK := concrete(c.args[0])
	key, keyOK := concrete(c.args[1])
	if !collectionOK || !keyOK || len(c.args) > 3 || key.Type() != cty.String || !isMapping(collection.Type()) {
		return cty.NilVal, false
	}
	if c.Budget.Charge(key) != nil {
		return cty.NilVal, false
	}
	v, err := c.member(collection, key)
	if err != nil || !v.IsKnown() {
		return cty.NilVal, false
	}
	return v.WithSameMarks(c.args[:2]...), true
}

func lookup(c *call) (cty.Value, error) {
	collection, _ := c.args[0].Unmark()
	key, _ := c.args[1].Unmark()
	switch ty := collection.Type(); {
	case len(c.args) > 3:
		return cty.NilVal, discreet(3, "lookup() takes two or three arguments, got %d", len(c.args))
	case ty == cty.DynamicPseudoType || ty.IsObjectType() && !key.IsKnown():
		return cty.DynamicVal.WithSameMarks(c.args[:2]...), nil
	case !isMapping(ty):
		return cty.NilVal, discreet(0, "lookup() requires a map as the first argument")
	}
	v, err := c.member(collection, key)
	if err != nil {
		return cty.NilVal, err
	}
	if !collection.IsKnown() {
		v = cty.UnknownVal(v.Type())
	}
	return v.WithSameMarks(c.args[:2]...), nil
}

// member returns what a map or object holds under key, or else the default.
func (c *call) member(collection, key cty.Value) (cty.Value, error) {
	var fallback cty.Value
	hasFallback := len(c.args) == 3
	if hasFallback {
		fallback = c.args[2]
	}
	if ty := collection.Type(); ty.IsObjectType() {
		if ty.HasAttribute(key.AsString()) {
			return collection.GetAttr(key.AsString()), nil
		}
	} else {
		if hasFallback {
			var err error
			if fallback, err = c.Budget.Convert(fallback, ty.ElementType()); err != nil {
				return cty.NilVal, discreet(2, "the default value must have the same type as the map elements")
			}
		}
		if has := collection.HasIndex(key); !has.IsKnown() || has.True() {
			return collection.Index(key), nil
		}
	}
	if !hasFallback {
		return cty.NilVal, function.NewArgErrorf(1, "lookup failed to find key %q", key.AsString())
	}
	return fallback, nil
}

// quickMerge merges known objects. Maps and nulls can make the result a map.
func quickMerge(c *call) (cty.Value, bool) {
	size, anyObject := 0, false
	for _, arg := range c.args {
		v, ok := concrete(arg)
		if !ok || !isMapping(v.Type()) {
			return cty.NilVal, false
		}
		size += v.LengthInt()
		anyObject = anyObject || v.Type().IsObjectType()
	}
	if !anyObject || c.Budget.Spend(size*elementCost) != nil {
		return cty.NilVal, false
	}
	merged := make(map[string]cty.Value, size)
	for _, arg := range c.args {
		v, _ := arg.Unmark()
		for key, member := range v.Elements() {
			if c.Budget.SpendString(len(key.AsString())) != nil {
				return cty.NilVal, false
			}
			merged[key.AsString()] = member
		}
	}
	return cty.ObjectVal(merged).WithSameMarks(c.args...), true
}
