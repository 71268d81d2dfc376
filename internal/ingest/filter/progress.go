package filter

import (
	"io"
	"os"
)

// Pass is one of the two passes over the input.
type Pass string

// The passes.
const (
	Reading   Pass = "reading"
	Filtering Pass = "filtering"
)

// Progress says how far a run is.
type Progress struct {
	Pass        Pass
	Done, Total int64 // in bytes; Total is 0 for a pipe
	Counts
}

// Counts are over the records of the inputs. Read is the sum of the next four.
type Counts struct {
	Read, Kept           int
	Exact, Near, Against int
	Bad                  int // are among the kept, and could not be compared
	Resumed              int // were judged by an earlier run
}

// meter reports progress. One goroutine uses it.
type meter struct {
	Progress
	report func(Progress) // or nil
}

func (m *meter) begin(pass Pass, total int64) {
	m.Pass, m.Done, m.Total = pass, 0, total
}

func (m *meter) advance(bytes int64) {
	m.Done += bytes
	if m.report != nil {
		m.report(m.Progress)
	}
}

func (m *meter) reach(done int64) { m.advance(max(0, done-m.Done)) }

// meteredReader advances a meter by what is read.
type meteredReader struct {
	io.Reader
	meter *meter
}

func (r meteredReader) Read(p []byte) (int, error) {
	n, err := r.Reader.Read(p)
	r.meter.advance(int64(n))
	return n, err
}

// sizeOfFiles returns 0 if one of them is a pipe.
func sizeOfFiles(shards []Shard) (size int64) {
	for _, shard := range shards {
		info, err := os.Stat(shard.Path)
		if err != nil || !info.Mode().IsRegular() {
			return 0
		}
		size += info.Size()
	}
	return size
}

func sizeOfLines(inputs []*input) (size int64) {
	for _, in := range inputs {
		size += in.start(in.count())
	}
	return size
}
