package record

import (
	"context"

	"github.com/tfkube/tfkube/translate/lab/programs"
)

// Init runs terraform init in the folder root of home, with one release of the provider. It returns Terraform's executable.
func Init(ctx context.Context, home, release string) (string, error) {
	if err := (terraform{home: home}).init(ctx, release); err != nil {
		return "", err
	}
	return programs.Command("terraform", terraformVersion, "terraform").Path(ctx)
}
