package document

import (
	"encoding/binary"
	"iter"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"
)

// A document is a tree whose leaves are its text. It is held flat, in document order: the text in blocks, and
// the elements as start and end tags that point into those. A list with one item, "Sow *rye* early", is:
//
//	Blocks  "Sow rye early"
//	Tags    List 0:0, ListItem 0:0, Emphasis 0:4, End 0:7, End 1:0, End 1:0
//
// So the verdict and the search index read the text without walking anything, and [Document.Tree] gives the
// nodes to those who want them. A section runs from its heading to the next one of that level or a higher one.

// Kind is what a block or an element stands for.
type Kind uint8

// The values are stored: add new ones at the end.
const (
	Paragraph Kind = iota
	Heading
	ListItem
	Row  // of a table; tabs part its cells
	Code // white space is kept

	// The others are of elements alone.
	List
	Quote
	Table // a row in it that has no tags is cut into cells at its tabs, and the first is the header
	Cell

	Emphasis
	Strong
	Struck
	InlineCode
	Hyperlink
	Image // it has no content, and no end tag
	Run   // of text, in a [Node]
	End   // in a [Tag]
)

// IsInline reports whether an element of this kind runs on with the text around it.
func (k Kind) IsInline() bool { return k >= Emphasis }

// Element is a part of a document. As in HTML, any element may hold any other.
type Element struct {
	Kind          Kind
	Level         uint8  // of a Heading, from 1
	IsHeader      bool   // a Cell
	StandsAlone   bool   // an Image between two blocks
	Columns, Rows uint16 // that a Cell spans beyond its own

	// Label is the number of a ListItem as it is shown ("5.", "(a)") or its tick ("[x]", "[ ]"), with which
	// its text may begin too. It is also the language of Code, and the description of an Image.
	Label string

	// Ref is the address of a Hyperlink or Image, as written. Of a Heading it is the anchor that leads there.
	Ref string
}

// Tag is the start or end of an element, before a byte of a block. One between two blocks is at the start of the next.
type Tag struct {
	Block, At int32
	Element
}

// Mark appends a tag before a byte of the block that is to come next.
func (d *Document) Mark(at int, e Element) {
	d.Tags = append(d.Tags, Tag{Block: int32(len(d.Blocks)), At: int32(at), Element: e})
}

// EndBlock appends the block that the last tags point into, unless it has no text. Its text lacks the first
// lead bytes of those that the tags have counted.
func (d *Document) EndBlock(b Block, lead int) {
	for i := len(d.Tags) - 1; i >= d.endedTags; i-- {
		tag := &d.Tags[i]
		tag.At = int32(min(max(int(tag.At)-lead, 0), len(b.Text)))
		tag.StandsAlone = tag.Kind == Image && b.Text == ""
	}
	d.endedTags = len(d.Tags)
	if b.Text != "" {
		d.Blocks = append(d.Blocks, b)
	}
}

// Prune drops the elements that hold neither main text nor an image with an address, since nothing will read
// them. An empty cell stays with its row. The tags that are left move to an array of their own.
func (d *Document) Prune() {
	kept := appendTagsOfMain(d, d.Tags[:0], func(kept []Tag, _ int, tag *Tag) []Tag { return append(kept, *tag) })
	d.Tags, d.endedTags = append([]Tag{}, kept...), 0
}

// appendTagsOfMain appends what add makes of each tag and its place, and takes that back for the elements that
// [Document.Prune] drops.
func appendTagsOfMain[T any](d *Document, out []T, add func(out []T, place int, tag *Tag) []T) []T {
	type start struct {
		out, content int
		isCell       bool
	}
	open := make([]start, 0, 32)
	images := 0
	for place, tag := range d.placed() {
		switch last := len(open) - 1; {
		case tag.Kind == Image && tag.Ref == "":
			continue
		case tag.Kind == Image:
			images++
		case tag.Kind != End:
			open = append(open, start{out: len(out), content: place + images, isCell: tag.Kind == Cell})
		case last >= 0:
			first := open[last]
			open = open[:last]
			if first.content == place+images && !first.isCell {
				out = out[:first.out]
				continue
			}
		}
		out = add(out, place, tag)
	}
	return out
}

// placed yields each tag with the number of bytes of main text before it.
func (d *Document) placed() iter.Seq2[int, *Tag] {
	return func(yield func(int, *Tag) bool) {
		block, before := 0, 0
		for i := range d.Tags {
			tag := &d.Tags[i]
			for ; block < int(tag.Block); block++ {
				if d.Blocks[block].Main {
					before += len(d.Blocks[block].Text)
				}
			}
			place := before
			if block < len(d.Blocks) && d.Blocks[block].Main {
				place += int(tag.At)
			}
			if !yield(place, tag) {
				return
			}
		}
	}
}

// MarkupHash changes when the elements of the main text do, whatever surrounds it. It is 0 when there are none.
func (d *Document) MarkupHash() int64 {
	base := appendString(make([]byte, 0, 16*len(d.Tags)), d.Base)
	all := appendTagsOfMain(d, base, func(all []byte, place int, tag *Tag) []byte {
		return appendElement(binary.AppendUvarint(all, uint64(place)), &tag.Element)
	})
	if len(all) == len(base) {
		return 0
	}
	return int64(xxh3.Hash(all))
}

// AdoptTags gives a text that was stored without tags those of a fresh reading of its body, if that has the same
// blocks. They may have gained a beginning, such as the number of an item.
func (d *Document) AdoptTags(fresh *Document) {
	if !slices.EqualFunc(d.Blocks, fresh.Blocks, func(old, now Block) bool { return strings.HasSuffix(now.Text, old.Text) }) {
		return
	}
	d.Tags, d.Base = slices.Clone(fresh.Tags), fresh.Base
	for i := range d.Tags {
		if tag := &d.Tags[i]; tag.At > 0 {
			gained := len(fresh.Blocks[tag.Block].Text) - len(d.Blocks[tag.Block].Text)
			tag.At = max(tag.At-int32(gained), 0)
		}
	}
}
