// Package filter passes records on as they are, less those that copy an earlier one or hold a test record.
//
// It reads its input twice. The first pass notes where each record lies, and the templates are
// learned from a sample of each site. The second judges the records in order, with the engine of a
// crawl. Texts stay on disk, and are read again when a comparison needs them. The verdicts go into a
// journal, from which a run that was killed goes on.
package filter

import (
	"cmp"
	"context"
	"errors"
	"io"
	"log/slog"
	"path/filepath"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/source/archive"
)

// Options say what to filter.
type Options struct {
	Config *config.Config
	Stdin  io.Reader

	Inputs []Shard
	Fields archive.Fields

	Against       []Shard // test records, which are not written
	AgainstFields archive.Fields
	KeepCopies    bool // only Against drops records

	Output   string // a file, or "" or "-" for stdout
	ToFolder bool   // Output is a folder, which gets a file for each input
	Dropped  string // the file that lists each [Drop], if any

	Log      *slog.Logger
	Progress func(Progress) // or nil
}

// Target returns the file that a shard's records go to.
func (o Options) Target(shard Shard) string {
	if o.ToFolder {
		return filepath.Join(o.Output, shard.Name)
	}
	return o.Output
}

// ErrUsage is wrapped by the errors that the user can mend on the command line.
var ErrUsage = errors.New("cannot filter")

// Run filters the records. It writes nothing before all input has been read once.
func Run(ctx context.Context, o Options) (Counts, error) {
	rules, err := dedup.NewRules(o.Config)
	if err != nil {
		return Counts{}, err
	}
	reader, err := read.New(o.Config)
	if err != nil {
		return Counts{}, err
	}
	defer reader.Close()
	out, err := newOutput(ctx, o)
	if err != nil {
		return Counts{}, err
	}
	defer out.discard()
	defer context.AfterFunc(ctx, out.discard)() // A read from a pipe may never return.

	meter := &meter{report: o.Progress}
	c := &corpus{ctx: ctx, limit: int64(o.Config.Fetch.MaxBody), reader: reader, meter: meter}
	defer c.close()
	tests, inputs, err := c.addAll(o)
	if err != nil {
		return Counts{}, err
	}
	if err := out.expect(inputs); err != nil {
		return Counts{}, err
	}
	if err := c.learnTemplates(); err != nil {
		return Counts{}, err
	}
	journal, err := openJournal(o, c.inputs)
	if err != nil {
		return Counts{}, err
	}
	defer journal.close()

	tally := newTally(c, o.Log, out.list)
	defer tally.remarks.Say()
	j := newJudge(c, rules, journal, tally, o.KeepCopies)
	if err := j.remember(tests); err != nil {
		return Counts{}, err
	}
	meter.begin(Filtering, sizeOfLines(inputs))
	for _, in := range inputs {
		isDropped, err := j.judge(in)
		if err == nil {
			err = out.write(in, isDropped, journal)
		}
		if err := cmp.Or(err, ctx.Err()); err != nil {
			return Counts{}, err
		}
	}
	if err := out.commit(); err != nil {
		return Counts{}, err
	}
	return meter.Counts, journal.remove()
}
