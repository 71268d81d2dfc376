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

const (
	maxRow      = 1 << 20 // bytes
	maxRowLines = 1000    // after which a quote counts as never closed
	sampleRows  = 200     // that decide the delimiter
)

var errOpenQuote = errors.New("a quoted cell is never closed")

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
		rows := firstRows(sample, d)
		if score := regularity(rows); score > best {
			best = score
			delimiter = d
			first = rows
		}
	}
	return delimiter, first
}

func firstRows(sample []byte, delimiter byte) (rows []Row) {
	for row, err := range Rows(bufio.NewReader(bytes.NewReader(sample)), "", delimiter) {
		if err != nil {
			continue
		}
		rows = append(rows, row)
		if len(rows) == sampleRows {
			break
		}
	}
	return rows
}

// regularity scores rows by how many of them share a width above one. The width breaks ties.
func regularity(rows []Row) (score int) {
	const widest = 99
	rowsOfWidth := map[int]int{}
	for _, row := range rows {
		if width := len(row.Cells); width > 1 {
			rowsOfWidth[width]++
			score = max(score, rowsOfWidth[width]*(widest+1)+min(width, widest))
		}
	}
	return score
}

// Rows yields the rows of a table that are not blank, with their cells trimmed. Unlike
// encoding/csv it confines a stray quote to its own line, which is a [LineError]. Any other
// error is the last thing yielded.
func Rows(in *bufio.Reader, name string, delimiter byte) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		lines := lookahead{in: in}
		number := 1
		for lines.has(1) {
			cells, used, err := lines.row(delimiter)
			more := true
			if err != nil {
				more = yield(Row{}, &LineError{File: name, Line: number, Err: err})
			} else if slices.ContainsFunc(cells, func(cell string) bool { return cell != "" }) {
				more = yield(Row{Number: number, Cells: cells}, nil)
			}
			if !more {
				return
			}
			lines.ahead = lines.ahead[used:]
			number += used
		}
		if !errors.Is(lines.err, io.EOF) {
			yield(Row{}, fmt.Errorf("%s:%d: %w", name, number, lines.err))
		}
	}
}

// lookahead holds the lines that were read in search of a closing quote, since they are rows of
// their own if there is none.
type lookahead struct {
	in     *bufio.Reader
	buffer []byte
	ahead  []string
	err    error // that ended the reading
}

// has reports whether n lines are ahead, and reads one more if that is needed.
func (l *lookahead) has(n int) bool {
	if len(l.ahead) < n && l.err == nil {
		l.read()
	}
	return len(l.ahead) >= n
}

// read adds a line, unless an error cut it short: half a row would pass for a whole one.
func (l *lookahead) read() {
	l.buffer, l.err = readLine(l.in, l.buffer, maxRow)
	isLast := errors.Is(l.err, io.EOF) && len(l.buffer) > 0
	switch {
	case len(l.buffer) > maxRow:
		l.err = lineTooLong(maxRow)
	case l.err == nil || isLast:
		l.ahead = append(l.ahead, string(bytes.TrimSuffix(l.buffer, []byte("\r"))))
	}
}

// row splits the row that starts on the first line ahead, and tells how many lines it used.
func (l *lookahead) row(delimiter byte) (cells []string, used int, err error) {
	text := l.ahead[0]
	used = 1
	cells, err = split(text, delimiter, false)
	for errors.Is(err, errOpenQuote) {
		if len(text) >= maxRow || used == maxRowLines || !l.has(used+1) {
			break
		}
		text += "\n" + l.ahead[used]
		used++
		cells, err = split(text, delimiter, true)
	}
	if err != nil {
		return nil, 1, errOpenQuote
	}
	return cells, used, nil
}

// split parts a row into cells. It returns errOpenQuote when the row ends inside quotes.
// Text after a closing quote joins the cell, unless strict.
func split(row string, delimiter byte, strict bool) ([]string, error) {
	var cells []string
	for {
		var quoted string
		rest, isQuoted := strings.CutPrefix(strings.TrimLeft(row, " "), `"`)
		if isQuoted {
			var closed bool
			quoted, rest, closed = cutQuoted(rest)
			if !closed {
				return nil, errOpenQuote
			}
		}
		tail, next, more := strings.Cut(rest, string(delimiter))
		if isQuoted && strict && strings.TrimSpace(tail) != "" {
			return nil, errors.New("text after a closing quote")
		}
		cells = append(cells, strings.TrimFunc(quoted+tail, IsBlank))
		if !more {
			return cells, nil
		}
		row = next
	}
}

// cutQuoted cuts s at its closing quote. A doubled quote stands for one, and closes nothing.
func cutQuoted(s string) (inside, after string, closed bool) {
	for {
		part, rest, found := strings.Cut(s, `"`)
		if !found {
			return "", "", false
		}
		inside += part
		if !strings.HasPrefix(rest, `"`) {
			return inside, rest, true
		}
		inside += `"`
		s = rest[1:]
	}
}
