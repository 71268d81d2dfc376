// Package lsh nominates similar pages by locality-sensitive hashing (Leskovec, Rajaraman and
// Ullman, "Mining of Massive Datasets", section 3.4).
//
// A sketch holds the first rows of a MinHash signature, each hashed to one byte (Li and König's b-bit
// hashing). It is cut into bands, and pages that agree on a whole band share a bucket. The bytes
// of a band are its key, so a table holds no keys: about 300 bytes a page, and no pointers. Its older
// pages may be in a [File].
package lsh

import (
	"encoding/binary"
	"iter"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// goldenRatio is the multiplier of Fibonacci hashing.
const goldenRatio = 0x9e3779b97f4a7c15

// SketchOf returns the sketch of a signature with at least [model.SketchSize] rows. Each row has a hash function of
// its own. A short text repeats its values, and a band that held one byte three times would share its
// bucket with a 256th of all such bands.
func SketchOf(signature []uint32) (s model.Sketch) {
	const toTopByte = 64 - 8 // the best mixed one
	multiplier := uint64(1)
	for row := range s {
		multiplier *= goldenRatio
		s[row] = byte(uint64(signature[row]) * multiplier >> toTopByte)
	}
	return s
}

// Banding is the number of rows in a band: 2, 3 or 4.
type Banding int

// BandingFor returns the banding for duplicates whose Jaccard similarity is at least least.
// Real duplicates lie well above that limit: at 0.55, 24 bands of 3 rows nominate 98.7%.
func BandingFor(least float64) Banding {
	switch {
	case least < 0.25:
		return 2
	case least < 0.65:
		return 3
	}
	return 4
}

// Bands returns the number of bands.
func (b Banding) Bands() int { return model.SketchSize / int(b) }

// Bucket identifies a band and its content.
type Bucket uint64

// Bucket returns the bucket of a sketch in one band.
func (b Banding) Bucket(s *model.Sketch, band int) Bucket {
	key := uint64(band)
	for _, c := range s[band*int(b) : (band+1)*int(b)] {
		key = key<<8 | uint64(c)
	}
	return Bucket(key)
}

// shareBand reports whether two sketches agree in one band. It reads the band's rows at once.
func (b Banding) shareBand(s, t *model.Sketch, band int) bool {
	first := band * int(b)
	at := min(first, model.SketchSize-4) // The last band may be shorter than the four bytes that are read.
	differences := binary.LittleEndian.Uint32(s[at:]) ^ binary.LittleEndian.Uint32(t[at:])
	return differences>>(8*(first-at)&31)<<((32-8*b)&31) == 0
}

// Entry is a page in a table.
type Entry struct {
	ID     int64
	Sketch model.Sketch
}

// chunkSize is the number of entries allocated at once. Growing by chunks never copies.
const chunkSize = 1024

type chunk struct {
	entries [chunkSize]Entry
	next    []uint32 // by entry and band: the previous entry in the same slot, plus one
}

// Table is a chained hash table of buckets. It is not safe for concurrent use.
type Table struct {
	Older *File // more pages, or nil

	banding Banding
	chunks  []*chunk
	size    int
	heads   [][]uint32 // by band and slot: the newest entry, plus one
}

// NewTable returns an empty table.
func NewTable(b Banding) *Table {
	t := &Table{banding: b, heads: make([][]uint32, b.Bands())}
	t.Clear()
	return t
}

// Clear empties the table but for its file, and keeps its first chunk for reuse.
func (t *Table) Clear() {
	t.size = 0
	t.chunks = slices.Clone(t.chunks[:min(1, len(t.chunks))])
	t.resize(4)
}

// Add adds a page.
func (t *Table) Add(id int64, s *model.Sketch) {
	if t.size == len(t.chunks)*chunkSize {
		t.chunks = append(t.chunks, &chunk{next: make([]uint32, chunkSize*len(t.heads))})
	}
	if t.size > len(t.heads[0]) {
		t.resize(2 * len(t.heads[0]))
	}
	*t.entry(t.size) = Entry{ID: id, Sketch: *s}
	for band := range t.heads {
		t.link(t.size, band)
	}
	t.size++
}

func (t *Table) resize(slots int) {
	for band := range t.heads {
		t.heads[band] = make([]uint32, slots)
		for i := range t.size {
			t.link(i, band)
		}
	}
}

func (t *Table) entry(i int) *Entry { return &t.chunks[i/chunkSize].entries[i%chunkSize] }

func (t *Table) next(i, band int) *uint32 {
	return &t.chunks[i/chunkSize].next[i%chunkSize*len(t.heads)+band]
}

func (t *Table) head(b Bucket, band int) *uint32 {
	slots := t.heads[band]
	return &slots[(uint64(b)*goldenRatio>>32)&uint64(len(slots)-1)]
}

func (t *Table) link(i, band int) {
	head := t.head(t.banding.Bucket(&t.entry(i).Sketch, band), band)
	*t.next(i, band) = *head
	*head = uint32(i + 1)
}

// Members yields, newest first, the pages that share one band with s.
func (t *Table) Members(s *model.Sketch, band int) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		bucket := t.banding.Bucket(s, band)
		for at := *t.head(bucket, band); at != 0; at = *t.next(int(at-1), band) {
			e := t.entry(int(at - 1))
			if t.banding.shareBand(s, &e.Sketch, band) && !yield(e) {
				return
			}
		}
		if t.Older != nil {
			t.Older.members(s, band, yield)
		}
	}
}
