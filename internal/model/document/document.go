// Package document holds what a page says, whatever its format was, and the form in which that is
// stored.
package document

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Format names a kind of file. The package read has the table of them. The names are stored.
type Format string

// The formats that a record may have too.
const (
	HTML Format = "html"
	Text Format = "text"
)

// Block is a run of visible text that a browser would set apart from its neighbours.
type Block struct {
	Text  string
	Kind  Kind
	Level uint8 // of a heading from 1, or how many lists are around an item; 0 where that is unknown
	Main  bool  // part of the main text, not of navigation or other surroundings
	Link  bool  // most of its text is that of links
	Frame bool  // its markup calls it a menu, footer, advertisement or dialog

	// Template marks a block that was taken for main text, and that its site repeats. It is never
	// compared. It stays Main only in formats that are exported whole.
	Template bool

	Page int32 // that it starts on, from 1; 0 in a format without pages
}

// Link is a reference to another page.
type Link struct {
	URL      string
	Text     string
	NoFollow bool // by its own rel attribute
}

// Embed is a file that a page shows within itself.
type Embed struct {
	URL  string
	Type string // as the page declares it, or ""
}

// Document is what a page says. Its strings are valid UTF-8 without NUL.
type Document struct {
	Format   Format // of the file; it is stored with the page and not with the text
	Title    string
	Headline string // the heading that the main text stands under, if any
	FileName string // "" for a web page or a record. It stands in for a title, and is never compared
	Lang     string // as the page or its headers declare it
	Style    string // the file name of its first style sheet, which helps to tell its template

	// The tree, as tags.go explains.
	Blocks    []Block
	Tags      []Tag
	endedTags int // how many are of blocks that have ended, while it is being made

	IsLabelled bool // its title or language were given with it, and are not its body's

	Description, Author string
	Published           string // in RFC 3339, or a date alone
	Modified            string // when it was last changed, by its own account or else its server's or disk's; in the same forms

	// These are JSON objects, or empty: what extract.fields selects, and the other keys of an imported record.
	Fields, RecordFields string

	// Written is a plain text as it was given, where its blocks would give it with other white space.
	Written string

	// Warning tells the user what part of the file could not be read. It is not stored.
	Warning string

	// Unread stands for what a file shows beyond its text: parts that could not be read, or a scan. It is a hash of
	// the whole file, or "" if there is nothing of the kind.
	Unread string

	// Need says whether the page seems to be incomplete without its scripts. It is not stored.
	Need Need

	// HasScript says whether a script could change the page at all. It is not stored.
	HasScript bool

	// A parser gives references as they are written, relative to Base. The package read resolves these.
	Base      string
	Links     []Link
	Embeds    []Embed // The package read moves those that are documents to Links.
	Anchors   Anchors
	Canonical string
	Refresh   string // the target of a meta refresh that acts as a redirect

	// The robots directives that the page or its headers give.
	NoIndex, NoFollow bool
}

// maxParagraphs bounds the blocks of a plain text, each of which costs far more than a short line.
// A long novel has some ten thousand. The last block takes all the rest.
const maxParagraphs = 200_000

// Plain returns the document of a plain text, whose paragraphs are parted by blank lines.
func Plain(text string) *Document {
	text = strings.ReplaceAll(text, "\u00a0", " ")
	isValid := valid(text) == text
	d := &Document{Blocks: make([]Block, 0, min(strings.Count(text, "\n")/2+1, maxParagraphs))}
	lines := make([]string, 0, 16)
	endParagraph := func() {
		paragraph := strings.Join(lines, "\n")
		if !isValid {
			paragraph = valid(paragraph)
		}
		d.EndBlock(Block{Text: strings.TrimSpace(paragraph), Main: true}, 0)
		lines = lines[:0]
	}
	for line := range strings.Lines(text) {
		line = strings.TrimRightFunc(line, unicode.IsSpace)
		if line == "" && len(d.Blocks) < maxParagraphs-1 {
			endParagraph()
		} else {
			lines = append(lines, line)
		}
	}
	endParagraph()
	return d
}

// KeepAsWritten makes [Document.Text] return the text that the blocks were cut from, unchanged.
func (d *Document) KeepAsWritten(text string) {
	text = valid(text)
	if len(d.Blocks) > 0 && text != d.Text() {
		d.Written = text
	}
}

// Text returns the main text as readable paragraphs.
func (d *Document) Text() string {
	if d.Written != "" && !slices.ContainsFunc(d.Blocks, func(b Block) bool { return !b.Main }) {
		return d.Written
	}
	size := 0
	for _, b := range d.Blocks {
		size += len(b.Text) + len("\n\n")
	}
	var text strings.Builder
	text.Grow(size)
	var last Kind
	for _, b := range d.blocksAsShown() {
		if !b.Main {
			continue
		}
		switch {
		case text.Len() == 0:
		case b.Kind == last && (last == ListItem || last == Row):
			text.WriteByte('\n')
		default:
			text.WriteString("\n\n")
		}
		text.WriteString(b.Text)
		last = b.Kind
	}
	return text.String()
}

// Clean returns s as valid UTF-8 without NUL, with each run of white space as one space.
func Clean(s string) string { return strings.Join(strings.Fields(valid(s)), " ") }

// Fact returns s as a line of metadata: clean, and of a bounded length.
func Fact(s string) string {
	const longest = 2000 // bytes
	return Clean(strings.ToValidUTF8(s[:min(len(s), longest)], ""))
}

func valid(s string) string {
	s = strings.ReplaceAll(s, "\x00", "")
	if utf8.ValidString(s) { // This is many times faster.
		return s
	}
	return strings.ToValidUTF8(s, "\ufffd")
}

// IsArchive reports whether the main text opens under a heading that links to another page, as a
// blog's archive shows a post. The links must be resolved, and url is the document's own.
func (d *Document) IsArchive(url string) bool {
	const prose = 200 // bytes of a paragraph that is surely no label or date
	for _, b := range d.Blocks {
		leadsAway := func(l Link) bool { return l.Text == b.Text && l.URL != url && l.URL != d.Canonical }
		switch {
		case !b.Main:
		case b.Kind == Heading && b.Link && slices.ContainsFunc(d.Links, leadsAway):
			return true
		case len(b.Text) >= prose:
			return false
		}
	}
	return false
}

// Need says how much of a page seems to be left for a script to write.
type Need uint8

// The needs, in rising order.
const (
	NeedsNothing Need = iota
	NeedsBox          // it has its text, and an empty element that a script may fill
	NeedsMenu         // that element is a menu
	NeedsText         // it has little text, and a place for more
	NeedsAll          // it is a shell: all that it has is navigation and placeholders
)
