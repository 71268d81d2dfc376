package filter

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"regexp"

	"github.com/thresh/thresh/internal/files/parquetfile"
)

var (
	parquetName = regexp.MustCompile(`(?i)\.(parquet|pq)$`)
	linesName   = regexp.MustCompile(`(?i)\.(jsonl?|ndjson|gz|zstd?)$`)
)

// output writes the records that stay, in the format that they came in.
type output struct {
	out     io.Writer
	table   *parquetfile.Writer // or nil
	started bool
	midLine bool // the last file had no final line end
	buffer  []byte
}

func newOutput(out io.Writer, name string, inputs []*input) (*output, error) {
	first := inputs[0]
	for _, in := range inputs[1:] {
		switch {
		case (in.table == nil) != (first.table == nil):
			return nil, fmt.Errorf("%w %s together with %s: only one of them is Parquet", ErrUsage, first.name, in.name)
		case in.table != nil && !in.table.HasSchemaOf(first.table):
			return nil, fmt.Errorf("%w %s together with %s: their columns differ", ErrUsage, first.name, in.name)
		}
	}
	if first.table == nil && parquetName.MatchString(name) || first.table != nil && linesName.MatchString(name) {
		return nil, fmt.Errorf("%w %s into %s: records are written in the format that they came in", ErrUsage, first.name, name)
	}
	o := &output{out: out, buffer: make([]byte, 256<<10)}
	if first.table != nil {
		o.table = parquetfile.NewWriter(out, first.table)
	}
	return o, nil
}

// copy writes an input, less its copies.
func (o *output) copy(ctx context.Context, in *input, isCopy []bool) error {
	if o.table != nil {
		return o.table.Copy(in.table, func(row int) bool { return !isCopy[row] && ctx.Err() == nil })
	}
	const mostLines = 10_000 // between two looks at the context
	for from := 0; from < len(isCopy) && ctx.Err() == nil; {
		to := from
		for to < len(isCopy) && !isCopy[to] && to-from < mostLines {
			to++
		}
		if to > from {
			if err := o.copyBytes(in, in.start(from), in.start(to)); err != nil {
				return err
			}
		}
		from = max(to, from+1)
	}
	return ctx.Err()
}

// copyBytes writes some lines. Between two files it adds a missing line end, and leaves out a byte order mark.
func (o *output) copyBytes(in *input, from, to int64) error {
	if from == 0 && o.started && bytes.Equal(in.peek(0, len(byteOrderMark)), byteOrderMark) {
		from = int64(len(byteOrderMark))
	}
	if o.midLine {
		if _, err := io.WriteString(o.out, "\n"); err != nil {
			return err
		}
	}
	o.started = true
	o.midLine = to == in.start(in.count()) && string(in.peek(to-1, 1)) != "\n"
	n, err := io.CopyBuffer(o.out, io.NewSectionReader(in.lines, from, to-from), o.buffer)
	if err == nil && n < to-from {
		return fmt.Errorf("%s has changed since it was first read", in.name)
	}
	return err
}

// peek returns some bytes of the lines, or fewer.
func (in *input) peek(at int64, size int) []byte {
	part := make([]byte, size)
	n, _ := in.lines.ReadAt(part, at) // A fault comes again when they are copied.
	return part[:n]
}

func (o *output) close() error {
	if o.table == nil {
		return nil
	}
	return o.table.Close()
}
