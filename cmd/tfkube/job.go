package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strings"

	"github.com/tfkube/tfkube/cmd/tfkube/internal/disk"
	"github.com/tfkube/tfkube/translate"
)

// maxInputBytes bounds a file that a flag names, and standard input.
const maxInputBytes = 256 << 20

// job is a call to package translate, with all that the flags name read in.
type job struct {
	*app
	module   *disk.Module
	options  translate.Options
	warnings []translate.Diagnostic
}

func (a *app) newJob(ctx context.Context, flags *inputFlags, args []string) (*job, error) {
	j := &job{app: a, options: flags.options}
	j.options.Environment = os.Environ()
	path := "."
	if len(args) > 0 {
		path = args[0]
	}
	var err error
	if j.module, err = j.openModule(path); err != nil {
		return nil, err
	}
	if err := j.readInputs(flags); err != nil {
		return nil, err
	}
	switch {
	case flags.prior != "":
		prior, err := j.openModule(flags.prior)
		if err != nil {
			return nil, err
		}
		j.options.Prior = &prior.Root
	case flags.priorRef != "":
		if err := j.readPriorRef(ctx, flags); err != nil {
			return nil, &failure{"Cannot read the prior from git", err}
		}
	}
	return j, nil
}

func (j *job) openModule(path string) (*disk.Module, error) {
	if path != "-" {
		module, err := disk.Open(path)
		return module, failing("Cannot read the configuration", err)
	}
	input, err := j.readFile(path)
	if err != nil {
		return nil, err
	}
	// Most likely the command before the pipe failed, which must not pass as a clean result.
	if len(bytes.TrimSpace(input.Data)) == 0 {
		return nil, &failure{"No configuration", errors.New("standard input is empty")}
	}
	module, err := disk.FromStdin(input.Data)
	return module, failing("Cannot read the configuration", err)
}

func (j *job) readInputs(flags *inputFlags) (err error) {
	for _, v := range flags.variables {
		var set translate.Variables
		if v.file != "" {
			set.File, err = j.readFile(v.file)
		} else {
			set, err = parseAssignment(v.assignment)
		}
		if err != nil {
			return err
		}
		j.options.Variables = append(j.options.Variables, set)
	}
	for _, path := range flags.cluster {
		file, err := j.readFile(path)
		if err != nil {
			return err
		}
		j.options.Cluster = append(j.options.Cluster, *file)
	}
	if flags.state != "" {
		j.options.State, err = j.readFile(flags.state)
	}
	return err
}

func parseAssignment(text string) (translate.Variables, error) {
	name, value, ok := strings.Cut(text, "=")
	if !ok || name == "" {
		return translate.Variables{}, errors.New("--var takes NAME=VALUE, and one has no name or no equals sign")
	}
	return translate.Variables{Name: name, Value: value}, nil
}

// readFile reads a path from the command line, where "-" is standard input.
func (j *job) readFile(path string) (*translate.File, error) {
	const summary = "Cannot read a file"
	name, source := disk.StdinName, j.stdin
	switch {
	case path != "-":
		file, err := os.Open(path)
		if err != nil {
			return nil, &failure{summary, disk.Named(path, err)}
		}
		defer file.Close()
		name, source = j.module.NameOf(path), file
	case j.stdinTaken:
		return nil, errors.New(`standard input can be read only once, but "-" is given twice`)
	default:
		j.stdinTaken = true
	}
	data, err := io.ReadAll(io.LimitReader(source, maxInputBytes+1))
	if len(data) > maxInputBytes {
		err = fmt.Errorf("the file exceeds the limit of %d MiB", maxInputBytes>>20)
	}
	if err != nil {
		return nil, &failure{summary, disk.Named(path, err)}
	}
	return &translate.File{Name: name, Data: data}, nil
}

// compute makes the call, and shows progress on a terminal if it takes long.
func compute[T any](ctx context.Context, j *job, call func(context.Context, translate.Root, translate.Options) T) T {
	options := j.options
	if takesEscapes(j.stderr) {
		progress := startProgress(j.stderr)
		defer progress.stop()
		options.Progress = progress.update
	}
	return call(ctx, j.module.Root, options)
}

// answer prints a result, in which locate, if it is set, names the files.
func answer[T any](j *job, format *formatFlag[T], result T, locate func(string) string) error {
	style := j.styleFor(j.stdout)
	style.Live, style.Provenance, style.ToolVersion, style.Locate = j.options.Live, j.options.Provenance, version(), locate
	j.answered = true
	return failing("Cannot write the output", format.Write(j.stdout, result, style))
}
