package diff

import (
	"strconv"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// maxAlignment is wider than any key that Kubernetes allows. Without it, one
// huge key would be paid for on every line of its map.
const maxAlignment = 320

// label spells a name on the left of an equals sign.
func label(name string, quoted bool) string {
	plain := name != "" && strings.Trim(name, "abcdefghijklmnopqrstuvwxyz_") == "" // spares most names the lexer
	if quoted || !plain && !hclsyntax.ValidIdentifier(name) {
		return strconv.Quote(name)
	}
	return name
}

// identifies reports whether an attribute is shown even if it does not change.
func identifies(name string) bool { return name == "id" || name == "name" || name == "tags" }
