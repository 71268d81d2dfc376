package document

import (
	"bytes"
	"encoding/binary"
	"errors"
)

// A string is stored after its length, as a uvarint.
//
// Version 2 of a document is the mark 80 00 02, then the fields that are set as pairs of a name
// and a value, then an empty name, then the blocks. A block is a byte of kind and flags, a byte of
// level, and its text. A page titled "Rye" with one main heading is:
//
//	80 00 02   05 "title" 03 "Rye"   00   81 01 03 "Rye"
//
// Version 1 is the title, headline and language, then blocks without the level. It cannot begin
// with the mark, since no uvarint is written as 80 00.
//
// Links are stored apart from the text, since they are read at other times. Each is a byte of
// flags, the number of bytes that its URL shares with the one before, the rest, and its text.
var version2Mark = []byte{0x80, 0x00, 0x02}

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
		{"description", &d.Description}, {"author", &d.Author}, {"published", &d.Published},
		{"fields", &d.Fields}, {"record", &d.RecordFields},
		{"written", &d.Written}, // It repeats the blocks, which costs little once it is compressed.
	}
}

// These fields have no value, and are present when they hold.
const (
	noFollowField = "nofollow"
	labelledField = "labelled"
)

// markupField holds the Markup of each block that is or was main text, as a uvarint. It is left out if all are 0.
const markupField = "markup"

func (d *Document) encodeMarkup() (out []byte) {
	for _, b := range d.Blocks {
		if b.Main || b.Template {
			out = binary.AppendUvarint(out, uint64(b.Markup))
		}
	}
	return bytes.TrimRight(out, "\x00")
}

func (d *Document) decodeMarkup(data []byte) {
	for i, b := range d.Blocks {
		if markup, size := binary.Uvarint(data); size > 0 && (b.Main || b.Template) {
			d.Blocks[i].Markup = uint32(markup)
			data = data[size:]
		}
	}
}

func flag(set bool, bit byte) byte {
	if set {
		return bit
	}
	return 0
}

func appendString(out []byte, s string) []byte {
	return append(binary.AppendUvarint(out, uint64(len(s))), s...)
}

// Encode returns the stored form of the document, less its links.
func (d *Document) Encode() []byte {
	size := len(d.Title) + len(d.Headline) + len(d.Written) + 64
	for _, b := range d.Blocks {
		size += len(b.Text) + 4
	}
	out := append(make([]byte, 0, size), version2Mark...)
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
	if markup := d.encodeMarkup(); len(markup) > 0 {
		out = appendString(appendString(out, markupField), string(markup))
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
	data, isVersion2 := bytes.CutPrefix(data, version2Mark)
	in := newDecoder(data)
	d := &Document{}
	var markup []byte
	if isVersion2 {
		markup = d.decodeFields(in)
	} else {
		d.Title = in.string()
		d.Headline = in.string()
		d.Lang = in.string()
	}
	for in.more() {
		flags := in.byte()
		b := Block{Kind: Kind(flags & kindBits), Main: flags&mainFlag != 0, Link: flags&linkFlag != 0, Template: flags&templateFlag != 0, Frame: flags&frameFlag != 0}
		if isVersion2 {
			b.Level = in.byte()
		}
		b.Text = in.string()
		d.Blocks = append(d.Blocks, b)
	}
	d.decodeMarkup(markup)
	return d, in.err
}

func (d *Document) decodeFields(in *decoder) (markup []byte) {
	fields := d.fields()
	for name := in.string(); name != ""; name = in.string() {
		value := in.string()
		d.NoFollow = d.NoFollow || name == noFollowField
		d.IsLabelled = d.IsLabelled || name == labelledField
		if name == markupField {
			markup = []byte(value)
		}
		for _, f := range fields {
			if f.name == name {
				*f.value = value
			}
		}
	}
	return markup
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
	var links []Link
	in := newDecoder(data)
	previous := ""
	for in.more() {
		link := Link{NoFollow: in.byte()&noFollowFlag != 0}
		link.URL = previous[:in.number(len(previous))] + in.string()
		link.Text = in.string()
		links = append(links, link)
		previous = link.URL
	}
	return links, in.err
}

// decoder reads the parts of a stored form. After a fault it is at the end, and gives zeros.
type decoder struct {
	data []byte
	text string // the same bytes, so that all strings share one allocation
	at   int
	err  error
}

func newDecoder(data []byte) *decoder { return &decoder{data: data, text: string(data)} }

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
