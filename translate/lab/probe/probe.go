// Package probe measures a provider release's schemas from its binary, and
// writes the data that the package provider/release embeds.
//
// It fails on any answer that it cannot explain, so that a new release cannot
// bring a behaviour that the data silently lacks.
package probe

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/version"
	"github.com/tfkube/tfkube/translate/lab/plugin"
)

// manifestType cannot be planned without a cluster, so it keeps the protocol's schema.
const manifestType = "kubernetes_manifest"

// Measure runs a release and returns its schemas, with all that probing reveals.
func Measure(ctx context.Context, v version.Version) (plugin.Schemas, error) {
	p, err := plugin.Start(ctx, v.String())
	if err != nil {
		return plugin.Schemas{}, err
	}
	defer p.Close()

	resources := p.Schemas.Resources
	for _, name := range slices.Sorted(maps.Keys(resources)) {
		s := resources[name]
		if twin, ok := resources[strings.TrimSuffix(name, "_v1")]; ok && twin.Block != s.Block && twin.Digest == s.Digest {
			// Two names for one implementation: even the descriptions agree.
			*s.Block = *twin.Block
			continue
		}
		if name == manifestType {
			continue
		}
		if err := measurePlanning(ctx, p, name); err != nil {
			return plugin.Schemas{}, fmt.Errorf("%s of %s: %w", name, v, err)
		}
	}
	return p.Schemas, nil
}
