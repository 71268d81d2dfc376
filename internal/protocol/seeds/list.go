package seeds

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// ErrBad is wrapped by the errors of [List] that concern one line only.
var ErrBad = errors.New("bad seed")

const maxSeedLine = 1 << 20

// urlColumns names the columns and JSON keys that hold the URL, best first.
var urlColumns = []string{
	"url", "urls", "address", "pageurl", "seed", "seeds", "seedurl", "loc", "uri", "link", "links", "href",
	"adresse", "website", "toppages", "page", "site", "domain", "host",
}

var (
	remark   = regexp.MustCompile(`\s+#.*$|[,;]+$`)
	listMark = regexp.MustCompile(`^([-*•]|\d+[.)])\s+`)
)

// List streams the canonical URLs of a seed list: plain text, CSV, TSV or JSON, compressed or
// not. A bad line yields an error that wraps [ErrBad] and starts with name:line, and the list
// goes on. Any other error is the last thing yielded.
func List(r io.Reader, name string, resolver weburl.Resolver) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		in, err := textfile.NewReader(r)
		if err != nil {
			yield("", fmt.Errorf("%s: %w", name, err))
			return
		}
		if head, _ := in.Peek(1024); textfile.IsBinary(head) {
			yield("", fmt.Errorf("%s is not a text file: save the list as text or CSV", name))
			return
		}
		addresses(in, name, func(line int, address string, err error) bool {
			var url string
			if err == nil {
				url, err = Parse(address, resolver)
				if err != nil {
					err = &textfile.LineError{File: name, Line: line, Err: err}
				}
			}
			if bad, ok := errors.AsType[*textfile.LineError](err); ok {
				bad.Err = fmt.Errorf("%w: %w", ErrBad, bad.Err)
			}
			return yield(url, err)
		})
	}
}

// emitFunc takes an address as it is written, or an error, and reports whether to go on.
type emitFunc func(line int, address string, err error) bool

// addresses calls emit with each address in the list.
func addresses(in *bufio.Reader, name string, emit emitFunc) {
	if textfile.IsJSON(in) {
		jsonAddresses(in, name, emit)
		return
	}
	delimiter, sample := textfile.Delimiter(in)
	column, header := urlColumn(sample)
	if isTable(name, delimiter, sample, column, header) {
		tableAddresses(textfile.Rows(in, name, delimiter), column, header, emit)
		return
	}
	for line, err := range textfile.Lines(in, name, maxSeedLine) {
		if err == nil && line.Number <= header {
			continue
		}
		if !emit(line.Number, plainAddress(string(line.Text)), err) {
			return
		}
	}
}

// plainAddress strips a line of its bullet or number, and of what follows the address.
func plainAddress(line string) string {
	if !strings.ContainsAny(line, " \t,;") {
		return line
	}
	line = listMark.ReplaceAllString(line, "")
	line = remark.ReplaceAllString(line, "")
	address, _, _ := strings.Cut(line, "\t")
	return address
}

func tableAddresses(rows iter.Seq2[textfile.Row, error], column, header int, emit emitFunc) {
	for row, err := range rows {
		if err == nil {
			// Tables that were joined have a header in the middle too.
			isHeader := row.Number <= header || columnRank(row.Cell(column)) >= 0
			if isHeader || textfile.IsComment(row.Cell(0)) {
				continue
			}
		}
		if !emit(row.Number, row.Cell(column), err) {
			return
		}
	}
}

func jsonAddresses(in *bufio.Reader, name string, emit emitFunc) {
	for line, err := range textfile.JSON(in, name, maxSeedLine) {
		var address string
		if err == nil {
			address, err = jsonAddress(line.Text)
			if err != nil {
				err = &textfile.LineError{File: name, Line: line.Number, Err: err}
			}
		}
		if !emit(line.Number, address, err) {
			return
		}
	}
}

func jsonAddress(value []byte) (string, error) {
	if value[0] == '"' {
		return textfile.Scalar(value), nil
	}
	object, err := textfile.ParseObject(value)
	if err != nil {
		return "", err
	}
	for _, key := range urlColumns {
		if address := textfile.Scalar(object.Get(key)); address != "" {
			return address, nil
		}
	}
	return "", errors.New(`the object has no "url"`)
}

// columnRank returns the place of a header cell in urlColumns, or -1.
func columnRank(cell string) int {
	if strings.ContainsAny(cell, "./") {
		return -1
	}
	return slices.Index(urlColumns, textfile.FieldName(cell))
}

// urlColumn finds the column with the most addresses, and the line of the header above them, or 0.
// Among columns of addresses the header's name decides, so a referrer column does not win.
func urlColumn(sample []textfile.Row) (column, header int) {
	scores, above := scoreColumns(sample)
	if scores == nil {
		return 0, 0
	}
	column = slices.Index(scores, slices.Max(scores))
	best := len(urlColumns)
	for i, score := range scores {
		rank := columnRank(above.Cell(i))
		if score > 0 && rank >= 0 && rank < best {
			column = i
			best = rank
		}
	}
	hasKnownName := best < len(urlColumns)
	looksLikeHeader := len(above.Cells) > 1 && !strings.Contains(above.Cell(column), "/")
	if hasKnownName || looksLikeHeader {
		header = above.Number
	}
	return column, header
}

// scoreColumns gives a column a point for each address, and another when the address has a scheme.
// It also returns the row above the first address.
func scoreColumns(sample []textfile.Row) (scores []int, above textfile.Row) {
	for _, row := range sample {
		if textfile.IsComment(row.Cell(0)) && len(row.Cells) == 1 {
			continue
		}
		for i, cell := range row.Cells {
			if _, err := Parse(cell, weburl.Resolver{}); err != nil {
				continue
			}
			for len(scores) <= i {
				scores = append(scores, 0)
			}
			scores[i]++
			if strings.Contains(cell, "://") {
				scores[i]++
			}
		}
		if scores == nil {
			above = row
		}
	}
	return scores, above
}

// isTable tells a table from a plain list whose URLs hold commas or semicolons.
func isTable(name string, delimiter byte, sample []textfile.Row, column, header int) bool {
	wide := 0       // rows of several cells
	spaced := false // a second cell has a space, so it is not the rest of a URL
	for _, row := range sample {
		if row.Number == header {
			return len(row.Cells) > 1
		}
		if len(row.Cells) > 1 {
			wide++
			spaced = spaced || strings.Contains(row.Cell(1), " ")
		}
	}
	named := strings.Contains(strings.ToLower(name), ".csv")
	mostlyWide := wide*2 > len(sample)
	return mostlyWide && (column > 0 || delimiter == '\t' || spaced || named)
}
