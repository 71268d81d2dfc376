package filter

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"io"
	"regexp"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/files/parquetfile"
)

var (
	parquetName = regexp.MustCompile(`(?i)\.(parquet|pq)$`)
	linesName   = regexp.MustCompile(`(?i)\.(jsonl?|ndjson|gz|zstd?)$`)
)

// writer writes the records that stay to one file, in the format that they came in.
type writer struct {
	out     *outfile.File
	table   *parquetfile.Writer // or nil
	started bool
	midLine bool // the last file had no final line end
	buffer  []byte
}

func checkFormats(name string, inputs []*input) error {
	first := inputs[0]
	for _, in := range inputs[1:] {
		switch {
		case (in.table == nil) != (first.table == nil):
			return fmt.Errorf("%w %s together with %s: only one of them is Parquet", ErrUsage, first.name, in.name)
		case in.table != nil && !in.table.HasSchemaOf(first.table):
			return fmt.Errorf("%w %s together with %s: their columns differ", ErrUsage, first.name, in.name)
		}
	}
	if first.table == nil && parquetName.MatchString(name) || first.table != nil && linesName.MatchString(name) {
		return fmt.Errorf("%w %s into %s: records are written in the format that they came in", ErrUsage, first.name, name)
	}
	return nil
}

func newWriter(out *outfile.File, like *input) *writer {
	w := &writer{out: out, buffer: make([]byte, 256<<10)}
	if like.table != nil {
		w.table = parquetfile.NewWriter(out, like.table)
	}
	return w
}

// copy writes an input, less what was dropped.
func (w *writer) copy(ctx context.Context, in *input, isDropped []bool) error {
	if w.table != nil {
		err := w.table.Copy(in.table, func(row int) bool { return !isDropped[row] && ctx.Err() == nil })
		return cmp.Or(err, ctx.Err())
	}
	const mostLines = 10_000 // between two looks at the context
	for from := 0; from < len(isDropped) && ctx.Err() == nil; {
		to := from
		for to < len(isDropped) && !isDropped[to] && to-from < mostLines {
			to++
		}
		if to > from {
			if err := w.copyBytes(in, in.start(from), in.start(to)); err != nil {
				return err
			}
		}
		from = max(to, from+1)
	}
	return ctx.Err()
}

// copyBytes writes some lines. Between two files it adds a missing line end, and leaves out a byte order mark.
func (w *writer) copyBytes(in *input, from, to int64) error {
	if from == 0 && w.started && bytes.Equal(in.peek(0, len(byteOrderMark)), byteOrderMark) {
		from = int64(len(byteOrderMark))
	}
	if w.midLine {
		if _, err := io.WriteString(w.out, "\n"); err != nil {
			return err
		}
	}
	w.started = true
	w.midLine = to == in.start(in.count()) && string(in.peek(to-1, 1)) != "\n"
	n, err := io.CopyBuffer(w.out, io.NewSectionReader(in.lines, from, to-from), w.buffer)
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

func (w *writer) commit() error {
	if w.table != nil {
		if err := w.table.Close(); err != nil {
			return err
		}
	}
	return w.out.Commit()
}
