package schema

// Validator is one of the provider's checks on a field's configured value. The
// package provider/check lists the names and their arguments, and runs them.
type Validator struct {
	Name string
	Args []string
}
