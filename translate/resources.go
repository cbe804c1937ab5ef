package translate

import (
	"errors"
	"slices"

	"github.com/tfkube/tfkube/translate/internal/eval"
	"github.com/tfkube/tfkube/translate/internal/parallel"
	"github.com/tfkube/tfkube/translate/internal/plan"
	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/simulate"
	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/view"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// drafted is a resource, and what its fields are worked out from.
type drafted struct {
	Resource
	change  *simulate.Change
	request view.Object
	stored  simulate.Stored
	// unconverted says why there is no request.
	unconverted error
}

func (r *run) addResources(changes []*simulate.Change, live bool) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c *simulate.Change) bool { return c.Action == plan.Delete })
	early := parallel.Map(changes, 32, func(c *simulate.Change) *drafted {
		if !c.Detached() || r.ctx.Err() != nil {
			return nil
		}
		return r.draft(c)
	})
	var drafts []*drafted
	for i, d := range early {
		if r.ctx.Err() != nil {
			break
		} else if d == nil {
			d = r.draft(changes[i])
		}
		if r.complete(d, live); d.Manifest != nil || d.Live != nil {
			drafts = append(drafts, d)
		}
	}
	r.result.Resources = append(r.result.Resources, parallel.Map(drafts, 32, func(d *drafted) Resource {
		if r.opts.traces(d.Address) && r.ctx.Err() == nil {
			d.Fields = fields(d.change, d.request, d.stored)
		}
		return d.Resource
	})...)
}

// reportUnconverted reports an instance for which the provider builds no request.
// In a plan, the failure to apply it is a finding already.
func (r *run) reportUnconverted(change *simulate.Change, err error) {
	address := change.Address.String()
	if cause, ok := errors.AsType[*resource.UnpredictedError](err); ok {
		r.reportLeftOut(eval.Unpredicted{Address: address, Reason: cause.Reason})
		return
	}
	// A lenient apply has met the same failure, and reported it as a warning.
	summary := simulate.Failure{Err: err}.Explain().Summary
	for i, d := range r.result.Diagnostics {
		if d.Address == address && d.Summary == summary {
			r.result.Diagnostics[i].Severity = Error
		}
	}
}

// manifest fills in the object that creating an instance sends.
func (r *run) manifest(change *simulate.Change, res *Resource, shown *view.Object) error {
	inst := change.Instance
	shown.Config, res.Range = inst.Config, rangeOf(&inst.Range)
	creation, err := change.Creation()
	if err != nil {
		return err
	}
	shown.Planned = creation.Planned
	var links *[]resource.Link
	if r.opts.traces(res.Address) || inst.Config.Contains(value.Sensitive|value.MadeUp|value.StandIn) {
		links = &shown.Links
	}
	request, err := change.Type.Request(change.Session, creation, links)
	if err != nil {
		return err
	}
	shown.Object = request.Object
	res.Manifest, res.Partial = newObject(*shown), request.Partial
	return nil
}

func (r *run) draft(change *simulate.Change) *drafted {
	d := &drafted{Resource: Resource{Address: change.Address.String()}, change: change, request: view.Object{Screen: r.screen, Planned: change.Before}}
	if change.Instance != nil {
		d.unconverted = r.manifest(change, &d.Resource, &d.request)
	}
	return d
}

// complete does the part of a resource that needs the result or a cluster, and so only one core.
func (r *run) complete(d *drafted, live bool) {
	change := d.change
	if d.unconverted != nil {
		r.reportUnconverted(change, d.unconverted)
		// An update may work where a create would not. But with no links, nothing would hide a secret in the live object.
		if change.Applied.State == nil || change.Instance.Config.Contains(value.Sensitive) {
			return
		}
	}
	if live {
		d.stored = change.Current()
	}
	if shown := d.request; d.stored.Object != nil {
		shown.Object, shown.MadeUp, shown.StandIns = d.stored.Object, change.Cluster.MadeUp, &change.Cluster.StandIns
		d.Live = newObject(shown)
	}
}

func newObject(shown view.Object) *Object {
	if shown.Object == nil {
		return nil
	}
	o := &Object{view: &shown}
	o.APIVersion, o.Kind = shown.Object.GetObjectKind().GroupVersionKind().ToAPIVersionAndKind()
	o.Namespace, o.Name = shown.Identity()
	return o
}

// warnOfPlaceholders says once that the converted objects cannot be applied as they are.
func (r *run) warnOfPlaceholders() {
	var addresses []string
	for _, res := range r.result.Resources {
		if r.opts.Live && res.Live != nil || res.Manifest != nil && res.Manifest.view.HasPlaceholders() {
			addresses = append(addresses, res.Address)
		}
	}
	if len(addresses) == 0 {
		return
	}
	r.report(nil, Warning, "", "Some fields hold placeholders",
		"Values that are sensitive, unknown or made up by a cluster are listed in the field tfkubePlaceholders, "+
			"which makes kubectl refuse the object: "+wording.List(addresses, 3)+".", nil)
}
