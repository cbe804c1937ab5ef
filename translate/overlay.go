package translate

import (
	"bytes"
	"cmp"
	"io/fs"
	"path"
)

// with returns the root with new contents in some of its files, which are named as in ranges.
func (r Root) with(files map[string][]byte) Root {
	dir := cmp.Or(r.Path, ".")
	if info, err := fs.Stat(r.FS, dir); err == nil && !info.IsDir() {
		dir = path.Dir(dir)
	}
	edited := overlay{r.FS, make(map[string][]byte, len(files))}
	for name, data := range files {
		edited.files[path.Join(dir, name)] = data
	}
	return Root{FS: edited, Path: r.Path}
}

// overlay replaces the contents of some files of a file system.
type overlay struct {
	fs.FS
	files map[string][]byte
}

func (o overlay) Open(name string) (fs.File, error) {
	file, err := o.FS.Open(name)
	if data, edited := o.files[name]; edited && err == nil {
		return editedFile{file, bytes.NewReader(data)}, nil
	}
	return file, err
}

type editedFile struct {
	fs.File
	contents *bytes.Reader
}

func (f editedFile) Read(p []byte) (int, error) { return f.contents.Read(p) }
