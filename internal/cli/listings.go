package cli

import (
	"bufio"
	"cmp"
	"encoding/hex"
	"errors"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// viewing makes a command's action from a function of its arguments and a snapshot.
func (a *app) viewing(fn func(v query.View, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.look(cmd.Context(), func(v query.View) error { return fn(v, args) })
	}
}

func (a *app) dupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "dups", Short: "List the pages that were dropped, each with the page that was kept", Args: cobra.NoArgs,
		Example: "  thresh dups --groups\n  thresh dups --max-similarity 0.9\n  thresh dups --format csv > redirects.csv",
	}
	var filter query.Filter
	format := formatFlag(cmd)
	method := choiceFlag(cmd, "method", "", "only the duplicates found this way", "exact", "verified", "minhash", "fuzzy-hamming")
	cmd.Flags().StringVar(&filter.Host, "host", "", "only the duplicates on this `host` or its subdomains")
	cmd.Flags().Float64Var(&filter.Least, "min-similarity", 0, "only the duplicates at least this similar")
	cmd.Flags().Float64Var(&filter.Most, "max-similarity", 1, "only the duplicates at most this similar")
	groups := cmd.Flags().Bool("groups", false, "list each kept page with its copies, largest group first")
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		if filter.Method = method.value; filter.Least < 0 || filter.Most > 1 || filter.Most <= 0 || filter.Least > filter.Most {
			return usagef("--min-similarity and --max-similarity lie between 0 and 1, in that order")
		}
		if v.Tx.Count(store.Duplicate) == 0 && format.value == "table" {
			a.log.Info("No page was dropped.")
		}
		if *groups {
			return list(format, v.AllGroups(filter), "copies", "url", "title", "duplicates")
		}
		return list(format, v.Duplicates(filter), "url", "duplicate_of", "method", "similarity")
	})
	return cmd
}

func (a *app) urlsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "urls", Short: "List every known URL with its outcome", Args: cobra.NoArgs}
	var states []string
	for _, state := range store.States {
		states = append(states, string(state))
	}
	format, state := formatFlag(cmd), choiceFlag(cmd, "state", "", "only the URLs in this state", states...)
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		return list(format, v.AllURLs(store.State(state.value)), "url", "state", "status", "depth", "reason")
	})
	return cmd
}

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export", Short: "Print the kept pages with their text", Args: cobra.NoArgs,
		Example: "  thresh export --format jsonl > pages.jsonl\n  thresh export --format bulk --index docs > bulk.ndjson",
	}
	format := formatFlag(cmd, "bulk")
	index := cmd.Flags().String("index", "thresh", "the index `name` in OpenSearch and Elasticsearch bulk lines")
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		if format.value != "bulk" {
			return list(format, v.KeptPages(), "url", "title", "text")
		}
		out := bufio.NewWriter(os.Stdout)
		for page := range v.KeptPages() {
			key := weburl.KeyOf(page.URL) // a URL may be longer than the 512 bytes that an id may have
			action := map[string]map[string]string{"index": {"_index": *index, "_id": hex.EncodeToString(key[:])}}
			if err := errors.Join(writeJSON(out, action), writeJSON(out, page)); err != nil {
				return err
			}
		}
		return out.Flush()
	})
	return cmd
}

// limitFlag adds --limit, and returns a function that checks and gives it.
func limitFlag(cmd *cobra.Command, value int) func() (int, error) {
	limit := cmd.Flags().Int("limit", value, "the most pages to list")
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
	format, limit := formatFlag(cmd), limitFlag(cmd, 10)
	positions := cmd.Flags().Bool("positions", false, "give the places of the matching words")
	cmd.RunE = a.viewing(func(v query.View, args []string) error {
		n, err := limit()
		if err != nil {
			return err
		}
		hits, err := v.Hits(strings.Join(args, " "), 0, n)
		if err != nil {
			return err
		}
		if len(hits) == 0 {
			a.log.Info("No kept page matches.")
		}
		if format.value != "table" {
			return list(format, slices.Values(hits))
		}
		var p printer
		for _, hit := range hits {
			if p.f("%s  (%.2f)\n  %s\n  %s", short(cmp.Or(hit.Title, "(no title)"), longText), hit.Score, hit.URL, short(hit.Snippet, 3*longText)); *positions {
				p.f("  positions: %s", short(plainCell(hit.Positions), 3*longText))
			}
			p.f("")
		}
		return p.flush()
	})
	return cmd
}

func (a *app) similarCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "similar URL|FILE", Short: "Rank the kept pages by their likeness to a document", Args: cobra.ExactArgs(1),
	}
	format, limit := formatFlag(cmd), limitFlag(cmd, 10)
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
