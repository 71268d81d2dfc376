// Package outfile writes files that appear whole or not at all.
package outfile

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/internal/files/textfile"
)

// File is an output under way. It is written beside its place under a hidden name, and renamed by
// [File.Commit]. Stdout, a pipe or a device is written directly.
type File struct {
	*bufio.Writer
	packer io.Closer // or nil
	file   *os.File
	target string // "" unless the file is to be renamed
}

// Create starts the file at path, or stdout for "" and "-". A name that ends in .gz or .zst is compressed.
func Create(path string) (*File, error) {
	switch strings.ToLower(filepath.Ext(path)) {
	case ".gz":
		return CreateAs(path, textfile.Gzip)
	case ".zst", ".zstd":
		return CreateAs(path, textfile.Zstd)
	}
	return CreateAs(path, textfile.Uncompressed)
}

// CreateAs is [Create] with a compression that the name has no say in.
func CreateAs(path string, compression textfile.Compression) (*File, error) {
	f := &File{file: os.Stdout}
	if path != "" && path != "-" {
		if err := f.open(path); err != nil {
			return nil, fmt.Errorf("write %s: %w", path, errors.Unwrap(err)) // The hidden name would only confuse.
		}
	}
	var out io.Writer = f.file
	switch compression {
	case textfile.Uncompressed:
	case textfile.Gzip:
		packer := gzip.NewWriter(out)
		f.packer, out = packer, packer
	case textfile.Zstd:
		packer, _ := zstd.NewWriter(out, zstd.WithZeroFrames(true)) // Valid options give no error.
		f.packer, out = packer, packer
	}
	f.Writer = bufio.NewWriterSize(out, 256<<10)
	return f, nil
}

func (f *File) open(path string) (err error) {
	mode := os.FileMode(0o666)
	if old, statErr := os.Stat(path); statErr == nil {
		mode = old.Mode().Perm()
		if !old.Mode().IsRegular() {
			f.file, err = os.OpenFile(path, os.O_WRONLY, 0)
			return err
		}
	}
	f.target = path
	if linked, err := filepath.EvalSymlinks(path); err == nil {
		f.target = linked
	}
	RemoveAbandoned(filepath.Dir(f.target))
	part, err := CreatePart(filepath.Dir(f.target), mode)
	f.file = part.File
	return err
}

// Commit ends the file, and puts it in its place.
func (f *File) Commit() error {
	err := f.Flush()
	if f.packer != nil {
		err = errors.Join(err, f.packer.Close())
	}
	if err != nil || f.target == "" {
		return err
	}
	if err := f.file.Sync(); err != nil {
		return err
	}
	return Part{f.file}.Publish(func() error { return os.Rename(f.file.Name(), f.target) })
}

// Discard removes the file unless it was committed.
func (f *File) Discard() {
	switch {
	case f.target != "":
		Part{f.file}.Discard()
	case f.file != os.Stdout:
		_ = f.file.Close()
	}
}
