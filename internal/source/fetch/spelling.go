package fetch

import (
	"net/http"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Some servers insist on their own escapes, and redirect /caf%C3%A9 to /caf%c3%a9. Both have one
// canonical URL, so the transport remembers how a redirect spelled its target, and asks for it so.

// maxSpellings bounds their memory. One that is forgotten costs one more redirect.
const maxSpellings = 4096

func (t *transport) noteSpelling(from, location string) {
	url, path := weburl.Spelling(from, location)
	if path == weburl.Path(url) {
		t.spellings.Remove(url)
	} else {
		t.spellings.Add(url, path)
	}
}

// spell makes a request ask for exactly the path and query of a canonical URL. Left alone, net/url
// escapes a path anew if it holds a character such as |, and so turns %2F into a slash.
func (t *transport) spell(req *http.Request, url string) {
	target, ok := t.spellings.Get(url)
	if !ok {
		target = weburl.Path(url)
	}
	path, query, _ := strings.Cut(target, "?")
	req.URL.RawQuery = query
	if path == req.URL.EscapedPath() {
		return
	}
	req.URL.Opaque = path
	if strings.HasPrefix(path, "//") || t.isForwarded(req) {
		req.URL.Opaque = "//" + req.Host + path // This is sent as a whole URL.
	}
}

// isForwarded reports whether a proxy reads the request, and so needs its whole URL.
func (t *transport) isForwarded(req *http.Request) bool {
	proxy, err := t.base.Proxy(req)
	return err == nil && proxy != nil && req.URL.Scheme == "http"
}
