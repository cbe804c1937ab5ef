package translate_test

import (
	"context"
	"fmt"
	"testing/fstest"

	corev1 "k8s.io/api/core/v1"

	"github.com/tfkube/tfkube/translate"
)

// module returns a root module with one file. For a folder on disk, use os.DirFS.
func module(source string) translate.Root {
	return translate.Root{FS: fstest.MapFS{"main.tf": {Data: []byte(source)}}}
}

const pod = `
resource "kubernetes_pod" "web" {
  metadata {
    name = "web"
  }
  spec {
    automount_service_account_token = true
    container {
      name  = "web"
      image = "nginx:1.27"
    }
    volume {
      name = "cache"
      empty_dir {}
    }
  }
}
`

const limitRange = `resource "kubernetes_limit_range_v1" "claims" {
  metadata {
    name = "claims"
  }
  spec {
    limit {
      type = "PersistentVolumeClaim"
      max  = { storage = "1.5Gi" }
    }
  }
}
`

func ExampleConvert() {
	result := translate.Convert(context.Background(), module(pod), translate.Options{Live: true})
	live, err := result.Resources[0].Live.Typed()
	if err != nil {
		panic(err)
	}
	for _, volume := range live.(*corev1.Pod).Spec.Volumes {
		fmt.Println(volume.Name)
	}
	// Output:
	// cache
	// kube-api-access-xxxxx
}

func ExamplePlan() {
	result := translate.Plan(context.Background(), module(pod), translate.Options{
		ProviderVersion:   "1.13.3",
		KubernetesVersion: "1.20",
		Fixes:             true,
	})
	fmt.Println(result.Changes[0].Address, result.Changes[0].Actions)

	finding := result.Findings[0]
	fmt.Printf("%s (%s)\n%s\n", finding.Verdict, finding.Rule, finding.Fix.Description)
	// Output:
	// kubernetes_pod.web [delete create]
	// Replaced on every apply (token-volume-injected)
	// Upgrade the provider to 2.0.1.
}

func ExampleRepair() {
	patch := translate.Repair(context.Background(), module(limitRange), translate.Options{})
	fmt.Print(patch.Files[0].Diff)
	// Output:
	// @@ -5,7 +5,7 @@
	//    spec {
	//      limit {
	//        type = "PersistentVolumeClaim"
	// -      max  = { storage = "1.5Gi" }
	// +      max  = { storage = "1536Mi" }
	//      }
	//    }
	//  }
}

func ExampleReleases() {
	survey := translate.Releases(context.Background(), module(pod), translate.Options{
		ProviderVersion:   "1.13.3",
		KubernetesVersion: "1.20",
	})
	fmt.Println(survey.Findings[0].Verdict, survey.Findings[0].Releases)
	fmt.Println("Use", survey.Recommended)
	// Output:
	// Replaced on every apply [{1.11.0 1.13.3}]
	// Use 2.0.1
}
