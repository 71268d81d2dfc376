package office

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

// A cell of ODS holds the text that it shows, so no number needs formatting. Equal cells and rows are given once,
// with a count: a sheet often ends in a million empty rows. Those cost nothing, and any others count as text.

// odfSheet is one that is being read.
type odfSheet struct {
	sheet
	row, mergedUntil int
	columns          []odfColumns
}

// odfColumns are some that stand together.
type odfColumns struct {
	last      int
	cellStyle string
}

func (r *odfReader) sheets(spreadsheet zipped.Element) {
	out := r.writer.out
	for table := range spreadsheet.Content() {
		// A sheet that only caches another file for formulas is hidden too.
		if table.Name != "table" || r.styles.get("table", table.Get("style-name"), "display") == "false" {
			continue
		}
		s := odfSheet{sheet: sheet{size: out.Size(), maxText: r.file.MaxText, deadline: r.file.Deadline}}
		r.rows(table, &s, true)
		if r.file.Fits(s.size) {
			r.file.Fail(s.writeTo(out, table.Get("name")))
		}
	}
}

// rows reads the columns and rows of a sheet, or of a group that may be folded away.
func (r *odfReader) rows(parent zipped.Element, s *odfSheet, isUnfolded bool) {
	for e := range parent.Find("table-column", "table-row", "table-column-group", "table-row-group", "shapes") {
		switch e.Name {
		case "table-column":
			s.addColumns(e, isUnfolded && isShown(e))
		case "table-row":
			r.row(e, s, isUnfolded && isShown(e))
		case "table-column-group", "table-row-group":
			r.rows(e, s, isUnfolded && e.Get("display") != "false")
		}
	}
}

func (s *odfSheet) addColumns(e zipped.Element, isShown bool) {
	first := 1
	if len(s.columns) > 0 {
		first = s.columns[len(s.columns)-1].last + 1
	}
	if first > lastColumn {
		return
	}
	last := first + min(repeats(e, "number-columns-repeated"), lastColumn) - 1
	s.columns = append(s.columns, odfColumns{last: last, cellStyle: e.Get("default-cell-style-name")})
	if !isShown {
		s.hideColumns(first, last)
	}
}

func (s *odfSheet) styleOfColumn(column int) string {
	i, _ := slices.BinarySearchFunc(s.columns, column, func(c odfColumns, column int) int { return c.last - column })
	if i == len(s.columns) {
		return ""
	}
	return s.columns[i].cellStyle
}

// lastRow keeps the number of a row within 32 bits.
const lastRow = math.MaxInt32 / 2

// repeatedCellSize is charged for each copy of a cell besides its text, since it takes memory and no room in the file.
const repeatedCellSize = 100

func (r *odfReader) row(row zipped.Element, s *odfSheet, isShown bool) {
	first, column, from := s.row+1, 1, len(s.cells)
	s.row += min(repeats(row, "number-rows-repeated"), lastRow-s.row)
	for e := range row.Find("table-cell", "covered-table-cell") {
		next := column + min(repeats(e, "number-columns-repeated"), lastColumn+1-column)
		if e.Name == "table-cell" && column < next {
			cell := r.cell(e, cmp.Or(e.Get("style-name"), row.Get("default-cell-style-name"), s.styleOfColumn(column)))
			for at := column; at < next && cell.text != ""; at++ {
				cell.cellPlace = cellPlace{row: int32(first), column: int32(at)}
				r.addCell(s, cell, at > column)
			}
			s.span(e, cell)
		}
		column = next
	}
	cells := s.cells[from:]
	for at := first + 1; at <= s.row && len(cells) > 0 && isShown && r.file.Fits(s.size); at++ {
		for _, cell := range cells {
			cell.row = int32(at)
			r.addCell(s, cell, true)
		}
	}
	for at := first; !isShown && at <= min(s.row, max(first, s.mergedUntil)) && r.file.Fits(s.size); at++ {
		s.hideRow(int32(at)) // The further ones hold nothing.
		s.size += repeatedCellSize / 10
	}
}

func (r *odfReader) addCell(s *odfSheet, cell sheetCell, isCopy bool) {
	if s.size += len(cell.text) + 1; isCopy {
		s.size += repeatedCellSize
	}
	if r.file.Fits(s.size) {
		s.cells = append(s.cells, cell)
	}
}

// span notes a merged cell, which shows as long as any of its rows and columns does.
func (s *odfSheet) span(e zipped.Element, cell sheetCell) {
	rows, columns := min(repeats(e, "number-rows-spanned"), lastRow), min(repeats(e, "number-columns-spanned"), lastColumn)
	if cell.text != "" && (rows > 1 || columns > 1) {
		last := cellPlace{row: cell.row + int32(rows-1), column: min(cell.column+int32(columns-1), lastColumn)}
		s.merged = append(s.merged, cellRange{first: cell.cellPlace, last: last})
		s.mergedUntil = max(s.mergedUntil, int(last.row))
	}
}

func (r *odfReader) cell(e zipped.Element, style string) (cell sheetCell) {
	var text spans
	var format odfFormat
	hasParagraph := false
	r.held = 0
	for p := range e.Content() {
		if p.Name != "p" && p.Name != "h" { // Such as a comment or a drawing.
			continue
		}
		if hasParagraph {
			text.add(look{}, " ")
		} else {
			format, hasParagraph = r.styles.apply(format, "table-cell", style), true
		}
		line := odfParagraph{afterSpace: true}
		r.inline(p, &line, format)
		text = append(text, line.text...)
	}
	cell.text = strings.TrimSpace(text.String())
	switch {
	case !hasParagraph: // Libraries write the value alone.
		cell.text = document.Clean(cmp.Or(e.Get("string-value"), e.Get("value"), e.Get("date-value"), e.Get("time-value"), strings.ToUpper(e.Get("boolean-value"))))
	case slices.ContainsFunc(text, func(s span) bool { return s.struck }):
		cell.struck = &text
	case e.Get("date-value") != "":
		place, isKnown := r.styles.years[r.styles.get("table-cell", style, "data-style-name")]
		if !isKnown {
			place = yearLast // as in the short dates of most locales, if they cut the year at all
		}
		cell.text = place.inFull(cell.text, e.Get("date-value"))
	}
	return cell
}

// yearPlace says where a format of dates shows a year of two digits.
type yearPlace uint8

const (
	noShortYear yearPlace = iota
	yearFirst
	yearLast
)

func readYearPlace(style zipped.Element) yearPlace {
	place := yearFirst
	for e := range style.Find("day", "month", "year") {
		switch {
		case e.Name != "year":
			place = yearLast
		case e.Get("style") != "long" && cmp.Or(e.Get("calendar"), "gregorian") == "gregorian":
			return place
		}
	}
	return noShortYear
}

// dateFields are the numbers of a date. Those of a time are taken together, so that none looks like a year.
var dateFields = regexp.MustCompile(`\d+(:\d+)*`)

// inFull returns a shown date with four digits for its year, which its value in ISO 8601 begins with.
func (p yearPlace) inFull(shown, value string) string {
	year, _, _ := strings.Cut(value, "-")
	if p == noShortYear || len(year) != len("2025") || strings.Contains(shown, year) {
		return shown
	}
	fields := dateFields.FindAllStringIndex(shown, 10)
	if p == yearLast {
		slices.Reverse(fields)
	}
	for _, field := range fields {
		if shown[field[0]:field[1]] == year[2:] {
			return shown[:field[0]] + year + shown[field[1]:]
		}
	}
	return shown
}
