package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/ingest/filter"
)

func (a *app) dedupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dedup [FILE…]",
		Short: "Filter JSONL or Parquet: pass on the records that copy no earlier one",
		Example: "  thresh dedup corpus.jsonl.gz --output clean.jsonl.gz\n" +
			"  thresh dedup train.parquet --against test.jsonl --output clean.parquet --dropped dropped.jsonl",
	}
	o := filter.Options{Config: &a.cfg, Stdin: os.Stdin}
	flags := cmd.Flags()
	fieldFlag(cmd, &o.Field)
	flags.StringVarP(&o.OutputName, "output", "o", "", "write to this `file`, compressed if it ends in .gz or .zst (default stdout)")
	flags.StringArrayVar(&o.Against, "against", nil, "also drop what copies a record of this `file`")
	dropped := flags.String("dropped", "", "list the dropped records in this `file`, as JSONL")
	thresholdFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		o.Paths = paths
		o.Log = a.log
		frugal.Store(true)
		if len(paths) == 0 {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return usagef("name the files to filter, or pipe records in")
			}
			o.Paths = []string{"-"}
		}
		if err := a.checkFiles(o, *dropped); err != nil {
			return err
		}
		err := a.dedup(cmd.Context(), o, *dropped)
		if errors.Is(err, filter.ErrUsage) {
			return usageError{err}
		}
		return err
	}
	return cmd
}

// checkFiles sees to it that no file of a filter is taken for two things, also by the shell's < and >>.
func (a *app) checkFiles(o filter.Options, dropped string) error {
	inputs := slices.Concat(o.Paths, o.Against)
	if err := mustExist(inputs); err != nil {
		return err
	}
	if first := slices.Index(inputs, "-"); first >= 0 && slices.Contains(inputs[first+1:], "-") {
		return usagef("stdin can be read only once")
	}
	if dropped != "" && samePlace(dropped, o.OutputName) {
		return usagef("--dropped %s is where the records go: choose another name", dropped)
	}
	for _, path := range []string{o.OutputName, dropped} {
		if slices.Contains(inputs, "-") && isOpenAs(os.Stdin, path) {
			return usagef("%s is stdin, which this command reads: choose another name", path)
		}
	}
	for _, path := range inputs {
		if isOpenAs(os.Stdout, path) {
			return usagef("%s is both read and written: send the records to another file", path)
		}
	}
	return errors.Join(a.checkOutput("--output", o.OutputName, inputs...), a.checkOutput("--dropped", dropped, inputs...))
}

func samePlace(path, output string) bool {
	if output == "" || output == "-" {
		return path == "-" || isOpenAs(os.Stdout, path)
	}
	return filepath.Base(path) == filepath.Base(output) && isSameFile(filepath.Dir(path), filepath.Dir(output)) || isSameFile(path, output)
}

func isOpenAs(file *os.File, path string) bool {
	open, errOpen := file.Stat()
	named, errNamed := os.Stat(path)
	return errOpen == nil && errNamed == nil && open.Mode().IsRegular() && os.SameFile(open, named)
}

func (a *app) dedup(ctx context.Context, o filter.Options, dropped string) error {
	out, err := outfile.Create(o.OutputName)
	if err != nil {
		return err
	}
	defer out.Discard()
	defer context.AfterFunc(ctx, out.Discard)() // A read from a pipe may never return.
	o.Output = out
	files := []*outfile.File{out}
	if dropped != "" {
		list, err := outfile.Create(dropped)
		if err != nil {
			return err
		}
		defer list.Discard()
		defer context.AfterFunc(ctx, list.Discard)()
		o.Dropped = func(d filter.Drop) error { return outfile.WriteJSON(list, d) }
		files = append(files, list)
	}
	counts, err := filter.Run(ctx, o)
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return err
	}
	for _, file := range files {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	summary := fmt.Sprintf("%s: %d written, %d dropped as copies.", plural(counts.Records, "record", "records"), counts.Records-counts.Dropped, counts.Dropped)
	if counts.Bad > 0 {
		summary += fmt.Sprintf(" %d could not be compared, and passed through.", counts.Bad)
	}
	a.log.Info(summary)
	return nil
}
