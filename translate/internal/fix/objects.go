package fix

import (
	"reflect"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/kube"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// keepsObjects reports whether the edited configuration creates the same objects
// as the original. An edit of a local or a module may reach further than it was meant to.
func (p *prover) keepsObjects(edited *simulate.Story, mayAlter map[config.Address]bool) bool {
	if p.Failed() {
		return true
	}
	original := p.unfixedStory()
	return !original.Failed() && !slices.ContainsFunc(original.Shown.Changes, func(change *simulate.Change) bool {
		return !mayAlter[change.Address] && !sameObject(original.Created(change.Address), edited.Created(change.Address), change.Cluster.MadeUp)
	})
}

// unfixedStory returns a story that creates the current configuration with the current release.
func (p *prover) unfixedStory() *simulate.Story {
	if p.Edited() || !p.Upgraded() {
		return p.Story
	}
	// The case's own objects are the prior release's.
	if p.upgradedAnew == nil {
		p.upgradedAnew = simulate.Tell(p.ctx, p.Setting, p.Current, p.Current)
	}
	return p.upgradedAnew
}

// sameObject allows for what a cluster makes up, which shifts if another object comes or goes.
func sameObject(a, b kube.Object, madeUp func(string) bool) bool {
	if a == nil || b == nil || reflect.DeepEqual(a, b) {
		return (a == nil) == (b == nil)
	}
	var same func(x, y *value.Value) bool
	same = func(x, y *value.Value) bool {
		return (x.Text() == y.Text() || madeUp(x.Text())) && slices.Equal(x.Keys(), y.Keys()) && slices.EqualFunc(x.Items(), y.Items(), same)
	}
	version := value.PathOf("metadata", "resourceVersion")
	return same(kube.Root(a).At(nil).WithAt(version, nil), kube.Root(b).At(nil).WithAt(version, nil))
}
