package invent

import "testing"

func TestThePastLacksWhatWasMadeUpLater(t *testing.T) {
	var v Values
	first := v.FreshName("pods", "web-", nil)
	past := v.SoFar()
	second := v.FreshName("pods", "web-", nil)
	v.Name("web-", nil) // the first again
	for text, want := range map[string]bool{first: true, "default/" + first: true, second: false, "web": false} {
		if got := past.In(text); got != want {
			t.Errorf("In(%q) = %v", text, got)
		}
	}
	if !v.SoFar().In(second) || (Past{}).In(first) {
		t.Error("the present must have every value, and the zero Past none")
	}
}
