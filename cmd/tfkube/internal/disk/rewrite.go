package disk

import (
	"bytes"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
)

// Change turns a file's content from Before into After. Path is not a symbolic link.
type Change struct {
	Path          string
	Before, After []byte
}

// Rewrite replaces files atomically, and keeps their modes and owners. No file
// changes until every new content is on disk, or if one is no longer as it was read.
func Rewrite(changes []Change) error {
	staged := map[string]string{}
	defer func() {
		for _, temporary := range staged {
			_ = os.Remove(temporary) // only left after an error, which is the one to report
		}
	}()
	contents := map[string][]byte{}
	for _, c := range changes {
		if earlier, ok := contents[c.Path]; ok {
			if !bytes.Equal(earlier, c.After) {
				return fmt.Errorf("%s is read under two names, and each needs another edit", c.Path)
			}
			continue
		}
		temporary, err := stageChange(c)
		if err != nil {
			return Named(c.Path, err)
		}
		staged[c.Path], contents[c.Path] = temporary, c.After
	}
	for path, temporary := range staged {
		if err := os.Rename(temporary, path); err != nil {
			return err
		}
		delete(staged, path)
	}
	return nil
}

func stageChange(c Change) (temporary string, err error) {
	info, err := os.Lstat(c.Path)
	if err != nil {
		return "", err
	}
	if !info.Mode().IsRegular() {
		return "", errors.New("not a regular file")
	}
	current, err := os.ReadFile(c.Path)
	if err != nil {
		return "", err
	}
	if !bytes.Equal(current, c.Before) {
		return "", errors.New("the file changed while tfkube ran")
	}
	return stage(c.Path, c.After, 0o600, func(file *os.File) error {
		keepOwner(file, info)
		return errors.Join(file.Chmod(info.Mode()), file.Sync())
	})
}

// stage writes data to a new file beside path, under a name that Terraform and
// kubectl pass over. finish, if it is set, runs before the file is closed.
func stage(path string, data []byte, mode fs.FileMode, finish func(*os.File) error) (temporary string, err error) {
	temporary = filepath.Join(filepath.Dir(path), ".tfkube-"+rand.Text())
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return "", err
	}
	if _, err = file.Write(data); err == nil && finish != nil {
		err = finish(file)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return "", errors.Join(err, os.Remove(temporary))
	}
	return temporary, nil
}
