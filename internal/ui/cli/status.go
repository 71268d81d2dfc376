package cli

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
)

func (a *app) statusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status", Short: "Show the counts, the learned rules and the workers", Args: cobra.NoArgs}
	format := formatFlag(cmd)
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		const shown = 30
		s := v.Status()
		return one(format, s, func(p *printer) {
			settled := "not settled yet"
			if s.Settled {
				settled = "settled"
			}
			p.f("%s, at threshold %v, %s\n", v.Name(), s.Threshold, settled)
			for _, state := range model.States {
				p.f("  %-10s %9d", state, v.Count(state))
			}
			if crawl := v.Crawl(); crawl != nil {
				p.f("\n%s", crawl.Meaning)
			}
			if s.LookAlikes > 0 {
				p.f("\n%d of the kept pages are look-alikes: `thresh dups --look-alikes` lists them.", s.LookAlikes)
			}
			for line := range strings.Lines(a.describeHeld(s.Held, s.Stale)) {
				p.f("%s", strings.TrimSuffix(line, "\n"))
			}
			var rules, paused, workers []string
			for _, r := range s.Rules {
				if r.Applied {
					r.Rule += " (" + plural(r.Saved, "fetch", "fetches") + " saved)"
				}
				rules = append(rules, r.Host+": "+r.Rule)
			}
			for _, h := range s.Paused {
				paused = append(paused, h.Host+": "+h.Reason)
			}
			for _, w := range s.Workers {
				started := w.Started.Format(time.DateTime + " MST")
				line := fmt.Sprintf("%s: %s, %d fetched since %s", w.Name, plural(w.Hosts, "host", "hosts"), w.Fetched, started)
				if !w.Alive {
					line += "; its lease has run out"
				}
				workers = append(workers, line)
			}
			skipped := skippedLines(s.SkippedByReason)
			p.some("Skipped:", skipped, len(skipped), len(skipped))
			p.some("Learned rules:", rules, len(rules), shown)
			p.some("Paused hosts:", paused, len(paused), shown)
			p.some("Workers:", workers, len(workers), len(workers))
		})
	})
	return cmd
}

func (a *app) verifyCommand() *cobra.Command {
	return &cobra.Command{
		Use: "verify", Short: "Check that queue, log and index agree", Args: cobra.NoArgs,
		RunE: a.viewing(func(v query.View, _ []string) error {
			if faults := v.Verify(); len(faults) > 0 || v.Err() != nil {
				return errors.New("the store is not sound:\n  " + strings.Join(faults, "\n  "))
			}
			var p printer
			p.f("ok: queue, log and index agree on %d URLs", v.Count(model.States...))
			return p.flush()
		}),
	}
}

// skippedLines returns a line for each reason, and one more if a setting stopped the crawl.
func skippedLines(skips []query.Skips) []string {
	var lines, advice []string
	for _, s := range skips {
		width := len(fmt.Sprint(skips[0].Count))
		lines = append(lines, fmt.Sprintf("%*d  %s", width, s.Count, s.Reason))
		if s.Stopped {
			advice = append(advice, heldBack(s))
		}
	}
	return append(lines, advice...)
}

func heldBack(s query.Skips) string {
	return fmt.Sprintf("The setting %s held back %s (%s).", s.Setting, plural(s.Count, "URL", "URLs"), s.Reason)
}
