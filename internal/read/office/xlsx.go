package office

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"path"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/xuri/excelize/v2"

	"github.com/thresh/thresh/internal/model/document"
)

// A workbook (ECMA-376 part 1, section 18) lists its sheets, and its relationships name the part of
// each. A cell holds a number, a text, or the index of a shared string. The parts are read here, as
// excelize refuses sheet names that Excel would not write, and builds a whole row before it can be measured.
const workbookPart = "xl/workbook.xml"

// maxGap is the most tabs between two cells, so that a stray cell in a far column costs little.
const maxGap = 100

// workbook is what the sheets of a file share.
type workbook struct {
	sheets          []string // their parts, in order
	strings, styles string   // parts
	from1904        bool     // dates count from that year
}

// readWorkbook adds a block for each row of each sheet.
func readWorkbook(out *document.Builder, parts parts, maxText int, deadline time.Time) error {
	book, err := openWorkbook(parts)
	if err != nil {
		return err
	}
	shared, err := sharedStrings(parts, book.strings)
	if err != nil {
		return err
	}
	numbers, err := newNumberFormats(parts, book)
	if err != nil {
		return err
	}
	defer numbers.close()
	r := sheetReader{out: out, shared: shared, numbers: numbers, maxText: maxText, deadline: deadline}
	for _, sheet := range book.sheets {
		out.Open(document.Element{Kind: document.Table})
		if err := parts.walk(sheet, r.visit); err != nil {
			return err
		}
		out.Close()
	}
	return nil
}

func openWorkbook(parts parts) (*workbook, error) {
	book := &workbook{strings: "xl/sharedstrings.xml", styles: "xl/styles.xml"}
	targets := map[string]string{}
	err := parts.walk("xl/_rels/workbook.xml.rels", func(token xml.Token, _ []string) error {
		e, _ := token.(xml.StartElement)
		if e.Name.Local != "Relationship" {
			return nil
		}
		target := attribute(e, "Target")
		if !path.IsAbs(target) {
			target = path.Join("xl", target)
		}
		target = partName(target)
		targets[attribute(e, "Id")] = target
		switch path.Base(attribute(e, "Type")) {
		case "sharedStrings":
			book.strings = target
		case "styles":
			book.styles = target
		}
		return nil
	})
	if err != nil {
		return nil, err
	}
	listed := map[string]bool{} // A part is read once, however often it is listed.
	return book, parts.walk(workbookPart, func(token xml.Token, _ []string) error {
		switch e, _ := token.(xml.StartElement); e.Name.Local {
		case "workbookPr":
			if from1904, err := strconv.ParseBool(attribute(e, "date1904")); err == nil {
				book.from1904 = from1904
			}
		case "sheet":
			id := attribute(e, "id")
			if target := targets[id]; target != "" && !listed[target] {
				listed[target] = true
				book.sheets = append(book.sheets, target)
			}
			delete(targets, id)
		}
		return nil
	})
}

func sharedStrings(parts parts, name string) ([]string, error) {
	if parts[name] == nil {
		return nil, nil
	}
	var all []string
	var text []byte
	err := parts.walk(name, func(token xml.Token, open []string) error {
		switch t := token.(type) {
		case xml.CharData:
			if isCellText(open) {
				text = append(text, t...)
			}
		case xml.EndElement:
			if t.Name.Local == "si" {
				all = append(all, unescape(string(text)))
				text = text[:0]
			}
		}
		return nil
	})
	return all, err
}

// isCellText leaves out the phonetic reading that Japanese cells carry.
func isCellText(open []string) bool { return innermost(open) == "t" && !isIn(open, "rPh", "t") }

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

// sheetReader reads the sheets of one workbook, which share a limit.
type sheetReader struct {
	out      *document.Builder
	shared   []string
	numbers  *numberFormats
	maxText  int
	deadline time.Time
	size     int // bytes of text so far

	row            []byte
	column, filled int // of the open cell, and of the last one in row
	kind, style    string
	value          []byte
}

func (r *sheetReader) visit(token xml.Token, open []string) error {
	switch t := token.(type) {
	case xml.StartElement:
		if t.Name.Local == "c" {
			r.openCell(t)
		}
	case xml.CharData:
		if isIn(open, "c", "v") || isCellText(open) {
			r.value = append(r.value, t...)
		}
	case xml.EndElement:
		if isIn(open, "row", "c") {
			return r.closeCell()
		}
		if t.Name.Local == "row" {
			r.out.AddRow(strings.Split(string(r.row), "\t"))
			r.row = r.row[:0]
			r.column = 0
		}
	}
	return nil
}

func (r *sheetReader) openCell(e xml.StartElement) {
	r.column++
	if column, _, err := excelize.CellNameToCoordinates(attribute(e, "r")); err == nil { // The name is optional.
		r.column = column
	}
	r.kind = attribute(e, "t")
	r.style = attribute(e, "s")
	r.value = r.value[:0]
}

func (r *sheetReader) closeCell() error {
	text, err := r.cellText()
	if text == "" || err != nil {
		return err
	}
	if len(r.row) > 0 {
		text = strings.Repeat("\t", min(max(r.column-r.filled, 1), maxGap)) + text
	} else {
		text = strings.Repeat("\t", min(r.column-1, maxGap)) + text
	}
	r.size += len(text)
	if r.size > r.maxText {
		return document.TooMuchText(r.maxText)
	}
	r.row = append(r.row, text...)
	r.filled = r.column
	return nil
}

func (r *sheetReader) cellText() (string, error) {
	value := string(r.value)
	if value == "" {
		return "", nil
	}
	switch cmp.Or(r.kind, "n") {
	case "s":
		i, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || i < 0 || i >= len(r.shared) {
			return "", fmt.Errorf("a cell names the shared string %.20q, which is missing", value)
		}
		return r.shared[i], nil
	case "b":
		isTrue, _ := strconv.ParseBool(value)
		return strings.ToUpper(strconv.FormatBool(isTrue)), nil
	case "n":
		if time.Now().After(r.deadline) { // Only numbers can take long for their size.
			return "", errTooSlow
		}
		return r.numbers.show(value, r.style), nil
	}
	return unescape(value), nil
}
