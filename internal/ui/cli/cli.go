// Package cli is the command line. Data goes to stdout, and all else to stderr.
package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/crawl/queue"
	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model/version"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// The exit codes.
const (
	exitFailed      = 1
	exitUsage       = 2
	exitHeld        = 3
	exitInterrupted = 130
)

const defaultConfig = "thresh.yaml"

// app is what the commands share.
type app struct {
	configFile string
	sets       []string
	logFormat  string

	cfg     config.Config
	console *console
	log     *slog.Logger
	started bool // the command line was understood
	where   string

	hasWorkToSave atomic.Bool
}

// usageError is a mistake on the command line.
type usageError struct{ error }

func usagef(format string, args ...any) error { return usageError{fmt.Errorf(format, args...)} }

// Main runs the command in os.Args and returns its exit code.
func Main() int {
	go tuneGC()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	a := &app{console: newConsole(os.Stderr)}
	context.AfterFunc(ctx, func() {
		stop() // a second signal ends the process at once
		a.exitIfStuck()
	})
	a.log = slog.New(a.console)
	cmd, err := a.root().ExecuteContextC(ctx)
	_, badUsage := errors.AsType[usageError](err)
	_, badConfig := errors.AsType[*config.Error](err)
	switch {
	case err == nil:
		return 0
	case ctx.Err() != nil:
		return exitInterrupted
	case errors.Is(err, store.ErrMissing):
		err = fmt.Errorf("%w: run `thresh crawl URL` or `thresh demo` first, or name the store with --data", err)
	case !a.started:
		err = fmt.Errorf("%w\nRun `%s --help` for usage", err, cmd.CommandPath())
		badUsage = true
	}
	a.log.Error(err.Error())
	if errors.Is(err, errLossesHeld) {
		return exitHeld
	}
	if badUsage || badConfig || errors.Is(err, query.ErrQuery) || errors.Is(err, export.ErrFutureSeq) || errors.Is(err, queue.ErrNoSeeds) {
		return exitUsage
	}
	return exitFailed
}

// exitIfStuck ends an interrupted command that waits on a pipe, where it cannot see the signal. A
// command that has work to save is given all the time that it needs.
func (a *app) exitIfStuck() {
	const grace = 2 * time.Second
	time.Sleep(grace)
	if !a.hasWorkToSave.Load() {
		os.Exit(exitInterrupted)
	}
}

// Commands returns the tree of commands, to make man pages and completions from.
func Commands() *cobra.Command { return new(app).root() }

func (a *app) root() *cobra.Command {
	cobra.EnableCommandSorting = false
	root := &cobra.Command{
		Use:           "thresh",
		Short:         "Crawl sites, keep one copy of each page, and explain every drop",
		Example:       "  thresh demo\n  thresh crawl https://docs.example.org/\n  thresh dups",
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	flags := root.PersistentFlags()
	flags.StringVarP(&a.configFile, "config", "c", "", "the config `file` (default ./"+defaultConfig+" if present)")
	flags.String("data", "", "the `folder` of the store (default ./thresh-data)")
	flags.String("db", "", "use PostgreSQL at this postgres:// `URL`")
	flags.StringArrayVar(&a.sets, "set", nil, "set any config key, as `key=value`")
	flags.StringVar(&a.logFormat, "log-format", "text", "text or json")
	root.MarkFlagsMutuallyExclusive("data", "db")
	commands := []*cobra.Command{
		a.demoCommand(), a.initCommand(), a.crawlCommand(), a.importCommand(), a.dedupCommand(),
		a.statusCommand(), a.dupsCommand(), a.whyCommand(),
		a.urlsCommand(), a.linksCommand(), a.auditCommand(),
		a.searchCommand(), a.exportCommand(), a.syncCommand(), a.similarCommand(), a.compareCommand(), a.settleCommand(),
		a.pruneCommand(), a.productsCommand(), a.reportCommand(), a.serveCommand(), a.verifyCommand(),
	}
	for _, cmd := range commands {
		run := cmd.RunE
		cmd.RunE = func(cmd *cobra.Command, args []string) error {
			a.started = true
			if cmd.Name() != "init" {
				if err := a.configure(cmd); err != nil {
					return err
				}
			}
			return run(cmd, args)
		}
		root.AddCommand(cmd)
	}
	return root
}

// flagKeys gives the config key that each flag is short for.
var flagKeys = [][2]string{
	{"data", "store.data"}, {"db", "store.db"}, {"delay", "politeness.delay"}, {"per-host", "politeness.per_host"},
	{"workers", "fetch.workers"}, {"max-pages", "scope.max_pages"}, {"max-depth", "scope.max_depth"}, {"threshold", "dedup.threshold"},
	{"render", "render.mode"},
}

// configure sets up the log and the settings.
func (a *app) configure(cmd *cobra.Command) (err error) {
	switch a.logFormat {
	case "json":
		a.console.live = false
		a.log = slog.New(slog.NewJSONHandler(os.Stderr, nil))
	case "text":
	default:
		return usagef("--log-format is text or json, not %q", a.logFormat)
	}
	slog.SetDefault(a.log) // net/http writes to the standard log, which would break the format.
	if a.configFile != "" {
		a.where = " -c " + quote(a.configFile)
	}
	a.cfg, err = a.readConfig(cmd)
	if cmd.Flags().Changed("data") {
		a.where += " --data " + quote(a.cfg.Store.Data)
	} else if cmd.Flags().Changed("db") {
		a.where += " --db …"
	}
	return err
}

// readConfig reads the config file, then --set, then the other flags.
func (a *app) readConfig(cmd *cobra.Command) (cfg config.Config, err error) {
	cfg = config.Default()
	if a.configFile != "" {
		cfg, err = config.Load(a.configFile)
	} else if cmd.Name() != "demo" && exists(defaultConfig) {
		cfg, err = config.Load(defaultConfig)
	}
	for _, set := range a.sets {
		key, value, ok := strings.Cut(set, "=")
		if !ok {
			return cfg, usagef("--set takes key=value, not %q", set)
		}
		err = cmp.Or(err, cfg.Set(key, value))
	}
	for _, pair := range flagKeys {
		if flag := cmd.Flags().Lookup(pair[0]); flag != nil && flag.Changed {
			err = cmp.Or(err, cfg.Set(pair[1], flag.Value.String()))
		}
	}
	if cmd.Flags().Changed("data") {
		cfg.Store.DB = ""
	}
	return cfg, cmp.Or(err, cfg.Validate())
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// quote makes a word safe to paste into a shell.
func quote(word string) string {
	if strings.ContainsAny(word, " \"'$&()*;<>?[]\\`|~!#{}") {
		return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return word
}

// look opens the store for reading, and calls fn with one snapshot of it.
func (a *app) look(ctx context.Context, fn func(query.View) error) error {
	return a.lookUnder(ctx, a.cfg, fn)
}

func (a *app) lookUnder(ctx context.Context, cfg config.Config, fn func(query.View) error) error {
	c, err := query.Open(ctx, cfg, settings.Read, a.log)
	if err != nil {
		return err
	}
	return errors.Join(c.Look(ctx, fn), c.Close())
}

// viewing makes a command's action from a function of its arguments and a snapshot.
func (a *app) viewing(fn func(v query.View, args []string) error) func(*cobra.Command, []string) error {
	return func(cmd *cobra.Command, args []string) error {
		return a.look(cmd.Context(), func(v query.View) error { return fn(v, args) })
	}
}
