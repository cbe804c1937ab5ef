package diff

import (
	"strconv"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// maxAlignment is wider than any key that Kubernetes allows. Without it, one
// huge key would be paid for on every line of its map.
const maxAlignment = 320

// label spells a name on the left of an equals sign.
func label(name string, quoted bool) string {
	if quoted || !value.IsIdentifier(name) {
		return strconv.Quote(name)
	}
	return name
}

// identifies reports whether an attribute is shown even if it does not change.
func identifies(name string) bool { return name == "id" || name == "name" || name == "tags" }
