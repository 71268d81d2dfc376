package office

import (
	"cmp"
	"strings"

	"github.com/thresh/thresh/internal/read/zipped"
)

// bullet is what stands before the paragraphs of one level (ECMA-376 part 1, section 21.1.2.4). The zero value inherits.
type bullet struct {
	kind   string // the name of its element
	scheme string // of a number, such as "alphaLcParenR"
	start  int
}

type bullets [listDepths]bullet

// with returns the bullet as the properties of a paragraph change it.
func (b bullet) with(properties zipped.Element) bullet {
	for e := range properties.Find("buNone", "buChar", "buBlip", "buAutoNum") {
		b = bullet{kind: e.Name, scheme: e.Get("type"), start: e.Number("startAt", 1)}
	}
	return b
}

var bulletLevels = []string{"lvl1pPr", "lvl2pPr", "lvl3pPr", "lvl4pPr", "lvl5pPr", "lvl6pPr", "lvl7pPr", "lvl8pPr", "lvl9pPr"}

// with returns the bullets as a list style changes them.
func (b bullets) with(style zipped.Element) bullets {
	for e := range style.Find(bulletLevels...) {
		depth := e.Name[len("lvl")] - '1'
		b[depth] = b[depth].with(e)
	}
	return b
}

func (b bullets) over(inherited bullets) bullets {
	for i := range b {
		b[i] = cmp.Or(b[i], inherited[i])
	}
	return b
}

// A scheme's name begins with its numerals and ends with their punctuation.
var (
	schemeNumerals = map[string]string{
		"alphaLc": "lowerLetter", "alphaUc": "upperLetter", "romanLc": "lowerRoman", "romanUc": "upperRoman",
		"circleNum": "decimalEnclosedCircle", "ea1Ch": "chineseCounting", "ea1Jpn": "japaneseCounting",
		"arabic1": "arabicAlpha", "arabic2": "arabicAbjad", "hebrew2": "hebrew2",
	}
	schemeSigns = map[string]string{"Period": "#.", "ParenR": "#)", "ParenBoth": "(#)", "Minus": "#-"}
)

// label returns the number of a paragraph that follows some others of its series, or "".
func (b bullet) label(before int) string {
	if b.kind != "buAutoNum" {
		return ""
	}
	format, pattern := "decimal", "#"
	for prefix, numerals := range schemeNumerals {
		if strings.HasPrefix(b.scheme, prefix) {
			format = numerals
		}
	}
	for suffix, signs := range schemeSigns {
		if strings.HasSuffix(b.scheme, suffix) {
			pattern = signs
		}
	}
	return strings.Replace(pattern, "#", wordNumeral(b.start+before, format), 1)
}

// layout has the bullets of a layout's placeholders, by their index and by their type.
type layout map[string]bullets

// placeholderKeys returns those by which a placeholder is found, the better first.
func placeholderKeys(ph zipped.Element) (index, kind string) {
	kind = cmp.Or(ph.Get("type"), "obj")
	if kind == "obj" || kind == "subTitle" { // The master has only a body for these.
		kind = "body"
	}
	return cmp.Or(ph.Get("idx"), "0"), kind
}

// of returns what a placeholder on a slide inherits.
func (l layout) of(ph zipped.Element) bullets {
	index, kind := placeholderKeys(ph)
	if own, ok := l[index]; ok {
		return own
	}
	return l[kind]
}

// layoutIn reads a layout, with what it inherits from its master.
func (r *presentationReader) layoutIn(part string) layout {
	if l, known := r.layouts[part]; known {
		return l
	}
	l, master := layout{}, layout{}
	r.layouts[part] = l
	r.eachPlaceholder(relationshipsOf(r.file, part).byType["slideMaster"], func(_, kind string, own bullets) {
		master[kind] = master[kind].over(own) // Its styles come after its shapes.
	})
	l["body"] = master["body"]
	r.eachPlaceholder(part, func(index, kind string, own bullets) { l[index] = own.over(master[kind]) })
	return l
}

// maxPlaceholders is far more than a layout has.
const maxPlaceholders = 200

func (r *presentationReader) eachPlaceholder(part string, fn func(index, kind string, own bullets)) {
	var index, kind string
	seen := 0
	for e := range r.file.XML(part).Find("cNvPr", "ph", "lstStyle", "bodyStyle") {
		switch {
		case e.Name == "cNvPr":
			kind = ""
		case e.Name == "ph":
			index, kind = placeholderKeys(e)
		case e.Name == "bodyStyle":
			fn("", "body", bullets{}.with(e))
		case kind != "" && seen < maxPlaceholders:
			seen++
			fn(index, kind, bullets{}.with(e))
		}
	}
}
