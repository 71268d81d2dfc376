package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
)

func (a *app) linksCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "links URL", Short: "List every link to a URL, with its text", Args: cobra.ExactArgs(1)}
	format := formatFlag(cmd)
	cmd.RunE = a.viewing(func(v query.View, args []string) error {
		url, err := v.Spell(args[0])
		if err != nil {
			return err
		}
		url = query.WithFragment(url, args[0])
		links := v.LinksTo(url)
		if len(links) == 0 {
			a.log.Info("No stored page links to " + url)
		}
		return list(format, slices.Values(links), "from", "text")
	})
	return cmd
}

func (a *app) auditCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "audit", Short: "List broken links and anchors, stale pages, redirect chains, faulty canonicals and orphans", Args: cobra.NoArgs,
		Example: "  thresh audit --format csv > audit.csv\n  thresh audit --problem broken-link",
	}
	var names []string
	for _, p := range query.Problems {
		names = append(names, p.Name)
	}
	format := formatFlag(cmd)
	only := choiceFlag(cmd, "problem", "", "only this problem", names...)
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		findings := slices.DeleteFunc(v.Audit(v.IndexLinks()), func(f query.Finding) bool { return only.value != "" && f.Problem != only.value })
		if queued := v.Count(model.Queued); queued > 0 {
			a.log.Warn(plural(queued, "URL is", "URLs are") + " still queued, so the audit is not complete, and an orphan may yet get a link")
		}
		a.log.Info(describeFindings(findings))
		return list(format, slices.Values(findings), "problem", "url", "detail")
	})
	return cmd
}

func describeFindings(findings []query.Finding) string {
	if len(findings) == 0 {
		return "No problem was found."
	}
	return query.DescribeFindings(findings) + ". `thresh links URL` lists the pages that link to a URL."
}

func (a *app) urlsCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "urls", Short: "List every known URL with its outcome", Args: cobra.NoArgs}
	var states []string
	for _, state := range model.States {
		states = append(states, string(state))
	}
	format := formatFlag(cmd)
	state := choiceFlag(cmd, "state", "", "only the URLs in this state", states...)
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		return list(format, v.AllURLs(model.State(state.value)), "url", "state", "status", "depth", "reason")
	})
	return cmd
}
