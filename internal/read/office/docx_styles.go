package office

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
)

// Formatting comes in layers (ECMA-376 part 1, section 17.7.2): the file's defaults, the paragraph's style, the
// run's style, and what is set directly. A style builds on the one that it is based on. Its id is in the
// language of whoever made the file ("berschrift1"), but a built-in style's name is English ("heading 1").

type wordProperty int

const (
	propStyle wordProperty = iota
	propOutline
	propList
	propListLevel
	propDropCap
	propBold
	propItalic
	propStruck
	propDoubleStruck
	propHidden
	propScript
	propPosition
	propFont

	// These follow from a style's name.
	propRole
	propListDepth

	propCount
)

// The values of propRole.
const roleCode, roleQuote, roleItem = "code", "quote", "item"

// bodyOutline is the outline level of what is no heading. Headings count from 0.
const bodyOutline = 9

var wordPropertyOf = map[string]wordProperty{
	"pStyle": propStyle, "rStyle": propStyle, "outlineLvl": propOutline, "numId": propList, "ilvl": propListLevel,
	"b": propBold, "i": propItalic, "strike": propStruck, "dstrike": propDoubleStruck, "vanish": propHidden,
	"vertAlign": propScript, "position": propPosition,
}

// wordProperties are one layer of formatting. Those that it does not set are empty.
type wordProperties [propCount]string

func (p *wordProperties) set(e xml.StartElement) {
	switch property, known := wordPropertyOf[e.Name.Local]; {
	case known:
		p[property] = cmp.Or(shortValue(e, "val"), "true")
	case e.Name.Local == "rFonts":
		p[propFont] = cmp.Or(shortValue(e, "asciiTheme"), shortValue(e, "ascii"))
	case e.Name.Local == "framePr":
		p[propDropCap] = attribute(e, "dropCap")
	}
}

func (p wordProperties) over(base wordProperties) wordProperties {
	for i := range p {
		p[i] = cmp.Or(p[i], base[i])
	}
	return p
}

func (p *wordProperties) isOn(property wordProperty) bool {
	return p[property] != "" && !isOff(p[property])
}

func (p *wordProperties) number(property wordProperty, otherwise int) int {
	return numberOr(p[property], otherwise)
}

func numberOr(text string, otherwise int) int {
	if text == "" { // the common case, in which an error would be made for nothing
		return otherwise
	}
	if n, err := strconv.ParseInt(text, 10, 32); err == nil {
		return int(n)
	}
	return otherwise
}

type wordStyle struct {
	own           wordProperties
	name, basedOn string
}

type wordStyles struct {
	defaults wordProperties
	normal   string // the id of the style of paragraphs that name none
	byID     map[string]*wordStyle
	resolved map[string]wordProperties
}

func readWordStyles(parts parts, name string) (*wordStyles, error) {
	s := &wordStyles{byID: map[string]*wordStyle{}, resolved: map[string]wordProperties{}}
	if parts[name] == nil {
		return s, nil
	}
	style := &wordStyle{}
	return s, parts.walk(name, func(token xml.Token, open []string) error {
		e, isStart := token.(xml.StartElement)
		switch name := e.Name.Local; {
		case !isStart:
		case name == "style" && len(s.byID) == maxDefinitions:
			return errTooManyDefinitions
		case name == "style":
			style = &wordStyle{}
			s.byID[attribute(e, "styleId")] = style
			if isDefault := attribute(e, "default"); isDefault != "" && !isOff(isDefault) && attribute(e, "type") == "paragraph" {
				s.normal = attribute(e, "styleId")
			}
		case isIn(open, "style", "name"):
			style.name = shortValue(e, "val")
		case isIn(open, "style", "basedOn"):
			style.basedOn = shortValue(e, "val")
		case isIn(open, "rPrDefault", "rPr", name):
			s.defaults.set(e)
		case isIn(open, "style", "rPr", name), isIn(open, "style", "pPr", name), isIn(open, "style", "pPr", "numPr", name):
			style.own.set(e)
		}
		return nil
	})
}

// of returns a style's properties with those that it inherits. One that is not defined goes by its id.
func (s *wordStyles) of(id string) wordProperties {
	const longestChain = 50 // which also ends a circle
	all, known := s.resolved[id]
	if known || id == "" {
		return all
	}
	for at, n := id, 0; at != "" && n < longestChain; n++ {
		style := cmp.Or(s.byID[at], &wordStyle{})
		all = all.over(style.own).over(impliedBy(cmp.Or(style.name, at)))
		at = style.basedOn
	}
	if len(s.resolved) < maxDefinitions {
		s.resolved[id] = all
	}
	return all
}

// impliedBy returns what the name of a style says, as Word, LibreOffice and pandoc use them.
func impliedBy(name string) (p wordProperties) {
	const longestName = 30
	if len(name) > longestName {
		return p
	}
	name = strings.ToLower(strings.ReplaceAll(name, " ", ""))
	stem := strings.TrimRight(name, "123456789")
	rank := numberOr(name[len(stem):], 0)
	switch stem {
	case "heading":
		if rank > 0 {
			p[propOutline] = strconv.Itoa(rank - 1)
		}
	case "title":
		p[propOutline] = "0"
	case "subtitle", "author", "date": // They may be based on the title.
		p[propOutline] = strconv.Itoa(bodyOutline)
	case "listbullet", "listnumber":
		p[propRole], p[propListDepth] = roleItem, strconv.Itoa(rank-1)
	case "quote", "intensequote", "quotations", "blocktext":
		p[propRole] = roleQuote
	case "code", "codeblock", "sourcecode", "sourcetext", "verbatimchar", "htmlcode", "htmlpreformatted", "preformattedtext":
		p[propRole] = roleCode
	case "strong":
		p[propBold] = "true"
	case "emphasis":
		p[propItalic] = "true"
	}
	return p
}

// shortValue returns an attribute that is looked up for each run or cell, cut where no name or pattern reaches.
func shortValue(e xml.StartElement, name string) string {
	value := attribute(e, name)
	return value[:min(len(value), 255)]
}

var monospaceFont = regexp.MustCompile(`(?i)\b(mono|code|courier|consolas|menlo|monaco|inconsolata|console|typewriter)\b`)

// minShift is how far text is moved to count as raised or lowered, in half points. Less only aligns it.
const minShift = 4

// lookOf returns the look of a run. The emphasis of a whole paragraph's style, as of a heading, is none.
func lookOf(run, paragraph wordProperties) look {
	all := run.over(paragraph)
	shift := run.number(propPosition, 0)
	return look{
		bold: run.isOn(propBold), italic: run.isOn(propItalic), struck: all.isOn(propStruck) || all.isOn(propDoubleStruck),
		raised:  all[propScript] == "superscript" || all[propScript] != "subscript" && shift >= minShift,
		lowered: all[propScript] == "subscript" || all[propScript] != "superscript" && shift <= -minShift,
	}
}
