package document

import (
	"bytes"
	"slices"
	"strings"
	"unicode"
)

// struckMark stands on both sides of struck-out words in plain text, where an old price would else pass for the price.
const struckMark = "~~"

// blocksAsShown returns the blocks, with marks around what is struck out.
func (d *Document) blocksAsShown() []Block {
	if !slices.ContainsFunc(d.Tags, func(t Tag) bool { return t.Kind == Struck }) {
		return d.Blocks
	}
	blocks, tags := slices.Clone(d.Blocks), d.Tags
	depth := 0 // of the open elements, from the outermost that is struck
	for i, b := range blocks {
		var text []byte
		written, from := 0, 0 // from is where the open struck stretch starts
		strike := func(to int) {
			text = append(text, b.Text[written:from]...)
			part := marked(b.Text[from:to])
			if written > 0 && from == written && bytes.HasSuffix(text, []byte(struckMark)) && strings.HasPrefix(part, struckMark) {
				text, part = text[:len(text)-len(struckMark)], part[len(struckMark):] // Two stretches that touch are one.
			}
			text = append(text, part...)
			written = to
		}
		for ; len(tags) > 0 && int(tags[0].Block) == i; tags = tags[1:] {
			at := min(max(int(tags[0].At), written, from), len(b.Text))
			switch kind := tags[0].Kind; {
			case depth == 0 && kind == Struck:
				depth, from = 1, at
			case depth == 0, kind == Image:
			case kind != End:
				depth++
			default:
				if depth--; depth == 0 {
					strike(at)
				}
			}
		}
		if depth > 0 {
			strike(len(b.Text))
		}
		blocks[i].Text = string(text) + b.Text[written:]
	}
	return blocks
}

func marked(text string) string {
	words := strings.TrimFunc(text, unicode.IsSpace)
	if words == "" {
		return text
	}
	return strings.Replace(text, words, struckMark+words+struckMark, 1)
}
