package office

import (
	"cmp"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model/document"
)

// maxGap is the most columns in a row that are kept though all their cells are empty, so that a stray cell in a
// far column costs little.
const maxGap = 100

// cellPlace counts from 1.
type cellPlace struct{ row, column int32 }

type cellRange struct{ first, last cellPlace }

type sheetCell struct {
	cellPlace
	text   string
	struck *spans // the text, if any of it is struck out
}

// sheet is held whole before it is written, since its merged cells are listed last.
type sheet struct {
	cells         []sheetCell // that have text
	merged        []cellRange
	hiddenRows    map[int32]bool
	hiddenColumns []bool

	size, maxText int // of the workbook's text
	deadline      time.Time
}

// lastColumn is XFD.
const lastColumn = 16384

func (s *sheet) hideRow(row int32) {
	if s.hiddenRows == nil {
		s.hiddenRows = map[int32]bool{}
	}
	s.hiddenRows[row] = true
}

func (s *sheet) hideColumns(first, last int) {
	if s.hiddenColumns == nil {
		s.hiddenColumns = make([]bool, lastColumn+1)
	}
	for column := max(first, 1); column <= min(last, lastColumn); column++ {
		s.hiddenColumns[column] = true
	}
}

func (s *sheet) hidesColumn(column int32) bool {
	return s.hiddenColumns != nil && s.hiddenColumns[column]
}

func (s *sheet) checkLimits() error {
	if s.size > s.maxText {
		return document.TooMuchText(s.maxText)
	}
	if time.Now().After(s.deadline) {
		return errTooSlow
	}
	return nil
}

func byPlace(a, b sheetCell) int {
	return cmp.Or(cmp.Compare(a.row, b.row), cmp.Compare(a.column, b.column))
}

// merge empties the cells that a merged one covers, and moves that to its first row and column that are shown.
func (s *sheet) merge() error {
	if len(s.merged) == 0 {
		return nil
	}
	slices.SortFunc(s.merged, func(a, b cellRange) int { return cmp.Compare(a.first.row, b.first.row) })
	latest, ahead := make([]cellRange, lastColumn+1), s.merged // latest is by column
	for i := range s.cells {
		cell := &s.cells[i]
		for ; len(ahead) > 0 && ahead[0].first.row <= cell.row; ahead = ahead[1:] {
			for column := ahead[0].first.column; column <= ahead[0].last.column; column++ {
				latest[column] = ahead[0]
			}
			if err := s.checkLimits(); err != nil {
				return err
			}
		}
		switch area := latest[cell.column]; {
		case cell.cellPlace == area.first:
			for cell.row < area.last.row && s.hiddenRows[cell.row] {
				cell.row++
			}
			for cell.column < area.last.column && s.hidesColumn(cell.column) {
				cell.column++
			}
			if err := s.checkLimits(); err != nil {
				return err
			}
		case area.last.row > 0 && cell.row <= area.last.row:
			cell.text = ""
		}
	}
	return nil
}

// positions returns where each column that has text stands in the table, from 0.
func (s *sheet) positions() map[int32]int {
	positions, widest := map[int32]int{}, int32(0)
	for _, cell := range s.cells {
		positions[cell.column], widest = 0, max(widest, cell.column)
	}
	next, gap := 0, 0
	for column := int32(1); column <= widest; column++ {
		if _, hasText := positions[column]; hasText {
			positions[column], gap = next, 0
			next++
		} else if gap < maxGap-1 && !s.hidesColumn(column) {
			gap++
			next++
		}
	}
	return positions
}

// writeTo adds what the sheet shows under its name, unless that is nothing.
func (s *sheet) writeTo(out *document.Builder, name string) error {
	slices.SortStableFunc(s.cells, byPlace)
	if err := s.merge(); err != nil {
		return err
	}
	s.cells = slices.DeleteFunc(s.cells, func(c sheetCell) bool { return c.text == "" || s.hiddenRows[c.row] || s.hidesColumn(c.column) })
	if len(s.cells) == 0 {
		return nil
	}
	slices.SortStableFunc(s.cells, byPlace)
	positions := s.positions()
	out.Add(document.Element{Kind: document.Heading, Level: 1}, document.Clean(name))
	out.Open(document.Element{Kind: document.Table})
	defer out.Close()
	var row []sheetCell
	isHeader := true
	for i, cell := range s.cells {
		row = append(append(row, make([]sheetCell, max(positions[cell.column]-len(row), 0))...), cell)
		if i+1 < len(s.cells) && s.cells[i+1].row == cell.row {
			continue
		}
		writeSheetRow(out, row, isHeader)
		row, isHeader, s.size = row[:0], false, out.Size()
		if err := s.checkLimits(); err != nil {
			return err
		}
	}
	return nil
}

func writeSheetRow(out *document.Builder, row []sheetCell, isHeader bool) {
	if !slices.ContainsFunc(row, func(c sheetCell) bool { return c.struck != nil }) {
		texts := make([]string, len(row))
		for i, cell := range row {
			texts[i] = cell.text
		}
		out.AddRow(texts)
		return
	}
	out.Open(document.Element{Kind: document.Row})
	for _, cell := range row {
		out.Open(document.Element{Kind: document.Cell, IsHeader: isHeader})
		if cell.struck != nil {
			cell.struck.writeTo(out)
		} else {
			out.Write(cell.text)
		}
		out.Close()
	}
	out.Close()
}
