package funcs

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func patternFunctions() map[string]builtin {
	return map[string]builtin{
		"regex":    library(stdlib.RegexFunc).costing(unknownPatternCost).withKnown(regex),
		"regexall": library(stdlib.RegexAllFunc).costing(unknownPatternCost).withKnown(regexAll),
		"replace":  textual(replace, "str", "substr", "replace"),
	}
}

// A pattern is a regular expression whose searches are metered. One search is
// linear in the text, but finding every match can be quadratic.
type pattern struct {
	*regexp.Regexp
	// resume finds the next match as group 1, in text that starts one character
	// early so that ^ and \b see what came before.
	resume *regexp.Regexp
	// size is about the number of instructions.
	size int
}

func (t *table) compile(source string) (*pattern, error) {
	const sourceCost, instructionCost = 100, 20
	if p, ok := t.patterns[source]; ok {
		return p, nil
	}
	if err := t.Budget.Spend(budget.Product(len(source), sourceCost)); err != nil {
		return nil, err
	}
	tree, err := syntax.Parse(source, syntax.Perl)
	if err != nil {
		return nil, err
	}
	p := &pattern{size: instructions(tree)}
	if err := t.Budget.Spend(budget.Product(p.size, instructionCost+tree.MaxCap())); err != nil {
		return nil, err
	}
	if p.Regexp, err = regexp.Compile(source); err != nil {
		return nil, err
	}
	const skip = `\A(?s:..*?)(`
	if p.resume, err = regexp.Compile(skip + source + `)`); err != nil {
		// The source ends within \Q, which took the parenthesis literally.
		if p.resume, err = regexp.Compile(skip + source + `\E)`); err != nil {
			return nil, err
		}
	}
	t.patterns[source] = p
	return p, nil
}

func instructions(tree *syntax.Regexp) int {
	size := 1
	if tree.Op == syntax.OpLiteral {
		size = len(tree.Rune)
	}
	for _, sub := range tree.Sub {
		size += instructions(sub)
	}
	return budget.Product(size, max(1, tree.Min, tree.Max))
}

// meteredReader ends early once the budget fails.
type meteredReader struct {
	strings.Reader
	budget *budget.Budget
	cost   int
}

func (r *meteredReader) ReadRune() (rune, int, error) {
	if r.budget.Spend(r.cost) != nil {
		return 0, 0, io.EOF
	}
	return r.Reader.ReadRune()
}

// find is FindAllStringSubmatchIndex, paid for by the character.
func (p *pattern) find(b *budget.Budget, text string, limit int) ([][]int, error) {
	reader := &meteredReader{budget: b, cost: 1 + p.size*(1+p.NumSubexp()/16)/8}
	var matches [][]int
	for at, previousEnd := 0, -1; at <= len(text) && len(matches) != limit; {
		match := p.next(reader, text, at)
		if err := b.Spend(elementCost * len(match)); err != nil || match == nil {
			return matches, err
		}
		if match[1] > previousEnd { // an empty match may not touch the one before
			matches = append(matches, match)
		}
		previousEnd = match[1]
		if match[1] > at {
			at = match[1]
		} else {
			_, width := utf8.DecodeRuneInString(text[at:])
			at += max(width, 1)
		}
	}
	return matches, nil
}

// next returns the first match that starts at or after at.
func (p *pattern) next(reader *meteredReader, text string, at int) []int {
	_, back := utf8.DecodeLastRuneInString(text[:at])
	reader.Reset(text[at-back:])
	if at == 0 {
		return p.FindReaderSubmatchIndex(reader)
	}
	match := p.resume.FindReaderSubmatchIndex(reader)
	if match == nil {
		return nil
	}
	for i, offset := range match {
		if offset >= 0 {
			match[i] = offset + at - back
		}
	}
	return match[2:]
}

// captures returns the match as a string, or its groups as a tuple or object.
func (p *pattern) captures(text string, match []int) cty.Value {
	groups := make([]cty.Value, len(match)/2)
	named := map[string]cty.Value{}
	for i, name := range p.SubexpNames() {
		groups[i] = cty.NullVal(cty.String)
		if start, end := match[2*i], match[2*i+1]; start >= 0 {
			groups[i] = cty.StringVal(text[start:end])
		}
		if name != "" {
			named[name] = groups[i]
		}
	}
	switch {
	case len(named) > 0:
		return cty.ObjectVal(named)
	case len(groups) > 1:
		return cty.TupleVal(groups[1:])
	}
	return groups[0]
}

// search returns up to limit matches of the first argument in the second, and
// the type that they have.
func (c *call) search(limit int) ([]cty.Value, cty.Type, error) {
	p, err := c.compile(c.text(0))
	if err != nil {
		return nil, cty.NilType, function.NewArgError(0, fmt.Errorf("invalid regexp pattern: %w", err))
	}
	names := p.SubexpNames()[1:]
	if slices.Contains(names, "") && slices.Max(names) != "" {
		return nil, cty.NilType, discreet(0, "invalid regexp pattern: cannot mix both named and unnamed capture groups")
	}
	matches, err := p.find(c.Budget, c.text(1), limit)
	if err != nil {
		return nil, cty.NilType, err
	}
	values := make([]cty.Value, len(matches))
	for i, match := range matches {
		values[i] = p.captures(c.text(1), match)
	}
	return values, p.captures("", make([]int, 2*len(names)+2)).Type(), nil
}

func regex(c *call) (cty.Value, error) {
	matches, _, err := c.search(1)
	if err != nil {
		return cty.NilVal, err
	}
	if len(matches) == 0 {
		return cty.NilVal, discreet(1, "pattern did not match any part of the given string")
	}
	return matches[0], nil
}

func regexAll(c *call) (cty.Value, error) {
	matches, ty, err := c.search(-1)
	if err != nil {
		return cty.NilVal, err
	}
	return listOf(ty, matches), nil
}

// unknownPatternCost pays for cty compiling the pattern to type an unknown result.
func unknownPatternCost(c *call) error {
	if !c.all.Unknown {
		return nil
	}
	delete(c.patterns, c.text(0))
	if _, err := c.compile(c.text(0)); errors.Is(err, budget.ErrExceeded) {
		return err
	}
	return nil
}

func replace(c *call) (string, error) {
	text, old, replacement := c.text(0), c.text(1), c.text(2)
	if len(old) < 2 || old[0] != '/' || old[len(old)-1] != '/' {
		count := strings.Count(text, old)
		if err := errors.Join(c.Budget.SpendString(len(text)+budget.Product(count, len(replacement))), c.Budget.Spend(count/4)); err != nil {
			return "", err
		}
		return strings.ReplaceAll(text, old, replacement), nil
	}

	p, err := c.compile(old[1 : len(old)-1])
	if err != nil {
		return "", err
	}
	matches, err := p.find(c.Budget, text, -1)
	if err != nil {
		return "", err
	}
	// Each reference to a group can stand for as much as the whole match.
	references := strings.Count(replacement, "$")
	size := budget.Product(len(matches), len(replacement)) + len(text)
	for _, match := range matches {
		size += budget.Product(references, match[1]-match[0])
	}
	if err := errors.Join(c.Budget.SpendString(size), c.Budget.Spend(budget.Product(len(matches), references))); err != nil {
		return "", err
	}
	var result []byte
	copied := 0
	for _, match := range matches {
		result = p.ExpandString(append(result, text[copied:match[0]]...), replacement, text, match)
		copied = match[1]
	}
	return string(result) + text[copied:], nil
}
