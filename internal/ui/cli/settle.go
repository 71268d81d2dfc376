package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
)

// change is a page whose verdict settling has altered.
type change struct {
	URL         string  `json:"url"`
	Was         string  `json:"was"`
	State       string  `json:"state"`
	DuplicateOf string  `json:"duplicate_of"`
	Similarity  float64 `json:"similarity"`
}

func stateOf(d model.Verdict) string {
	if d.Duplicate {
		return string(model.Duplicate)
	}
	return string(model.Kept)
}

func (a *app) settleCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "settle", Short: "Decide every page again without fetching, under new settings", Args: cobra.NoArgs,
		Example: "  thresh settle --threshold 0.95 --dry-run\n  thresh settle --set extract.remove=.legal",
	}
	format := formatFlag(cmd)
	thresholdFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "show what would change and the closest calls, and change nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		s, err := ingest.Resettle(cmd.Context(), &a.cfg, *dryRun, a.log)
		if err != nil {
			return err
		}
		var rows []change
		for _, c := range s.Changes {
			row := change{URL: c.URL, Was: stateOf(c.Before), State: stateOf(c.After)}
			row.Similarity = max(c.After.Similarity, c.Before.Similarity)
			if c.After.Duplicate {
				row.DuplicateOf = c.After.OtherURL
				row.Similarity = c.After.Similarity
			}
			rows = append(rows, row)
		}
		slices.SortFunc(rows, func(a, b change) int { return strings.Compare(a.URL, b.URL) })
		if err := list(format, slices.Values(rows), "url", "was", "state", "similarity", "duplicate_of"); err != nil {
			return err
		}
		if s.WithoutBody > 0 {
			a.log.Warn(plural(s.WithoutBody, "page has", "pages have") + " no stored body, so the main text stays as it was")
		}
		outcome := "changed"
		if *dryRun {
			outcome = "would change"
		}
		a.log.Info(fmt.Sprintf("%s %s at threshold %v: %d kept, %s.", plural(len(rows), "verdict", "verdicts"), outcome,
			a.cfg.Dedup.Threshold, s.Counts[model.Kept], plural(s.Counts[model.Duplicate], "duplicate", "duplicates")))
		if !*dryRun || format.value != "table" {
			return nil
		}
		var p printer
		p.closestCalls("Closest calls among the dropped:", s.Dropped)
		p.closestCalls("Closest calls among the kept:", s.Kept)
		return p.flush()
	}
	return cmd
}

func (p *printer) closestCalls(heading string, pages []*model.Page) {
	var lines []string
	for _, page := range pages {
		line := fmt.Sprintf("%.3f  %s  %s  %s", page.Similarity, page.URL, page.OtherURL, page.Reason)
		lines = append(lines, strings.TrimSpace(line))
	}
	p.some(heading, lines, len(lines), len(lines))
}
