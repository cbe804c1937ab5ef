package main

import (
	"github.com/spf13/cobra"

	"github.com/tfkube/tfkube/translate/lab/interview"
)

func interviewCommand() *cobra.Command {
	var jobs int
	cmd := &cobra.Command{
		Use:   "interview SCRIPT...",
		Short: "Put each script of the simulated cluster's tests to every real API server, and write its transcript",
		Long:  "Put each script to every real API server and write its transcript. The whole message of each refusal goes to standard output.",
		Args:  cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			return interview.Record(cmd.Context(), paths, max(jobs, 1), cmd.OutOrStdout())
		},
	}
	cmd.Flags().IntVar(&jobs, "jobs", 2, "how many clusters run at a time")
	return cmd
}
