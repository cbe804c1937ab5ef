package manifest

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/provider/resource"
	"github.com/tfkube/tfkube/translate/internal/value"
)

// mostExplained is how many fields an error explains. It names how many more there are.
const mostExplained = 10

func inconsistent(mismatches []mismatch, updated bool) error {
	err := &resource.InconsistentError{}
	var lines []string
	for i, m := range mismatches {
		cure, curable := m.cure(updated)
		field := resource.Inconsistency{Attribute: inManifest(m.field...), Planned: m.expected(), Stored: m.stored, Curable: curable}
		err.Fields = append(err.Fields, field)
		if i < mostExplained {
			lines = append(lines, fmt.Sprintf("%s %s. %s", m.field, m.change(), cure))
		}
	}
	if more := len(mismatches) - len(lines); more > 0 {
		lines = append(lines, fmt.Sprintf("%d more fields differ.", more))
	}
	err.Cause = &resource.Error{
		Summary:   "Provider produced inconsistent result after apply",
		Detail:    strings.Join(lines, "\n"),
		Attribute: err.Fields[0].Attribute,
	}
	return err
}

// expected returns the planned value or, for a computed field, the written one.
func (m mismatch) expected() *value.Value {
	if m.planned.IsPending() || m.planned == nil {
		return m.written
	}
	return m.planned
}

// change words the two values.
func (m mismatch) change() string {
	was, now := spell(m.expected()), spell(m.stored)
	switch {
	case m.isRetyped():
		return "was a list or a map, but now a tuple or an object"
	case m.expected().IsNull() && m.stored.IsNull():
		now = "absent"
	}
	return fmt.Sprintf("was %s, but now %s", was, now)
}

func (m mismatch) isRetyped() bool {
	return m.ofType && m.written.Is(value.Uniform) && m.written.Kind() == m.stored.Kind() && m.written.Len() == m.stored.Len()
}

// cure says what to do about a mismatch, and whether that is to write what the server stores.
func (m mismatch) cure(updated bool) (text string, curable bool) {
	compute := func(field value.Path) string { return "list " + strconv.Quote(field.String()) + " in computed_fields" }
	parent := m.field[:max(len(m.field), 1)-1]
	switch {
	case m.field.String() == "stringData":
		return "The server moves it to data. Write it there with base64encode, or " + compute(m.field) + ".", false
	case m.isRetyped():
		return "The field has no declared type, so the provider cannot read it back as it was. " +
			"Write it as [for v in ... : v] or { for k, v in ... : k => v }.", false
	case m.isKey && m.planned.IsPending() && !m.written.IsNull():
		return "The provider does not send a key that is computed by itself. Instead, " + compute(parent) + ".", false
	case m.written != nil && m.stored.IsNull() && m.written.IsZero():
		return "The server drops this value. Remove the field.", true
	case m.written != nil && m.stored.IsNull():
		return "The server does not keep this field. Remove it.", true
	case m.written == nil && updated && !m.planned.IsNull():
		return "The plan keeps the value from the state, and the update changes it. The object is stored all the same, " +
			"so a second apply succeeds.", false
	case m.written == nil && m.isKey:
		return "The server or another field manager adds this key. To allow that, " + compute(parent) + ".", false
	case m.written.IsNull():
		return "The plan expects nothing here, and the server fills in a default. Write that value in the manifest.", !m.stored.IsNull()
	case m.ofType:
		return "Its length or type is part of the plan, even if it is in computed_fields. Write what the server stores, " +
			"or use the typed resource for this kind.", false
	case m.written.IsZero():
		return "The server takes this for unset, and fills it in. Remove the field.", false
	case m.stored.Kind() == value.KindList || m.stored.Kind() == value.KindMap:
		return "Write what the server stores, or " + compute(m.field) + ".", false
	default:
		return "Write the value as the server stores it.", true
	}
}

func spell(v *value.Value) string {
	switch {
	case v.IsNull():
		return "null"
	case v.Is(value.Sensitive):
		return value.SensitiveText
	case v.Kind() == value.KindString:
		return strconv.Quote(v.Text())
	case v.Kind() == value.KindList && v.Len() == 0:
		return "[]"
	case v.Kind() == value.KindList:
		return fmt.Sprintf("a list of %d", v.Len())
	case v.Kind() == value.KindMap && v.Len() == 0:
		return "{}"
	case v.Kind() == value.KindMap:
		return "an object"
	default:
		return v.Text()
	}
}
