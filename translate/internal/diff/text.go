package diff

import (
	"encoding/json"
	"strconv"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/value"
	"github.com/tfkube/tfkube/translate/internal/wording"
)

// maxEncodedDepth is how deep JSON in a string may nest and still be shown as a
// structure, whose printed size grows with the square of its depth.
const maxEncodedDepth = 64

// text compares strings: as structures if they hold JSON, else line by line.
func (c comparer) text(before, after *value.Value) *node {
	o := opOf(before, after, before.Text() != after.Text())
	oldData, newData := decode(before), decode(after)
	switch {
	case o == edited && (oldData == nil) != (newData == nil):
		return becomes(c.text(before, nil), c.text(nil, after))
	case oldData != nil || newData != nil:
		return &node{op: o, shape: encoded, children: []*node{c.value(nil, oldData, newData, nil)}}
	case !strings.Contains(before.Text(), "\n") && !strings.Contains(after.Text(), "\n"):
		return scalar(before, after, func(v *value.Value) string { return strconv.Quote(v.Text()) })
	case o == added:
		before = after
	case o == removed:
		after = before
	}
	return &node{op: o, shape: heredoc, children: compareLines(splitLines(before), splitLines(after))}
}

// decode returns the object or array that a string holds as JSON, or nil.
func decode(v *value.Value) *value.Value {
	text := v.Text()
	if !strings.HasPrefix(text, "{") && !strings.HasPrefix(text, "[") || !json.Valid([]byte(text)) {
		return nil
	}
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	var data any
	if decoder.Decode(&data) != nil {
		return nil
	}
	if decoded := value.FromNative(data); fits(decoded, maxEncodedDepth) {
		return decoded
	}
	return nil
}

func fits(v *value.Value, depth int) bool {
	for _, item := range v.Items() {
		if depth == 0 || !fits(item, depth-1) {
			return false
		}
	}
	return true
}

func splitLines(v *value.Value) []string {
	if !strings.Contains(v.Text(), "\n") {
		return []string{v.Text()}
	}
	return strings.Split(strings.TrimSpace(v.Text()), "\n")
}

func compareLines(before, after []string) []*node {
	lines := make([]*node, 0, max(len(before), len(after)))
	for _, p := range align(before, after, nil) {
		if p.before >= 0 && p.after >= 0 && before[p.before] == after[p.after] {
			lines = append(lines, &node{text: wording.Visible(before[p.before])})
			continue
		}
		if p.before >= 0 {
			lines = append(lines, &node{op: removed, text: wording.Visible(before[p.before])})
		}
		if p.after >= 0 {
			lines = append(lines, &node{op: added, text: wording.Visible(after[p.after])})
		}
	}
	return lines
}
