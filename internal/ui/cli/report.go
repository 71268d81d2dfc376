package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/ui/web"
)

func (a *app) reportCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "report", Short: "Write the duplicate log as one HTML file", Args: cobra.NoArgs}
	output := cmd.Flags().StringP("output", "o", "thresh-report.html", "the `file` to write; - is stdout")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		if err := a.checkOutput("--output", *output); err != nil {
			return err
		}
		err := a.look(cmd.Context(), func(v query.View) error {
			return writeWhole(*output, func(out io.Writer) error { return errors.Join(web.Write(out, v), v.Err()) })
		})
		if info, statErr := os.Stat(*output); err == nil && statErr == nil {
			a.log.Info(fmt.Sprintf("Wrote %s (%d kB).", *output, info.Size()/1000))
		}
		return err
	}
	return cmd
}

func (a *app) serveCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "serve", Short: "Browse the store, also while a crawl runs", Args: cobra.NoArgs}
	address := cmd.Flags().String("addr", "127.0.0.1:8377", "the loopback `address` to listen on; port 0 picks a free one")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		host, port, err := net.SplitHostPort(*address)
		if host == "" {
			host = "127.0.0.1"
		}
		if err != nil || !web.IsLoopback(host) {
			return usagef("--addr is a loopback address and a port, such as 127.0.0.1:8377. From another machine, use an SSH tunnel")
		}
		if err := a.look(cmd.Context(), func(query.View) error { return nil }); errors.Is(err, store.ErrMissing) {
			a.log.Warn(err.Error() + ": the view will show a crawl once it has begun")
		} else if err != nil {
			return err
		}
		server := web.NewServer(a.followingConfig(cmd), a.where)
		defer server.Close()
		return a.serveUntilInterrupt(cmd.Context(), net.JoinHostPort(host, port), server)
	}
	return cmd
}

func (a *app) serveUntilInterrupt(ctx context.Context, address string, handler http.Handler) error {
	url, stop, err := listen(ctx, address, handler)
	if err == nil {
		a.log.Info("Serving at " + url + "/ until Ctrl-C.")
		<-ctx.Done()
		stop()
	}
	return errors.Join(err, ctx.Err())
}

// followingConfig looks at the store under the config file as it is at each request.
func (a *app) followingConfig(cmd *cobra.Command) web.Look {
	if info, err := os.Stat(a.configFile); err == nil && !info.Mode().IsRegular() {
		return a.look // A pipe can be read only once.
	}
	return func(ctx context.Context, fn func(query.View) error) error {
		cfg, err := a.readConfig(cmd)
		if err != nil {
			return err
		}
		return a.lookUnder(ctx, cfg, fn)
	}
}
