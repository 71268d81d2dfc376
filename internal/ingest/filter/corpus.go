package filter

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/zeebo/xxh3"
	"golang.org/x/sync/errgroup"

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
	field  string
	limit  int64 // on one text
	reader *read.Reader

	inputs    []*input
	tickets   []ticket // until the templates are learned
	templates map[uint64]repeats.Template
}

// ticket gives a record its place in a fixed random order, of which a site's sample is the start.
type ticket struct {
	site, key uint64
	id        int64
}

func (c *corpus) close() {
	for _, in := range c.inputs {
		in.close()
	}
}

// add opens a file, and makes the first pass over it.
func (c *corpus) add(path string, stdin io.Reader) error {
	in := &input{name: path, firstID: 1}
	if path == "-" {
		in.name = "stdin"
	}
	if len(c.inputs) > 0 {
		last := c.inputs[len(c.inputs)-1]
		in.firstID = last.firstID + int64(last.count())
	}
	c.inputs = append(c.inputs, in)
	err := in.open(path, stdin, c.field)
	if err == nil {
		err = c.survey(in)
	}
	if err != nil {
		return fmt.Errorf("%s: %w", in.name, err)
	}
	return nil
}

// survey gives each record a ticket. It refuses a file in which none has a text, without reading far.
func (c *corpus) survey(in *input) error {
	const patience = 10_000 // lines
	var fault error
	hasText := false
	refusal := func() error {
		if _, isRecord := errors.AsType[*archive.NoTextError](fault); isRecord {
			return fmt.Errorf("%w: %w", ErrUsage, fault)
		}
		return fmt.Errorf("it is neither Parquet nor JSON Lines, with one whole object on each line: %w", fault)
	}
	err := in.scan(archive.LineLimit(c.limit), func(line int, text []byte) error {
		r, err := c.parse(text)
		_, lacksText := errors.AsType[*archive.NoTextError](err)
		switch {
		case r != nil:
			hasText = true
			c.tickets = append(c.tickets, ticket{site: r.site(), key: xxh3.Hash(r.text), id: in.firstID + int64(line)})
		case fault == nil, lacksText && line < patience && !hasText:
			fault = cmp.Or(err, fault)
		}
		if line >= patience && !hasText && fault != nil {
			return refusal()
		}
		return c.ctx.Err()
	})
	if err == nil && !hasText && fault != nil {
		return refusal()
	}
	return err
}

// record is what a verdict needs of a line.
type record struct {
	url, title string
	format     document.Format
	text       []byte // as JSON
}

func (r *record) site() uint64 { return xxh3.HashString(weburl.Host(r.url)) }

var byteOrderMark = []byte("\ufeff")

// parse returns neither a record nor an error for a blank line or a comment.
func (c *corpus) parse(line []byte) (*record, error) {
	if !utf8.Valid(line) {
		line = []byte(textfile.Decode(line))
	}
	line = bytes.TrimFunc(line, func(r rune) bool { return textfile.IsBlank(r) || r == '\ufeff' || r == '\x1a' })
	if !textfile.HasContent(line) {
		return nil, nil
	}
	object, err := textfile.ParseObject(line)
	if err != nil {
		return nil, err
	}
	place, format, err := archive.TextMember(object, c.field)
	if err != nil {
		return nil, err
	}
	r := &record{format: format, text: object[place].Value}
	object = slices.Delete(object, place, place+1)
	r.title = document.Clean(textfile.Scalar(object.Get("title")))
	if address := strings.TrimSpace(textfile.Scalar(object.Get("url"))); address != "" {
		r.url, _ = archive.Address(address, weburl.Resolver{}) // With a bad one, the text is still good.
	}
	return r, nil
}

// locate returns the input and the line of an id.
func (c *corpus) locate(id int64) (in *input, line int) {
	after, _ := slices.BinarySearchFunc(c.inputs, id+1, func(in *input, id int64) int { return cmp.Compare(in.firstID, id) })
	in = c.inputs[after-1]
	return in, int(id - in.firstID)
}

