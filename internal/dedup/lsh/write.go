package lsh

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"os"
	"slices"
)

const bufferSize = 1 << 20

// WriteFile writes a new file with the entries of an old one, which may be nil, and then the fresh ones.
// It appears whole or not at all.
func WriteFile(path string, b Banding, old *File, fresh []Entry) error {
	file, err := os.Create(path + ".part")
	if err != nil {
		return err
	}
	if old == nil {
		old = &File{banding: b}
	}
	out := bufio.NewWriterSize(file, bufferSize)
	if err := errors.Join(old.writeWith(out, fresh), out.Flush(), file.Sync(), file.Close()); err != nil {
		return errors.Join(err, os.Remove(file.Name()))
	}
	return os.Rename(file.Name(), path)
}

// writeWith leaves the errors in writing to the caller's Flush.
func (f *File) writeWith(out *bufio.Writer, fresh []Entry) error {
	if _, err := io.Copy(out, io.NewSectionReader(f.file, 0, f.postingAt(0, 0))); err != nil {
		return err
	}
	for _, e := range fresh {
		_, _ = out.Write(append(order.AppendUint64(out.AvailableBuffer(), uint64(e.ID)), e.Sketch[:]...))
	}
	count := f.count + len(fresh)
	var fences []uint32
	marksOfBands := make([]byte, f.banding.Bands()*marksSize(count))
	postings := make([]posting, len(fresh))
	for band := range f.banding.Bands() {
		for i := range fresh {
			postings[i] = postingOf(f.banding.key(&fresh[i].Sketch, band), f.count+i)
		}
		slices.Sort(postings)
		written := 0
		m := marks(marksOfBands[band*marksSize(count):][:marksSize(count)])
		f.merge(band, postings, func(p posting) {
			if written%blockLength == 0 {
				fences = append(fences, p.key())
			}
			written++
			m.add(p.key())
			_, _ = out.Write(order.AppendUint64(out.AvailableBuffer(), uint64(p)))
		})
	}
	return errors.Join(f.err, binary.Write(out, order, fences), binary.Write(out, order, marksOfBands), binary.Write(out, order, uint64(count)))
}

// merge calls write with the file's postings of a band and the fresh ones, in order.
func (f *File) merge(band int, fresh []posting, write func(posting)) {
	const length = bufferSize / postingSize
	buffer := make([]byte, bufferSize)
	for first := 0; first < f.count; first += length {
		old := buffer[:min(length, f.count-first)*postingSize]
		if !f.read(old, f.postingAt(band, first)) {
			return
		}
		for ; len(old) > 0; old = old[postingSize:] {
			p := posting(order.Uint64(old))
			for ; len(fresh) > 0 && fresh[0] < p; fresh = fresh[1:] {
				write(fresh[0])
			}
			write(p)
		}
	}
	for _, p := range fresh {
		write(p)
	}
}
