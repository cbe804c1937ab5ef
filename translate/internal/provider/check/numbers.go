package check

import (
	"math"
	"strconv"
	"strings"
)

// bounds checks a number. Validators that differ only in wording have a name each.
func (s subject) bounds(name string) []string {
	switch n := s.number; {
	case name == "min" && n < s.intArg(0):
		return say("%s must be greater than or equal to %s", s.key(), s.args[0])
	case name == "min-bare" && n < s.intArg(0):
		return say("must be greater than or equal to %s", s.args[0])
	case name == "min-sdk" && n < s.intArg(0):
		return say("expected %s to be at least (%s), got %s", s.key(), s.args[0], s.shown())
	case name == "between" && (n < s.intArg(0) || n > s.intArg(1)):
		return say("expected %s to be in the range (%s - %s), got %s", s.key(), s.args[0], s.args[1], s.shown())
	case name == "positive" && n <= 0:
		return say("%s must be greater than 0", s.key())
	case name == "non-zero" && n == 0:
		return say("expected %s to not be one of [0], got %s", s.key(), s.shown())
	case name == "port-sdk" && (n < 1 || n > math.MaxUint16):
		return say("expected %q to be a valid port number, got: %s", s.key(), s.shown())
	case name == "port-or-zero" && (n < 0 || n > math.MaxUint16):
		return say("expected %q to be a valid port number or 0, got: %s", s.key(), s.shown())
	}
	return nil
}

func (s subject) integerOrEmpty() []string {
	if _, err := strconv.ParseInt(s.text, 10, 64); err != nil && s.text != "" {
		return say("%s: cannot parse '%s' as int: %s", s.key(), s.shown(), s.cause(err))
	}
	return nil
}

// integerOrPercent takes the highest percentage as its argument.
func (s subject) integerOrPercent() []string {
	digits, isPercent := strings.CutSuffix(s.text, "%")
	switch n, err := strconv.ParseInt(digits, 10, 32); {
	case s.text == "":
	case err != nil && isPercent:
		return say("%s: cannot parse '%s' as percent: %s", s.key(), s.shown(), s.cause(err))
	case err != nil:
		return say("%s: cannot parse '%s' as int or percent: %s", s.key(), s.shown(), s.cause(err))
	case isPercent && (n < 0 || n > s.intArg(0)):
		return say("%s: '%s' is not between 0%% and 100%%", s.key(), s.shown())
	}
	return nil
}

// count checks a string that holds a number of things.
func (s subject) count() []string {
	switch n, err := strconv.Atoi(s.text); {
	case err != nil:
		return say("%s is not a valid integer", s.key())
	case n < 0:
		return say("%s must be greater than or equal to 0", s.key())
	}
	return nil
}

func (s subject) modeBits() (messages []string) {
	if !strings.HasPrefix(s.text, "0") {
		messages = say("%s: value %s should start with '0' (octal numeral)", s.key(), s.shown())
	}
	mode, err := strconv.ParseInt(s.text, 8, 32)
	if err != nil {
		messages = append(messages, say("%s :Cannot parse octal numeral (%q): %s", s.key(), s.shown(), s.cause(err))...)
	}
	if mode < 0 || mode > 0o777 {
		s.text = strings.Replace("0"+strconv.FormatInt(mode, 8), "0-", "-0", 1)
		messages = append(messages, say("%s (%s) expects octal notation (a value between 0 and 0777)", s.key(), s.shown())...)
	}
	return messages
}
