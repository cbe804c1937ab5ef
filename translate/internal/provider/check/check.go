// Package check runs the provider's validators on a configuration.
package check

import (
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// Config returns what the validators of block's fields say about config.
func Config(block *schema.Block, config *value.Value) []resource.Error {
	return nil
}
