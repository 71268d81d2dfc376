package cli

import (
	"fmt"
	"strings"
	"time"
)

// showProgress returns a function that shows progress: as a line on a terminal, and else by logging
// its attributes now and then.
func showProgress[P any](a *app, line func(P) string, attributes func(P) []any) func(P) {
	shown := time.Now()
	return func(p P) {
		if time.Since(shown) < a.console.progressEvery() {
			return
		}
		shown = time.Now()
		if a.console.live {
			a.console.show(line(p))
		} else {
			a.log.Info("progress", attributes(p)...)
		}
	}
}

// endProgress takes the line of progress off the terminal.
func (a *app) endProgress() {
	if a.console.live {
		a.console.show("")
	}
}

// progressBar needs a total above zero.
func progressBar(stage string, done, total int64) string {
	const width = 24
	done = min(done, total)
	return fmt.Sprintf("%-9s [%-*s] %3d%%", stage, width, strings.Repeat("#", int(width*done/total)), 100*done/total)
}
