package shapes

import (
	"context"
	"fmt"
	"net/http"

	"github.com/tfkube/tfkube/translate/internal/version"
	"github.com/tfkube/tfkube/translate/lab/controlplane"
)

// Measure starts a server of each version in turn, and condenses their documents.
func Measure(ctx context.Context) ([]byte, error) {
	documents := map[version.Version][]byte{}
	for _, server := range controlplane.Versions() {
		document, err := fetch(ctx, server)
		if err != nil {
			return nil, fmt.Errorf("Kubernetes %s: %w", server, err)
		}
		documents[version.Must(server)] = document
	}
	return Condense(documents)
}

func fetch(ctx context.Context, server string) ([]byte, error) {
	plane, err := controlplane.Start(ctx, server)
	if err != nil {
		return nil, err
	}
	defer plane.Close()
	return plane.Do(ctx, http.MethodGet, "/openapi/v2", "", nil)
}
