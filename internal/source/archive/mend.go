package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/klauspost/compress/gzip"
)

// A crash can leave the last record of an archive half written. Such a tail is told by the framing
// alone: the file ends inside a gzip member, or before the length that a record states. What a
// record says is never judged, and damage of any other kind is left as it is, since sound records
// may follow it.

var errNotFramed = errors.New("not a WARC record")

// mend cuts a torn tail off what an unfinished writer has added to an archive.
func mend(path string, zipped bool) error {
	marker, _ := os.ReadFile(path + openSuffix) // There is none after a clean end.
	start, markerErr := strconv.ParseInt(string(marker), 10, 64)
	info, statErr := os.Stat(path)
	if unfinished := markerErr == nil && statErr == nil && 0 <= start && start < info.Size(); !unfinished {
		return nil
	}
	// Windows cannot truncate through a handle that appends, so this is not the writer's.
	file, err := os.OpenFile(path, os.O_RDWR, 0)
	if err != nil {
		return err
	}
	length, err := framing{file: file, zipped: zipped}.soundLength(start, info.Size())
	if err == nil && length < info.Size() {
		err = file.Truncate(length)
	}
	return errors.Join(err, file.Close())
}

// framing finds where the records of an archive end.
type framing struct {
	file   io.ReaderAt
	zipped bool
}

// soundLength returns the size of the archive less a torn tail. A record begins at start.
func (f framing) soundLength(start, size int64) (int64, error) {
	whole, fault := f.skipRecords(start, size)
	if fault != nil && !errors.Is(fault, io.ErrUnexpectedEOF) {
		// After a power cut, a file can end in zeros where its last bytes should be.
		written, err := f.endBeforeZeros(whole, size)
		if err != nil {
			return 0, err
		}
		_, fault = f.skipRecords(whole, written)
	}
	if _, unreadable := errors.AsType[*fs.PathError](fault); unreadable {
		return 0, fault
	}
	if fault == nil || errors.Is(fault, io.ErrUnexpectedEOF) {
		return whole, nil
	}
	return size, nil
}

// skipRecords returns the end of the last whole record before an offset, and the fault of what follows.
func (f framing) skipRecords(from, to int64) (whole int64, fault error) {
	section := io.NewSectionReader(f.file, from, to-from)
	in := bufio.NewReader(section)
	var member gzip.Reader
	for whole = from; whole < to; {
		if f.zipped {
			fault = skipMember(&member, in)
		} else {
			fault = skipRecord(in)
		}
		if errors.Is(fault, io.EOF) {
			return whole, io.ErrUnexpectedEOF
		}
		if fault != nil {
			return whole, fault
		}
		taken, _ := section.Seek(0, io.SeekCurrent) // This seek cannot fail.
		whole = from + taken - int64(in.Buffered())
	}
	return whole, nil
}

func skipMember(member *gzip.Reader, in *bufio.Reader) error {
	if err := member.Reset(in); err != nil {
		return err
	}
	member.Multistream(false)
	_, err := io.Copy(io.Discard, member)
	return err
}

func skipRecord(in *bufio.Reader) error {
	first, _ := in.Peek(len(warcMagic)) // An error comes again at the next read.
	if !strings.HasPrefix(warcMagic, string(first)) {
		return errNotFramed
	}
	fields, err := nextRecord(in)
	if err != nil {
		return err
	}
	length, ok := blockLength(fields)
	if !ok {
		return errNotFramed
	}
	if _, err := io.CopyN(io.Discard, in, length); err != nil {
		return err
	}
	end := make([]byte, len(recordEnd))
	if _, err := io.ReadFull(in, end); err != nil {
		return err
	}
	if string(end) != recordEnd {
		return errNotFramed
	}
	return nil
}

// endBeforeZeros returns the offset of the zeros in which a part of the file ends.
func (f framing) endBeforeZeros(from, to int64) (int64, error) {
	buffer := make([]byte, 4096)
	for to > from {
		block := buffer[:min(int64(len(buffer)), to-from)]
		to -= int64(len(block))
		if _, err := f.file.ReadAt(block, to); err != nil {
			return 0, err
		}
		if written := bytes.TrimRight(block, "\x00"); len(written) > 0 {
			return to + int64(len(written)), nil
		}
	}
	return from, nil
}
