package cli

import (
	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
)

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
