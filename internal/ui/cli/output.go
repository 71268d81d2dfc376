package cli

import (
	"cmp"
	"io"
	"os"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/store"
)

// checkOutput refuses to write a file that belongs to a store, or that the command reads.
func (a *app) checkOutput(flag, path string, inputs ...string) error {
	if path == "" || path == "-" {
		return nil
	}
	if store.IsItsFile(a.cfg.Store.Data, path) {
		return usagef("%s %s is a file of a store: choose another name", flag, path)
	}
	for _, input := range append([]string{cmp.Or(a.configFile, defaultConfig)}, inputs...) {
		if isSameFile(path, input) {
			return usagef("%s %s would replace %s, which this command reads: choose another name", flag, path, input)
		}
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(first, second)
}

// writeWhole makes a file from what fill writes, or none if that fails.
func writeWhole(path string, fill func(io.Writer) error) error {
	out, err := outfile.Create(path)
	if err != nil {
		return err
	}
	defer out.Discard()
	if err := fill(out); err != nil {
		return err
	}
	return out.Commit()
}
