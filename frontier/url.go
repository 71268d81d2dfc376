// Package frontier decides which URLs a crawl takes: their canonical form, the seed lists that
// they come from, the scope that they must lie in, and whether they were seen before.
package frontier

import (
	"io"
	"iter"

	"github.com/thresh/thresh/internal/protocol/seeds"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// ErrBadSeed is wrapped by the errors of [Seeds] that concern one line only.
var ErrBadSeed = seeds.ErrBad

// Canonical returns the one spelling under which thresh knows an address. It takes addresses as
// people type them: a bare host name gets https, or http when it is an IP address or localhost.
func Canonical(address string) (string, error) { return seeds.Parse(address, weburl.Resolver{}) }

// Seeds streams the canonical URLs of a seed list: plain text, CSV, TSV or JSON, compressed or
// not. A bad line yields an error that wraps [ErrBadSeed] and starts with name:line, and the list
// goes on. Any other error is the last thing yielded.
func Seeds(r io.Reader, name string) iter.Seq2[string, error] {
	return seeds.List(r, name, weburl.Resolver{})
}
