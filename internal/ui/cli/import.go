package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/crawler"
)

func (a *app) importCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "import PATH…",
		Short:   "Run files, folders, JSONL, Parquet, WARC and WACZ through the pipeline",
		Example: "  thresh import reports/ crawl.warc.gz\n  zcat docs.jsonl.gz | thresh import -",
		Args:    cobra.MinimumNArgs(1),
	}
	var options crawler.ImportOptions
	cmd.Flags().BoolVar(&options.NoDedup, "no-dedup", false, "keep these documents for good, copies or not")
	var fields []string
	fieldFlag(cmd, &fields)
	thresholdFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, paths []string) error {
		if err := mustExist(paths); err != nil {
			return err
		}
		options.Field = strings.Join(fields, "\n")
		progress := a.newProgress("read")
		end, err := write(cmd.Context(), a, progress, func(c *crawler.Crawler) (crawler.Progress, error) {
			return c.Import(cmd.Context(), paths, options)
		})
		if err != nil {
			return err
		}
		if end.Read == end.Bad+end.Unsupported {
			return nothingRead(end)
		}
		var next []hint
		if end.Failed+end.Skipped > 0 {
			next = append(next, hint{command: "urls", purpose: "what was skipped or failed, and why"})
		}
		return progress.summarize(cmd.Context(), end, "Done.", next)
	}
	return cmd
}

func fieldFlag(cmd *cobra.Command, fields *[]string) {
	cmd.Flags().StringArrayVar(fields, "field", nil,
		"the `key`, column or path (doc.text) of a record's text or chat turns; several are joined (default html, text, messages or conversations)")
}

// nothingRead says why an import found no usable record. Each fault has been logged already.
func nothingRead(end crawler.Progress) error {
	const nothing = "no document could be read: "
	bad := plural(end.Bad, "record is", "records are") + " broken, too large or without text"
	unsupported := plural(end.Unsupported, "record is", "records are") + " of a type that thresh does not read"
	switch {
	case end.Read == 0:
		return errors.New(nothing + "the input is empty, or holds only hidden files or archive records that are no pages")
	case end.Unsupported == 0:
		return errors.New(nothing + bad)
	case end.Bad == 0:
		return errors.New(nothing + unsupported)
	}
	return fmt.Errorf("%s%s, and %s", nothing, bad, unsupported)
}
