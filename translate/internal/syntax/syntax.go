// Package syntax finds its way around a configuration as it is written: from a
// range to the attribute or block there, and from a reference to its definitions.
package syntax

import (
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
)

// Files is a configuration's parsed files, by the names that ranges use.
type Files interface {
	Filenames() []string
	File(name string) *hcl.File
}

// Index answers questions about the files in native syntax. JSON files look empty to it.
type Index struct{ files Files }

// NewIndex returns an index of files. A file is parsed when it is first needed.
func NewIndex(files Files) *Index { return &Index{files} }

// Source returns the contents of a file.
func (x *Index) Source(filename string) []byte {
	if file := x.files.File(filename); file != nil {
		return file.Bytes
	}
	return nil
}

// Body returns the top level of a file.
func (x *Index) Body(filename string) *hclsyntax.Body {
	if file := x.files.File(filename); file != nil {
		if body, ok := file.Body.(*hclsyntax.Body); ok {
			return body
		}
	}
	return &hclsyntax.Body{}
}

// Enclosing returns the blocks that hold the start of at, header included, outermost first.
func (x *Index) Enclosing(at *hcl.Range) (blocks []*hclsyntax.Block) {
	if at == nil {
		return nil
	}
	for body := x.Body(at.Filename); ; {
		block := blockAround(body.Blocks, at.Start.Byte)
		if block == nil {
			return blocks
		}
		blocks, body = append(blocks, block), block.Body
	}
}

func blockAround(blocks hclsyntax.Blocks, offset int) *hclsyntax.Block {
	for _, block := range blocks {
		if block.Range().ContainsOffset(offset) {
			return block
		}
	}
	return nil
}

// Block returns the block whose header is at, or nil. For a dynamic block, that is its content.
func (x *Index) Block(at *hcl.Range) *hclsyntax.Block {
	blocks := x.Enclosing(at)
	if len(blocks) == 0 {
		return nil
	}
	block := blocks[len(blocks)-1]
	if !block.DefRange().ContainsOffset(at.Start.Byte) {
		return nil
	}
	if block.Type == "dynamic" {
		return Nested(block, "content")
	}
	return block
}

// Attribute returns the attribute that holds the start of at, or nil.
func (x *Index) Attribute(at *hcl.Range) *hclsyntax.Attribute {
	blocks := x.Enclosing(at)
	if len(blocks) == 0 {
		return nil
	}
	for _, attribute := range blocks[len(blocks)-1].Body.Attributes {
		if attribute.SrcRange.ContainsOffset(at.Start.Byte) {
			return attribute
		}
	}
	return nil
}

// Nested returns the first block of a type in block, or nil.
func Nested(block *hclsyntax.Block, blockType string) *hclsyntax.Block {
	for _, nested := range block.Body.Blocks {
		if nested.Type == blockType {
			return nested
		}
	}
	return nil
}

// RootBlock returns the block of the root module that a static address begins
// with: a resource, or the call of the module that holds it.
func (x *Index) RootBlock(address string) *hclsyntax.Block {
	wanted := strings.Split(address, ".")
	if wanted[0] != "module" {
		wanted = append([]string{"resource"}, wanted...)
	}
	for _, filename := range x.files.Filenames() {
		if strings.Contains(filename, "/") {
			continue
		}
		for _, block := range x.Body(filename).Blocks {
			if n := len(block.Labels); block.Type == wanted[0] && n < len(wanted) && slices.Equal(block.Labels, wanted[1:1+n]) {
				return block
			}
		}
	}
	return nil
}
