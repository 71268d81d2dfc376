package office

import (
	"encoding/xml"
	"regexp"
	"strconv"
	"strings"
)

// maxFieldCode is above the longest address that is kept.
const maxFieldCode = 10_000

// wordField is a field (ECMA-376 part 1, section 17.16): a code, which is not shown, and then its result.
// Either may hold other fields.
type wordField struct {
	code          []byte
	link          string
	hasResult     bool
	isWithinCode  bool // of another
	writtenBefore int

	// A form's box or list has no result, but these.
	choices []string
	chosen  int
}

func (w *wordReader) field() *wordField {
	if len(w.fields) == 0 {
		return &noField
	}
	return &w.fields[len(w.fields)-1]
}

// noField is what text outside any field stands in. It is never written to.
var noField = wordField{hasResult: true}

func (w *wordReader) isInFieldCode() bool { return w.field().isWithinCode || !w.field().hasResult }

var (
	linkCode   = regexp.MustCompile(`^\s*HYPERLINK\s+"([^"]+)"`)
	symbolCode = regexp.MustCompile(`^\s*SYMBOL\s+(\w+)(?:.*\\f\s*"([^"]+)")?`)
)

func (w *wordReader) openField(e xml.StartElement) {
	name, kind, value := e.Name.Local, attribute(e, "fldCharType"), attribute(e, "val")
	if name == "fldSimple" || kind == "begin" {
		code := attribute(e, "instr")
		field := wordField{code: []byte(code[:min(len(code), maxFieldCode)]), link: w.field().link, isWithinCode: w.isInFieldCode(), writtenBefore: w.written}
		w.fields = append(w.fields, field)
		w.held += gatheredSize
	}
	if len(w.fields) == 0 {
		return
	}
	switch field := w.field(); {
	case name == "fldSimple", kind == "separate" && !field.hasResult:
		field.hasResult = true
		if link := linkCode.FindSubmatch(field.code); link != nil {
			field.link = string(link[1])
		}
	case kind == "end":
		w.endField()
	case name == "checkBox":
		field.choices = []string{"☐", "☒"}
	case name == "listEntry":
		field.choices = append(field.choices, value)
	case name == "default", name == "checked", name == "result":
		if field.chosen = numberOr(value, 1); isOff(value) {
			field.chosen = 0
		}
	}
}

// endField writes what a field shows without having a result.
func (w *wordReader) endField() {
	if len(w.fields) == 0 {
		return
	}
	field := *w.field()
	w.fields = w.fields[:len(w.fields)-1]
	if w.written > field.writtenBefore || w.isHidden() {
		return
	}
	switch symbol := symbolCode.FindSubmatch(field.code); {
	case field.chosen >= 0 && field.chosen < len(field.choices):
		w.write(field.choices[field.chosen])
	case symbol != nil:
		if code, err := strconv.ParseUint(string(symbol[1]), 0, 16); err == nil {
			w.writeSymbol(string(symbol[2]), rune(code))
		}
	case strings.HasPrefix(strings.ToUpper(strings.TrimSpace(string(field.code))), "EQ "):
		w.warn("an equation that is written as a field was left out")
	}
}
