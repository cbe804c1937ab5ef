package main

import (
	"github.com/spf13/cobra"

	"github.com/tfkube/tfkube/translate"
	"github.com/tfkube/tfkube/translate/report"
)

func (a *app) releasesCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "releases [PATH]",
		Short: "Print the provider releases on which each finding appears",
		Long: `Plan the configuration on every recorded provider release. Print the releases on
which each finding appears, and the nearest one that is clean and safe to move to.`,
		Example: `  tfkube releases
  tfkube releases infra/ --provider-version 1.13.3 --kubernetes-version 1.20`,
		Args: atMostOnePath,
	}
	var flags inputFlags
	format := registerFormat(cmd, report.SurveyFormats())
	flags.registerPrior(cmd)
	flags.register(cmd)

	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		j, err := a.newJob(cmd.Context(), &flags, args)
		if err != nil {
			return err
		}
		survey := compute(cmd.Context(), j, translate.Releases)
		survey.Diagnostics = append(j.warnings, survey.Diagnostics...)
		a.status = outcome{failed: survey.Failed(), unpredicted: survey.Unpredicted}.status(flags.allowUnknown)
		a.say(survey.Diagnostics...)
		return answer(j, format, survey, nil)
	}
	return cmd
}
