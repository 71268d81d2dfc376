package office

import (
	"cmp"
	"encoding/xml"
	"fmt"
	"strconv"
	"strings"

	"github.com/xuri/excelize/v2"
)

// sheetReader gathers the cells of one sheet.
type sheetReader struct {
	sheet
	shared     []richText
	styles     []*cellStyle
	numbers    *numberFormats
	hidesZeros bool

	at     cellPlace // of the open cell
	kind   string
	style  *cellStyle
	value  []byte
	inline richTextReader
}

func (r *sheetReader) visit(token xml.Token, open []string) error {
	r.inline.visit(token, open)
	switch t := token.(type) {
	case xml.StartElement:
		r.open(t)
	case xml.CharData:
		if isIn(open, "c", "v") {
			r.value = append(r.value, t...)
		}
	case xml.EndElement:
		if isIn(open, "row", "c") {
			return r.closeCell()
		}
		if t.Name.Local == "col" {
			return r.checkLimits()
		}
	}
	return nil
}

var plainCell = &cellStyle{}

func (r *sheetReader) open(e xml.StartElement) {
	switch e.Name.Local {
	case "sheetView":
		r.hidesZeros = isOff(attribute(e, "showZeros"))
	case "col":
		if isFolded(e, "width") {
			r.hideColumns(numberOr(attribute(e, "min"), 0), numberOr(attribute(e, "max"), 0))
		}
	case "row":
		r.at = cellPlace{row: int32(numberOr(attribute(e, "r"), int(r.at.row)+1))}
		if isFolded(e, "ht") {
			r.hideRow(r.at.row)
		}
	case "c":
		r.at.column = min(r.at.column+1, lastColumn)
		if place, ok := placeOf(attribute(e, "r")); ok { // The name is optional.
			r.at.column = place.column
		}
		r.kind, r.style, r.value = attribute(e, "t"), plainCell, r.value[:0]
		if i := numberOr(attribute(e, "s"), 0); i >= 0 && i < len(r.styles) {
			r.style = r.styles[i]
		}
	case "mergeCell":
		from, to, _ := strings.Cut(attribute(e, "ref"), ":")
		first, isFirst := placeOf(from)
		if last, isLast := placeOf(to); isFirst && isLast {
			r.merged = append(r.merged, cellRange{first: first, last: last})
		}
	}
}

// isFolded reports whether a row or column is hidden, or has no size.
func isFolded(e xml.StartElement, size string) bool {
	if !isOff(cmp.Or(attribute(e, "hidden"), "false")) {
		return true
	}
	n, err := strconv.ParseFloat(cmp.Or(attribute(e, size), "1"), 64)
	return err == nil && n == 0
}

func placeOf(name string) (cellPlace, bool) {
	column, row, err := excelize.CellNameToCoordinates(name)
	return cellPlace{row: int32(row), column: int32(column)}, err == nil
}

func (r *sheetReader) closeCell() error {
	content, err := r.content()
	if err != nil {
		return err
	}
	text, struck := content.in(r.style.font)
	if r.size += len(text); strings.TrimSpace(text) != "" {
		r.cells = append(r.cells, sheetCell{cellPlace: r.at, text: text, struck: struck})
	}
	return r.checkLimits()
}

func (r *sheetReader) content() (richText, error) {
	text, value := r.inline.take(), string(r.value)
	switch kind := cmp.Or(r.kind, "n"); {
	case value == "":
	case kind == "s":
		i, err := strconv.Atoi(strings.TrimSpace(value))
		if err != nil || i < 0 || i >= len(r.shared) {
			return text, fmt.Errorf("a cell names the shared string %.20q, which is missing", value)
		}
		text = r.shared[i]
	case kind == "b":
		isTrue, _ := strconv.ParseBool(value)
		return richText{plain: strings.ToUpper(strconv.FormatBool(isTrue))}, nil
	case kind == "n" && r.hidesZeros && value == "0" && len(r.style.format.sections) < 3:
		return richText{}, nil
	case kind == "n":
		return richText{plain: r.numbers.show(value, r.style.format)}, nil
	case kind == "d":
		return richText{plain: r.numbers.showDate(value, r.style.format)}, nil
	default:
		text.plain = unescape(value)
	}
	return r.style.format.showText(text), nil
}
