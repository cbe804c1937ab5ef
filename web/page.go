package web

import (
	"io/fs"
	"path"

	"github.com/go-chi/chi/v5"
)

const fontType = "font/woff2"

// routePage serves each of the page's files, and index.html at the root.
func routePage(r chi.Router, page fs.FS) {
	// Walking an embedded file system cannot fail.
	_ = fs.WalkDir(page, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		handler := asset(mediaTypeOf(name), func() ([]byte, error) { return fs.ReadFile(page, name) })
		if r.Get("/"+name, handler); name == "index.html" {
			r.Get("/", handler)
		}
		return nil
	})
}

// mediaTypeOf does not ask package mime, whose answer depends on the machine.
func mediaTypeOf(name string) string {
	switch path.Ext(name) {
	case ".html":
		return "text/html; charset=utf-8"
	case ".js":
		return "text/javascript; charset=utf-8"
	case ".css":
		return "text/css; charset=utf-8"
	case ".svg":
		return "image/svg+xml"
	case ".woff2":
		return fontType
	default:
		return "text/plain; charset=utf-8"
	}
}
