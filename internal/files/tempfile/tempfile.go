// Package tempfile sets aside what a stream holds, for readers that must go back in it.
package tempfile

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// File is in the temporary folder until it is closed.
type File struct{ *os.File }

// Create returns an empty file.
func Create() (File, error) {
	file, err := os.CreateTemp("", "thresh-")
	if err != nil {
		return File{}, err
	}
	_ = os.Remove(file.Name()) // A kill then leaves nothing behind. Windows refuses, so Close tries again.
	return File{file}, nil
}

// Fill returns a file with what write has written.
func Fill(write func(io.Writer) error) (File, error) {
	file, err := Create()
	if err != nil {
		return File{}, fmt.Errorf("set the input aside (TMPDIR): %w", err)
	}
	if err := write(file); err != nil {
		return File{}, errors.Join(err, file.Close())
	}
	return file, nil
}

// Copy returns a file with all that r holds.
func Copy(r io.Reader) (File, error) {
	return Fill(func(w io.Writer) error {
		_, err := io.Copy(w, r)
		return err
	})
}

// Close removes the file.
func (f File) Close() error {
	defer os.Remove(f.Name())
	return f.File.Close()
}
