// Package quantity reads the resource quantities that users write.
package quantity

import (
	"errors"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// Past these limits, arithmetic on a quantity could take minutes.
const (
	maxLength         = 1024
	maxExponentDigits = 3
)

// ErrTooLarge is the error for a quantity that is past tfkube's own limits.
var ErrTooLarge = errors.New("tfkube reads quantities of at most 1024 characters, with an exponent of at most 3 digits")

// Parse is [resource.ParseQuantity] with a limit on the work that it does.
func Parse(text string) (resource.Quantity, error) {
	const digits = "0123456789"
	rest := strings.TrimRight(text, digits)
	hasExponent := strings.HasSuffix(strings.ToLower(strings.TrimRight(rest, "+-")), "e")
	if len(text) > maxLength || hasExponent && len(text)-len(rest) > maxExponentDigits {
		return resource.Quantity{}, ErrTooLarge
	}
	return resource.ParseQuantity(text)
}

// Equal reports whether both texts are quantities, and the same one.
func Equal(a, b string) bool {
	x, errX := Parse(a)
	y, errY := Parse(b)
	return errX == nil && errY == nil && x.Cmp(y) == 0
}
