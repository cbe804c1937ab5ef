package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/tfkube/tfkube/translate/lab/shapes"
)

func shapesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "shapes",
		Short: "Ask every real API server for the structure of its kinds, and write the file that tfkube embeds",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			text, err := shapes.Measure(cmd.Context())
			if err != nil {
				return err
			}
			return os.WriteFile("translate/internal/openapi/shapes.txt", text, 0o644)
		},
	}
}
