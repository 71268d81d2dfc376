package weburl

import (
	"net/url"
	"path/filepath"
	"strings"

	"github.com/zeebo/xxh3"
)

// Key identifies a canonical URL. At 128 bits, two URLs never share one in practice.
type Key [16]byte

// KeyOf returns the key of a canonical URL. Keys are stored, so this must never change.
func KeyOf(url string) Key { return xxh3.HashString128(url).Bytes() }

// IsWeb reports whether a canonical URL is http or https.
func IsWeb(url string) bool {
	return strings.HasPrefix(url, "http://") || strings.HasPrefix(url, "https://")
}

// Origin returns a canonical URL up to its path.
func Origin(url string) string {
	start := strings.Index(url, "://")
	if start < 0 {
		return ""
	}
	if end := strings.IndexByte(url[start+3:], '/'); end >= 0 {
		return url[:start+3+end]
	}
	return url
}

// Host returns a canonical URL's host, with its port unless that is the default.
func Host(url string) string {
	_, host, _ := strings.Cut(Origin(url), "://")
	return host
}

// Hostname returns a host without its port or brackets.
func Hostname(host string) string { return (&url.URL{Host: host}).Hostname() }

// Path returns a canonical URL's path and query, with any route.
func Path(url string) string { return url[len(Origin(url)):] }

// Directory returns a canonical URL up to the last slash of its path.
func Directory(url string) string {
	url, _, _ = strings.Cut(Resource(url), "?")
	return url[:strings.LastIndexByte(url, '/')+1]
}

// Params returns the values of a URL's query parameters by name, as they are spelled.
func Params(url string) map[string]string {
	_, query := CutQuery(url)
	if query == "" {
		return nil
	}
	params := map[string]string{}
	for pair := range strings.SplitSeq(query, "&") {
		name, value, _ := strings.Cut(pair, "=")
		params[name] += value
	}
	return params
}

// WithoutParams returns url without the query parameters that drop selects, or an empty query.
func WithoutParams(url string, drop func(name string) bool) string {
	page, query := CutQuery(url)
	var rest []string
	for pair := range strings.SplitSeq(query, "&") {
		if name, _, _ := strings.Cut(pair, "="); !drop(name) {
			rest = append(rest, pair)
		}
	}
	query = strings.Join(rest, "&")
	if query == "" {
		return page
	}
	return page + "?" + query
}

// File returns the file:// URL of a path.
func File(path string) (string, error) {
	path, err := filepath.Abs(path)
	path = "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")
	return (&url.URL{Scheme: "file", Path: path}).String(), err
}
