package value

// Mark is a set of facts about where a value came from. A mark on a collection
// covers everything in it.
type Mark uint8

const (
	// Sensitive values are hidden in every output.
	Sensitive Mark = 1 << iota
	// MadeUp values derive from something that a cluster or a clock invents.
	MadeUp
	// StandIn values stay unknown after apply. See [NewStandIn].
	StandIn
	// Defaulted values are the provider's default for an unset attribute.
	Defaulted
	// Uniform collections, in a dynamic attribute, are of a list, set or map type, and
	// not tuples or objects. Unlike the other marks, it is about the node alone.
	Uniform

	// pending lets HasPending answer without a walk.
	pending
	// blank does the same for HasBlank.
	blank
)

const standInPrefix = "(unknown: "

// NewStandIn returns an unknown value that tfkube cannot predict. Its text names
// the expression that it stands for.
func NewStandIn(expression string) *Value {
	return newScalar(KindUnknown, StandIn, standInPrefix+expression+")")
}

// Marks returns the marks on v itself.
func (v *Value) Marks() Mark {
	if v == nil {
		return 0
	}
	return v.marks &^ pending
}

// Is reports whether v itself has any of the marks.
func (v *Value) Is(marks Mark) bool { return v != nil && v.marks&marks != 0 }

// Contains reports whether v or anything in it has any of the marks.
func (v *Value) Contains(marks Mark) bool { return v != nil && (v.marks|v.below)&marks != 0 }

// HasPending reports whether v or anything in it is known only after apply.
func (v *Value) HasPending() bool { return v.Contains(pending) }

// HasBlank reports whether anything below v is "".
func (v *Value) HasBlank() bool { return v != nil && v.below&blank != 0 }

// IsPending reports whether v itself is known only after apply.
func (v *Value) IsPending() bool { return v.IsUnknown() && v.HasPending() }

// IsStandIn reports whether v is unknown for good. See [NewStandIn].
func (v *Value) IsStandIn() bool { return v.IsUnknown() && !v.HasPending() }

// Mark returns v with the marks added.
func (v *Value) Mark(marks Mark) *Value {
	if v == nil || v.marks&marks == marks {
		return v
	}
	c := *v
	c.marks |= marks
	return &c
}

// Unmark returns v without the marks on v itself.
func (v *Value) Unmark(marks Mark) *Value {
	if !v.Is(marks) {
		return v
	}
	c := *v
	c.marks &^= marks
	return &c
}

func marksIn(items ...*Value) (marks Mark) {
	for _, item := range items {
		if item != nil {
			marks |= item.marks | item.below
			if item.kind == KindString && item.length == 0 {
				marks |= blank
			}
		}
	}
	return marks
}

// AsStandIn returns an unpredictable value with the text of v, which mentions a stand-in.
func (v *Value) AsStandIn() *Value {
	return newScalar(KindUnknown, v.Marks()|StandIn, v.Text())
}

// SensitiveTexts returns the text of every string and number in v that is sensitive.
func (v *Value) SensitiveTexts() []string { return v.appendSensitive(nil, false) }

func (v *Value) appendSensitive(texts []string, covered bool) []string {
	covered = covered || v.Is(Sensitive)
	if !covered && !v.Contains(Sensitive) {
		return texts
	}
	if held := v.Held(); held != nil {
		if texts = held.appendSensitive(texts, false); !covered {
			return texts
		}
	}
	if kind := v.Kind(); (kind == KindString || kind == KindNumber) && v.Text() != "" {
		return append(texts, v.Text())
	}
	for _, item := range v.Items() {
		texts = item.appendSensitive(texts, covered)
	}
	return texts
}
