package fix

import (
	"slices"

	"github.com/tfkube/tfkube/translate/internal/config"
	"github.com/tfkube/tfkube/translate/internal/finding"
)

// place is an attribute of an instance, or with no attribute the whole instance.
type place struct {
	address   config.Address
	attribute string
}

// symptoms holds the rules of the problems at each place. It compares problems across simulations.
type symptoms map[place][]string

func placesOf(f finding.Finding) (places []place) {
	if len(f.Trails) == 0 || f.Kind == finding.ApplyRefused {
		return []place{{address: f.Address}}
	}
	for _, t := range f.Trails {
		places = append(places, place{f.Address, t.Attribute.String()})
	}
	return places
}

func symptomsOf(problems []finding.Finding) symptoms {
	s := symptoms{}
	for _, f := range problems {
		for _, at := range placesOf(f) {
			s[at] = append(s[at], f.Rule)
		}
	}
	return s
}

// hasAny reports whether the problem is in the set at any of its places.
func (s symptoms) hasAny(f finding.Finding) bool {
	return slices.ContainsFunc(placesOf(f), func(at place) bool { return slices.Contains(s[at], f.Rule) })
}

// hasAll reports whether the problem is in the set at all of its places.
func (s symptoms) hasAll(f finding.Finding) bool {
	return !slices.ContainsFunc(placesOf(f), func(at place) bool { return !slices.Contains(s[at], f.Rule) })
}

// concern reports whether the set has some problem at each of this one's places.
func (s symptoms) concern(f finding.Finding) bool {
	return !slices.ContainsFunc(placesOf(f), func(at place) bool { return s[at] == nil })
}
