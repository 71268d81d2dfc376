package filter

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup/repeats"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/source/archive"
)

// corpus is all the inputs. Once their templates are learned, it is safe for concurrent use.
type corpus struct {
	ctx    context.Context
	limit  int64 // on one text
	reader *read.Reader
	meter  *meter

	inputs    []*input
	tickets   []ticket // until the templates are learned
	templates map[uint64]repeats.Template
}

func (c *corpus) close() {
	for _, in := range c.inputs {
		in.close()
	}
}

// record is what a verdict needs of a line.
type record struct {
	url, title string
	text       archive.Text
}

func (r *record) site() uint64 { return xxh3.HashString(weburl.Host(r.url)) }

func (r *record) key() (key uint64) {
	for _, part := range r.text.Parts {
		key = xxh3.HashSeed(part.JSON, key)
	}
	return key
}

var byteOrderMark = []byte("\ufeff")

// parse returns neither a record nor an error for a blank line or a comment.
func (in *input) parse(line []byte) (*record, error) {
	object, err := objectIn(line)
	if object == nil {
		return nil, err
	}
	text, err := in.fields.Text(object)
	if err != nil {
		return nil, withFlag(err, in.isTest)
	}
	r := &record{text: text}
	object = text.Rest(object)
	r.title = document.Clean(textfile.Scalar(object.Get("title")))
	if address := strings.TrimSpace(textfile.Scalar(object.Get("url"))); address != "" {
		r.url, _ = archive.Address(address, weburl.Resolver{}) // With a bad one, the text is still good.
	}
	return r, nil
}

// withFlag makes the error of a test record without a text name the flag for test records.
func withFlag(err error, isTest bool) error {
	if lack, ok := errors.AsType[*archive.NoTextError](err); ok && isTest {
		lack.Flag = "--against-field"
	}
	return err
}

func objectIn(line []byte) (textfile.Object, error) {
	if !utf8.Valid(line) {
		line = []byte(textfile.Decode(line))
	}
	line = bytes.TrimFunc(line, func(r rune) bool { return textfile.IsBlank(r) || r == '\ufeff' || r == '\x1a' })
	if !textfile.HasContent(line) {
		return nil, nil
	}
	object, err := textfile.ParseObject(line)
	if err == nil && object == nil {
		object = textfile.Object{} // It has no members, but it is there.
	}
	return object, err
}

// locate returns the input and the line of an id.
func (c *corpus) locate(id int64) (in *input, line int) {
	after, _ := slices.BinarySearchFunc(c.inputs, id+1, func(in *input, id int64) int { return cmp.Compare(in.firstID, id) })
	in = c.inputs[after-1]
	return in, int(id - in.firstID)
}

func (c *corpus) place(id int64) string {
	in, line := c.locate(id)
	return fmt.Sprintf("%s:%d", in.name, line+1)
}

func (c *corpus) isTest(id int64) bool {
	in, _ := c.locate(id)
	return in.isTest
}

// entry is a line, read. It has a document, a fault that is the line's own, or neither.
type entry struct {
	url   string
	text  archive.Text // of a test record
	doc   *document.Document
	fault error
}

var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

// withLine calls use with a line, which is valid until it returns.
func (c *corpus) withLine(id int64, use func(line []byte)) error {
	in, line := c.locate(id)
	size := in.ends[line] - in.start(line)
	buffer := lineBuffers.Get().(*[]byte)
	defer lineBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(size))
	text := (*buffer)[:size]
	if _, err := in.lines.ReadAt(text, in.start(line)); err != nil {
		return fmt.Errorf("read %s again: %w", c.place(id), err)
	}
	use(text)
	return nil
}

// ownID returns the value of a record's key "id", or nil.
func (c *corpus) ownID(id int64) (value json.RawMessage, err error) {
	err = c.withLine(id, func(line []byte) {
		object, _ := objectIn(line) // It has been compared, so it is sound.
		value = bytes.Clone(object.Get("id"))
	})
	return value, err
}

// read returns what a line says, with its site's template marked.
func (c *corpus) read(id int64) (e entry, err error) {
	in, line := c.locate(id)
	if in.ends[line]-in.start(line) > int64(archive.LineLimit(c.limit)) {
		return entry{fault: reason.TooLarge(c.limit)}, nil
	}
	err = c.withLine(id, func(line []byte) { e = c.entryOf(in, line) })
	return e, err
}

// readAgain returns a record that has been read before.
func (c *corpus) readAgain(id int64) (url string, doc *document.Document, err error) {
	e, err := c.read(id)
	if err == nil && e.doc == nil {
		err = fmt.Errorf("%s has changed since it was first read", c.place(id))
	}
	return e.url, e.doc, err
}

func (c *corpus) entryOf(in *input, line []byte) entry {
	if in.isTest {
		line = bytes.Clone(line) // The entry keeps its parts.
	}
	r, err := in.parse(line)
	if r == nil {
		return entry{fault: err}
	}
	text := r.text.String()
	var doc *document.Document
	switch {
	case int64(len(text)) > c.limit:
		err = reason.TooLarge(c.limit)
	case r.text.Format == document.Text && isClean(text):
		doc = document.Plain(text) // The reader would give the same, after some copies.
	default:
		record := &model.Response{URL: r.url}
		record.SetRecord(r.text.Format, []byte(text))
		doc, err = c.reader.Read(c.ctx, record)
	}
	if err != nil {
		return entry{fault: err}
	}
	doc.Title = cmp.Or(r.title, doc.Title)
	if template := c.templates[r.site()]; template != nil {
		template.Mark(doc, true)
	}
	e := entry{url: r.url, doc: doc}
	if in.isTest {
		e.text = r.text
	}
	return e
}

// isClean reports whether a text has none of the characters that are dropped from text files.
func isClean(text string) bool {
	return !strings.Contains(text, "\r") && !strings.Contains(text, "\x1a") && !strings.Contains(text, "\ufeff")
}
