package filter

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/thresh/thresh/internal/files/outfile"
)

// output is the files of a run: one for all records or one for each shard, and the list of drops.
type output struct {
	ctx     context.Context
	options Options

	file, list *outfile.File // or nil
	writer     *writer       // of file
	isNew      bool          // The run has made the folder.
}

// newOutput starts the files, so that a wrong place is refused before any work is done.
func newOutput(ctx context.Context, options Options) (o *output, err error) {
	o = &output{ctx: ctx, options: options}
	if options.ToFolder {
		o.isNew = !IsFolder(options.Output)
		err = os.MkdirAll(options.Output, 0o777)
	} else {
		o.file, err = outfile.Create(options.Output)
	}
	if err == nil && options.Dropped != "" {
		o.list, err = outfile.Create(options.Dropped)
	}
	if err != nil {
		o.discard()
	}
	return o, err
}

// expect refuses inputs that cannot go into one file.
func (o *output) expect(inputs []*input) error {
	if o.file == nil {
		return nil
	}
	if err := checkFormats(o.options.Output, inputs); err != nil {
		return err
	}
	o.writer = newWriter(o.file, inputs[0])
	return nil
}

// stamp tells whether a file is still as a run has left it.
type stamp struct{ Size, Modified int64 }

func stampOf(path string) stamp {
	info, err := os.Stat(path)
	if err != nil {
		return stamp{Size: -1}
	}
	return stamp{Size: info.Size(), Modified: info.ModTime().UnixNano()}
}

// write writes the records of an input that stay, unless an earlier run has.
func (o *output) write(in *input, isDropped []bool, j *journal) error {
	if o.file != nil {
		return o.writer.copy(o.ctx, in, isDropped)
	}
	path := o.options.Target(in.shard)
	earlier, wasWritten := recall[stamp](j)
	if wasWritten && earlier == stampOf(path) {
		return nil
	}
	if err := o.writeShard(path, in, isDropped); err != nil || wasWritten {
		return err
	}
	return note(j, stampOf(path))
}

func (o *output) writeShard(path string, in *input, isDropped []bool) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
		return err
	}
	file, err := outfile.CreateAs(path, in.compression)
	if err != nil {
		return err
	}
	defer file.Discard()
	w := newWriter(file, in)
	err = w.copy(o.ctx, in, isDropped)
	if err == nil {
		err = w.commit()
	}
	if err != nil {
		return fmt.Errorf("write %s: %w", path, err)
	}
	return nil
}

func (o *output) commit() error {
	if o.file != nil {
		if err := o.writer.commit(); err != nil {
			return fmt.Errorf("write the records: %w", err)
		}
	} else if !o.isNew {
		warnOfStrays(o.options)
	}
	if o.list == nil {
		return nil
	}
	return o.list.Commit()
}

// discard removes what is not whole.
func (o *output) discard() {
	for _, file := range []*outfile.File{o.file, o.list} {
		if file != nil {
			file.Discard()
		}
	}
	if o.isNew {
		_ = os.Remove(o.options.Output) // It stays if it holds anything.
	}
}
