package clustertest

import (
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/version"
)

// Answers holds the text of an answer by the minor version from which on it is given.
// An empty text means that the question was not put.
type Answers map[int]string

// On returns the answer of a server.
func (a Answers) On(v version.Version) string {
	for minor := v.Minor(); minor >= 0; minor-- {
		if text, ok := a[minor]; ok {
			return text
		}
	}
	return ""
}

// columns spells the answers oldest first, without those that repeat the one before.
func (a Answers) columns() (text string) {
	last := ""
	for _, minor := range slices.Sorted(maps.Keys(a)) {
		if a[minor] != last {
			last = a[minor]
			text += fmt.Sprintf("\t1.%d %s", minor, last)
		}
	}
	return text
}

func parseAnswers(columns []string) (Answers, error) {
	answers := Answers{}
	for _, column := range columns {
		since, text, _ := strings.Cut(column, " ")
		v, err := version.Parse(since)
		if err != nil {
			return nil, err
		}
		answers[v.Minor()] = text
	}
	return answers, nil
}

const (
	stepMark  = "step "
	laterMark = "later"
)

// WriteTranscript saves the script's questions and answers: one a line, with a column for each version on which the answer changes.
func (s *Script) WriteTranscript() error {
	var b strings.Builder
	for _, step := range s.Steps {
		fmt.Fprintf(&b, "%s%s%s\n%s%s\n", stepMark, step, step.Answers.columns(), laterMark, step.Later.columns())
		for _, q := range step.Questions {
			fmt.Fprintf(&b, "%s%s\n", q, q.Answers.columns())
		}
	}
	return os.WriteFile(s.transcript, []byte(b.String()), 0o644)
}

// ReadTranscript gives the script's steps their questions and answers.
func (s *Script) ReadTranscript() error {
	data, err := os.ReadFile(s.transcript)
	if err != nil {
		return err
	}
	stale := fmt.Errorf("%s is not of the script as it is now: record it again", s.transcript)
	var step *Step
	rest := s.Steps
	for line := range strings.Lines(string(data)) {
		columns := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		answers, err := parseAnswers(columns[1:])
		if err != nil {
			return fmt.Errorf("%s: %w", s.transcript, err)
		}
		switch words := strings.SplitN(columns[0], " ", 3); {
		case len(rest) > 0 && columns[0] == stepMark+rest[0].String():
			step, rest = rest[0], rest[1:]
			step.Answers = answers
		case step == nil || strings.HasPrefix(line, stepMark):
			return stale
		case len(words) < 3:
			step.Later = answers
		default:
			step.Questions = append(step.Questions, &Question{Verb: Verb(words[0]), Pointer: words[1], Value: words[2], Answers: answers})
		}
	}
	if len(rest) > 0 {
		return stale
	}
	return nil
}
