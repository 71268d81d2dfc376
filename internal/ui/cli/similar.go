package cli

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/query"
)

func (a *app) similarCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "similar URL|FILE", Short: "Rank the kept pages by their likeness to a document", Args: cobra.ExactArgs(1),
	}
	format := formatFlag(cmd)
	limit := limitFlag(cmd)
	method := choiceFlag(cmd, "method", "overlap", "overlap finds reused text, lsi the same topic", "overlap", "lsi")
	rank := cmd.Flags().Int("rank", 10, "the dimensions that LSI keeps")
	cmd.RunE = a.viewing(func(v query.View, args []string) error {
		n, err := limit()
		switch {
		case err != nil:
			return err
		case method.value == "lsi" && (*rank < 1 || *rank > 1000):
			return usagef("--rank lies between 1 and 1000")
		case method.value != "lsi" && cmd.Flags().Changed("rank"):
			return usagef("--rank needs --method lsi")
		case method.value != "lsi":
			*rank = 0
		}
		source, err := v.Source(cmd.Context(), args[0])
		if err != nil {
			return err
		}
		rows, err := v.Similar(source, *rank, n)
		if err == nil && len(rows) == 0 {
			a.log.Info("No kept page shares a phrase with it.")
		}
		if err != nil || format.value != "table" {
			return errors.Join(err, list(format, slices.Values(rows)))
		}
		var p printer
		for _, row := range rows {
			p.f("%.3f  %s  %s", row.Score, row.URL, short(row.Title, longText))
			for _, passage := range row.Passages {
				p.f("       “%s”", short(passage, 2*longText))
			}
		}
		return p.flush()
	})
	return cmd
}
