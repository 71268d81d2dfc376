package textfile

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"strings"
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
		stream := jsonStream{source: source, decoder: json.NewDecoder(source)}
		for {
			source.left = limit + SampleSize
			value, err := stream.next()
			if errors.Is(err, io.EOF) {
				return
			}
			if err != nil {
				yield(Line{}, fmt.Errorf("%s:%d: %w", name, stream.nextLine(), err))
				return
			}
			start := stream.lineAt(stream.ahead()) - bytes.Count(value, newline)
			if !yield(Line{Number: start, Text: value}, nil) {
				return
			}
		}
	}
}

var newline = []byte("\n")

// jsonStream reads values one after another, and takes an outermost array as its items.
type jsonStream struct {
	source  *jsonSource
	decoder *json.Decoder
	inArray bool
}

// next returns the next value. It returns io.EOF only where a file may end.
func (s *jsonStream) next() (json.RawMessage, error) {
	var err error
	for err == nil && !s.atValue() {
		_, err = s.decoder.Token() // This is an array's bracket, or else an error.
		if err == nil {
			s.inArray = !s.inArray
		}
	}
	var value json.RawMessage
	if err == nil {
		err = s.decoder.Decode(&value)
	}
	if s.inArray && errors.Is(err, io.EOF) {
		return nil, io.ErrUnexpectedEOF
	}
	return value, err
}

// atValue reports whether a value to yield comes next.
func (s *jsonStream) atValue() bool {
	if !s.decoder.More() {
		return false
	}
	return s.inArray || !bytes.HasPrefix(bytes.TrimSpace(s.ahead()), []byte("["))
}

// ahead returns what the decoder has read and not yet used.
func (s *jsonStream) ahead() []byte {
	text, _ := io.ReadAll(s.decoder.Buffered()) // It is in memory.
	return text
}

// lineAt returns the line on which rest starts, which is the end of what has been read.
func (s *jsonStream) lineAt(rest []byte) int { return 1 + s.source.lines - bytes.Count(rest, newline) }

// nextLine returns the line on which the next value starts.
func (s *jsonStream) nextLine() int { return s.lineAt(bytes.TrimLeft(s.ahead(), ", \t\n")) }

// jsonSource feeds a decoder. It counts lines, blanks out comment lines, and bounds the reading.
type jsonSource struct {
	in    io.Reader
	lines int
	left  int  // the bytes that may still be read
	first byte // of the current line, or 0 while that is blank
}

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
