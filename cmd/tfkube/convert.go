package main

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfkube/tfkube/cmd/tfkube/internal/disk"
	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

func (a *app) convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert [PATH]",
		Short: "Print the objects that the provider sends",
		Long: `Print the Kubernetes objects that the provider sends, in an order that kubectl
apply accepts. PATH may also be the output of terraform show -json.

An object that holds a hidden, unknown or made-up value lists it in the field
tfkubePlaceholders, which makes kubectl refuse the object.`,
		Example: `  tfkube convert infra/ -var-file=prod.tfvars
  tfkube convert --live --target module.web
  tfkube convert --out-dir manifests
  terraform show -json | tfkube convert -`,
		Args: atMostOnePath,
	}
	var (
		flags  inputFlags
		outDir string
	)
	format := registerFormat(cmd, report.ConvertFormats())
	cmd.Flags().BoolVar(&flags.options.Live, "live", false, "print the objects as the server stores them")
	cmd.Flags().StringArrayVar(&flags.options.Targets, "target", nil, "convert only this resource or module `ADDRESS` (repeatable)")
	cmd.Flags().StringVar(&outDir, "out-dir", "", "write a YAML file for each object in `DIR`")
	flags.register(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if outDir != "" && format.Name == report.JSON {
			return errors.New("--out-dir writes YAML, and does not go with --output json")
		}
		j, err := a.newJob(cmd.Context(), &flags, args)
		if err != nil {
			return err
		}
		result := compute(cmd.Context(), j, translate.Convert)
		a.status = outcome{failed: result.Failed(), unpredicted: result.Unpredicted}.status(flags.allowUnknown)
		if outDir == "" {
			err = answer(j, format, result, nil)
		} else if !result.Failed() {
			err = j.export(result, outDir)
		}
		a.say(result.Diagnostics...)
		return errors.Join(err, report.Unpredicted(a.stderr, result.Unpredicted, a.styleFor(a.stderr)))
	}
	return cmd
}

// export writes the manifests under names that sort in the order to apply them.
func (j *job) export(result *translate.Result, dir string) error {
	var files []disk.Export
	for _, m := range report.Manifests(result, report.Options{Live: j.options.Live}) {
		files = append(files, disk.Export{Title: fmt.Sprintf("%d-%s", m.Wave, m.Address), YAML: m.AppendYAML(nil)})
	}
	stale, err := disk.WriteExports(dir, files, j.options.ShowSensitive)
	if err != nil {
		return &failure{"Cannot write the manifests", err}
	}
	fmt.Fprintf(j.stderr, "Wrote %s to %s.\n", report.Count(len(files), "file"), dir)
	if len(stale) > 0 && len(j.options.Targets) == 0 {
		j.say(warning("Files of an earlier run remain",
			"This configuration no longer gives the objects in these files, which you may want to delete:\n  %s", strings.Join(stale, "\n  ")))
	}
	return nil
}
