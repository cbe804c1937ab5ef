package translate_test

import (
	"go/build"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

// layers returns the row of each package in the table of docs/architecture.md.
func layers(t *testing.T) map[string]int {
	manual, err := os.ReadFile("../docs/architecture.md")
	if err != nil {
		t.Fatal(err)
	}
	rows := map[string]int{}
	for i, cell := range regexp.MustCompile("(?m)^\\| (`.+?`) \\|").FindAllStringSubmatch(string(manual), -1) {
		for name := range strings.SplitSeq(cell[1], ", ") {
			rows[strings.Trim(name, "`")] = i
		}
	}
	return rows
}

func TestImportsPointDownTheDocumentedLayers(t *testing.T) {
	rows := layers(t)
	layerOf := func(dir string) int {
		for name := strings.TrimPrefix(dir, "translate/internal/"); name != "."; name = path.Dir(name) {
			if row, listed := rows[name]; listed {
				return row
			}
		}
		t.Fatalf("docs/architecture.md does not list %s", dir)
		return 0
	}
	err := fs.WalkDir(os.DirFS(".."), ".", func(dir string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() || dir == "." {
			return err
		}
		if name := entry.Name(); name == "testdata" || name == "node_modules" || name[0] == '.' {
			return fs.SkipDir
		}
		pkg, _ := build.ImportDir(filepath.Join("..", dir), 0) // a folder with no Go in it has no imports
		for _, imported := range pkg.Imports {
			if own, ok := strings.CutPrefix(imported, "github.com/tfkube/tfkube/"); ok && layerOf(own) < layerOf(dir) {
				t.Errorf("%s imports %s, which is above it", dir, own)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}
