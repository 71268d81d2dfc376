package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/thresh/thresh/internal/query"
)

// errLossesHeld ends a crawl with [exitHeld].
var errLossesHeld = errors.New("losses are held, and the stored pages are as they were")

// describeHeld says what is held or stale, why, and what ends it. Each part starts with an empty line.
func (a *app) describeHeld(losses, stale []query.Held) (text string) {
	if len(losses) > 0 {
		text += "\nHeld losses:\n" + heldLines(losses) +
			"If the site was at fault, the next good refresh ends this. If those pages are gone, run:\n" +
			"  thresh crawl --refresh --accept-losses" + a.where + "\n"
	}
	if len(stale) > 0 {
		text += "\nStale pages:\n" + heldLines(stale) + fmt.Sprintf(
			"They stay until a refresh reads them. One that its host refuses in %s in a row goes (refresh.grace).\n",
			plural(a.cfg.Refresh.Grace, "refresh", "refreshes")) +
			"  thresh audit --problem stale" + a.where + "\n"
	}
	return text
}

func heldLines(counts []query.Held) string {
	const shown = 10
	var lines strings.Builder
	for _, h := range counts[:min(len(counts), shown)] {
		fmt.Fprintf(&lines, "  %*d  %s: %s", len(fmt.Sprint(counts[0].Count)), h.Count, h.Host, h.Reason)
		if h.Because != "" {
			lines.WriteString("; " + h.Because)
		}
		lines.WriteString("\n")
	}
	if len(counts) > shown {
		fmt.Fprintf(&lines, "  and %d more hosts and reasons\n", len(counts)-shown)
	}
	return lines.String()
}
