package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/query"
)

// limitFlag adds --limit, and returns a function that checks and gives it.
func limitFlag(cmd *cobra.Command) func() (int, error) {
	limit := cmd.Flags().Int("limit", 10, "the most pages to list")
	return func() (int, error) {
		if *limit < 1 {
			return 0, usagef("--limit is at least 1")
		}
		return min(*limit, 1<<30), nil
	}
}

func (a *app) searchCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "search QUERY", Short: "Search the kept pages", Args: cobra.MinimumNArgs(1),
		Example: `  thresh search '"write-ahead log" checkpoint OR vacuum -replication site:example.org'`,
	}
	format := formatFlag(cmd)
	limit := limitFlag(cmd)
	positions := cmd.Flags().Bool("positions", false, "give the places of the matching words")
	cmd.RunE = a.viewing(func(v query.View, args []string) error {
		n, err := limit()
		if err != nil {
			return err
		}
		found, err := v.Search(strings.Join(args, " "), 0, n)
		if err != nil {
			return err
		}
		hits := found.Hits
		switch {
		case len(hits) == 0:
			a.log.Info("No kept page matches.")
		case found.Partial:
			a.log.Info("No kept page has all the words. These have the most.")
		}
		if format.value != "table" {
			return list(format, slices.Values(hits))
		}
		var p printer
		for _, hit := range hits {
			p.f("%s  (%.2f)", short(cmp.Or(hit.Title, "(no title)"), longText), hit.Score)
			p.f("  %s", hit.URL)
			p.f("  %s", short(hit.Snippet, 3*longText))
			if *positions {
				p.f("  positions: %s", short(plainCell(hit.Positions), 3*longText))
			}
			p.f("")
		}
		return p.flush()
	})
	return cmd
}
