package textfile

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
	"unicode"
)

// LineError is a fault in one record. The records after it can still be read.
type LineError struct {
	File string
	Line int
	Err  error
}

func (e *LineError) Error() string { return fmt.Sprintf("%s:%d: %v", e.File, e.Line, e.Err) }
func (e *LineError) Unwrap() error { return e.Err }

// Line is a record's text and the number of the line on which it starts.
type Line struct {
	Number int
	Text   []byte // valid until the next record
}

// Lines yields the lines of a file that are neither blank nor comments, trimmed. A line of more
// than limit bytes is a [LineError]; any other error is the last thing yielded.
func Lines(in *bufio.Reader, name string, limit int) iter.Seq2[Line, error] {
	return func(yield func(Line, error) bool) {
		var text []byte
		for number := 1; ; number++ {
			var err error
			text, err = readLine(in, text, limit)
			isLast := errors.Is(err, io.EOF)
			if err != nil && !isLast {
				yield(Line{}, fmt.Errorf("%s:%d: %w", name, number, err))
				return
			}
			trimmed := bytes.TrimFunc(text, IsBlank)
			more := true
			if len(text) > limit {
				more = yield(Line{}, &LineError{File: name, Line: number, Err: lineTooLong(limit)})
			} else if HasContent(trimmed) {
				more = yield(Line{Number: number, Text: trimmed}, nil)
			}
			if !more || isLast {
				return
			}
		}
	}
}

// readLine reads a line, without its end, into buffer. Of a line over the limit it
// keeps only enough to show that.
func readLine(in *bufio.Reader, buffer []byte, limit int) ([]byte, error) {
	line := buffer[:0]
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= limit {
			line = append(line, bytes.TrimSuffix(part, newline)...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func lineTooLong(limit int) error { return fmt.Errorf("too large: the line has over %d bytes", limit) }

// HasContent reports whether a trimmed line is neither empty nor a comment.
func HasContent(line []byte) bool {
	const longestMark = 3 // Only so much of the line needs copying.
	return len(line) > 0 && !IsComment(string(line[:min(len(line), longestMark)]))
}

// IsComment reports whether a line is a remark, or a fence that came along from Markdown.
func IsComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "```")
}

// IsBlank reports whether r is white space, visible or not.
func IsBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == 0 }

// FieldName folds the spellings of a column or key: "Page URL" and "page_url" give "pageurl".
func FieldName(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
