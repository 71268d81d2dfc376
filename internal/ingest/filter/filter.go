// Package filter passes records on as they are, less those that copy an earlier one.
//
// It reads its input twice. The first pass notes where each record lies, and the templates are
// learned from a sample of each site. The second judges the records in order, with the engine of a
// crawl. Texts stay on disk, and are read again when a comparison needs them.
package filter

import (
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/dedup"
	"github.com/thresh/thresh/internal/files/remarks"
	"github.com/thresh/thresh/internal/read"
)

// Options say what to filter.
type Options struct {
	Config  *config.Config
	Paths   []string // "-" is Stdin
	Against []string // files whose records are not written, and count as earlier than all others
	Stdin   io.Reader
	Field   string // the key of a record's text; empty is "html" or "text"

	Output     io.Writer
	OutputName string           // tells which format the user expects
	Dropped    func(Drop) error // or nil
	Log        *slog.Logger
}

// Drop is a record that was left out. Places are given as path:line.
type Drop struct {
	Record      string  `json:"record"`
	DuplicateOf string  `json:"duplicate_of"`
	Similarity  float64 `json:"similarity"`
}

// Counts are over the records of Paths.
type Counts struct{ Records, Dropped, Bad int }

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
	c := &corpus{ctx: ctx, field: o.Field, limit: int64(o.Config.Fetch.MaxBody), reader: reader}
	defer c.close()
	for _, path := range slices.Concat(o.Against, o.Paths) {
		if err := c.add(path, o.Stdin); err != nil {
			return Counts{}, err
		}
	}
	against, inputs := c.inputs[:len(o.Against)], c.inputs[len(o.Against):]
	out, err := newOutput(o.Output, o.OutputName, inputs)
	if err != nil {
		return Counts{}, err
	}
	if err := c.learnTemplates(); err != nil {
		return Counts{}, err
	}

	j := newJudge(c, rules, &remarks.Gatherer{Log: o.Log}, o.Dropped)
	defer j.remarks.Say()
	for _, in := range against {
		if err := j.remember(in); err != nil {
			return Counts{}, err
		}
	}
	for _, in := range inputs {
		dropped, err := j.judge(in)
		if err == nil {
			err = out.copy(ctx, in, dropped)
		}
		if err != nil {
			return Counts{}, err
		}
	}
	if err := out.close(); err != nil {
		return Counts{}, fmt.Errorf("write the records: %w", err)
	}
	return j.counts, nil
}
