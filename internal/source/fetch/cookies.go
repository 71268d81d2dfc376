package fetch

import (
	"cmp"
	"net/http"
	"net/http/cookiejar"
	"net/url"
	"path"
	"slices"
	"strings"
	"sync"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/publicsuffix"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// net/http/cookiejar decides which cookies a URL gets. It has no limits, so they are added here.
// Names and values go in and out as they came, since net/http would drop or quote those with
// commas, quotes or brackets. It gives no attributes back, so they are stored behind the value.

const (
	maxCookieSize   = 4096    // of a name with its value, as in browsers
	maxHostCookies  = 180     // as in Chromium and Firefox
	maxCookieHeader = 7 << 10 // nginx, Apache and Tomcat answer 400 from 8 KiB on
	maxCookieAge    = 1 << 30 // seconds; the jar's clock would overflow at nine times that
)

// jar is safe for concurrent use.
type jar struct {
	cookies *cookiejar.Jar
	mu      sync.Mutex
	setBy   map[string][]cookieID // by host, oldest first
}

type cookieID struct{ name, domain, path string }

func newJar() *jar {
	cookies, _ := cookiejar.New(&cookiejar.Options{PublicSuffixList: publicsuffix.List}) // It never fails.
	return &jar{cookies: cookies, setBy: map[string][]cookieID{}}
}

// jarURL leaves the path escaped, as it is in a cookie.
func jarURL(canonical string) *url.URL {
	scheme, _, _ := strings.Cut(canonical, ":")
	escaped, _, _ := strings.Cut(weburl.Path(canonical), "?")
	return &url.URL{Scheme: scheme, Host: weburl.Host(canonical), Path: escaped}
}

// set takes the Set-Cookie lines of the response for a canonical URL.
func (j *jar) set(canonical string, lines []string) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, line := range lines {
		from := jarURL(canonical)
		c := parseCookie(line, from.Path)
		if c == nil {
			continue
		}
		c.Value += attributesOf(&http.Cookie{Domain: c.Domain, Path: c.Path, Secure: c.Secure, HttpOnly: c.HttpOnly})
		changes := []*http.Cookie{c}
		ids := j.setBy[from.Hostname()]
		if id := (cookieID{name: c.Name, domain: c.Domain, path: c.Path}); !slices.Contains(ids, id) {
			ids = append(ids, id)
		}
		if len(ids) > maxHostCookies {
			var old cookieID
			ids, old = cutMiddle(ids)
			changes = append(changes, &http.Cookie{Name: old.name, Domain: old.domain, Path: old.path, MaxAge: -1})
		}
		j.setBy[from.Hostname()] = ids
		j.cookies.SetCookies(from, changes)
	}
}

// header returns the Cookie header for a canonical URL. It starts with the configured one, if any.
func (j *jar) header(canonical, configured string) string {
	var pairs []string
	size := len(configured)
	for _, c := range j.cookies.Cookies(jarURL(canonical)) {
		value, _, _ := strings.Cut(c.Value, ";")
		pairs = append(pairs, c.Name+"="+value)
		size += len(c.Name) + len(value) + len("=; ")
	}
	for size > maxCookieHeader && len(pairs) > 0 {
		var pair string
		pairs, pair = cutMiddle(pairs)
		size -= len(pair) + len("; ")
	}
	if configured != "" {
		pairs = slices.Insert(pairs, 0, configured)
	}
	return strings.Join(pairs, "; ")
}

// get returns the cookies for a canonical URL, with the attributes that say where they go.
func (j *jar) get(canonical string) (cookies []*http.Cookie) {
	for _, c := range j.cookies.Cookies(jarURL(canonical)) {
		if whole := parseCookie(c.Name+"="+c.Value, "/"); whole != nil {
			cookies = append(cookies, whole)
		}
	}
	return cookies
}

// attributesOf returns what follows the value in a cookie's Set-Cookie line.
func attributesOf(c *http.Cookie) string {
	bare := *c
	bare.Name, bare.Value = "name", ""
	return strings.TrimPrefix(bare.String(), "name=")
}

// cutMiddle gives up one of some cookies. The oldest tend to hold the session, and the newest what
// the next page asks for.
func cutMiddle[T any](cookies []T) (rest []T, cut T) {
	middle := (len(cookies) - 1) / 2
	cut = cookies[middle]
	return slices.Delete(cookies, middle, middle+1), cut
}

// parseCookie reads a Set-Cookie line, or returns nil. Only its attributes are left to net/http.
func parseCookie(line, pagePath string) *http.Cookie {
	pair, attributes, _ := strings.Cut(line, ";")
	name, value, hasValue := strings.Cut(pair, "=")
	name, value = strings.Trim(name, " \t"), strings.Trim(value, " \t")
	c, err := http.ParseSetCookie("name=value;" + attributes)
	if err != nil || name == "" || !hasValue || len(pair) > maxCookieSize || !httpguts.ValidHeaderFieldValue(pair) {
		return nil
	}
	c.Name, c.Value, c.Path, c.MaxAge = name, value, weburl.Escape(c.Path), min(c.MaxAge, maxCookieAge)
	if !strings.HasPrefix(c.Path, "/") {
		directory, _ := path.Split(pagePath)
		c.Path = cmp.Or(strings.TrimSuffix(directory, "/"), "/")
	}
	return c
}
