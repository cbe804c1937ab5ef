// Package static holds the playground's page, built from the TypeScript in
// src by `npm run build`. The build is committed, so Go alone builds tfkube.
package static

import (
	"embed"
	"io/fs"
)

//go:embed dist
var built embed.FS

// Files is the page: index.html and everything that it loads.
// Sub fails only on a malformed name, and this one is a constant.
var Files, _ = fs.Sub(built, "dist")
