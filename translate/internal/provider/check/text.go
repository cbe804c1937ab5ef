package check

import (
	"encoding/base64"
	"net"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/robfig/cron/v3"
	netutils "k8s.io/utils/net"
)

func (s subject) oneOf(name string) []string {
	switch {
	case slices.Contains(s.args, s.text):
		return nil
	case name == "one-of-any-case" && slices.ContainsFunc(s.args, func(arg string) bool { return strings.EqualFold(arg, s.text) }):
		return nil
	case name == "one-of-old":
		return say("%q must contain a value from %#v, got %q", s.key(), s.args, s.shown())
	case name == "one-of-framework":
		return say("Invalid Attribute Value Match%sAttribute %s value must be one of: %q, got: %q", detailSeparator, s.path, s.args, s.shown())
	}
	return say("expected %s to be one of %q, got %s", s.key(), s.args, s.shown())
}

// patterns holds the few expressions of the schemas, each compiled on first use.
var patterns sync.Map

func (s subject) matches() []string {
	pattern, ok := patterns.Load(s.args[0])
	if !ok {
		pattern, _ = patterns.LoadOrStore(s.args[0], regexp.MustCompile(s.args[0]))
	}
	if pattern.(*regexp.Regexp).MatchString(s.text) {
		return nil
	}
	return say("expected value of %s to match regular expression %q, got %s", s.key(), s.args[0], s.shown())
}

func (s subject) notEmpty() []string {
	if s.text != "" && !strings.Contains(s.text, "\n") {
		return nil
	}
	return say("invalid value for %s (value cannot be empty)", s.key())
}

func (s subject) notBlank() []string {
	if strings.TrimSpace(s.text) != "" {
		return nil
	}
	return say("expected %q to not be an empty string or whitespace", s.key())
}

func (s subject) regexp() []string {
	if _, err := regexp.Compile(s.text); err != nil {
		return say("%q: %s", s.key(), s.cause(err))
	}
	return nil
}

func (s subject) cron() []string {
	// The provider's parser is older than time zones in a schedule.
	if !strings.Contains(s.text, "TZ=") {
		if _, err := cron.ParseStandard(s.text); err == nil {
			return nil
		}
	}
	return say("%q should be an valid Cron expression", s.key())
}

func (s subject) duration() []string {
	if _, err := time.ParseDuration(s.text); err == nil {
		return nil
	}
	return say(`Invalid Attribute Value Time Duration%s%q must be a duration such as "300ms" or "2h45m".`, detailSeparator, s.shown())
}

func (s subject) noDots() []string {
	if !strings.Contains(s.text, "..") {
		return nil
	}
	return say(`%q must not contain ".."`, s.key())
}

func (s subject) relativePath() []string {
	switch {
	case strings.HasPrefix(s.text, "/"):
		return say("must be a relative path")
	case slices.Contains(strings.Split(s.text, "/"), ".."):
		return s.noDots()
	case strings.HasPrefix(s.text, ".."):
		return say(`%q must not start with ".."`, s.key())
	}
	return nil
}

// An argument of the address validators says that the release was built with a
// Go that allows leading zeros.
func (s subject) allowsLeadingZeros() bool { return len(s.args) > 0 }

func (s subject) ip(orNone bool) []string {
	if net.ParseIP(s.text) != nil || s.allowsLeadingZeros() && netutils.ParseIPSloppy(s.text) != nil || orNone && s.text == "None" {
		return nil
	}
	messages := say("expected %s to contain a valid IP, got: %s", s.key(), s.shown())
	if orNone {
		s.args = []string{"None"}
		return append(s.oneOf("one-of"), messages...)
	}
	return messages
}

func (s subject) cidr() []string {
	parse := net.ParseCIDR
	if s.allowsLeadingZeros() {
		parse = netutils.ParseCIDRSloppy
	}
	if _, _, err := parse(s.text); err != nil {
		return say("expected %q to be a valid CIDR Value, got %s: %s", s.key(), s.shown(), s.cause(err))
	}
	return nil
}

func (s subject) webhookURL() (messages []string) {
	u, err := url.Parse(s.text)
	if err != nil {
		return say("%s", s.cause(err))
	}
	for _, rule := range []struct {
		broken  bool
		message string
	}{
		{u.Scheme != "https", "scheme must be https"},
		{u.Host == "", "host must be provided"},
		{u.User != nil, "user info is not permitted"},
		{u.Fragment != "" || u.RawQuery != "", "fragments and query parameters are not permitted"},
	} {
		if rule.broken {
			messages = append(messages, "url: "+rule.message)
		}
	}
	return messages
}

func (s subject) base64() []string {
	if _, err := base64.StdEncoding.DecodeString(s.text); err == nil {
		return nil
	}
	return say("%s (%q) %[1]s: must be a base64-encoded string", s.mapKey(), s.shown())
}
