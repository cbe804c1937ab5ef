//go:build unix

package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// keepOwner matters when root edits a user's files, as in a container.
func keepOwner(file *os.File, original fs.FileInfo) {
	if stat, ok := original.Sys().(*syscall.Stat_t); ok {
		_ = file.Chown(int(stat.Uid), int(stat.Gid)) // others may not give a file away
	}
}
