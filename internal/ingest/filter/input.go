package filter

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"os"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/files/parquetfile"
	"github.com/thresh/thresh/internal/files/tempfile"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/source/archive"
)

const everything = 1 << 62 // bytes

// input is one file as plain lines that can be read in any order. Each line has an id, which counts
// from 1 over all inputs.
type input struct {
	shard  Shard
	name   string
	fields archive.Fields
	isTest bool

	compression textfile.Compression
	hash        uint64 // of its content
	lines       *os.File
	table       *parquetfile.File // if the lines were made from its rows
	closers     []io.Closer

	firstID int64
	ends    []int64 // of each line
}

func (in *input) count() int { return len(in.ends) }

func (in *input) start(line int) int64 {
	if line == 0 {
		return 0
	}
	return in.ends[line-1]
}

func (in *input) close() {
	for _, c := range in.closers {
		_ = c.Close() // It was only read.
	}
}

// open readies a file. A plain one is read where it is, and any other is set aside.
func (in *input) open(stdin io.Reader, m *meter) error {
	source := stdin
	var file *os.File
	if path := in.shard.Path; path != "-" {
		var err error
		if file, err = os.Open(path); err != nil {
			return errors.Unwrap(err)
		}
		in.closers = append(in.closers, file)
		source = file
	}
	raw := bufio.NewReaderSize(meteredReader{source, m}, textfile.SampleSize)
	in.compression = textfile.CompressionOf(raw)
	content, err := textfile.Decompress(raw)
	if err != nil {
		return err
	}
	head, err := content.Peek(textfile.SampleSize)
	if err != nil && !errors.Is(err, io.EOF) {
		return err
	}
	isTable := parquetfile.Is(head)
	var plain io.Reader = content
	switch {
	case !isTable && needsDecoding(head):
		plain, err = textfile.NewReader(content)
		if err != nil {
			return err
		}
	case startsWith(file, head):
		in.lines = file
	}
	if in.lines == nil {
		if err := in.setAside(tempfile.Copy(plain)); err != nil {
			return err
		}
	}
	if isTable {
		return in.openTable()
	}
	return nil
}

func (in *input) setAside(file tempfile.File, err error) error {
	if err == nil {
		in.lines = file.File
		in.closers = append(in.closers, file)
	}
	return err
}

// needsDecoding reports whether a file's lines do not end in the byte LF: it is UTF-16, or has CR alone.
func needsDecoding(head []byte) bool {
	return textfile.IsWide(head) || bytes.Contains(head, []byte("}\r{")) && !bytes.Contains(head, []byte("\n"))
}

// startsWith reports whether a file, which may be nil, is a regular one that holds its content uncompressed.
func startsWith(file *os.File, head []byte) bool {
	info, err := file.Stat()
	if err != nil || !info.Mode().IsRegular() {
		return false
	}
	own := make([]byte, len(head))
	_, err = file.ReadAt(own, 0)
	return err == nil && bytes.Equal(own, head)
}

// openTable turns the rows of a Parquet file into lines, with the columns that are read.
func (in *input) openTable() (err error) {
	hash := xxh3.New()
	if _, err := io.Copy(hash, io.NewSectionReader(in.lines, 0, everything)); err != nil {
		return err
	}
	in.hash = hash.Sum64()
	in.table, err = parquetfile.Open(in.lines)
	if err != nil {
		return err
	}
	isNeeded := func(column string) bool {
		return in.fields.Reads(column) || slices.Contains([]string{"url", "title", "id"}, textfile.FieldName(column))
	}
	return in.setAside(tempfile.Fill(func(file io.Writer) error {
		out := bufio.NewWriter(file)
		err := in.table.EachObject(isNeeded, func(object []byte) error {
			_, err := out.Write(append(object, '\n'))
			return err
		})
		return errors.Join(err, out.Flush())
	}))
}

// scan notes where the lines end, and calls visit with each that is within a limit.
func (in *input) scan(limit int, visit func(line int, text []byte) error) error {
	reader := bufio.NewReaderSize(io.NewSectionReader(in.lines, 0, everything), 1<<20)
	var text []byte
	var at int64
	for {
		part, err := reader.ReadSlice('\n')
		at += int64(len(part))
		in.hash = xxh3.HashSeed(part, in.hash)
		if len(text) <= limit {
			text = append(text, part...)
		}
		switch {
		case errors.Is(err, bufio.ErrBufferFull):
			continue
		case err != nil && !errors.Is(err, io.EOF):
			return err
		case len(text) == 0:
			return nil
		}
		in.ends = append(in.ends, at)
		if len(text) <= limit {
			if err := visit(in.count()-1, text); err != nil {
				return err
			}
		}
		text = text[:0]
	}
}
