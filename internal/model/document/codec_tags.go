package document

import (
	"encoding/binary"
	"math"
	"slices"
)

// A tag is stored as the number of blocks since the tag before it, its place in the block (after that tag, if in
// the same), and its element. That is a byte of kind and flags, and then what the flags announce.
const (
	tagKindBits = 0x1f
	hasRefFlag  = 0x20
	hasMoreFlag = 0x40 // a byte of level and of being a header, the columns and rows, and the label
	aloneFlag   = 0x80
)

func (d *Document) encodeTags() []byte {
	out := make([]byte, 0, 16*len(d.Tags))
	var block, at int32
	for i := range d.Tags {
		tag := &d.Tags[i]
		if tag.Block != block {
			at = 0
		}
		out = binary.AppendUvarint(binary.AppendUvarint(out, uint64(tag.Block-block)), uint64(max(tag.At-at, 0)))
		out = appendElement(out, &tag.Element)
		block, at = tag.Block, max(tag.At, at)
	}
	return out
}

func appendElement(out []byte, e *Element) []byte {
	hasMore := e.Level != 0 || e.IsHeader || e.Columns != 0 || e.Rows != 0 || e.Label != ""
	out = append(out, byte(e.Kind)|flag(e.Ref != "", hasRefFlag)|flag(hasMore, hasMoreFlag)|flag(e.StandsAlone, aloneFlag))
	if e.Ref != "" {
		out = appendString(out, e.Ref)
	}
	if hasMore {
		out = append(out, e.Level<<1|flag(e.IsHeader, 1))
		out = appendString(binary.AppendUvarint(binary.AppendUvarint(out, uint64(e.Columns)), uint64(e.Rows)), e.Label)
	}
	return out
}

func (d *Document) decodeTags(in *decoder) {
	const usualSize = 6 // bytes of a tag
	d.Tags = slices.Grow(d.Tags, len(in.data)/usualSize)
	var block, at int
	for in.more() {
		if skipped := in.number(len(d.Blocks) - block); skipped > 0 {
			block, at = block+skipped, 0
		}
		at += in.number(math.MaxInt32 - at)
		d.Tags = append(d.Tags, Tag{Block: int32(block), At: int32(at), Element: in.element()})
	}
}

func (d *decoder) element() Element {
	flags := d.byte()
	e := Element{Kind: Kind(flags & tagKindBits), StandsAlone: flags&aloneFlag != 0}
	if flags&hasRefFlag != 0 {
		e.Ref = d.string()
	}
	if flags&hasMoreFlag != 0 {
		more := d.byte()
		e.Level, e.IsHeader = more>>1, more&1 != 0
		e.Columns, e.Rows = uint16(d.number(math.MaxUint16)), uint16(d.number(math.MaxUint16))
		e.Label = d.string()
	}
	return e
}
