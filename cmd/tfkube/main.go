// Command tfkube predicts, offline, what Terraform's Kubernetes provider and an
// API server do with a configuration. See docs/cli.md.
package main

import (
	"context"
	"os"
	"runtime"
)

// heapFloor counts as live memory without ever being touched. A small run then
// ends before its first collection, and a large one collects as Go does by default.
const heapFloor = 32 << 20

func main() {
	floor := make([]byte, heapFloor)
	status := newApp(os.Stdin, os.Stdout, os.Stderr).run(context.Background(), os.Args[1:])
	runtime.KeepAlive(floor)
	os.Exit(status)
}
