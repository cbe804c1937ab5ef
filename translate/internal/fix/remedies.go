package fix

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"github.com/tfkube/tfkube/translate/internal/finding"
	"github.com/tfkube/tfkube/translate/internal/schema"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/syntax"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// A proposal makes the edits for one finding, and says what they do.
type proposal func(*editor, finding.Finding) (description string)

// A cure is a proposal for the findings of some rules.
type cure struct {
	rules   []string
	propose proposal
	// altersObjects is set if the point is to change what the cluster stores.
	altersObjects bool
}

// cures are tried first, in this order.
var cures = []cure{
	{rules: []string{"respelled", "quantity-respelled"}, propose: writeAsRead},
	{rules: []string{"empty-block-dropped"}, propose: removeBlock},
	{rules: []string{"added-by-admission", "added-by-server-default", "added-on-read", "provider-default-changed"}, propose: addWhatIsRead, altersObjects: true},
	{rules: []string{"inherited-by-position", "removed-setting-kept", "stale-default"}, propose: addWhatIsFresh, altersObjects: true},
	{rules: []string{"token-volume-hidden"}, propose: renameVolume, altersObjects: true},
	{rules: []string{"projected-sources-split"}, propose: splitSources},
	{rules: []string{"object-shared"}, propose: nameFieldManager, altersObjects: true},
	{rules: []string{"address-changed", "type-changed", "still-managed"}, propose: keepObject, altersObjects: true},
	{rules: []string{"inconsistent-result"}, propose: writeAsStored},
	{rules: []string{"null-in-manifest"}, propose: removeNulls},
}

// lastResorts stop Terraform from watching an attribute, so a later release is
// preferred. They are only for attributes that the object has as they are meant.
var lastResorts = []cure{
	{rules: []string{"hidden-on-read", "builtin-toleration-hidden", "added-by-controller", "object-shared"}, propose: ignoreChanges, altersObjects: true},
	{rules: []string{"inconsistent-result"}, propose: listAsComputed},
}

// eachTrail lists the distinct phrases that a finding's trails give.
func eachTrail(f finding.Finding, phrase func(*finding.Trail) string) string {
	var phrases []string
	for _, t := range f.Trails {
		phrases = append(phrases, phrase(t))
	}
	return finding.Listed(phrases)
}

func attributeNames(f finding.Finding) string { return eachTrail(f, (*finding.Trail).Name) }

func describeSetting(f finding.Finding, state *value.Value, reason string) string {
	return fmt.Sprintf("Add %s, as %s.", eachTrail(f, func(t *finding.Trail) string {
		if t.Schema == nil || t.Schema.IsBlock {
			return "the " + t.Name() + " block"
		}
		return keyText(cmp.Or(t.Attribute.Last().Key, t.Name())) + " = " + expression(cmp.Or(state.At(t.Attribute), t.Schema.Zero()))
	}), reason)
}

func writeAsRead(e *editor, f finding.Finding) string {
	for _, t := range f.Trails {
		e.respell(t.Change.Instance, t.Attribute, t.Read)
	}
	return "Write " + eachTrail(f, func(t *finding.Trail) string { return expression(t.Configured) + " as " + expression(t.Read) }) + "."
}

func addWhatIsRead(e *editor, f finding.Finding) string {
	for _, t := range f.Trails {
		e.set(t.Change, t.Attribute, t.Change.Before)
	}
	return describeSetting(f, f.Change.Before, "in the object")
}

func addWhatIsFresh(e *editor, f finding.Finding) string {
	for _, t := range f.Trails {
		e.set(t.Change, t.Attribute, t.FreshState)
	}
	return describeSetting(f, f.Trails[0].FreshState, "in a new object")
}

func removeBlock(e *editor, f finding.Finding) string {
	for _, t := range f.Trails {
		if block := e.blockAt(t.Change.Instance, t.Attribute); block != nil && block.Type == t.Name() {
			e.remove(block.Range())
		} else {
			e.fail()
		}
	}
	return fmt.Sprintf("Remove the empty %s block.", attributeNames(f))
}

// renameVolume gives the hidden volume, and every mount of it, a name that no release takes for a token's.
func renameVolume(e *editor, f finding.Finding) string {
	const name = "account-credentials"
	inst, hidden := f.Change.Instance, f.Trails[0].Planned.Get("name")
	inst.Config.Walk(func(path value.Path, v *value.Value) bool {
		if n := len(path); n > 2 && path[n-1].Key == "name" && strings.HasPrefix(path[n-3].Key, "volume") && value.Equal(v, hidden) {
			if attribute := e.Attribute(v.Source()); attribute != nil {
				e.replace(attribute.Expr.Range(), value.Quote(name))
			}
		}
		return true
	})
	return fmt.Sprintf("Rename the volume and its mounts to %q.", name)
}

