// Package generate builds cases from a seed: configurations that follow the
// provider's schemas, with edits and provider upgrades.
//
// A schema says which fields exist. vocabulary.txt says what each may hold, and
// the rules make the fields of a block fit together, so that most resources apply.
package generate

import (
	"cmp"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/provider/release"
	"github.com/tfkube/tfkube/translate/internal/version"
	"github.com/tfkube/tfkube/translate/lab/recording"
)

// MaxSize is the most cases that fit in one cluster, each with an address and node ports of its own.
const MaxSize = 240

// Options describe a batch.
type Options struct {
	Seed uint64
	// Size is the number of cases.
	Size int
	// PriorProvider is zero unless the batch is an upgrade.
	Provider, PriorProvider, Kubernetes version.Version
	// Types limits the batch to the resource types whose names contain one of these.
	Types []string
}

// batch holds what the cases of one cluster share.
type batch struct {
	Options
	rand           *rand.Rand
	prior, current *release.Release
	surroundings   []string
	cases          []*recording.Case
}

func newBatch(opts Options) (*batch, error) {
	if opts.Size < 1 || opts.Size > MaxSize {
		return nil, fmt.Errorf("a batch holds 1 to %d cases, not %d", MaxSize, opts.Size)
	}
	b := &batch{
		Options: opts, rand: rand.New(rand.NewPCG(opts.Seed, 0)),
		prior: release.Load(cmp.Or(opts.PriorProvider, opts.Provider)), current: release.Load(opts.Provider),
	}
	b.surroundings = surroundings(b.rand, opts.Kubernetes)
	return b, nil
}

// Typed returns cases of one typed resource each, which can be recorded
// together. It deals out every type of the release before it repeats one.
func Typed(opts Options) ([]*recording.Case, error) {
	b, err := newBatch(opts)
	if err != nil {
		return nil, err
	}
	types := slices.DeleteFunc(b.types(), func(t string) bool { return t == manifestType || isPatch(t) })
	return b.deal(types, (*author).typed)
}

// types returns the wanted resource types that both releases have.
func (b *batch) types() []string {
	return slices.DeleteFunc(b.current.ResourceTypes(), func(t string) bool {
		wanted := len(b.Types) == 0 || slices.ContainsFunc(b.Types, func(part string) bool { return strings.Contains(t, part) })
		return !wanted || b.prior.Resource(t) == nil
	})
}

// draft is one case's resources before and after the edit, and the objects that they need.
type draft struct {
	prior, config string
	cluster       []string
}

// deal fills the batch by shuffling the types again and again.
func (b *batch) deal(types []string, write func(*author, *batch, string) draft) ([]*recording.Case, error) {
	if len(types) == 0 {
		return nil, fmt.Errorf("release %s has no such resource type", b.prior.Version())
	}
	for len(b.cases) < b.Size {
		b.rand.Shuffle(len(types), func(i, j int) { types[i], types[j] = types[j], types[i] })
		for _, typeName := range types {
			if a := b.nextAuthor(); len(b.cases) < b.Size && a.served(typeName) && a.worthTrying(b, typeName) {
				b.add(a.name, typeName, write(a, b, typeName))
			}
		}
	}
	return b.cases, nil
}

func (b *batch) nextAuthor() *author {
	index := len(b.cases)
	port := func(n int) string { return strconv.Itoa(30000 + 3*index + n) }
	a := &author{rand: rand.New(rand.NewPCG(b.rand.Uint64(), 0)), name: fmt.Sprintf("case%03d", index), kubernetes: b.Kubernetes, rules: rulesByPath()}
	a.own = strings.NewReplacer("$(", "$(", "$", a.name, "@", strconv.Itoa(10+index), "%0", port(0), "%1", port(1), "%2", port(2))
	a.blankness = pick(a.rand, []float64{0, 0, 0, 0, 0, 0.1})
	return a
}

// worthTrying makes rare the service accounts that wait in vain for a token, which servers stopped making in 1.24.
func (a *author) worthTrying(b *batch, typeName string) bool {
	waits := strings.Contains(typeName, "service_account") && version.Before("2.13.0").Has(b.prior.Version())
	return !waits || version.Before("1.24").Has(a.kubernetes) || a.chance(rarely)
}

func (b *batch) add(name, typeName string, d draft) {
	c := &recording.Case{
		Name:     name,
		Settings: recording.Settings{About: typeName, Provider: b.current.Version().String(), Kubernetes: b.Kubernetes.String()},
		Config:   recording.Files{name + ".tf": d.config},
		Cluster:  recording.JoinDocuments(slices.Concat(b.surroundings, d.cluster)...),
	}
	if d.prior != d.config {
		c.Prior = recording.Files{name + ".tf": d.prior}
	}
	if b.prior != b.current {
		c.PriorProvider = b.prior.Version().String()
	}
	b.cases = append(b.cases, c)
}

// kindOf returns the name that the vocabulary and the rules know a resource type by.
func kindOf(typeName string) string {
	kind := strings.TrimPrefix(typeName, "kubernetes_")
	for _, suffix := range []string{"_v1", "_v2", "_v1beta1", "_v2beta2"} {
		kind = strings.TrimSuffix(kind, suffix)
	}
	return strings.Replace(kind, "daemonset", "daemon_set", 1)
}

// typed writes a typed resource.
func (a *author) typed(b *batch, typeName string) draft {
	before, after := a.story(b.prior, b.current, typeName)
	if typeName == "kubernetes_horizontal_pod_autoscaler" && !a.served(typeName+"_v2beta2") {
		// Either of these makes the provider use that version.
		before.first("spec").drop("metric", "behavior")
		after.first("spec").drop("metric", "behavior")
	}
	d := draft{prior: before.resource(typeName, a.name), config: after.resource(typeName, a.name)}
	switch kindOf(typeName) {
	case "limit_range", "resource_quota", "default_service_account":
		d.cluster = []string{namespaceDocument(a.name)}
	case "token_request":
		d.cluster = []string{document("v1", "ServiceAccount", "namespace: apps, name: "+a.name)}
	}
	return d
}

// story returns a resource as it is first applied, and as it is then planned: most often edited.
func (a *author) story(prior, current *release.Release, typeName string) (before, after *node) {
	block, kind := prior.Resource(typeName), kindOf(typeName)
	paths := leafPaths(block, kind)
	a.density = pick(a.rand, []float64{0.25, 0.45, 0.7})
	if large := len(paths) > 200; large {
		a.density /= 2
	}
	if a.focus = pick(a.rand, paths); !a.served(a.focus) {
		a.focus = ""
	}
	before = a.compose(block, kind)
	after = before.port(current.Resource(typeName))
	edits := []int{0, 1, 1, 2, 3, 5}
	if prior != current {
		after.walk((*node).repair)
		edits = []int{0, 0, 0, 1, 2}
	}
	for range pick(a.rand, edits) {
		after.edit()
	}
	return before, after
}
