package lsh

import (
	"bufio"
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

// writeWith leaves the errors in writing to the caller's Flush. The old entries keep their places, and so their checksums.
func (f *File) writeWith(out *bufio.Writer, fresh []Entry) error {
	w := &summingWriter{out: out, at: f.blockAt(0, 0)}
	if _, err := io.Copy(out, io.NewSectionReader(f.file, 0, w.at)); err != nil {
		return err
	}
	for _, e := range fresh {
		w.add(uint64(e.ID))
		w.record = append(w.record, e.Sketch[:]...)
		w.endRecord()
	}
	count := f.count + len(fresh)
	var fences []byte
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
				fences = order.AppendUint32(fences, p.key())
			}
			m.add(p.key())
			w.add(uint64(p))
			if written++; written%blockLength == 0 || written == count {
				w.endRecord()
			}
		})
	}
	w.record = slices.Concat(fences, marksOfBands, order.AppendUint64(nil, uint64(count)))
	w.endRecord()
	return f.err
}

// merge calls write with the file's postings of a band and the fresh ones, in order.
func (f *File) merge(band int, fresh []posting, write func(posting)) {
	in := bufio.NewReaderSize(io.NewSectionReader(f.file, f.blockAt(band, 0), bandSize(f.count)), bufferSize)
	buffer := make([]byte, blockSize)
	for place := 0; place < blocksOf(f.count) && f.err == nil; place++ {
		old := buffer[:f.sizeOfBlock(place)]
		if _, f.err = io.ReadFull(in, old); f.err != nil {
			return
		}
		for old, f.err = checked(old, f.blockAt(band, place)); len(old) > 0; old = old[postingSize:] {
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
