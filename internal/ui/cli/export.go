package cli

import (
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/ingest/settings"
)

// exporting holds the flags of the command.
type exporting struct {
	format        *choice
	index, output string
	markdown      bool
	passages      bool
	since         int64
	onlyChanges   bool
}

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export", Short: "Print the kept pages with their text", Args: cobra.NoArgs,
		Example: "  thresh export --format jsonl --markdown > pages.jsonl\n" +
			"  thresh export --format jsonl --passages > passages.jsonl\n" +
			"  thresh export --format bulk --index docs --since 1200 > bulk.ndjson\n" +
			"  thresh export --format files --output pages",
	}
	e := exporting{format: formatFlag(cmd, "bulk", "files")}
	flags := cmd.Flags()
	flags.StringVar(&e.index, "index", "thresh", "the index `name` in OpenSearch and Elasticsearch bulk lines")
	flags.StringVarP(&e.output, "output", "o", "", "the `path` to write: a file, or with --format files a folder")
	flags.BoolVar(&e.markdown, "markdown", false, "give the text as Markdown")
	flags.BoolVar(&e.passages, "passages", false, "give sections of bounded size, as Markdown and without repeats")
	flags.Int64Var(&e.since, "since", 0, "give only what has changed after this `seq` of an earlier export; 0 is the start")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		e.onlyChanges = flags.Changed("since")
		if e.format.value == "files" {
			e.markdown = true
			if e.passages {
				return usagef("--format files writes whole pages, and takes no --passages")
			}
			if e.output == "" || e.output == "-" {
				return usagef("--format files needs --output with a folder")
			}
		}
		if err := a.checkOutput("--output", e.output); err != nil {
			return err
		}
		s, err := settings.Open(cmd.Context(), &a.cfg, settings.Read, a.log)
		if err != nil {
			return err
		}
		defer s.Close()
		return export.Look(cmd.Context(), s, func(v export.View) error {
			var err error
			if e.passages {
				err = a.exportPassages(&e, v)
			} else {
				err = e.run(v)
			}
			if err == nil && e.onlyChanges {
				a.log.Info(fmt.Sprint("The next export goes on with --since ", v.LastChange()), "seq", v.LastChange())
			}
			return err
		})
	}
	return cmd
}

func (e *exporting) run(v export.View) error {
	changes, err := e.changes(v)
	if err != nil {
		return err
	}
	if e.markdown {
		changes = mapped(changes, withMarkdownAsText)
	}
	if e.format.value == "files" {
		return v.WriteFolder(e.output, changes, e.since == 0)
	}
	return writeWhole(e.output, func(out io.Writer) (err error) {
		switch {
		case e.format.value == "bulk":
			err = writeBulk(out, e.index, changes, export.Update.WriteBulk)
		case e.onlyChanges:
			err = listTo(out, e.format, changes, "op", "seq", "url", "title")
		default:
			err = listTo(out, e.format, mapped(changes, func(c export.Update) export.Page { return *c.Page }), "url", "title", "text")
		}
		return errors.Join(err, v.Err())
	})
}

func (a *app) exportPassages(e *exporting, v export.View) error {
	passages, err := v.Passages(&a.cfg)
	if err != nil {
		return err
	}
	defer passages.Close()
	changes, err := passages.Updates(e.since)
	if err != nil {
		return err
	}
	err = writeWhole(e.output, func(out io.Writer) (err error) {
		switch {
		case e.format.value == "bulk":
			err = writeBulk(out, e.index, changes, export.PassageUpdate.WriteBulk)
		case e.onlyChanges:
			err = listTo(out, e.format, changes, "op", "id", "url", "headings")
		default:
			err = listTo(out, e.format, mapped(changes, func(c export.PassageUpdate) export.Passage { return *c.Passage }), "url", "headings", "text")
		}
		return errors.Join(err, v.Err())
	})
	if err == nil && e.since == 0 {
		a.summary(repeatsLeftOut(passages.Repeats), "repeats", passages.Repeats)
	}
	return err
}

func writeBulk[T any](out io.Writer, index string, changes iter.Seq[T], write func(T, io.Writer, string) error) error {
	for c := range changes {
		if err := write(c, out, index); err != nil {
			return err
		}
	}
	return nil
}

// changes yields what is to be exported. A whole export is an upsert of each page.
func (e *exporting) changes(v export.View) (iter.Seq[export.Update], error) {
	if e.onlyChanges {
		return v.Updates(e.since, e.markdown)
	}
	return mapped(v.Pages(e.markdown), func(page export.Page) export.Update {
		return export.Update{Op: export.Upsert, ID: page.ID, URL: page.URL, Page: &page}
	}), nil
}

func withMarkdownAsText(c export.Update) export.Update {
	if c.Page != nil {
		c.Text = c.Markdown
	}
	return c
}

func mapped[From, To any](items iter.Seq[From], convert func(From) To) iter.Seq[To] {
	return func(yield func(To) bool) {
		items(func(item From) bool { return yield(convert(item)) })
	}
}
