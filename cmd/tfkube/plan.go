package main

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/spf13/cobra"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

func (a *app) planCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "plan [PATH]",
		Short: "Apply, refresh and plan again: print the state diff, and why",
		Long: `Apply the configuration to a simulated cluster, refresh, and print what Terraform
plans next. Each surprise in that plan is a finding, with its cause and its cure.

With --prior, --prior-ref or --prior-provider-version, the prior is applied first,
and the plan is that of the edit or the upgrade.`,
		Example: `  tfkube plan infra/ -var replicas=3
  tfkube plan --prior-ref main -o markdown
  tfkube plan --prior-provider-version 2.38.0 --provider-version 3.1.0
  tfkube plan --fail-on perpetual-diff,apply-refused -o sarif`,
		Args: atMostOnePath,
	}
	var (
		flags  = inputFlags{options: translate.Options{Fixes: true}}
		failOn kindSet
	)
	format := registerFormat(cmd, report.PlanFormats())
	cmd.Flags().Var(&failOn, "fail-on", "exit 2 only for findings of these `KINDS`, or for none (default: every kind)")
	complete(cmd, "fail-on", kindNames()...)
	cmd.Flags().BoolVar(&flags.options.Provenance, "provenance", false, "add the origin of every field to the JSON")
	flags.registerPrior(cmd)
	flags.register(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		j, err := a.newJob(cmd.Context(), &flags, args)
		if err != nil {
			return err
		}
		result := compute(cmd.Context(), j, translate.Plan)
		result.Diagnostics = append(j.warnings, result.Diagnostics...)
		a.status = outcome{result.Failed(), slices.ContainsFunc(result.Findings, failOn.holds), result.Unpredicted}.status(flags.allowUnknown)
		// Code scanning and reviewers know a file by its path in the repository.
		top := sync.OnceValue(j.module.Repository)
		a.say(result.Diagnostics...)
		return answer(j, format, result, func(name string) string { return j.module.PathFrom(top(), name) })
	}
	return cmd
}

// kindSet is --fail-on. Until it is set, it holds every kind.
type kindSet []string

func kindNames() (names []string) {
	for _, kind := range translate.FindingKinds() {
		names = append(names, string(kind))
	}
	return append(names, "none")
}

func (s *kindSet) Type() string   { return "strings" }
func (s *kindSet) String() string { return strings.Join(*s, ",") }

func (s *kindSet) Set(list string) error {
	for name := range strings.SplitSeq(list, ",") {
		if name = strings.TrimSpace(name); !slices.Contains(kindNames(), name) {
			return fmt.Errorf("choose from %s", strings.Join(kindNames(), ", "))
		}
		*s = append(*s, name)
	}
	return nil
}

func (s *kindSet) holds(f translate.Finding) bool {
	return *s == nil || slices.Contains(*s, string(f.Kind))
}
