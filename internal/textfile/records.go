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
			if err != nil && err != io.EOF {
				yield(Line{}, fmt.Errorf("%s:%d: %w", name, number, err))
				return
			}
			trimmed := bytes.TrimFunc(text, IsBlank)
			more := true
			if len(text) > limit {
				more = yield(Line{}, &LineError{File: name, Line: number, Err: lineTooLong(limit)})
			} else if hasContent(trimmed) {
				more = yield(Line{Number: number, Text: trimmed}, nil)
			}
			if !more || err == io.EOF {
				return
			}
		}
	}
}

// readLine reads a line into buffer. Of a line over the limit it keeps only enough to show that.
func readLine(in *bufio.Reader, buffer []byte, limit int) ([]byte, error) {
	line := buffer[:0]
	for {
		part, err := in.ReadSlice('\n')
		if len(line) <= limit {
			line = append(line, part...)
		}
		if !errors.Is(err, bufio.ErrBufferFull) {
			return line, err
		}
	}
}

func lineTooLong(limit int) error { return fmt.Errorf("too large: the line has over %d bytes", limit) }

// hasContent reports whether a trimmed line is neither empty nor a comment.
func hasContent(line []byte) bool {
	const longestMark = 3 // Only so much of the line needs copying.
	return len(line) > 0 && !IsComment(string(line[:min(len(line), longestMark)]))
}

// IsComment reports whether a line is a remark, or a fence that came along from Markdown.
func IsComment(line string) bool {
	return strings.HasPrefix(line, "#") || strings.HasPrefix(line, "// ") || strings.HasPrefix(line, "```")
}

// IsBlank reports whether r is white space, visible or not.
func IsBlank(r rune) bool { return unicode.IsSpace(r) || r == '\u200b' || r == 0 }

// IsJSON reports whether the first line that is no comment opens a JSON object or array.
func IsJSON(in *bufio.Reader) bool {
	sample, _ := in.Peek(SampleSize)
	for line := range bytes.Lines(sample) {
		line = bytes.TrimFunc(line, IsBlank)
		if hasContent(line) {
			return opensJSON(line)
		}
	}
	return false
}

// opensJSON looks past the bracket too, since an address such as [::1] starts with one.
func opensJSON(line []byte) bool {
	if line[0] != '{' && line[0] != '[' {
		return false
	}
	rest := bytes.TrimSpace(line[1:])
	return len(rest) == 0 || strings.IndexByte(`"{]}`, rest[0]) >= 0
}

// JSON yields the values of a JSON Lines file, of one JSON array, or of indented objects.
func JSON(in *bufio.Reader, name string, limit int) iter.Seq2[Line, error] {
	sample, _ := in.Peek(SampleSize)
	sample = bytes.TrimSpace(sample)
	array := bytes.HasPrefix(sample, []byte("["))
	if !array && !bytes.HasPrefix(sample, []byte("{\n")) {
		return Lines(in, name, limit)
	}
	return func(yield func(Line, error) bool) {
		counter := &lineCounter{in: in}
		values := json.NewDecoder(counter)
		if array {
			_, _ = values.Token() // the bracket that was seen above
		}
		for values.More() {
			counter.left = limit + SampleSize
			var value json.RawMessage
			if err := values.Decode(&value); err != nil {
				yield(Line{}, fmt.Errorf("%s:%d: %w", name, counter.lineOf(values), err))
				return
			}
			start := counter.lineOf(values) - bytes.Count(value, []byte("\n"))
			if !yield(Line{Number: start, Text: value}, nil) {
				return
			}
		}
	}
}

// lineCounter counts the lines that a decoder has read, and bounds its reading.
type lineCounter struct {
	in          io.Reader
	lines, left int
}

func (c *lineCounter) Read(p []byte) (int, error) {
	if c.left < 0 {
		return 0, errors.New("too large: the value is over the size limit")
	}
	n, err := c.in.Read(p[:min(len(p), 4096)])
	c.lines += bytes.Count(p[:n], []byte("\n"))
	c.left -= n
	return n, err
}

func (c *lineCounter) lineOf(d *json.Decoder) int {
	ahead, _ := io.ReadAll(d.Buffered())
	return 1 + c.lines - bytes.Count(ahead, []byte("\n"))
}

// Fields decodes a JSON object, with its keys as [FieldName] gives them.
func Fields(object []byte) (map[string]json.RawMessage, error) {
	var raw map[string]json.RawMessage
	if err := json.Unmarshal(bytes.TrimSuffix(object, []byte(",")), &raw); err != nil {
		if _, wrongType := errors.AsType[*json.UnmarshalTypeError](err); wrongType {
			return nil, errors.New("not a JSON object")
		}
		return nil, fmt.Errorf("not valid JSON: %w", err)
	}
	fields := make(map[string]json.RawMessage, len(raw))
	for key, value := range raw {
		name := FieldName(key)
		if key == name || raw[name] == nil {
			fields[name] = value
		}
	}
	return fields, nil
}

// Scalar returns the text of a JSON string, number or boolean, and "" for any other value.
func Scalar(value json.RawMessage) string {
	if len(value) == 0 || strings.IndexByte("{[n", value[0]) >= 0 {
		return ""
	}
	var text string
	if json.Unmarshal(value, &text) != nil {
		return string(value)
	}
	return text
}

// FieldName folds the spellings of a column or key: "Page URL" and "page_url" give "pageurl".
func FieldName(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
