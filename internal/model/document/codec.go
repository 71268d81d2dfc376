package document

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"math"
	"slices"
)

// A string is stored after its length, as a uvarint.
//
// Version 3 of a document is the mark 80 00 03, then the fields that are set as pairs of a name
// and a value, then an empty name, then the blocks. A block is a byte of kind and flags, a byte of
// level, and its text. A page titled "Rye" with one main heading is:
//
//	80 00 03   05 "title" 03 "Rye"   00   81 01 03 "Rye"
//
// The field "tags" holds those, as codec_tags.go says. The field "pages" has a uvarint for each block.
//
// Version 2 has neither. Version 1 is the title, headline and language, then blocks without the level.
// It cannot begin with the mark, since no uvarint is written as 80 00.
//
// Links are stored apart from the text, since they are read at other times. Each is a byte of
// flags, the number of bytes that its URL shares with the one before, the rest, and its text.
var versionMark = []byte{0x80, 0x00}

const version = 3

const (
	// The first byte of a block.
	mainFlag     = 0x80
	linkFlag     = 0x40
	templateFlag = 0x20
	frameFlag    = 0x10
	kindBits     = 0x0f

	// The first byte of a link.
	noFollowFlag = 0x01
)

var errDamaged = errors.New("the stored text is damaged")

type field struct {
	name  string // it is stored
	value *string
}

func (d *Document) fields() []field {
	return []field{
		{"title", &d.Title}, {"headline", &d.Headline}, {"lang", &d.Lang}, {"style", &d.Style},
		{"description", &d.Description}, {"author", &d.Author}, {"published", &d.Published}, {"modified", &d.Modified},
		{"name", &d.FileName}, {"base", &d.Base}, {"fields", &d.Fields}, {"record", &d.RecordFields}, {"unread", &d.Unread},
		{"written", &d.Written}, // It repeats the blocks, which costs little once it is compressed.
	}
}

const (
	tagsField  = "tags"
	pagesField = "pages"
)

// These fields have no value, and are present when they hold.
const (
	noFollowField = "nofollow"
	labelledField = "labelled"
)

func flag(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}

func appendString[S string | []byte](out []byte, s S) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

// Encode returns the stored form of the document, less its links.
func (d *Document) Encode() []byte {
	size := len(d.Title) + len(d.Headline) + len(d.Written) + 16*len(d.Tags) + 64
	for _, b := range d.Blocks {
		size += len(b.Text) + 4
	}
	out := append(append(make([]byte, 0, size), versionMark...), version)
	for _, f := range d.fields() {
		if *f.value != "" {
			out = appendString(appendString(out, f.name), *f.value)
		}
	}
	if d.NoFollow {
		out = appendString(appendString(out, noFollowField), "")
	}
	if d.IsLabelled {
		out = appendString(appendString(out, labelledField), "")
	}
	if len(d.Tags) > 0 {
		out = appendString(appendString(out, tagsField), d.encodeTags())
	}
	if slices.ContainsFunc(d.Blocks, func(b Block) bool { return b.Page != 0 }) {
		var pages []byte
		for _, b := range d.Blocks {
			pages = binary.AppendUvarint(pages, uint64(b.Page))
		}
		out = appendString(appendString(out, pagesField), pages)
	}
	out = appendString(out, "")
	for _, b := range d.Blocks {
		flags := byte(b.Kind) | flag(b.Main, mainFlag) | flag(b.Link, linkFlag) | flag(b.Template, templateFlag) | flag(b.Frame, frameFlag)
		out = appendString(append(out, flags, b.Level), b.Text)
	}
	return out
}

// Decode reverses [Document.Encode], of any version.
func Decode(data []byte) (*Document, error) {
	data, hasVersion := bytes.CutPrefix(data, versionMark)
	in := newDecoder(data)
	d := &Document{}
	var tags, pages decoder
	if hasVersion {
		in.byte() // A reader of the later versions reads the earlier.
		tags, pages = d.decodeFields(in)
	} else {
		d.Title = in.string()
		d.Headline = in.string()
		d.Lang = in.string()
	}
	for in.more() {
		flags := in.byte()
		b := Block{Kind: Kind(flags & kindBits), Main: flags&mainFlag != 0, Link: flags&linkFlag != 0, Template: flags&templateFlag != 0, Frame: flags&frameFlag != 0}
		if pages.more() {
			b.Page = int32(pages.number(math.MaxInt32))
		}
		if hasVersion {
			b.Level = in.byte()
		}
		b.Text = in.string()
		d.Blocks = append(d.Blocks, b)
	}
	d.decodeTags(&tags)
	return d, cmp.Or(in.err, pages.err, tags.err)
}

func (d *Document) decodeFields(in *decoder) (tags, pages decoder) {
	fields := d.fields()
	for name := in.string(); name != ""; name = in.string() {
		value := in.string()
		switch name {
		case noFollowField:
			d.NoFollow = true
		case labelledField:
			d.IsLabelled = true
		case tagsField:
			tags = in.last(len(value))
		case pagesField:
			pages = in.last(len(value))
		}
		for _, f := range fields {
			if f.name == name {
				*f.value = value
			}
		}
	}
	return tags, pages
}

// EncodeLinks returns the stored form of a page's links.
func EncodeLinks(links []Link) []byte {
	out := make([]byte, 0, 40*len(links))
	previous := ""
	for _, link := range links {
		shared := sharedPrefix(previous, link.URL)
		out = binary.AppendUvarint(append(out, flag(link.NoFollow, noFollowFlag)), uint64(shared))
		out = appendString(appendString(out, link.URL[shared:]), link.Text)
		previous = link.URL
	}
	return out
}

func sharedPrefix(a, b string) int {
	n := 0
	for n < len(a) && n < len(b) && a[n] == b[n] {
		n++
	}
	return n
}

// DecodeLinks reverses [EncodeLinks].
func DecodeLinks(data []byte) ([]Link, error) {
	in := newDecoder(data)
	links := in.links()
	return links, in.err
}

// links reads up to the end, or to the anchors that may follow.
func (d *decoder) links() (links []Link) {
	previous := ""
	for d.more() && d.data[d.at] != anchorsMark {
		link := Link{NoFollow: d.byte()&noFollowFlag != 0}
		link.URL = previous[:d.number(len(previous))] + d.string()
		link.Text = d.string()
		links = append(links, link)
		previous = link.URL
	}
	return links
}

// decoder reads the parts of a stored form. After a fault it is at the end, and gives zeros.
type decoder struct {
	data []byte
	text string // the same bytes, so that all strings share one allocation
	at   int
	err  error
}

func newDecoder(data []byte) *decoder { return &decoder{data: data, text: string(data)} }

// last returns a decoder of the bytes that were read last.
func (d *decoder) last(size int) decoder {
	return decoder{data: d.data[d.at-size : d.at], text: d.text[d.at-size : d.at]}
}

func (d *decoder) more() bool { return d.at < len(d.data) }

func (d *decoder) fail() {
	d.at = len(d.data)
	d.err = errDamaged
}

func (d *decoder) byte() byte {
	if !d.more() {
		d.fail()
		return 0
	}
	d.at++
	return d.data[d.at-1]
}

func (d *decoder) number(limit int) int {
	n, size := binary.Uvarint(d.data[d.at:])
	if size <= 0 || n > uint64(limit) {
		d.fail()
		return 0
	}
	d.at += size
	return int(n)
}

func (d *decoder) string() string {
	size := d.number(len(d.data))
	if size > len(d.data)-d.at {
		d.fail()
		return ""
	}
	d.at += size
	return d.text[d.at-size : d.at]
}
