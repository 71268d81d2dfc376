package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
	"strings"
)

// maxRow bounds a table's row, in bytes.
const maxRow = 1 << 20

// Row is a table's row and the number of the line on which it starts.
type Row struct {
	Number int
	Cells  []string
}

// Cell returns cell i, or "" when the row has none there.
func (r Row) Cell(i int) string {
	if i < 0 || i >= len(r.Cells) {
		return ""
	}
	return r.Cells[i]
}

// Delimiter returns the delimiter that gives the most rows of one width, and the first rows as it
// splits them. Title rows and decimal commas do not mislead it.
func Delimiter(in *bufio.Reader) (delimiter byte, first []Row) {
	sample, _ := in.Peek(SampleSize)
	best := -1
	for _, d := range []byte("\t;,|") {
		var rows []Row
		widths, score := map[int]int{}, 0
		for row, err := range Rows(bufio.NewReader(bytes.NewReader(sample)), "", d) {
			if err != nil {
				continue
			}
			if n := len(row.Cells); n > 1 {
				widths[n]++
				score = max(score, widths[n]*100+min(n, 99))
			}
			if rows = append(rows, row); len(rows) == 200 {
				break
			}
		}
		if score > best {
			best, delimiter, first = score, d, rows
		}
	}
	return delimiter, first
}

// Rows yields the rows of a table that are not blank, with their cells trimmed. Unlike
// encoding/csv it confines a stray quote to its own line, which is a [LineError].
func Rows(in *bufio.Reader, name string, delimiter byte) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		lines := bufio.NewScanner(in)
		lines.Buffer(nil, maxRow)
		var ahead []string // lines read and not yet used
		have := func(n int) bool {
			if len(ahead) < n && lines.Scan() {
				ahead = append(ahead, lines.Text())
			}
			return len(ahead) >= n
		}
		number := 1
		for have(1) {
			text, used := ahead[0], 1
			cells, err := split(text, delimiter, false)
			for errors.Is(err, io.ErrUnexpectedEOF) && len(text) < maxRow && used < 1000 && have(used+1) {
				text, used = text+"\n"+ahead[used], used+1
				cells, err = split(text, delimiter, true)
			}
			if err != nil {
				used = 1
				if !yield(Row{}, &LineError{name, number, errors.New("a quoted cell is never closed")}) {
					return
				}
			} else if slices.ContainsFunc(cells, func(c string) bool { return c != "" }) && !yield(Row{number, cells}, nil) {
				return
			}
			ahead, number = ahead[used:], number+used
		}
		if err := lines.Err(); err != nil {
			yield(Row{}, fmt.Errorf("%s:%d: %w", name, number, err))
		}
	}
}

// split parts a row into cells. It returns io.ErrUnexpectedEOF when the row ends inside quotes.
// Text after a closing quote joins the cell, unless strict.
func split(row string, delimiter byte, strict bool) ([]string, error) {
	var cells []string
	for more := true; more; {
		var quoted string
		rest, isQuoted := strings.CutPrefix(strings.TrimLeft(row, " "), `"`)
		for open := isQuoted; open; {
			part, after, closed := strings.Cut(rest, `"`)
			if !closed {
				return nil, io.ErrUnexpectedEOF
			}
			quoted += part
			if rest, open = strings.CutPrefix(after, `"`); open {
				quoted += `"`
			}
		}
		var tail string
		tail, row, more = strings.Cut(rest, string(delimiter))
		if isQuoted && strict && strings.TrimSpace(tail) != "" {
			return nil, errors.New("text after a closing quote")
		}
		cells = append(cells, strings.TrimFunc(quoted+tail, IsBlank))
	}
	return cells, nil
}
