package check

import (
	"fmt"
	"strconv"

	"github.com/tfkube/tfkube/translate/internal/value"
)

// subject is one scalar under one validator.
type subject struct {
	path   value.Path
	text   string
	number int64 // if it is one
	inMap  bool  // the path ends with its key in a map
	secret bool
	args   []string
}

// detailSeparator ends the summary of a message that also has a detail.
const detailSeparator = "\x00"

// messages runs a validator. The names of relations give nothing.
func (s subject) messages(name string) []string {
	switch name {
	case "one-of", "one-of-any-case", "one-of-old", "one-of-framework":
		return s.oneOf(name)
	case "matches":
		return s.matches()
	case "not-empty":
		return s.notEmpty()
	case "not-blank":
		return s.notBlank()
	case "regexp":
		return s.regexp()
	case "cron":
		return s.cron()
	case "duration":
		return s.duration()
	case "no-dots":
		return s.noDots()
	case "relative-path":
		return s.relativePath()
	case "ip", "ip-or-none":
		return s.ip(name == "ip-or-none")
	case "cidr":
		return s.cidr()
	case "webhook-url":
		return s.webhookURL()
	case "base64":
		return s.base64()

	case "name", "name-prefix", "path-segment", "hostname":
		return s.name(name)
	case "labels":
		return s.label()
	case "annotations":
		return s.annotation()
	case "quantity":
		return s.quantity()
	case "port":
		return s.port()

	case "min", "min-sdk", "min-bare", "positive", "non-zero", "between", "port-sdk", "port-or-zero":
		return s.bounds(name)
	case "integer-or-empty":
		return s.integerOrEmpty()
	case "integer-or-percent":
		return s.integerOrPercent()
	case "count":
		return s.count()
	case "mode-bits":
		return s.modeBits()
	}
	return nil
}

// key names the attribute. A list's element is named with its index, a map's without its key.
func (s subject) key() string {
	if s.inMap {
		return FlatKey(s.path[:len(s.path)-1])
	}
	return FlatKey(s.path)
}

func (s subject) mapKey() string { return s.path[len(s.path)-1].Key }

// shown is the value as a message may give it.
func (s subject) shown() string {
	if s.secret {
		return value.SensitiveText
	}
	return s.text
}

// cause is an error that may quote the value, as a message may give it.
func (s subject) cause(err error) string {
	if s.secret {
		return "the value is sensitive"
	}
	return err.Error()
}

func (s subject) intArg(i int) int64 {
	n, _ := strconv.ParseInt(s.args[i], 10, 64) // the generator wrote it
	return n
}

func say(format string, args ...any) []string { return []string{fmt.Sprintf(format, args...)} }

// prefixed puts the same words, which are made only if they are needed, before each problem.
func prefixed(problems []string, prefix func() string) []string {
	for i, problem := range problems {
		problems[i] = prefix() + " " + problem
	}
	return problems
}
