package crawler

import (
	"context"
	"fmt"
	"iter"
	"os"

	"github.com/thresh/thresh/frontier"
)

func (c *Crawler) seeds(yield func(string, error) bool) {
	for _, seed := range c.config.Seeds {
		if !yield(frontier.Canonical(seed)) {
			return
		}
	}
	for _, path := range c.config.SeedFiles {
		for url, err := range c.seedFile(path) {
			if !yield(url, err) {
				return
			}
		}
	}
}

func (c *Crawler) seedFile(path string) iter.Seq2[string, error] {
	if path == "-" {
		return frontier.Seeds(c.options.Stdin, "stdin")
	}
	return func(yield func(string, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield("", fmt.Errorf("read seeds: %w", err))
			return
		}
		defer file.Close()
		frontier.Seeds(file, path)(yield)
	}
}

// untilDone ends a list of seeds with ctx's error as soon as ctx ends. A read from a pipe or a
// terminal cannot be interrupted, so the list is read by a goroutine that is not waited for.
func untilDone(ctx context.Context, seeds iter.Seq2[string, error]) iter.Seq2[string, error] {
	type seed struct {
		url string
		err error
	}
	const readAhead = 256
	return func(yield func(string, error) bool) {
		reading, stop := context.WithCancel(ctx)
		defer stop()
		read := make(chan seed, readAhead)
		go func() {
			for url, err := range seeds {
				select {
				case read <- seed{url: url, err: err}:
				case <-reading.Done():
					return
				}
			}
			close(read)
		}()
		for {
			select {
			case <-ctx.Done():
				yield("", ctx.Err())
				return
			case s, more := <-read:
				if !more || !yield(s.url, s.err) {
					return
				}
			}
		}
	}
}
