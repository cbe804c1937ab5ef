package funcs

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"encoding/base64"
	"net/url"
	"strings"
	"unicode/utf8"

	ctyyaml "github.com/zclconf/go-cty-yaml"
	"github.com/zclconf/go-cty/cty"
	"github.com/zclconf/go-cty/cty/function"
	"github.com/zclconf/go-cty/cty/function/stdlib"
	ctyjson "github.com/zclconf/go-cty/cty/json"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/ianaindex"

	"github.com/tfkube/tfkube/translate/internal/config/budget"
)

func encodingFunctions() map[string]builtin {
	return map[string]builtin{
		"base64decode":     textual(base64Decode, "str"),
		"base64encode":     mapping("str", func(s string) string { return toBase64([]byte(s)) }),
		"base64gzip":       textual(base64Gzip, "str"),
		"csvdecode":        library(stdlib.CSVDecodeFunc).costing(csvCost),
		"jsondecode":       library(stdlib.JSONDecodeFunc).costing(parseCost).withKnown(jsonDecode),
		"jsonencode":       library(stdlib.JSONEncodeFunc).costing(printCost).withKnown(jsonEncode),
		"textdecodebase64": textual(textDecodeBase64, "source", "encoding").costing(scanCost),
		"textencodebase64": textual(textEncodeBase64, "string", "encoding").costing(scanCost),
		"urlencode":        mapping("str", url.QueryEscape).costing(scanCost),
		"yamldecode":       library(ctyyaml.YAMLDecodeFunc).costing(parseCost).withKnown(yamlDecode),
		"yamlencode":       library(ctyyaml.YAMLEncodeFunc).costing(layoutCost),
	}
}

func toBase64(data []byte) string { return base64.StdEncoding.EncodeToString(data) }

// fromBase64 decodes the first argument.
func (c *call) fromBase64() ([]byte, error) {
	data, err := base64.StdEncoding.DecodeString(c.text(0))
	if err != nil {
		return nil, discreet(0, "failed to decode base64 data: %s", err)
	}
	return data, nil
}

func base64Decode(c *call) (string, error) {
	data, err := c.fromBase64()
	if err == nil && !utf8.Valid(data) {
		err = discreet(0, "the result of decoding the provided string is not valid UTF-8")
	}
	return string(data), err
}

func base64Gzip(c *call) (string, error) {
	const writerCost = 5000
	if err := c.Budget.Spend(writerCost + c.all.Bytes); err != nil {
		return "", err
	}
	var packed bytes.Buffer
	writer := gzip.NewWriter(&packed)
	_, err := writer.Write([]byte(c.text(0)))
	// Terraform's output has the empty block that a flush writes.
	err = cmp.Or(err, writer.Flush(), writer.Close())
	return toBase64(packed.Bytes()), err
}

// charset returns the encoding that the second argument names.
func (c *call) charset() (encoding.Encoding, error) {
	charset, err := ianaindex.IANA.Encoding(c.text(1))
	if err != nil || charset == nil {
		return nil, function.NewArgErrorf(1, "%q is not a supported IANA encoding name or alias", c.text(1))
	}
	return charset, nil
}

func textEncodeBase64(c *call) (string, error) {
	charset, err := c.charset()
	if err != nil {
		return "", err
	}
	data, err := charset.NewEncoder().Bytes([]byte(c.text(0)))
	if err != nil {
		return "", function.NewArgErrorf(0, "the given string contains characters that cannot be represented in %s", c.text(1))
	}
	return toBase64(data), nil
}

func textDecodeBase64(c *call) (string, error) {
	charset, charsetErr := c.charset()
	data, dataErr := c.fromBase64()
	if err := cmp.Or(charsetErr, dataErr); err != nil {
		return "", err
	}
	text, err := charset.NewDecoder().String(string(data))
	if err != nil || strings.ContainsRune(text, utf8.RuneError) {
		return "", function.NewArgErrorf(0, "the given string contains symbols that are not defined for %s", c.text(1))
	}
	return text, nil
}

// csvCost allows for each row repeating the header. A quoted name in that can
// span lines.
func csvCost(c *call) error {
	source := strings.TrimLeft(c.text(0), "\r\n")
	header, quotes := 0, 0
	for line := range strings.Lines(source) {
		header += len(line)
		if quotes += strings.Count(line, `"`); quotes%2 == 0 {
			break
		}
	}
	return cmp.Or(parseCost(c), c.Budget.Spend(budget.Product(strings.Count(source, "\n"), header/16)))
}

func jsonEncode(c *call) (cty.Value, error) {
	data, err := ctyjson.Marshal(c.args[0], c.args[0].Type())
	return cty.StringVal(string(data)), err
}
