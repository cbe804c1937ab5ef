package clustertest

import (
	"fmt"
	"os"
	"strings"

	"github.com/tfkube/tfkube/translate/internal/version"
)

// Answers holds the text of an answer by the version of the server. An empty text means that the question was not put.
type Answers map[version.Version]string

// columns spells the answers oldest first, without those that repeat the one before.
func (s *Script) columns(answers Answers) (text string) {
	last := ""
	for _, v := range s.Servers {
		if answers[v] != last {
			last = answers[v]
			text += fmt.Sprintf("\t%d.%d %s", v.Major(), v.Minor(), last)
		}
	}
	return text
}

func (s *Script) parseColumns(columns []string) (Answers, error) {
	answers := Answers{}
	for _, column := range columns {
		minor, text, _ := strings.Cut(column, " ")
		since, err := version.Parse(minor)
		if err != nil {
			return nil, err
		}
		for _, v := range s.Servers {
			if v >= since {
				answers[v] = text
			}
		}
	}
	return answers, nil
}

const (
	serversMark = "servers"
	stepMark    = "step "
	laterMark   = "later"
)

// WriteTranscript saves the script's questions and answers: one a line, with a column for each version on which the answer changes.
func (s *Script) WriteTranscript() error {
	var b strings.Builder
	b.WriteString(serversMark)
	for _, v := range s.Servers {
		b.WriteString(" " + v.String())
	}
	b.WriteString("\n")
	for _, step := range s.Steps {
		fmt.Fprintf(&b, "%s%s%s\n%s%s\n", stepMark, step, s.columns(step.Answers), laterMark, s.columns(step.Later))
		for _, q := range step.Questions {
			fmt.Fprintf(&b, "%s%s\n", q, s.columns(q.Answers))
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
	header, body, _ := strings.Cut(string(data), "\n")
	for text := range strings.FieldsSeq(strings.TrimPrefix(header, serversMark)) {
		v, err := version.Parse(text)
		if err != nil {
			return fmt.Errorf("%s: %w", s.transcript, err)
		}
		s.Servers = append(s.Servers, v)
	}
	stale := fmt.Errorf("%s is not of the script as it is now: delete it, and record it again", s.transcript)
	var step *Step
	rest := s.Steps
	for line := range strings.Lines(body) {
		columns := strings.Split(strings.TrimRight(line, "\r\n"), "\t")
		answers, err := s.parseColumns(columns[1:])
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
