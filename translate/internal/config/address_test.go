package config

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAddressesSortAsTerraformListsThem(t *testing.T) {
	want := []Address{
		{Mode: Data, Type: "z", Name: "z"},
		{Type: "a", Name: "b"},
		{Type: "a", Name: "b", Key: 2},
		{Type: "a", Name: "b", Key: 10},
		{Type: "a", Name: "b", Key: "1"},
		{Module: "module.m[2]", Type: "z", Name: "z"},
		{Module: "module.m[10]", Type: "a", Name: "a"},
		{Module: `module.m["a"]`, Type: "a", Name: "a"},
		{Module: `module.m["a b"]`, Type: "a", Name: "a"},
		{Module: "module.z", Type: "a", Name: "a"},
		{Module: "module.a.module.a", Type: "a", Name: "a"},
	}
	if !slices.IsSortedFunc(want, Address.Compare) {
		t.Error("Compare has another order")
	}
	random, got := rand.New(rand.NewPCG(1, 0)), slices.Clone(want)
	for range 20 {
		random.Shuffle(len(got), func(i, j int) { got[i], got[j] = got[j], got[i] })
		if SortByAddress(got, func(a Address) Address { return a }); !slices.Equal(got, want) {
			t.Fatalf("SortByAddress gives %v", got)
		}
	}
}
