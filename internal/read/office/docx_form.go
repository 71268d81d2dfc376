package office

import (
	"encoding/xml"
	"path"
	"strconv"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// This file reads what Markdown needs of a Word file: emphasis, links and the kinds of lists.
// Where a part cannot be read, the text goes without.

// linkTargets returns the addresses that a part's hyperlinks refer to, by id.
func linkTargets(parts parts, name string) map[string]string {
	targets := map[string]string{}
	_ = parts.walk(path.Join(path.Dir(name), "_rels", path.Base(name)+".rels"), func(token xml.Token, _ []string) error {
		if e, _ := token.(xml.StartElement); path.Base(attribute(e, "Type")) == "hyperlink" {
			targets[attribute(e, "Id")] = attribute(e, "Target")
		}
		return nil
	})
	return targets
}

// listKinds knows which levels of which lists are numbered (ECMA-376 part 1, section 17.9).
type listKinds struct {
	definitions map[string]string  // by the id of a list
	numbered    map[[2]string]bool // by definition and level
}

func readListKinds(parts parts) listKinds {
	kinds := listKinds{definitions: map[string]string{}, numbered: map[[2]string]bool{}}
	var definition, level, list string
	_ = parts.walk("word/numbering.xml", func(token xml.Token, open []string) error {
		switch e, _ := token.(xml.StartElement); e.Name.Local {
		case "abstractNum":
			definition = attribute(e, "abstractNumId")
		case "lvl":
			level = attribute(e, "ilvl")
		case "numFmt":
			if isIn(open, "abstractNum", "lvl", "numFmt") {
				kinds.numbered[[2]string{definition, level}] = attribute(e, "val") != "bullet"
			}
		case "num":
			list = attribute(e, "numId")
		case "abstractNumId":
			kinds.definitions[list] = attribute(e, "val")
		}
		return nil
	})
	return kinds
}

// openForm notes an element that shapes the text, and adds none.
func (w *wordReader) openForm(e xml.StartElement, open []string) {
	const deepestList = 8
	value := attribute(e, "val")
	switch e.Name.Local {
	case "r":
		w.span = document.Span{URL: w.span.URL}
	case "b":
		w.span.Bold = isOn(e) && isIn(open, "r", "rPr", "b")
	case "i":
		w.span.Italic = isOn(e) && isIn(open, "r", "rPr", "i")
	case "rStyle":
		w.span.Bold = value == "Strong"
		w.span.Italic = value == "Emphasis"
	case "hyperlink":
		w.span.URL = w.targets[attribute(e, "id")]
	case "tbl":
		w.form.StartsTable = w.form.StartsTable || w.rows == 0
	case "pStyle":
		w.setListStyle(value)
	case "ilvl":
		level, _ := strconv.Atoi(value) // A bad one is the first.
		w.listLevel = min(max(level, 0), deepestList)
	case "numId":
		w.form.Numbered = w.lists.numbered[[2]string{w.lists.definitions[value], strconv.Itoa(w.listLevel)}]
	}
}

// setListStyle makes the open block an item if its style is one such as "ListBullet" or "ListNumber2".
func (w *wordReader) setListStyle(style string) {
	name := strings.TrimRight(style, "2345")
	if name != "ListBullet" && name != "ListNumber" {
		return
	}
	w.kind = document.ListItem
	w.form.Numbered = name == "ListNumber"
	if len(style) > len(name) {
		w.listLevel = int(style[len(name)] - '1')
	}
}

// markSpan gives the open style to the last size bytes of the block.
func (w *wordReader) markSpan(size int) {
	if w.span == (document.Span{}) || size == 0 {
		return
	}
	span := w.span
	span.From = len(w.text) - size
	span.To = len(w.text)
	w.form.Spans = append(w.form.Spans, span)
}

// trimCell drops the spaces at the end of a cell, from its spans too.
func (w *wordReader) trimCell() {
	for len(w.text) > 0 && w.text[len(w.text)-1] == ' ' {
		w.text = w.text[:len(w.text)-1]
	}
	for last := len(w.form.Spans) - 1; last >= 0 && w.form.Spans[last].To > len(w.text); last-- {
		w.form.Spans[last].To = len(w.text)
		if w.form.Spans[last].From >= len(w.text) {
			w.form.Spans = w.form.Spans[:last]
		}
	}
}
