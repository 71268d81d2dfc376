package office

import (
	"encoding/xml"
	"errors"
	"strconv"

	"github.com/xuri/excelize/v2"
)

// Excel itself stops at about 250 formats, of 255 characters. Numbers in further ones are shown plain.
const (
	maxFormats    = 500
	maxFormatSize = 1024
)

// plainDigits is how many digits Excel shows. A number no longer than that needs no rounding.
const plainDigits = 15

// maxRemembered bounds the formatted numbers that are kept. A date takes excelize some 70 µs, and
// a column repeats its dates.
const maxRemembered = 100_000

// styledNumber is a stored number with its style in the scratch workbook.
type styledNumber struct {
	number string
	style  int
}

// The one cell in which numbers are formatted.
const scratchSheet, scratchCell = "Sheet1", "A1"

// numberFormats shows numbers as their cells do: as dates, percentages, prices. excelize formats
// only what is in a workbook, so each number passes through a cell of an empty one.
type numberFormats struct {
	ofStyle []int          // the id of each style's format
	codes   map[int]string // of the formats that are not built in, by id
	scratch *excelize.File
	styles  map[int]int // the style in scratch for each format used so far
	shown   map[styledNumber]string
}

func newNumberFormats(parts parts, book *workbook) (*numberFormats, error) {
	n := &numberFormats{
		codes:   map[int]string{},
		scratch: excelize.NewFile(),
		styles:  map[int]int{0: 0},
		shown:   map[styledNumber]string{},
	}
	// Without readable styles, numbers are shown plain.
	_ = parts.walk(book.styles, func(token xml.Token, open []string) error {
		e, isStart := token.(xml.StartElement)
		if !isStart {
			return nil
		}
		switch {
		case isIn(open, "cellXfs", "xf"):
			n.ofStyle = append(n.ofStyle, formatID(e))
		case isIn(open, "numFmts", "numFmt"):
			n.codes[formatID(e)] = attribute(e, "formatCode")
		}
		return nil
	})
	return n, n.scratch.SetWorkbookProps(&excelize.WorkbookPropsOptions{Date1904: &book.from1904})
}

func formatID(e xml.StartElement) int {
	id, _ := strconv.Atoi(attribute(e, "numFmtId")) // Without one it is 0, the general format.
	return id
}

func (n *numberFormats) close() { _ = n.scratch.Close() } // It has no files to remove.

// show returns a number in the format of a cell's style, or as it is stored if that fails.
func (n *numberFormats) show(number, cellStyle string) string {
	style := 0
	if i, err := strconv.Atoi(cellStyle); err == nil && i >= 0 && i < len(n.ofStyle) {
		style = n.scratchStyle(n.ofStyle[i])
	}
	if style == 0 && len(number) <= plainDigits {
		return number
	}
	key := styledNumber{number: number, style: style}
	text, known := n.shown[key]
	if !known {
		if len(n.shown) == maxRemembered {
			clear(n.shown)
		}
		text = n.format(number, style)
		n.shown[key] = text
	}
	return text
}

func (n *numberFormats) format(number string, style int) string {
	setErr := errors.Join(
		n.scratch.SetCellDefault(scratchSheet, scratchCell, number),
		n.scratch.SetCellStyle(scratchSheet, scratchCell, scratchCell, style),
	)
	text, err := n.scratch.GetCellValue(scratchSheet, scratchCell)
	if setErr != nil || err != nil {
		return number
	}
	return text
}

func (n *numberFormats) scratchStyle(format int) int {
	style, known := n.styles[format]
	code := n.codes[format]
	if known || len(n.styles) > maxFormats || len(code) > maxFormatSize {
		return style
	}
	definition := &excelize.Style{NumFmt: format}
	if code != "" {
		definition = &excelize.Style{CustomNumFmt: &code}
	}
	style, err := n.scratch.NewStyle(definition)
	if err != nil {
		style = 0
	}
	n.styles[format] = style
	return style
}
