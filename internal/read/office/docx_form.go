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

// paragraph is the open one. Its element starts with its first text, when its properties are known.
type paragraph struct {
	document.Element
	listLevel             int // from 0
	isNumbered, isStarted bool
}

type runStyle struct {
	bold, italic bool
	link         string
}

func (s runStyle) elements() (elements []document.Element) {
	if s.link != "" {
		elements = append(elements, document.Element{Kind: document.Hyperlink, Ref: s.link})
	}
	if s.bold {
		elements = append(elements, document.Element{Kind: document.Strong})
	}
	if s.italic {
		elements = append(elements, document.Element{Kind: document.Emphasis})
	}
	return elements
}

// openForm notes an element that shapes the text, and adds none.
func (w *wordReader) openForm(e xml.StartElement, open []string) {
	const deepestList = 8
	value := attribute(e, "val")
	switch e.Name.Local {
	case "r":
		w.style = runStyle{link: w.style.link}
	case "b":
		w.style.bold = isOn(e) && isIn(open, "r", "rPr", "b")
	case "i":
		w.style.italic = isOn(e) && isIn(open, "r", "rPr", "i")
	case "rStyle":
		w.style.bold = value == "Strong"
		w.style.italic = value == "Emphasis"
	case "hyperlink":
		w.style.link = w.targets[attribute(e, "id")]
	case "pStyle":
		w.setListStyle(value)
	case "ilvl":
		level, _ := strconv.Atoi(value) // A bad one is the first.
		w.paragraph.listLevel = min(max(level, 0), deepestList)
	case "numId":
		w.paragraph.isNumbered = w.listKinds.numbered[[2]string{w.listKinds.definitions[value], strconv.Itoa(w.paragraph.listLevel)}]
	}
}

// setListStyle makes the open block an item if its style is one such as "ListBullet" or "ListNumber2".
func (w *wordReader) setListStyle(style string) {
	name := strings.TrimRight(style, "2345")
	if name != "ListBullet" && name != "ListNumber" {
		return
	}
	w.paragraph.Kind = document.ListItem
	w.paragraph.isNumbered = name == "ListNumber"
	if len(style) > len(name) {
		w.paragraph.listLevel = int(style[len(name)] - '1')
	}
}

func (f *flow) startParagraph() {
	p := &f.paragraph
	if p.isStarted || f.rows > 0 {
		return
	}
	p.isStarted = true
	if p.Kind != document.ListItem {
		f.closeLists(0)
		f.out.Open(p.Element)
		return
	}
	f.closeLists(p.listLevel + 1)
	if len(f.lists) == p.listLevel+1 {
		f.out.Close() // the item before
	} else {
		f.out.Open(document.Element{Kind: document.List})
		f.lists = append(f.lists, 0)
	}
	if last := len(f.lists) - 1; p.isNumbered {
		f.lists[last]++
		p.Label = strconv.Itoa(f.lists[last]) + "."
	}
	f.out.Open(document.Element{Kind: document.ListItem, Label: p.Label})
}

// endParagraph leaves an item open, since a list may follow in it.
func (f *flow) endParagraph() {
	if f.paragraph.isStarted && f.paragraph.Kind != document.ListItem {
		f.out.Close()
	}
	f.out.EndParagraph()
	f.paragraph = paragraph{}
}

func (f *flow) closeLists(depth int) {
	for ; len(f.lists) > depth; f.lists = f.lists[:len(f.lists)-1] {
		f.out.Close()
		f.out.Close()
	}
}
