package lsh

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/thresh/thresh/internal/model"
)

// A file holds, in this order:
//
//	entries   an id and a sketch each, the oldest first
//	postings  for each band, one for each entry, sorted
//	fences    for each band, the key of the first posting in each block
//	marks     for each band, the bits that tell most keys which it lacks
//	count     of the entries
//
// Only the fences and marks are held in memory. A bucket that is not empty costs one read, and each of
// its members another.
//
// Each entry and each block of postings ends in a checksum, and one more covers all that follows them. So
// what is read is checked, and opening need not read it all.
const (
	entrySize   = 8 + model.SketchSize + sumSize
	postingSize = 8
	fenceSize   = 4
	countSize   = 8
	blockLength = 64 // postings
	blockSize   = blockLength*postingSize + sumSize
)

var order = binary.LittleEndian

// posting is an entry's key in one band, and its place. They sort by key, and then the newest first.
type posting uint64

func postingOf(key uint32, place int) posting { return posting(key)<<32 | posting(^uint32(place)) }

func (p posting) key() uint32 { return uint32(p >> 32) }

func (p posting) place() int { return int(^uint32(p)) }

func (b Banding) key(s *model.Sketch, band int) uint32 { return uint32(b.Bucket(s, band)) }

// File is a table on disk, which never changes. It is not safe for concurrent use.
type File struct {
	file    *os.File
	banding Banding
	count   int
	fences  [][]uint32 // by band
	marks   []marks    // by band
	err     error

	entryBuffer [entrySize]byte

	// A page and its copies share most buckets, so what was read last is held.
	recentEntries [256]placedEntry
	recentBlocks  [model.SketchSize]placedBlock // by band
}

type placedBlock struct {
	place    int
	postings []byte
}

type placedEntry struct {
	place int
	entry *Entry
}

// OpenFile opens what [WriteFile] has written with the same banding.
func OpenFile(path string, b Banding) (*File, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	f := &File{file: file, banding: b}
	if err := f.readIndex(); err != nil {
		return nil, errors.Join(fmt.Errorf("%s: %w", path, err), file.Close())
	}
	return f, nil
}

func (f *File) readIndex() error {
	size, err := f.file.Seek(0, io.SeekEnd)
	var count [countSize]byte
	if err != nil || !f.read(count[:], size-countSize-sumSize) {
		return errors.Join(err, f.err)
	}
	f.count = int(order.Uint32(count[:]))
	bands, blocks := f.banding.Bands(), blocksOf(f.count)
	start := f.blockAt(bands, 0)
	if size != start+int64(bands*(blocks*fenceSize+marksSize(f.count)))+countSize+sumSize {
		return errDamaged
	}
	index := f.readChecked(make([]byte, size-start), start)
	if f.err != nil {
		return f.err
	}
	for range bands {
		fences := make([]uint32, blocks)
		used, _ := binary.Decode(index, order, fences) // the size is checked
		f.fences, index = append(f.fences, fences), index[used:]
	}
	for m := range slices.Chunk(slices.Clone(index[:len(index)-countSize]), marksSize(f.count)) {
		f.marks = append(f.marks, m)
	}
	return nil
}

// Len returns the number of entries.
func (f *File) Len() int { return f.count }

// Err returns the first error in reading, which may be damage. The members that were yielded since are incomplete.
func (f *File) Err() error { return f.err }

// Close closes the file.
func (f *File) Close() error { return f.file.Close() }

func blocksOf(postings int) int { return (postings + blockLength - 1) / blockLength }

func bandSize(postings int) int64 {
	return int64(postings)*postingSize + int64(blocksOf(postings))*sumSize
}

func (f *File) blockAt(band, place int) int64 {
	return int64(f.count)*entrySize + int64(band)*bandSize(f.count) + int64(place)*blockSize
}

func (f *File) sizeOfBlock(place int) int {
	return min(blockLength, f.count-place*blockLength)*postingSize + sumSize
}

func (f *File) read(into []byte, at int64) bool {
	if f.err == nil {
		_, f.err = f.file.ReadAt(into, at)
	}
	return f.err == nil
}

// readChecked fills a buffer, and returns it less its checksum. After an error it returns nothing.
func (f *File) readChecked(buffer []byte, at int64) []byte {
	if !f.read(buffer, at) {
		return nil
	}
	var data []byte
	data, f.err = checked(buffer, at)
	return data
}

func (f *File) members(s *model.Sketch, band int, yield func(*Entry) bool) {
	key, fences := f.banding.key(s, band), f.fences[band]
	if !f.marks[band].mayHave(key) {
		return
	}
	after, _ := slices.BinarySearch(fences, key)
	for block := max(after-1, 0); block < len(fences) && fences[block] <= key; block++ {
		for postings := f.block(band, block); len(postings) > 0; postings = postings[postingSize:] {
			if p := posting(order.Uint64(postings)); p.key() == key && !f.yieldEntry(p.place(), yield) {
				return
			}
		}
	}
}

// block returns the postings of one block, which are valid until the next call for that band.
// After an error it returns none.
func (f *File) block(band, place int) []byte {
	held := &f.recentBlocks[band]
	if len(held.postings) == 0 || held.place != place {
		size := f.sizeOfBlock(place)
		buffer := slices.Grow(held.postings[:0], size)[:size]
		*held = placedBlock{place: place, postings: f.readChecked(buffer, f.blockAt(band, place))}
	}
	return held.postings
}

func (f *File) yieldEntry(place int, yield func(*Entry) bool) bool {
	held := &f.recentEntries[place%len(f.recentEntries)]
	if held.entry == nil || held.place != place {
		data := f.readChecked(f.entryBuffer[:], int64(place)*entrySize)
		if data == nil {
			return false
		}
		*held = placedEntry{place: place, entry: &Entry{ID: int64(order.Uint64(data)), Sketch: model.Sketch(data[8:])}}
	}
	return yield(held.entry)
}
