package cli

import (
	"errors"
	"fmt"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

func (a *app) whyCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "why URL", Short: "Explain what happened to a URL", Args: cobra.ExactArgs(1)}
	format := formatFlag(cmd)
	all := cmd.Flags().Bool("all", false, "show every difference, copy and ignored block")
	cmd.RunE = a.viewing(func(v query.View, args []string) error {
		u, err := v.Find(args[0])
		if err != nil {
			return err
		}
		e, err := v.Explain(u)
		if err != nil {
			return err
		}
		return one(format, *e, func(p *printer) { p.explanation(e, *all) })
	})
	return cmd
}

func (p *printer) field(name, value string) {
	if value != "" {
		p.f("  %-14s %s", name, oneLine(value))
	}
}

// some prints the first lines under a heading, and says how many more there are.
func (p *printer) some(heading string, lines []string, total, limit int) {
	if total == 0 {
		return
	}
	p.f("\n%s", heading)
	for _, line := range lines[:min(len(lines), limit)] {
		p.f("  %s", line)
	}
	if rest := total - min(len(lines), limit); rest > 0 {
		p.f("  … and %d more", rest)
	}
}

func (p *printer) explanation(e *query.Explanation, all bool) {
	limit, width := 12, longText
	if all {
		limit, width = 1<<30, 1<<30
	}
	p.f("%s", e.URL.URL)
	p.field("state", e.State)
	p.field("reason", e.Reason)
	if e.State == string(model.Empty) && e.Reason == "" {
		p.field("reason", "it has no text, so it is neither kept nor a copy")
	}
	p.field("title", e.Title)
	if e.Status != 0 {
		p.field("fetched", fmt.Sprintf("%s, HTTP %d, at depth %d", e.FetchedAt.Format(time.DateTime+" MST"), e.Status, e.Depth))
	}
	if e.Rendered {
		p.field("rendered", "in a browser: its text is what its scripts left")
	}
	p.field("found on", e.FoundOn)
	p.field("duplicate of", e.DuplicateOf)
	if e.KeptBecause != "" {
		p.field("which is kept", "because "+e.KeptBecause)
	}
	if e.LookAlike {
		p.field("look-alike of", e.Closest)
	} else {
		p.field("closest page", e.Closest)
	}
	p.field("not its copy", e.ApartBy)
	if e.Method == "exact" {
		p.f("\nThe two main texts are equal.")
	}
	p.gates(e.Gates)
	if e.Pair != nil {
		p.changes("the other page", "this page", e.Pair.Changes, limit, width)
	}
	p.some(plural(e.CopyCount, "copy was", "copies were")+" dropped for it:", e.Copies, e.CopyCount, 4*limit)
	var ignored []string
	for _, text := range e.Ignored {
		ignored = append(ignored, short(text, width))
	}
	p.some("Ignored as template:", ignored, len(ignored), limit/2)
}

func (p *printer) gates(gates []query.Gate) {
	for i, g := range gates {
		if i == 0 {
			p.f("")
		}
		bound := "at least"
		if g.AtMost {
			bound = "at most"
		}
		outcome := "passes"
		if !g.Applies {
			outcome = "not used by this method"
		} else if !g.Passes() {
			outcome = "fails"
		}
		p.f("  %-14s %.3f   %-8s %.2f   %s", g.Name, g.Score, bound, g.Limit, outcome)
	}
}

func (p *printer) changes(first, second string, changes []query.Change, limit, width int) {
	var lines []string
	for _, c := range changes {
		line := c.Before
		if c.First != "" {
			line += "[-" + short(c.First, 2*width) + "-] "
		}
		if c.Second != "" {
			line += "{+" + short(c.Second, 2*width) + "+} "
		}
		lines = append(lines, oneLine(line+c.After))
	}
	p.some(fmt.Sprintf("Differences, as [-%s-] {+%s+}:", first, second), lines, len(lines), limit)
}

func (a *app) compareCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "compare A B", Short: "Print every measure for two files or stored URLs", Args: cobra.ExactArgs(2)}
	format := formatFlag(cmd)
	thresholdFlag(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		compare := func(v query.View) error {
			first, errA := v.Source(cmd.Context(), args[0])
			second, errB := v.Source(cmd.Context(), args[1])
			if err := errors.Join(errA, errB); err != nil {
				return err
			}
			c := v.Compare(first, second)
			return one(format, *c, func(p *printer) { p.comparison(c) })
		}
		reader, err := query.Open(cmd.Context(), a.cfg, settings.Try, a.log)
		if errors.Is(err, store.ErrMissing) {
			reader, err = query.NewReader(nil, &a.cfg, a.log)
		}
		if err != nil {
			return err
		}
		return errors.Join(reader.Look(cmd.Context(), compare), reader.Close())
	}
	return cmd
}

func (p *printer) comparison(c *query.Comparison) {
	p.f("A  %s (%d words)\nB  %s (%d words)\n", c.A, c.WordsA, c.B, c.WordsB)
	if c.Duplicate {
		p.f("Duplicates (%s).", c.Method)
	} else {
		p.f("Not duplicates: %s.", c.Reason)
	}
	c.Gates[0].Name = "minhash"
	p.gates(c.Gates)
	p.f("  %-14s %.3f   exact; minhash estimates it", "jaccard", c.Jaccard)
	p.f("  %-14s %.3f   of A is in B, and %.3f of B is in A", "containment", c.AInB, c.BInA)
	p.changes("A", "B", c.Pair.Changes, 12, longText)
}
