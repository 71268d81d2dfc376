package crawler

import (
	"context"
	"fmt"
	"iter"
	"os"

	"github.com/thresh/thresh/internal/protocol/seeds"
	"github.com/thresh/thresh/internal/read"
)

func (c *Crawler) seeds(yield func(string, error) bool) {
	for _, seed := range c.config.Seeds {
		if !yield(seeds.Parse(seed, read.Resolver(c.config))) {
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
		return seeds.List(c.options.Stdin, "stdin", read.Resolver(c.config))
	}
	return func(yield func(string, error) bool) {
		file, err := os.Open(path)
		if err != nil {
			yield("", fmt.Errorf("read seeds: %w", err))
			return
		}
		defer file.Close()
		seeds.List(file, path, read.Resolver(c.config))(yield)
	}
}

// untilDone ends a list of seeds with ctx's error as soon as ctx ends. A read from a pipe or a
// terminal cannot be interrupted, so the list is read by a goroutine that is not waited for.
func untilDone(ctx context.Context, list iter.Seq2[string, error]) iter.Seq2[string, error] {
	type seed struct {
		url string
		err error
	}
	const readAhead = 256
	return func(yield func(string, error) bool) {
		reading, stop := context.WithCancel(ctx)
		defer stop()
		ahead := make(chan seed, readAhead)
		go func() {
			for url, err := range list {
				select {
				case ahead <- seed{url: url, err: err}:
				case <-reading.Done():
					return
				}
			}
			close(ahead)
		}()
		for {
			select {
			case <-ctx.Done():
				yield("", ctx.Err())
				return
			case s, more := <-ahead:
				if !more || !yield(s.url, s.err) {
					return
				}
			}
		}
	}
}
