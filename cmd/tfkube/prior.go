package main

import (
	"context"
	"errors"
	"io/fs"
	"strings"

	"github.com/tfkube/tfkube/cmd/tfkube/internal/gitfs"
	"github.com/tfkube/tfkube/translate"
)

// readPriorRef takes the prior, and the variable files that it was applied with, from a commit.
func (j *job) readPriorRef(ctx context.Context, flags *inputFlags) error {
	if j.module.IsStdin() {
		return errors.New("standard input has no history; give a folder or a file")
	}
	past, err := gitfs.Open(ctx, j.module.Dir, flags.priorRef, isLocal)
	if err != nil {
		return err
	}
	prior := translate.Root{FS: past, Path: j.module.Root.Path}
	if _, err := fs.Stat(past, prior.Path); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if !past.Tracks(prior.Path) {
		j.warnings = append(j.warnings, warning("The configuration is new",
			"It does not exist at %s, so it is planned as if it had been applied once as it is now.", flags.priorRef))
		return nil
	}
	j.options.Prior, j.options.PriorVariables = &prior, []translate.Variables{}
	for i, set := range j.options.Variables {
		if name, ok := j.module.InFS(flags.variables[i].file); ok && past.Tracks(name) {
			data, err := fs.ReadFile(past, name)
			if err != nil {
				return err
			}
			set.File = &translate.File{Name: set.File.Name, Data: data}
		}
		j.options.PriorVariables = append(j.options.PriorVariables, set)
	}
	return nil
}

// isLocal recognises what a Terraform work tree holds that is seldom committed.
func isLocal(name string) bool {
	return name == ".terraform" || name == ".terraform.lock.hcl" || strings.HasSuffix(strings.TrimSuffix(name, ".json"), ".tfvars")
}
