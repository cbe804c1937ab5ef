package web

import (
	"cmp"
	"io/fs"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/tfkube/tfkube/translate"
)

const maxNameBytes = 512

// files is all that a request can read.
type files struct{ byName fstest.MapFS }

// Open refuses a long name at once, since MapFS looks up each of its prefixes.
func (f files) Open(name string) (fs.File, error) {
	if len(name) > maxNameBytes {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
	}
	return f.byName.Open(name)
}

// newRoot returns the module at dir among texts, which are keyed by name.
func newRoot(texts map[string]string, dir string, limit int) (translate.Root, error) {
	if len(texts) == 0 {
		return translate.Root{}, refuse(http.StatusUnprocessableEntity, "No configuration files",
			`send one HCL file as the body, or JSON such as {"files": {"main.tf": "..."}}`)
	}
	if len(texts) > limit {
		return translate.Root{}, overLimit(http.StatusRequestEntityTooLarge, "the request exceeds the limit of %d files", limit)
	}
	byName := make(fstest.MapFS, len(texts))
	// In this order a file comes before any that takes it for a folder.
	for _, given := range slices.Sorted(maps.Keys(texts)) {
		name := path.Clean(given)
		if !isName(name) || name == "." {
			return translate.Root{}, badName(given)
		}
		for taken := name; taken != "."; taken = path.Dir(taken) {
			if byName[taken] != nil {
				return translate.Root{}, invalid("the names %q and %q cannot both be files", taken, given)
			}
		}
		byName[name] = &fstest.MapFile{Data: []byte(texts[given])}
	}
	if dir = path.Clean(cmp.Or(dir, ".")); !isName(dir) {
		return translate.Root{}, badName(dir)
	}
	return translate.Root{FS: files{byName}, Path: dir}, nil
}

func isName(name string) bool {
	return len(name) <= maxNameBytes && fs.ValidPath(name) && !strings.ContainsAny(name, "\\\x00")
}

func badName(name string) error {
	return refuse(http.StatusUnprocessableEntity, "Invalid file name",
		`%.100q is not a relative path with forward slashes, no ".." and at most %d bytes. To reach a module outside the root, `+
			`put both in folders and name the root's in "path"`, name, maxNameBytes)
}
