package cli

import (
	"bufio"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"
)

const (
	sampleRows = 1000 // that the widths are taken from
	longText   = 100  // columns, at which a cell that is no URL is cut even in a pipe
	narrowest  = 12
)

// table lines up cells, and on a terminal fits them to the window.
type table struct {
	out    *bufio.Writer // which keeps its first error
	width  int           // 0 is no limit
	header []string
	widths []int
	rows   [][]string
}

func isURL(cell string) bool { return strings.Contains(cell, "://") && !strings.Contains(cell, " ") }

func (t *table) add(row []string) {
	for i, cell := range row {
		if !isURL(cell) && t.width == 0 && t.header[i] != "reason" {
			row[i] = runewidth.Truncate(cell, 2*longText, "…")
		}
	}
	t.rows = append(t.rows, row)
	if len(t.rows) == sampleRows {
		t.flush()
	}
}

func (t *table) flush() {
	if t.widths == nil && len(t.rows) > 0 {
		t.rows = slices.Insert(t.rows, 0, strings.Fields(strings.ToUpper(strings.Join(t.header, " "))))
		t.measure()
	}
	for _, row := range t.rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(runewidth.FillRight(t.fit(cell, t.widths[i]), t.widths[i]) + "  ")
		}
		_, _ = t.out.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
	t.rows = t.rows[:0]
}

func (t *table) measure() {
	t.widths = make([]int, len(t.header))
	total := 2 * (len(t.header) - 1)
	for i := range t.widths {
		for _, row := range t.rows {
			t.widths[i] = max(t.widths[i], min(runewidth.StringWidth(row[i]), max(t.width, longText)))
		}
		total += t.widths[i]
	}
	why := slices.Index(t.header, "why") // It gives way first, since a title may end with its model.
	for ; t.width > 0 && total > t.width && slices.Max(t.widths) > narrowest; total-- {
		if why >= 0 && t.widths[why] > narrowest {
			t.widths[why]--
		} else {
			t.widths[slices.Index(t.widths, slices.Max(t.widths))]--
		}
	}
}

// fit cuts a URL at its start, since its end tells it from its neighbours.
func (t *table) fit(cell string, width int) string {
	over := runewidth.StringWidth(cell) - width
	switch {
	case t.width == 0 || over <= 0:
		return cell
	case isURL(cell):
		return runewidth.TruncateLeft(cell, over+1, "…")
	}
	return runewidth.Truncate(cell, width, "…")
}
