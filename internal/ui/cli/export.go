package cli

import (
	"context"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/query"
)

// export holds the flags of the command.
type export struct {
	format        *choice
	index, output string
	markdown      bool
	since         int64
	onlyChanges   bool
}

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export", Short: "Print the kept pages with their text", Args: cobra.NoArgs,
		Example: "  thresh export --format jsonl --markdown > pages.jsonl\n" +
			"  thresh export --format bulk --index docs --since 1200 > bulk.ndjson\n" +
			"  thresh export --format files --output pages",
	}
	e := export{format: formatFlag(cmd, "bulk", "files")}
	flags := cmd.Flags()
	flags.StringVar(&e.index, "index", "thresh", "the index `name` in OpenSearch and Elasticsearch bulk lines")
	flags.StringVarP(&e.output, "output", "o", "", "the `path` to write: a file, or with --format files a folder")
	flags.BoolVar(&e.markdown, "markdown", false, "give the text as Markdown")
	flags.Int64Var(&e.since, "since", 0, "give only what has changed after this `seq` of an earlier export; 0 is the start")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		e.onlyChanges = flags.Changed("since")
		if e.format.value == "files" {
			e.markdown = true
			if e.output == "" || e.output == "-" {
				return usagef("--format files needs --output with a folder")
			}
		}
		if err := a.checkOutput("--output", e.output); err != nil {
			return err
		}
		return a.look(cmd.Context(), func(v query.View) error {
			err := e.run(cmd.Context(), v)
			if err == nil && e.onlyChanges {
				a.log.Info(fmt.Sprint("The next export goes on with --since ", v.Tx.LastChange()), "seq", v.Tx.LastChange())
			}
			return err
		})
	}
	return cmd
}

func (e *export) run(ctx context.Context, v query.View) error {
	changes, err := e.changes(ctx, v)
	if err != nil {
		return err
	}
	if e.format.value == "files" {
		return errors.Join(writeFolder(e.output, changes), v.Tx.Err())
	}
	out, err := outfile.Create(e.output)
	if err != nil {
		return err
	}
	defer out.Discard()
	switch {
	case e.format.value == "bulk":
		err = writeBulk(out, e.index, changes)
	case e.onlyChanges:
		err = listTo(out, e.format, changes, "op", "seq", "url", "title")
	default:
		err = listTo(out, e.format, pagesOf(changes), "url", "title", "text")
	}
	if err := errors.Join(err, v.Tx.Err()); err != nil {
		return err
	}
	return out.Commit()
}

// changes yields what is to be exported. A whole export is an upsert of each page.
func (e *export) changes(ctx context.Context, v query.View) (iter.Seq[query.Update], error) {
	var changes iter.Seq[query.Update] = func(yield func(query.Update) bool) {
		for page := range v.KeptPages(ctx, e.markdown) {
			if !yield(query.Update{Op: query.Upsert, URL: page.URL, KeptPage: &page}) {
				return
			}
		}
	}
	var err error
	if e.onlyChanges {
		changes, err = v.Updates(ctx, e.since, e.markdown)
	}
	return func(yield func(query.Update) bool) {
		for c := range changes {
			if c.KeptPage != nil && e.markdown {
				c.Text = c.Markdown
			}
			if !yield(c) {
				return
			}
		}
	}, err
}

func pagesOf(changes iter.Seq[query.Update]) iter.Seq[query.KeptPage] {
	return func(yield func(query.KeptPage) bool) {
		changes(func(c query.Update) bool { return yield(*c.KeptPage) })
	}
}

// bulkPage leaves out a date that is unknown, since "" fails in a field that an index has mapped as a date.
type bulkPage struct {
	*query.KeptPage
	Published string `json:"published,omitempty"`
}

func writeBulk(out io.Writer, index string, changes iter.Seq[query.Update]) error {
	for c := range changes {
		key := weburl.KeyOf(c.URL) // a URL may be longer than the 512 bytes that an id may have
		target := map[string]string{"_index": index, "_id": hex.EncodeToString(key[:])}
		var err error
		if c.Op == query.Delete {
			err = writeJSON(out, map[string]map[string]string{"delete": target})
		} else {
			page := bulkPage{KeptPage: c.KeptPage, Published: c.Published}
			err = errors.Join(writeJSON(out, map[string]map[string]string{"index": target}), writeJSON(out, page))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
