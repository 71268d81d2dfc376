package office

import (
	"cmp"
	"encoding/xml"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// cellFont is what a font does to the meaning of a text.
type cellFont struct {
	name string
	look look
}

func (f *cellFont) set(e xml.StartElement) {
	switch value := shortValue(e, "val"); e.Name.Local {
	case "name", "rFont":
		f.name = value
	case "strike":
		f.look.struck = !isOff(value)
	case "vertAlign":
		f.look.raised, f.look.lowered = value == "superscript", value == "subscript"
	}
}

type cellStyle struct {
	font   cellFont
	format numberFormat
}

// readCellStyles returns the styles that cells name by their index.
func readCellStyles(parts parts, name string) (styles []*cellStyle, err error) {
	if parts[name] == nil {
		return nil, nil
	}
	var fonts []cellFont
	formats := map[int]numberFormat{}
	err = parts.walk(name, func(token xml.Token, open []string) error {
		e, isStart := token.(xml.StartElement)
		id := numberOr(attribute(e, "numFmtId"), 0)
		switch {
		case !isStart:
		case isIn(open, "numFmts", "numFmt") && len(formats) < maxFormats:
			formats[id] = parseNumberFormat(attribute(e, "formatCode"))
		case isIn(open, "fonts", "font"):
			fonts = append(fonts, cellFont{})
		case isIn(open, "fonts", "font", e.Name.Local):
			fonts[len(fonts)-1].set(e)
		case isIn(open, "cellXfs", "xf"):
			if _, known := formats[id]; !known {
				formats[id] = builtInFormat(id)
			}
			style := &cellStyle{format: formats[id]}
			if font := numberOr(attribute(e, "fontId"), 0); font >= 0 && font < len(fonts) {
				style.font = fonts[font]
			}
			styles = append(styles, style)
		}
		return nil
	})
	return styles, err
}

// richText is the text of a cell: a beginning in the cell's font, and then runs in their own.
type richText struct {
	plain string
	runs  spans
}

// in returns the text in a cell of a font, and its spans if plain text cannot tell them.
func (t richText) in(font cellFont) (string, *spans) {
	plain := inFont(font.name, t.plain)
	if t.runs == nil && !font.look.struck {
		return plain, nil
	}
	var all spans
	all.add(font.look, plain)
	all = append(all, t.runs...)
	if !slices.ContainsFunc(all, func(s span) bool { return s.struck }) {
		return all.String(), nil
	}
	return all.String(), &all
}

// richTextReader gathers a shared string, or one within a cell.
type richTextReader struct {
	plain []byte
	runs  spans
	font  *cellFont // of the open run, if it has one
}

func (r *richTextReader) visit(token xml.Token, open []string) {
	switch t := token.(type) {
	case xml.StartElement:
		switch {
		case t.Name.Local == "r":
			r.font = nil
		case t.Name.Local == "rPr":
			r.font = &cellFont{}
		case r.font != nil:
			r.font.set(t)
		}
	case xml.CharData:
		switch {
		case innermost(open) != "t", isIn(open, "rPh", "t"): // the phonetic reading that Japanese cells carry
		case r.font == nil && r.runs == nil:
			r.plain = append(r.plain, t...)
		default:
			font := cmp.Or(r.font, &cellFont{})
			r.runs.add(font.look, inFont(font.name, unescape(string(t))))
		}
	}
}

// take returns the text so far, and begins another.
func (r *richTextReader) take() richText {
	text := richText{plain: unescape(string(r.plain)), runs: r.runs}
	*r = richTextReader{plain: r.plain[:0]}
	return text
}

func sharedStrings(parts parts, name string) (all []richText, err error) {
	if parts[name] == nil {
		return nil, nil
	}
	var text richTextReader
	err = parts.walk(name, func(token xml.Token, open []string) error {
		text.visit(token, open)
		if end, _ := token.(xml.EndElement); end.Name.Local == "si" {
			all = append(all, text.take())
		}
		return nil
	})
	return all, err
}

var escaped = regexp.MustCompile(`_x[0-9A-Fa-f]{4}_`)

// unescape reads the form in which a cell holds what XML cannot, such as _x000D_.
func unescape(text string) string {
	if !strings.Contains(text, "_x") {
		return text
	}
	return escaped.ReplaceAllStringFunc(text, func(code string) string {
		r, _ := strconv.ParseInt(code[2:6], 16, 32) // The pattern admits only hex digits.
		return string(rune(r))
	})
}
