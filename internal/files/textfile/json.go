package textfile

import (
	"bufio"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"

	"github.com/go-json-experiment/json/jsontext"
)

// IsJSON reports whether the first line that is no comment opens a JSON object or array.
// It looks past the bracket too, since an address such as [::1] starts with one.
func IsJSON(in *bufio.Reader) bool {
	line := firstContent(in)
	if len(line) == 0 || (line[0] != '{' && line[0] != '[') {
		return false
	}
	rest := bytes.TrimSpace(line[1:])
	return len(rest) == 0 || strings.IndexByte(`"{]}`, rest[0]) >= 0
}

// firstContent peeks at the first line that is neither blank nor a comment.
func firstContent(in *bufio.Reader) []byte {
	sample, _ := in.Peek(SampleSize)
	for line := range bytes.Lines(sample) {
		line = bytes.TrimFunc(line, IsBlank)
		if HasContent(line) {
			return line
		}
	}
	return nil
}

// JSON yields the values of a JSON Lines file, of JSON arrays, or of indented objects. Only in JSON
// Lines can reading go on after a fault. Elsewhere the error is the last thing yielded, and names
// the line on which the faulty value starts.
func JSON(in *bufio.Reader, name string, limit int) iter.Seq2[Line, error] {
	first := firstContent(in)
	if !bytes.HasPrefix(first, []byte("[")) && string(first) != "{" {
		return Lines(in, name, limit)
	}
	return func(yield func(Line, error) bool) {
		source := &jsonSource{in: in}
		decoder := jsontext.NewDecoder(source, lenient...)
		for {
			source.left = limit + SampleSize
			value, err := nextValue(decoder)
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				start := source.lineAt(bytes.TrimLeft(decoder.UnreadBuffer(), ", \t\n"))
				cause := cmp.Or(errors.Unwrap(err), err) // The decoder's own error gives a place in bytes.
				yield(Line{}, fmt.Errorf("%s:%d: %w", name, start, cause))
				return
			}
			start := source.lineAt(decoder.UnreadBuffer()) - bytes.Count(value, newline)
			if !yield(Line{Number: start, Text: value}, nil) {
				return
			}
		}
	}
}

var newline = []byte("\n")

// lenient makes a decoder accept what encoding/json does.
var lenient = []jsontext.Options{jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true)}

// nextValue takes an outermost array as its items. It returns io.EOF only where a file may end.
func nextValue(d *jsontext.Decoder) (jsontext.Value, error) {
	for {
		kind := d.PeekKind()
		if isBracket := kind == ']' || kind == '[' && d.StackDepth() == 0; !isBracket {
			return d.ReadValue()
		}
		if _, err := d.ReadToken(); err != nil {
			return nil, err
		}
	}
}

// jsonSource feeds a decoder. It counts lines, blanks out comment lines, and bounds the reading.
type jsonSource struct {
	in    io.Reader
	lines int
	left  int  // the bytes that may still be read
	first byte // of the current line, or 0 while that is blank
}

// lineAt returns the line on which rest starts, which is the end of what has been read.
func (s *jsonSource) lineAt(rest []byte) int { return 1 + s.lines - bytes.Count(rest, newline) }

func (s *jsonSource) Read(p []byte) (int, error) {
	const mostAhead = 4096 // What is ahead is scanned for each value's line, so it must stay short.
	if s.left < 0 {
		return 0, errors.New("too large: the value is over the size limit")
	}
	n, err := s.in.Read(p[:min(len(p), mostAhead)])
	s.left -= n
	for i, b := range p[:n] {
		if b == '\n' {
			s.lines++
			s.first = 0
			continue
		}
		if s.first == 0 && b > ' ' {
			s.first = b
		}
		// No line of JSON starts as a comment does, since a string cannot span lines.
		if s.first == '#' || s.first == '/' || s.first == '`' {
			p[i] = ' '
		}
	}
	return n, err
}