// sourceOrder is the order in which the provider sends the sources of one block.
var sourceOrder = []string{"secret", "config_map", "downward_api", "service_account_token"}

func splitSources(e *editor, f finding.Finding) string {
	for _, t := range f.Trails {
		list := t.UpTo("sources")
		for i := range t.Change.Instance.Config.At(list).Len() {
			if block := e.blockAt(t.Change.Instance, list.Index(i)); block != nil && block.Type == "sources" {
				e.split(block, func(source *hclsyntax.Block) int { return slices.Index(sourceOrder, source.Type) })
			}
		}
	}
	return "Give each source a sources block of its own."
}

// nameFieldManager lets a resource that patches an object own its fields apart from the other writers.
func nameFieldManager(e *editor, f finding.Finding) string {
	for _, change := range append([]*simulate.Change{f.Change}, f.Rivals()...) {
		block, field := e.Block(&change.Instance.Range), change.Type.Schema().Field("field_manager")
		if block == nil || field == nil || field.IsBlock || block.Body.Attributes[field.Name] != nil {
			continue
		}
		name := value.Quote(strings.TrimPrefix(change.Address.Type, "kubernetes_") + "." + change.Address.Name)
		switch change.Address.Key.(type) {
		case int:
			name = strings.TrimSuffix(name, `"`) + `.${count.index}"`
		case string:
			name = strings.TrimSuffix(name, `"`) + `.${each.key}"`
		}
		e.addAttribute(block, field.Name+" = "+name)
	}
	return "Give each resource that patches the object a field_manager of its own."
}

// keepObject writes the blocks that carry an object over to its new address. Addresses are those of the root module.
func keepObject(e *editor, f finding.Finding) string {
	if block := e.RootBlock(f.Address.Static()); block != nil && !strings.Contains(f.Blocks, simulate.UnknownID) {
		e.addAfter(block.CloseBraceRange, f.Blocks)
	} else {
		e.fail()
	}
	return "Tell Terraform that the object stays the same."
}

func ignoreChanges(e *editor, f finding.Finding) string {
	var paths []string
	for _, t := range f.Trails {
		path := t.Attribute
		if path.Last().IsIndex {
			path = path[:len(path)-1]
		}
		// Of a shared object, only what the others add may be ignored: the resource's own values are being lost.
		if len(path) == 0 || t.Sensitive || t.Stored == nil || len(t.Rivals) > 0 && t.Configured != nil {
			e.fail()
		}
		entry, exact := ignoreEntry(t, path)
		if !exact {
			e.fail()
		}
		paths = append(paths, entry)
	}
	paths = wording.Distinct(paths)
	e.addIgnored(e.Block(&f.Change.Instance.Range), paths)
	description := fmt.Sprintf("Add %s to the ignore_changes of %s.", finding.Listed(paths), f.Address.Resource())
	if f.Trails[0].Configured != nil {
		description += " The object has it, but later edits of it will need terraform apply -replace."
	}
	return description
}

// ignoreEntry spells a path for ignore_changes, and reports whether that covers no more than
// the path. Terraform finds a map's key only in brackets, and of an object they cover all.
func ignoreEntry(t *finding.Trail, path value.Path) (entry string, exact bool) {
	if len(path) < 2 || path.Last().IsIndex || t.Schema == nil {
		return path.String(), true
	}
	parent, key := path[:len(path)-1], path.Last().Key
	if t.Schema.Type == schema.Map && key != t.Name() || t.Change.Instance.Config.At(parent).Is(value.Uniform) {
		return parent.String() + "[" + value.Quote(key) + "]", true
	}
	entry = path.String()
	return entry, !strings.HasSuffix(entry, "]")
}

func (e *editor) addIgnored(resource *hclsyntax.Block, paths []string) {
	if resource == nil {
		e.fail()
	} else if lifecycle := syntax.Nested(resource, "lifecycle"); lifecycle != nil {
		e.extendList(lifecycle, "ignore_changes", nil, paths)
	} else {
		e.addBlock(resource, blockText("lifecycle", listText("ignore_changes", paths)))
	}
}
