// Package bench times tfkube through each of its interfaces, beside the
// programs that a user would otherwise run. docs/performance.md has the method.
package bench

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing/fstest"
)

// Files is a root module.
type Files map[string]string

// Workload is a configuration and, for an edit, what was applied before it.
type Workload struct{ Config, Prior Files }

// FS returns the files as a file system.
func (f Files) FS() fstest.MapFS {
	fsys := fstest.MapFS{}
	for name, text := range f {
		fsys[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return fsys
}

// write saves the workload in the folders config and prior of dir.
func (w Workload) write(dir string) error {
	if err := os.CopyFS(filepath.Join(dir, "config"), w.Config.FS()); err != nil || w.Prior == nil {
		return err
	}
	return os.CopyFS(filepath.Join(dir, "prior"), w.Prior.FS())
}

var (
	//go:embed fleet/main.tf
	fleetRoot string
	//go:embed fleet/service/main.tf
	fleetService string
)

// Fleet returns n resources: a module of four, called once for each of some random services.
func Fleet(n int, seed uint64) Workload { return Workload{Config: fleet(n, seed, "1")} }

func fleet(n int, seed uint64, major string) Files {
	random := rand.New(rand.NewPCG(seed, 0))
	services := map[string]any{}
	for i := range max(1, n/4) {
		ports, settings, mounts := map[string]int{}, map[string]string{}, []string{}
		for j := range 1 + random.IntN(3) {
			ports[fmt.Sprint("port", j)] = 9000 + j
		}
		for j := range 2 + random.IntN(11) {
			settings[fmt.Sprint("option_", j)] = fmt.Sprint(random.Uint32())
		}
		for j := range random.IntN(4) {
			mounts = append(mounts, fmt.Sprint("keys", j))
		}
		services[fmt.Sprint("service", i)] = map[string]any{
			"tag": fmt.Sprint(major, ".", random.IntN(40)), "cpu": fmt.Sprint(50*(1+random.IntN(30)), "m"),
			"ports": ports, "settings": settings, "mounts": mounts,
		}
	}
	variables, _ := json.MarshalIndent(map[string]any{"services": services}, "", " ") // it holds only strings and numbers
	return Files{"main.tf": fleetRoot, "service/main.tf": fleetService, "terraform.tfvars.json": string(variables)}
}

// Faulty is [Fleet] with a perpetual diff in every deployment, which an edit cures.
func Faulty(n int, seed uint64) Workload {
	w := Fleet(n, seed)
	w.Config["service/main.tf"] = strings.Replace(fleetService, "              path = \"/ready\"\n", "", 1)
	return w
}

// Shape is a direction in which an input can grow.
type Shape struct {
	Name string
	// Size is a large input of the shape. Growth is measured from it to ten times as much.
	Size int
	Make func(n int, seed uint64) Workload
}

// Shapes returns the shapes whose growth is measured.
func Shapes() []Shape {
	file := func(text func(n int) string) func(int, uint64) Workload {
		return func(n int, _ uint64) Workload { return Workload{Config: Files{"main.tf": text(n)}} }
	}
	return []Shape{
		{"resources in modules", 1000, Fleet},
		{"resources that all change", 1000, func(n int, seed uint64) Workload {
			return Workload{Config: fleet(n, seed, "2"), Prior: fleet(n, seed, "1")}
		}},
		{"resources, a quarter with a finding", 1000, Faulty},
		{"pods in one file", 1000, file(func(n int) string {
			return repeated(n, func(i int) string { return pod(i, "") })
		})},
		{"pods as manifests", 500, file(func(n int) string { return fmt.Sprintf(podManifests, n) })},
		{"env blocks in a container", 2000, file(func(n int) string {
			return pod(0, repeated(n, func(i int) string { return fmt.Sprintf("env {\nname = \"V%d\"\nvalue = \"%[1]d\"\n}\n", i) }))
		})},
		{"locals in a chain", 1000, file(func(n int) string {
			chain := repeated(n, func(i int) string { return fmt.Sprintf("l%d = local.l%d + 1\n", i+1, i) })
			return "locals {\nl0 = 0\n" + chain + "}\n" + pod(0, fmt.Sprintf("args = [local.l%d]", n))
		})},
		{"bytes in a config map", 100_000, file(func(n int) string {
			text := repeated(n/50, func(i int) string { return fmt.Sprintf("%49d\n", i) })
			return "resource \"kubernetes_config_map_v1\" \"large\" {\nmetadata { name = \"large\" }\ndata = { text = <<END\n" + text + "END\n}\n}\n"
		})},
		{"fields in a CRD", 500, func(n int, _ uint64) Workload {
			return Workload{Config: Files{
				"main.tf":  `resource "kubernetes_manifest" "widgets" { manifest = yamldecode(file("crd.yaml")) }`,
				"crd.yaml": definition(n),
			}}
		}},
	}
}

func repeated(n int, text func(i int) string) string {
	var b strings.Builder
	for i := range n {
		b.WriteString(text(i))
	}
	return b.String()
}

func pod(i int, container string) string {
	return fmt.Sprintf(`resource "kubernetes_pod_v1" "pod%d" {
  metadata { name = "pod%[1]d" }
  spec {
    container {
      name  = "server"
      image = "images.example/server:%[1]d"
      %s
    }
  }
}
`, i, container)
}

const podManifests = `resource "kubernetes_manifest" "pod" {
  count = %d
  manifest = {
    apiVersion = "v1"
    kind       = "Pod"
    metadata   = { name = "pod${count.index}", namespace = "default" }
    spec = {
      automountServiceAccountToken = false
      containers                   = [{ name = "server", image = "images.example/server:${count.index}" }]
    }
  }
}
`

func definition(fields int) string {
	const head = `apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.shop.example}
spec:
  group: shop.example
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
`
	return head + repeated(fields, func(i int) string {
		return fmt.Sprintf("          field%d: {type: string, description: %s}\n", i, strings.Repeat("What the field means. ", 5))
	})
}
