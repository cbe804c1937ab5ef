package config

import (
	"maps"
	"slices"
	"sync"

	"github.com/zclconf/go-cty/cty"

	"github.com/tfkube/tfkube/translate/internal/schema"
)

// foreignState holds the instances of a state by the address of their resource.
type foreignState map[Address]recordedInstances

// recordedInstances holds the attributes of a resource's instances by their keys.
type recordedInstances map[any]func() cty.Value

// untyped is the cty mark of a value from a state. JSON does not tell a set from
// a list, so for_each takes a sequence that has this mark for a set.
type untyped struct{}

func readState(file *File, limits Limits, r *report) foreignState {
	records, problem := parseStateFile(&source{name: file.Name, data: file.Data}, limits)
	if problem != nil {
		r.add(problem)
	}
	state := foreignState{}
	for _, rec := range records {
		resource := rec.address.Resource()
		if state[resource] == nil {
			state[resource] = recordedInstances{}
		}
		state[resource][rec.address.Key] = sync.OnceValue(func() cty.Value {
			reader := stateReader{address: rec.address}
			return reader.read(rec.attributes(), shape{ty: schema.Dynamic}, everything, false).Mark(untyped{})
		})
	}
	return state
}

// expansion returns the recorded instances of a block whose own count or for_each is not known.
func (instances recordedInstances) expansion(r repetition) expansion {
	keys := slices.SortedFunc(maps.Keys(instances), compareKeys)
	return expansion{repetition: r, keys: slices.DeleteFunc(keys, func(key any) bool {
		_, named := key.(string)
		return key == nil || named != (r.forEach != nil)
	})}
}
