package lsh

import (
	"bufio"
	"errors"

	"github.com/zeebo/xxh3"
)

const sumSize = 4

var errDamaged = errors.New("the file is damaged")

// checksum depends on where in a file the data lies, so that whole data in the wrong place fails too.
func checksum(data []byte, at int64) uint32 { return uint32(xxh3.HashSeed(data, uint64(at))) }

// checked returns what a [summingWriter] has written at some place, less its checksum.
func checked(record []byte, at int64) ([]byte, error) {
	data := record[:len(record)-sumSize]
	if order.Uint32(record[len(data):]) != checksum(data, at) {
		return nil, errDamaged
	}
	return data, nil
}

// summingWriter ends each record with its checksum. It leaves the errors in writing to the Flush of out.
type summingWriter struct {
	out    *bufio.Writer
	at     int64
	record []byte // so far
}

func (w *summingWriter) add(n uint64) { w.record = order.AppendUint64(w.record, n) }

func (w *summingWriter) endRecord() {
	w.record = order.AppendUint32(w.record, checksum(w.record, w.at))
	_, _ = w.out.Write(w.record)
	w.at += int64(len(w.record))
	w.record = w.record[:0]
}
