// Package mark names the cty marks that values carry through expressions.
// A mark on a collection covers everything in it.
package mark

type mark string

const (
	// Sensitive values are hidden in every output.
	Sensitive mark = "sensitive"
	// Ephemeral values may not reach a plan or a state.
	Ephemeral mark = "ephemeral"
	// MadeUp values derive from something that a cluster or a clock invents.
	MadeUp mark = "made up"
	// Unpredictable values are unknown, and stay so after apply.
	Unpredictable mark = "unpredictable"
)
