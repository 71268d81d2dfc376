package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
)

func (a *app) dupsCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "dups", Short: "List the pages that were dropped, each with the page that was kept", Args: cobra.NoArgs,
		Example: "  thresh dups --groups\n  thresh dups --look-alikes\n  thresh dups --causes\n  thresh dups --max-similarity 0.9\n  thresh dups --format csv > redirects.csv",
	}
	var filter query.Filter
	format := formatFlag(cmd)
	method := choiceFlag(cmd, "method", "", "only the duplicates found this way", "exact", "verified", "minhash", "fuzzy-hamming")
	cmd.Flags().StringVar(&filter.Host, "host", "", "only the duplicates on this `host` or its subdomains")
	cmd.Flags().Float64Var(&filter.Least, "min-similarity", 0, "only the duplicates at least this similar")
	cmd.Flags().Float64Var(&filter.Most, "max-similarity", 1, "only the duplicates at most this similar")
	groups := cmd.Flags().Bool("groups", false, "list each kept page with its copies, largest group first")
	lookAlikes := cmd.Flags().Bool("look-alikes", false, "list the pages that are nearly the same and were kept, with the reason")
	causes := cmd.Flags().Bool("causes", false, "list how the copies' URLs differ, and the config that stops them")
	cmd.MarkFlagsMutuallyExclusive("groups", "look-alikes", "causes")
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		filter.Method = method.value
		if filter.Least < 0 || filter.Most > 1 || filter.Most <= 0 || filter.Least > filter.Most {
			return usagef("--min-similarity and --max-similarity lie between 0 and 1, in that order")
		}
		if *lookAlikes {
			if v.Verdicts.CountLookAlikes() == 0 && format.value == "table" {
				a.log.Info("No kept page is a look-alike of another.")
			}
			return list(format, v.LookAlikes(filter), "url", "resembles", "similarity", "reason")
		}
		if v.Count(model.Duplicate) == 0 && format.value == "table" {
			a.log.Info("No page was dropped.")
		}
		if *causes {
			return a.listCauses(format, v, v.Causes(filter))
		}
		if *groups {
			return list(format, v.AllGroups(filter), "copies", "url", "title", "duplicates")
		}
		return list(format, v.Duplicates(filter), "url", "duplicate_of", "method", "similarity")
	})
	return cmd
}

// listCauses prints no table for people, since that would cut the lines that are to be pasted.
func (a *app) listCauses(format *choice, v query.View, causes []query.Cause) error {
	if format.value != "table" {
		return list(format, slices.Values(causes))
	}
	var p printer
	for _, c := range causes {
		p.f("%s: %s", plural(c.Copies, "copy", "copies"), oneLine(c.What+" "+c.Pattern))
		p.field("example", c.Members[0].URL+" for "+c.Members[0].Original)
		p.field("on the site", c.Fix)
		if c.Config != "" {
			p.f("  %-14s %s", "in the config", c.Config)
			p.field("which stops", plural(c.Stops, "copy", "copies")+", and costs "+plural(c.Costs, "kept page", "kept pages"))
		}
		p.f("")
	}
	a.printBlock(&p, v.ConfigBlock(slices.DeleteFunc(causes, func(c query.Cause) bool { return !c.IsFree() })))
	return p.flush()
}

func (a *app) printBlock(p *printer, b query.ConfigBlock) {
	if b.YAML == "" {
		return
	}
	stops := "the " + plural(b.Causes, "cause that costs", "causes that cost") + " no kept page (" + plural(b.Copies, "copy", "copies") + ")"
	if b.InConfig {
		p.f("The config already stops %s.", stops)
	} else {
		p.f("To stop %s, paste this at the end of %s:\n", stops, cmp.Or(a.configFile, defaultConfig))
		for line := range strings.Lines(b.YAML) {
			p.f("%s", strings.TrimSuffix(line, "\n"))
		}
		p.f("")
	}
	if b.Excludes {
		p.f("`thresh prune%s` then removes the stored pages that it excludes.", a.where)
	}
	p.f("`thresh crawl%s` fetches no more such copies.", a.where)
}
