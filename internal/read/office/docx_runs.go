package office

import (
	"cmp"
	"encoding/xml"
	"strconv"
	"strings"
)

// This file reads what stands within a paragraph: text, symbols, equations, and the marks of notes.

func (w *wordReader) openInline(e xml.StartElement) {
	switch name := e.Name.Local; name {
	case "r":
		w.run = wordProperties{}
	case "tab", "ptab":
		w.write("\t")
	case "br", "cr":
		w.write("\n")
	case "noBreakHyphen":
		w.write("-")
	case "sym":
		if code, err := strconv.ParseUint(attribute(e, "char"), 16, 16); err == nil {
			w.writeSymbol(attribute(e, "font"), rune(code))
		}
	case "oMath":
		w.math = cmp.Or(w.math, &equation{})
	case "OLEObject":
		if strings.HasPrefix(attribute(e, "ProgID"), "Equation.") && !w.isHidden() {
			w.warn("an equation that is embedded as an object was left out")
		}
	case "hyperlink":
		w.link = w.related[attribute(e, "id")]
		if anchor := attribute(e, "anchor"); anchor != "" && w.link != "" {
			w.link += "#" + anchor
		}
	case "bookmarkStart": // Word names its own with an underscore, and makes them anew.
		if name := attribute(e, "name"); name != "_GoBack" && (w.bookmark == "" || w.bookmark[0] == '_') {
			w.bookmark = name
		}
	case "footnoteReference", "endnoteReference":
		w.refer(strings.TrimSuffix(name, "Reference"), e)
	case "footnoteRef", "endnoteRef":
		w.add(look{}, w.note)
	default:
		w.openField(e)
	}
}

func (w *wordReader) closeInline(name string) {
	switch {
	case name == "hyperlink":
		w.link = ""
	case name == "fldSimple":
		w.endField()
	case name == "r":
		w.run = wordProperties{}
	case name == "oMath" && w.math != nil:
		text := w.math.String()
		w.math = nil
		w.add(look{isEquation: true}, text)
	}
}

func (w *wordReader) characters(text []byte, element string) {
	switch {
	case element == "t":
		w.write(string(text))
	case element == "instrText" && len(w.fields) > 0:
		field := &w.fields[len(w.fields)-1]
		field.code = append(field.code, text[:min(len(text), maxFieldCode-len(field.code))]...)
	}
}

// runStyle returns the open run's own properties, and those that it has from its paragraph.
func (w *wordReader) runStyle() (run, paragraph wordProperties) {
	return w.run.over(w.styles.of(w.run[propStyle])), w.paragraphStyle()
}

func (w *wordReader) isHidden() bool {
	run, paragraph := w.runStyle()
	all := run.over(paragraph)
	return all.isOn(propHidden) || w.isInFieldCode()
}

func (w *wordReader) write(text string) { w.writeIn("", text) }

// writeSymbol writes a code of a font. In an ordinary font too, it may be moved to the private use area.
func (w *wordReader) writeSymbol(font string, code rune) {
	if code >= privateCodes && code <= privateCodes+0xFF && symbolFonts[strings.ToLower(font)] == nil {
		w.warn("a symbol in an unknown font was left out")
		return
	}
	w.writeIn(font, string(code))
}

// writeIn writes text of the open run, in its own font unless one is given.
func (w *wordReader) writeIn(font, text string) {
	if w.isHidden() {
		return
	}
	run, paragraph := w.runStyle()
	ownFont := cmp.Or(run[propFont], paragraph[propFont])
	l := lookOf(run, paragraph)
	l.link = cmp.Or(w.link, w.field().link)
	l.monospace = run[propRole] == roleCode || w.isCodeFont(ownFont)
	w.add(l, inFont(cmp.Or(font, ownFont), text))
}

// isCodeFont reports whether a font sets code apart, which it does not if the whole file is typewritten.
func (w *wordReader) isCodeFont(font string) bool {
	isCode, known := w.isCode[font]
	if !known {
		normal := w.styles.of(w.styles.normal).over(w.styles.defaults)
		isCode = monospaceFont.MatchString(font) && !monospaceFont.MatchString(normal[propFont])
		if len(w.isCode) < maxDefinitions {
			w.isCode[font] = isCode
		}
	}
	return isCode
}

func (w *wordReader) add(l look, text string) {
	w.written += len(text)
	if w.math != nil {
		w.math.write(text)
		return
	}
	before := len(w.text)
	w.text.add(l, text)
	w.held += (len(w.text) - before) * (gatheredSize + len(l.link))
}

// refer writes the mark of a note: [1] for a footnote and [i] for an endnote, unless it has its own.
func (w *wordReader) refer(kind string, e xml.StartElement) {
	if w.isHidden() {
		return
	}
	mark := ""
	if isOff(cmp.Or(attribute(e, "customMarkFollows"), "false")) {
		w.counts[kind]++
		mark = "[" + wordNumeral(w.counts[kind], noteFormats[kind]) + "]"
	}
	w.notes[[2]string{kind, attribute(e, "id")}] = mark
	w.add(look{}, mark)
}

var noteFormats = map[string]string{"footnote": "decimal", "endnote": "lowerRoman"}
