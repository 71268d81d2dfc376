package cli

import (
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/frontier"
	"github.com/thresh/thresh/internal/store"
)

//go:embed thresh.yaml
var template string

func (a *app) initCommand() *cobra.Command {
	return &cobra.Command{
		Use: "init [URL…]", Short: "Write a commented config file",
		RunE: func(_ *cobra.Command, args []string) error {
			path := cmp.Or(a.configFile, defaultConfig)
			if store.IsItsFile(config.Default().Store.Data, path) {
				return usagef("--config %s is a file of a store: choose another name", path)
			}
			seeds := ""
			for _, arg := range args {
				url, err := frontier.Canonical(arg)
				if err != nil {
					return usageError{err}
				}
				seeds += "  - " + strconv.Quote(url) + "\n"
			}
			text := template
			next := "Add your seeds to it, then run"
			if seeds != "" {
				text = strings.Replace(text, "  # - https://docs.example.org/\n", seeds, 1)
				next = "Now run"
			}
			file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
			if errors.Is(err, fs.ErrExist) {
				return fmt.Errorf("%s exists already, and is left as it is", path)
			} else if err != nil {
				return err
			}
			_, err = file.WriteString(text)
			if err = errors.Join(err, file.Close()); err == nil {
				a.log.Info(fmt.Sprintf("Wrote %s. %s `thresh crawl -c %s`.", path, next, quote(path)))
			}
			return err
		},
	}
}
