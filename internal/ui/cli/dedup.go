package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/dustin/go-humanize"
	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/thresh/thresh/internal/ingest/filter"
)

func (a *app) dedupCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "dedup [PATH…]",
		Short: "Filter JSONL or Parquet: drop copies, and records that hold a test record",
		Example: "  thresh dedup shards/ --output clean/ --dropped dropped.jsonl\n" +
			"  thresh dedup chats.jsonl.gz --field messages --output clean.jsonl.gz\n" +
			"  thresh dedup train.parquet --against test.jsonl --against-field question --output clean.parquet",
	}
	o := filter.Options{Config: &a.cfg, Stdin: os.Stdin}
	flags := cmd.Flags()
	fieldFlag(cmd, (*[]string)(&o.Fields))
	flags.StringVarP(&o.Output, "output", "o", "", "write to this `path`: a folder/ for the same shards, or one file, compressed if it ends in .gz or .zst (default stdout)")
	against := flags.StringArray("against", nil, "also drop what copies or contains a record of this file or folder (`path`)")
	flags.StringArrayVar((*[]string)(&o.AgainstFields), "against-field", nil, "as --field, the `key` for the records of --against (default that of --field)")
	flags.BoolVar(&o.KeepCopies, "keep-copies", false, "drop only what --against finds")
	flags.StringVar(&o.Dropped, "dropped", "", "list the dropped records in this `file`, as JSONL")
	thresholdFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		frugal.Store(true)
		if len(*against) == 0 && (o.KeepCopies || len(o.AgainstFields) > 0) {
			return usagef("--keep-copies and --against-field need --against")
		}
		if len(paths) == 0 {
			if term.IsTerminal(int(os.Stdin.Fd())) {
				return usagef("name the files to filter, or pipe records in")
			}
			paths = []string{"-"}
		}
		err := a.findFiles(&o, paths, *against)
		if err == nil {
			err = a.dedup(cmd.Context(), o)
		}
		if errors.Is(err, filter.ErrUsage) {
			return usageError{err}
		}
		return err
	}
	return cmd
}

func (a *app) dedup(ctx context.Context, o filter.Options) error {
	o.Log = a.log
	if toStdout := o.Output == "" || o.Output == "-" || o.Dropped == "-"; !toStdout || widthOf(os.Stdout) == 0 { // A bar would run into the records.
		o.Progress = a.filterProgress()
	}
	n, err := filter.Run(ctx, o)
	a.endProgress()
	if err != nil {
		return err
	}
	summary := fmt.Sprintf("%s: %d kept. Dropped: %d exact, %d near", plural(n.Read, "record", "records"), n.Kept, n.Exact, n.Near)
	if len(o.Against) > 0 {
		summary += fmt.Sprintf(", %d with a test record", n.Against)
	}
	summary += "."
	if n.Bad > 0 {
		summary += fmt.Sprintf(" %d could not be compared, and passed through.", n.Bad)
	}
	if a.logFormat != "json" {
		a.log.Info(summary)
		return nil
	}
	a.log.Info(summary, "read", n.Read, "kept", n.Kept, "exact", n.Exact, "near", n.Near, "against", n.Against, "bad", n.Bad, "resumed", n.Resumed)
	return nil
}

func (a *app) filterProgress() func(filter.Progress) {
	return showProgress(a, filterBar, func(p filter.Progress) []any {
		return []any{"pass", p.Pass, "bytes", p.Done, "total_bytes", p.Total, "read", p.Read, "kept", p.Kept}
	})
}

func filterBar(p filter.Progress) string {
	line := fmt.Sprintf("%-9s %s", p.Pass, humanize.Bytes(uint64(p.Done)))
	if p.Total > 0 {
		line = progressBar(string(p.Pass), p.Done, p.Total) + " of " + humanize.Bytes(uint64(p.Total))
	}
	if p.Read > 0 {
		line += fmt.Sprintf("  kept %d  dropped %d", p.Kept, p.Read-p.Kept)
	}
	return line
}
