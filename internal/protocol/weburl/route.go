package weburl

import "strings"

// An application in the browser may tell its pages apart by a fragment, as in /app#/guide or
// /app#!guide. Such a fragment is a route. No server sees it, so it is part of a canonical URL only
// where pages are rendered.

// Route returns the route in a reference, with its #, or "". The routes #/ and #! are the front
// page, which the URL names without them.
func Route(ref string) string {
	_, fragment, _ := strings.Cut(ref, "#")
	fragment, _, _ = strings.Cut(fragment, "#") // a place on the route's page
	fragment = strings.TrimSpace(fragment)
	if !IsRoute("#"+fragment) || strings.Trim(fragment, "!/") == "" {
		return ""
	}
	return "#" + fragment
}

// IsRoute reports whether a reference is nothing but a route, be it the front page's.
func IsRoute(ref string) bool { return strings.HasPrefix(ref, "#/") || strings.HasPrefix(ref, "#!") }

// Resource returns a URL without its fragment: what the server is asked for.
func Resource(url string) string {
	resource, _, _ := strings.Cut(url, "#")
	return resource
}

// CutQuery splits a canonical URL at its query. With a route, that is the route's own.
func CutQuery(url string) (page, query string) {
	from := max(strings.IndexByte(url, '#'), 0)
	before, query, _ := strings.Cut(url[from:], "?")
	return url[:from+len(before)], query
}
