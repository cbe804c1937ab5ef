package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/tfkube/tfkube/translate/lab/compare"
	"github.com/tfkube/tfkube/translate/lab/recording"
)

func scoreCommand() *cobra.Command {
	var (
		types, stages []string
		each          bool
	)
	cmd := &cobra.Command{
		Use:   "score CASES...",
		Short: "Compare tfkube with recordings, and group the disagreements",
		Long: "Compare tfkube with recordings, and group the disagreements. No real program runs.\n\n" + casesHelp +
			"\nThe exit status is 1 if any case disagrees.",
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			cases, err := loadCases(args)
			if err != nil {
				return err
			}
			cases = slices.DeleteFunc(cases, func(c *recording.Case) bool {
				return len(types) > 0 && !slices.ContainsFunc(types, func(part string) bool { return strings.Contains(c.About, part) })
			})
			score := compare.ScoreOf(cmd.Context(), cases)
			shown := func(stage compare.Stage) bool { return len(stages) == 0 || slices.Contains(stages, string(stage)) }
			if each {
				score.WriteCases(cmd.OutOrStdout(), shown)
			} else {
				score.WriteGroups(cmd.OutOrStdout(), shown)
			}
			score.WriteTotals(cmd.OutOrStdout())
			if !score.Perfect() {
				return errors.New("tfkube disagrees with the real programs")
			}
			return nil
		},
	}
	cmd.Flags().StringSliceVar(&types, "type", nil, "only the generated cases whose resource types contain this `text`")
	cmd.Flags().StringSliceVar(&stages, "stage", nil, fmt.Sprint("list only the disagreements at this `stage`: ", compare.Stages()))
	cmd.Flags().BoolVar(&each, "each", false, "list the disagreements case by case")
	return cmd
}

const casesHelp = "CASES is a case's folder, a batch's file such as recordings/7.json, or one case of it: recordings/7.json:case012."

// loadCases names each case so that it can be given as an argument again.
func loadCases(args []string) (cases []*recording.Case, err error) {
	for _, arg := range args {
		found, err := loadArgument(arg)
		if err != nil {
			return nil, err
		}
		if len(found) == 0 || found[0].Truth == nil {
			return nil, fmt.Errorf("%s holds no recorded case", arg)
		}
		cases = append(cases, found...)
	}
	return cases, nil
}

func loadArgument(arg string) ([]*recording.Case, error) {
	if info, err := os.Stat(arg); err == nil && info.IsDir() {
		c, err := recording.Load(arg)
		return []*recording.Case{c}, err
	}
	path, name, _ := strings.Cut(arg, ":")
	cases, err := recording.LoadBatch(path)
	cases = slices.DeleteFunc(cases, func(c *recording.Case) bool { return name != "" && c.Name != name })
	for _, c := range cases {
		c.Name = filepath.Base(path) + ":" + c.Name
	}
	return cases, err
}
