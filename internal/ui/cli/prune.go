package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/ingest"
)

func (a *app) pruneCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "prune", Short: "Remove the stored pages that scope.exclude matches", Args: cobra.NoArgs,
		Example: "  thresh prune --set scope.exclude=/tag/ --dry-run\n  thresh prune",
	}
	format := formatFlag(cmd)
	dryRun := cmd.Flags().Bool("dry-run", false, "show what would be removed, and change nothing")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		rows, err := ingest.Prune(cmd.Context(), &a.cfg, *dryRun, a.log)
		if err != nil {
			return err
		}
		slices.SortFunc(rows, func(a, b ingest.Pruned) int { return strings.Compare(a.URL, b.URL) })
		if err := list(format, slices.Values(rows), "url", "was", "pattern"); err != nil {
			return err
		}
		pages := plural(len(rows), "page", "pages")
		switch {
		case len(a.cfg.Scope.Exclude) == 0:
			a.log.Info("Nothing to remove: scope.exclude is empty.")
		case len(rows) == 0:
			a.log.Info("Nothing to remove: scope.exclude matches no stored page.")
		case *dryRun:
			a.log.Info(pages + " would be removed.")
		default:
			a.log.Info(pages + " removed. A crawl without this scope.exclude fetches them again.")
		}
		return nil
	}
	return cmd
}
