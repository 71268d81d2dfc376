package fetch

import (
	"bytes"
	"io"

	"github.com/thresh/thresh/internal/files/tempfile"
)

// spool holds a body as it was received: the first smallBody bytes in memory, and the rest in a
// temporary file. Where no such file can be written, the rest is in memory too.
type spool struct {
	head   []byte
	file   tempfile.File
	inFile int64
	tail   []byte // what the file did not take
}

func (s *spool) size() int64 { return int64(len(s.head)+len(s.tail)) + s.inFile }

// expect makes room for a body whose length is declared, which spares copying it as it grows.
func (s *spool) expect(length int64) {
	if length > 0 {
		s.head = make([]byte, 0, min(length, smallBody)+bytes.MinRead)
	}
}

// fill reads until the spool holds size bytes. It returns io.EOF if in ends before that.
func (s *spool) fill(in io.Reader, size int64) error {
	if wanted := min(size, smallBody) - int64(len(s.head)); wanted > 0 {
		head := bytes.NewBuffer(s.head)
		n, err := head.ReadFrom(io.LimitReader(in, wanted))
		s.head = head.Bytes()
		if err != nil {
			return err
		}
		if n < wanted {
			return io.EOF
		}
	}
	if size <= s.size() {
		return nil
	}
	_, err := io.CopyN(s, in, size-s.size())
	return err
}

// Write adds bytes after the head, and never fails.
func (s *spool) Write(p []byte) (int, error) {
	written := 0
	if len(s.tail) == 0 {
		if s.file.File == nil {
			s.file, _ = tempfile.Create()
		}
		written, _ = s.file.Write(p) // What a missing folder or a full disk refuses goes to the tail.
		s.inFile += int64(written)
	}
	s.tail = append(s.tail, p[written:]...)
	return len(p), nil
}

// reader reads from the start.
func (s *spool) reader() io.Reader {
	return io.MultiReader(bytes.NewReader(s.head), io.NewSectionReader(s.file, 0, s.inFile), bytes.NewReader(s.tail))
}

// bytes returns all that the spool holds.
func (s *spool) bytes() ([]byte, error) {
	if s.size() == int64(len(s.head)) {
		return s.head, nil
	}
	all := make([]byte, s.size())
	_, err := io.ReadFull(s.reader(), all)
	return all, err
}

func (s *spool) close() {
	if s.file.File != nil {
		_ = s.file.Close() // The content is of no more use.
	}
}
