package filter

import (
	"bytes"
	"encoding/binary"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/model/version"
)

// journal is a hidden file by the output, with the result of each step of a run. The same run takes the same
// steps, so it can read their results in turn, and begins to work where they end.
//
// An entry is a length, a checksum and a gob. The checksum covers the run's settings and all its input too.
// So an entry of another run fails as a torn one does, and neither a lock nor a sync is needed.
type journal struct {
	file    *os.File // nil when the output is a stream, which cannot be taken up again
	run     uint64
	at, end int64 // of the next entry, and of the earlier run's
	isOwn   bool  // The earlier run's entries are used up.
}

const entryHeader = 16

func openJournal(o Options, inputs []*input) (*journal, error) {
	path := filepath.Join(o.Output, ".thresh-journal")
	if !o.ToFolder {
		if info, err := os.Stat(o.Output); o.Output == "" || o.Output == "-" || err == nil && !info.Mode().IsRegular() {
			return &journal{isOwn: true}, nil
		}
		path = filepath.Join(filepath.Dir(o.Output), fmt.Sprintf(".thresh-journal-%016x", xxh3.HashString(filepath.Base(o.Output))))
	}
	facts := []any{version.String(), dedup.Recipe, o.Config, o.Fields, o.AgainstFields, o.KeepCopies, len(o.Against)}
	for _, in := range inputs {
		facts = append(facts, in.shard.Name, in.hash)
	}
	run, err := json.Marshal(facts)
	if err != nil {
		return nil, err
	}
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	info, err := file.Stat()
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	j := &journal{file: file, run: xxh3.Hash(run), end: info.Size()}
	switch {
	case j.peek() != nil:
		o.Log.Info("Going on from where an earlier run stopped.")
	case j.end > 0:
		o.Log.Info("Starting afresh: an earlier run had other input, other settings or another version of thresh.")
	}
	return j, nil
}

func (j *journal) checksum(entry []byte) uint64 { return xxh3.HashSeed(entry, j.run+uint64(j.at)) }

// peek returns the next entry, or nil if there is no sound one.
func (j *journal) peek() []byte {
	var header [entryHeader]byte
	if _, err := j.file.ReadAt(header[:], j.at); err != nil {
		return nil
	}
	size := binary.LittleEndian.Uint64(header[:])
	if size > uint64(j.end) {
		return nil
	}
	entry := make([]byte, size)
	if _, err := j.file.ReadAt(entry, j.at+entryHeader); err != nil || j.checksum(entry) != binary.LittleEndian.Uint64(header[8:]) {
		return nil
	}
	return entry
}

// recall returns the result of the next step, if an earlier run has taken it.
func recall[T any](j *journal) (result T, ok bool) {
	if j.isOwn {
		return result, false
	}
	entry := j.peek()
	if entry == nil || gob.NewDecoder(bytes.NewReader(entry)).Decode(&result) != nil {
		j.isOwn = true
		return result, false
	}
	j.at += entryHeader + int64(len(entry))
	return result, true
}

// note adds the result of a step that could not be recalled.
func note[T any](j *journal, result T) error {
	if j.file == nil {
		return nil
	}
	buffer := bytes.NewBuffer(make([]byte, entryHeader))
	if err := gob.NewEncoder(buffer).Encode(result); err != nil {
		return err
	}
	entry := buffer.Bytes()
	binary.LittleEndian.PutUint64(entry, uint64(len(entry)-entryHeader))
	binary.LittleEndian.PutUint64(entry[8:], j.checksum(entry[entryHeader:]))
	_, err := j.file.WriteAt(entry, j.at)
	j.at += int64(len(entry))
	return err
}

func (j *journal) close() { _ = j.file.Close() } // What it has lost is done again.

// remove ends a run that has succeeded.
func (j *journal) remove() error {
	if j.file == nil {
		return nil
	}
	j.close()
	if err := os.Remove(j.file.Name()); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
