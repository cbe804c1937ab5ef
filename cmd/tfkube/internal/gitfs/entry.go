package gitfs

import (
	"bytes"
	"context"
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// entry is a file or a folder of a commit.
type entry struct {
	// repository is the work tree that path is relative to. A submodule has its own.
	repository, path string
	// id names the git object. It is empty for what is read from the disk.
	id   string
	mode fs.FileMode

	children map[string]*entry
	data     []byte
}

func (e *entry) onDisk() string { return filepath.Join(e.repository, filepath.FromSlash(e.path)) }

// content returns a file as a checkout would write it, with its line endings and filters.
func (e *entry) content(ctx context.Context) ([]byte, error) {
	if e.data != nil {
		return e.data, nil
	}
	// Most files have not changed, and reading one costs less than starting git.
	if info, err := os.Lstat(e.onDisk()); err == nil && info.Mode().IsRegular() {
		if data, err := os.ReadFile(e.onDisk()); err == nil && blobID(data) == e.id {
			e.data = data
			return data, nil
		}
	}
	args := []string{"cat-file", "--filters", "--path=" + e.path, e.id}
	if !e.mode.IsRegular() {
		args = []string{"cat-file", "blob", e.id}
	}
	text, err := git(ctx, e.repository, "", args...)
	if err == nil {
		e.data = []byte(text)
	}
	return e.data, err
}

func blobID(data []byte) string {
	return fmt.Sprintf("%x", sha1.Sum(fmt.Appendf(nil, "blob %d\x00%s", len(data), data)))
}

// list returns what a folder holds. A file holds nothing.
func (e *entry) list(ctx context.Context, isLocal func(string) bool) (map[string]*entry, error) {
	if e.children != nil || !e.mode.IsDir() {
		return e.children, nil
	}
	tree, err := git(ctx, e.repository, "", "ls-tree", "-z", "--full-tree", e.id)
	if err != nil {
		return nil, err
	}
	children := map[string]*entry{}
	for _, line := range records(tree) {
		header, name, _ := strings.Cut(line, "\t")
		if fields := strings.Fields(header); len(fields) == 3 {
			children[name] = e.child(name, fields[0], fields[2])
		}
	}
	if err := e.addUntracked(ctx, children, isLocal); err != nil {
		return nil, err
	}
	e.children = children
	return children, nil
}

func (e *entry) child(name, gitMode, id string) *entry {
	child := &entry{repository: e.repository, path: path.Join(e.path, name), id: id}
	switch gitMode {
	case "040000":
		child.mode = fs.ModeDir
	case "120000":
		child.mode = fs.ModeSymlink
	case "160000":
		child.mode, child.repository, child.path = fs.ModeDir, child.onDisk(), "."
	}
	return child
}

// addUntracked adds the folder's files on disk that are ignored, or local and not tracked.
func (e *entry) addUntracked(ctx context.Context, children map[string]*entry, isLocal func(string) bool) error {
	if resolved, err := filepath.EvalSymlinks(e.onDisk()); err != nil || resolved != e.onDisk() {
		return nil // the folder is gone from the work tree
	}
	present, _ := os.ReadDir(e.onDisk()) // or it is a file now
	var extra, local []string
	for _, file := range present {
		if name := file.Name(); children[name] == nil && name != ".git" {
			extra = append(extra, "./"+name)
			if isLocal(name) {
				local = append(local, "./"+name)
			}
		}
	}
	if len(extra) == 0 {
		return nil
	}
	ignored, err := git(ctx, e.onDisk(), strings.Join(extra, "\x00"), "check-ignore", "-z", "--stdin")
	if exit, ok := errors.AsType[*exec.ExitError](err); err != nil && (!ok || exit.ExitCode() != 1) { // 1 is "none"
		return err
	}
	kept := records(ignored)
	if len(local) > 0 {
		tracked, err := git(ctx, e.onDisk(), "", append([]string{"--literal-pathspecs", "ls-files", "-z", "--"}, local...)...)
		if err != nil {
			return err
		}
		kept = append(kept, slices.DeleteFunc(local, func(name string) bool { return slices.Contains(records(tracked), path.Base(name)) })...)
	}
	for _, file := range present {
		if slices.Contains(kept, "./"+file.Name()) {
			children[file.Name()] = &entry{mode: file.Type()}
		}
	}
	return nil
}

func records(output string) []string {
	return strings.FieldsFunc(output, func(r rune) bool { return r == 0 })
}

// git runs a command in dir, and returns its output.
func git(ctx context.Context, dir, input string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", args...)
	cmd.Dir, cmd.Stdin = dir, strings.NewReader(input)
	// A hook runs with these set, and they would lead a command in another folder astray.
	cmd.Env = slices.DeleteFunc(cmd.Environ(), func(pair string) bool {
		name, _, _ := strings.Cut(pair, "=")
		return name == "GIT_DIR" || name == "GIT_WORK_TREE" || name == "GIT_INDEX_FILE"
	})
	cmd.Env = append(cmd.Env, "GIT_NO_LAZY_FETCH=1") // tfkube uses no network, even in a partial clone
	output, err := cmd.Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		err = fmt.Errorf("git: %s (%w)", bytes.TrimSpace(exit.Stderr), err)
	}
	return string(output), err
}
