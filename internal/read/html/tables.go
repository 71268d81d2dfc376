package html

import (
	"bytes"
	"cmp"
	"math"
	"regexp"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/thresh/thresh/internal/model/document"
)

// table follows the cells of one to their columns (HTML Standard, section 4.9.12).
type table struct {
	grid     document.Grid
	section  *html.Node // of the open row
	rowsLeft int        // in it, after that row
	isData   bool       // it has had a header, or a row with text in two cells
}

func (w *walker) startRow(row *html.Node) {
	t := w.state.table
	if t == nil {
		return
	}
	if t.section != row.Parent {
		t.section, t.rowsLeft = row.Parent, 0
		for n := row; n != nil; n = n.NextSibling {
			if n.DataAtom == atom.Tr {
				t.rowsLeft++
			}
		}
	}
	t.rowsLeft--
	t.grid.NextRow()
}

// startCell brings the row's text to a cell's column, and returns the cell's element.
func (w *walker) startCell(n *html.Node) document.Element {
	const mostColumns = 1000
	e := document.Element{Kind: document.Cell, Columns: uint16(min(max(number(n, "colspan", 1), 1), mostColumns) - 1)}
	t := w.state.table
	if t == nil {
		return e
	}
	e.IsHeader = n.DataAtom == atom.Th || t.section != nil && t.section.DataAtom == atom.Thead
	below := number(n, "rowspan", 1) - 1
	if below == -1 { // A span of 0 takes all.
		below = t.rowsLeft
	}
	e.Rows = uint16(max(min(below, t.rowsLeft, math.MaxUint16), 0))
	t.isData = t.isData || e.IsHeader
	t.grid.Place(e)
	switch tabs := t.grid.Tabs(); {
	case w.state.kind == document.Code:
	case len(w.text) == 0:
		w.indent += tabs[:min(len(tabs), mostColumns-len(w.indent))]
	default:
		w.text = append(bytes.TrimRight(w.text, " "), tabs...)
	}
	return e
}

// isDataRow reports whether the empty cells before a block's text are columns, and not the margin of a layout.
func (w *walker) isDataRow(text []byte) bool {
	t := w.state.table
	if t == nil || w.state.kind != document.Row {
		return false
	}
	t.isData = t.isData || bytes.IndexByte(text, '\t') >= 0
	return t.isData
}

// cellContent walks a cell. Of one that shows only an icon, as in a table of features, it writes what that means.
func (w *walker) cellContent(cell *html.Node) {
	isInData := len(w.text) > 0 || w.state.table != nil && w.state.table.isData
	if isInData && w.state.kind == document.Row {
		if label := iconLabel(cell); label != "" {
			w.write(label)
			w.mute(cell)
			return
		}
	}
	w.children(cell)
}

// iconLabel returns "" for a cell that shows any text, link, control or larger picture.
func iconLabel(cell *html.Node) string {
	const maxNodes, maxWords = 24, 4
	var label, sign string
	nodes := 0
	var isMute func(*html.Node) bool
	isMute = func(n *html.Node) bool {
		nodes++
		switch {
		case nodes > maxNodes, n.DataAtom == atom.A, n.DataAtom == atom.Button, n.DataAtom == atom.Input:
			return false
		case n.Type != html.ElementNode:
			return isBlank(n)
		case n != cell && (n.DataAtom == atom.Title || isIconOrForScreenReaders(value(n, "class")) || isIcon(n)):
			label = cmp.Or(label, soleText(n))
			return true
		}
		for child := range n.ChildNodes() {
			if !isMute(child) {
				return false
			}
		}
		if !isDecoration(n) {
			label = cmp.Or(value(n, "aria-label"), value(n, "alt"), label, value(n, "title"))
			if n.DataAtom == atom.I || n.DataAtom == atom.Span || n.DataAtom == atom.Svg {
				sign = cmp.Or(sign, signOf(value(n, "class")))
			}
		}
		return true
	}
	if !isMute(cell) || len(strings.Fields(label)) > maxWords {
		return ""
	}
	return cmp.Or(label, sign)
}

var (
	tickClass  = regexp.MustCompile(`-(?:check|checkmark|tick|yes)\b`)
	crossClass = regexp.MustCompile(`-(?:times|xmark|cross|close)\b|-(?:x|no)(?:\s|$)`)
)

// signOf reads the class of an icon that has no label, such as "icon-check".
func signOf(class string) string {
	switch {
	case tickClass.MatchString(class):
		return "✓"
	case crossClass.MatchString(class):
		return "✗"
	}
	return ""
}