// entry is a line, read. It has a document, a fault that is the line's own, or neither.
type entry struct {
	url   string
	doc   *document.Document
	fault error
}

var lineBuffers = sync.Pool{New: func() any { return new([]byte) }}

// read returns what a line says, with its site's template marked.
func (c *corpus) read(id int64) (entry, error) {
	in, line := c.locate(id)
	size := in.ends[line] - in.start(line)
	if size > int64(archive.LineLimit(c.limit)) {
		return entry{fault: reason.TooLarge(c.limit)}, nil
	}
	buffer := lineBuffers.Get().(*[]byte)
	defer lineBuffers.Put(buffer)
	*buffer = slices.Grow((*buffer)[:0], int(size))
	text := (*buffer)[:size]
	if _, err := in.lines.ReadAt(text, in.start(line)); err != nil {
		return entry{}, fmt.Errorf("read %s again: %w", in.place(line), err)
	}
	return c.entryOf(text), nil
}

func (c *corpus) entryOf(line []byte) entry {
	r, err := c.parse(line)
	if r == nil {
		return entry{fault: err}
	}
	text := textfile.Scalar(r.text)
	var doc *document.Document
	switch {
	case int64(len(text)) > c.limit:
		err = reason.TooLarge(c.limit)
	case r.format == document.Text && isClean(text):
		doc = document.Plain(text) // The reader would give the same, after some copies.
	default:
		record := &model.Response{URL: r.url}
		record.SetRecord(r.format, []byte(text))
		doc, err = c.reader.Read(c.ctx, record)
	}
	if err != nil {
		return entry{fault: err}
	}
	doc.Title = cmp.Or(r.title, doc.Title)
	if template := c.templates[r.site()]; template != nil {
		template.Mark(doc, true)
	}
	return entry{url: r.url, doc: doc}
}

// isClean reports whether a text has none of the characters that are dropped from text files.
func isClean(text string) bool {
	return !strings.Contains(text, "\r") && !strings.Contains(text, "\x1a") && !strings.Contains(text, "\ufeff")
}

// learnTemplates learns what each site repeats. Records without a URL are one site.
func (c *corpus) learnTemplates() error {
	slices.SortFunc(c.tickets, func(a, b ticket) int {
		return cmp.Or(cmp.Compare(a.site, b.site), cmp.Compare(a.key, b.key), cmp.Compare(a.id, b.id))
	})
	// Repeats of one text share a key, and would fill a sample.
	tickets := slices.CompactFunc(c.tickets, func(a, b ticket) bool { return a.site == b.site && a.key == b.key })
	c.tickets = nil
	var samples [][]ticket
	for len(tickets) > 0 {
		size := 1
		for size < len(tickets) && tickets[size].site == tickets[0].site {
			size++
		}
		if size >= repeats.FewestPages {
			samples = append(samples, tickets[:min(size, repeats.SampleSize)])
		}
		tickets = tickets[size:]
	}

	learned := make([]repeats.Template, len(samples))
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for i, sample := range samples {
		group.Go(func() (err error) {
			learned[i], err = c.learn(sample)
			return err
		})
	}
	err := group.Wait()
	c.templates = map[uint64]repeats.Template{}
	for i, template := range learned {
		if len(template) > 0 {
			c.templates[samples[i][0].site] = template
		}
	}
	return err
}

func (c *corpus) learn(sample []ticket) (repeats.Template, error) {
	const sampleBytes = 64 << 20 // Books make a smaller sample.
	var docs []*document.Document
	size := int64(0)
	for _, t := range sample {
		e, err := c.read(t.id)
		if err := cmp.Or(err, c.ctx.Err()); err != nil {
			return nil, err
		}
		if e.doc != nil {
			docs = append(docs, e.doc)
		}
		in, line := c.locate(t.id)
		size += in.ends[line] - in.start(line)
		if size > sampleBytes {
			break
		}
	}
	return repeats.Learn(docs), nil
}
