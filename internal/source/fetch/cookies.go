package fetch

import (
	"cmp"
	"net/http"
	"net/netip"
	"slices"
	"strings"
	"sync"
	"time"

	"golang.org/x/net/http/httpguts"
	"golang.org/x/net/publicsuffix"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// The jar follows RFC 6265 section 5, which takes names and values as they come. That of net/http
// drops or quotes those with commas, quotes or brackets, and has no limits.

const (
	maxCookieSize    = 4096    // of a name with its value, as in browsers
	maxDomainCookies = 180     // as in Chromium and Firefox
	maxCookieHeader  = 7 << 10 // nginx, Apache and Tomcat answer 400 from 8 KiB on
)

type cookie struct {
	name, pair string // pair is name=value
	path       string
	hostOnly   bool
	secure     bool
	expires    time.Time // zero for the whole run
	serial     int       // rises with each new cookie
}

// jar is safe for concurrent use.
type jar struct {
	mu       sync.Mutex
	byDomain map[string][]cookie // oldest first
	serial   int
}

func newJar() *jar { return &jar{byDomain: map[string][]cookie{}} }

// set takes the Set-Cookie lines of the response for a canonical URL.
func (j *jar) set(url string, lines []string, now time.Time) {
	j.mu.Lock()
	defer j.mu.Unlock()
	for _, line := range lines {
		if c, domain, ok := parseCookie(url, line, now); ok {
			j.put(domain, c, now)
		}
	}
}

func (j *jar) put(domain string, c cookie, now time.Time) {
	cookies := j.byDomain[domain]
	i := slices.IndexFunc(cookies, func(old cookie) bool { return old.name == c.name && old.path == c.path })
	if i >= 0 {
		c.serial = cookies[i].serial
		cookies[i] = c
	} else {
		j.serial++
		c.serial = j.serial
		cookies = append(cookies, c)
	}
	cookies = slices.DeleteFunc(cookies, func(c cookie) bool { return c.isExpired(now) })
	if len(cookies) > maxDomainCookies {
		cookies = withoutMiddle(cookies)
	}
	j.byDomain[domain] = cookies
}

// header returns the Cookie header for a canonical URL. It starts with the configured one, if any.
func (j *jar) header(url, configured string, now time.Time) string {
	cookies := j.matching(url, now)
	slices.SortFunc(cookies, func(a, b cookie) int { return cmp.Compare(a.serial, b.serial) })
	for len(cookies) > 0 && len(configured)+headerSize(cookies) > maxCookieHeader {
		cookies = withoutMiddle(cookies)
	}
	slices.SortStableFunc(cookies, func(a, b cookie) int { return cmp.Compare(len(b.path), len(a.path)) })
	var pairs []string
	if configured != "" {
		pairs = append(pairs, configured)
	}
	for _, c := range cookies {
		pairs = append(pairs, c.pair)
	}
	return strings.Join(pairs, "; ")
}

// withOthers adds to a Cookie header those cookies of a second whose names it lacks.
func withOthers(header, second string) string {
	for pair := range strings.SplitSeq(second, "; ") {
		name, _, _ := strings.Cut(pair, "=")
		if pair != "" && !strings.Contains("; "+header, "; "+name+"=") {
			header = strings.TrimPrefix(header+"; "+pair, "; ")
		}
	}
	return header
}

func (j *jar) matching(url string, now time.Time) (cookies []cookie) {
	host := weburl.Hostname(weburl.Host(url))
	path, _, _ := strings.Cut(weburl.Path(url), "?")
	isSecure := strings.HasPrefix(url, "https:")
	j.mu.Lock()
	defer j.mu.Unlock()
	for domain := host; domain != ""; _, domain, _ = strings.Cut(domain, ".") {
		for _, c := range j.byDomain[domain] {
			fitsHost := domain == host || !c.hostOnly
			fitsScheme := isSecure || !c.secure
			if fitsHost && fitsScheme && c.covers(path) && !c.isExpired(now) {
				cookies = append(cookies, c)
			}
		}
	}
	return cookies
}

// withoutMiddle gives up one of some cookies, which are in order of age. The oldest tend to hold
// the session, and the newest what the next page asks for.
func withoutMiddle(cookies []cookie) []cookie {
	middle := (len(cookies) - 1) / 2
	return slices.Delete(cookies, middle, middle+1)
}

func headerSize(cookies []cookie) (size int) {
	for _, c := range cookies {
		size += len(c.pair) + len("; ")
	}
	return size
}

func (c cookie) isExpired(now time.Time) bool { return !c.expires.IsZero() && !c.expires.After(now) }

func (c cookie) covers(path string) bool {
	rest, ok := strings.CutPrefix(path, c.path)
	return ok && (rest == "" || rest[0] == '/' || strings.HasSuffix(c.path, "/"))
}

// parseCookie reads a Set-Cookie line. Only its attributes are left to net/http.
func parseCookie(url, line string, now time.Time) (c cookie, domain string, ok bool) {
	pair, rest, _ := strings.Cut(line, ";")
	name, value, hasValue := strings.Cut(pair, "=")
	name = strings.Trim(name, " \t")
	pair = name + "=" + strings.Trim(value, " \t")
	isSendable := len(pair) <= maxCookieSize && httpguts.ValidHeaderFieldValue(pair)
	attributes, err := http.ParseSetCookie("name=value;" + rest)
	if name == "" || !hasValue || !isSendable || err != nil {
		return cookie{}, "", false
	}
	c = cookie{name: name, pair: pair, path: weburl.Escape(attributes.Path), secure: attributes.Secure, expires: attributes.Expires}
	if !strings.HasPrefix(c.path, "/") {
		c.path = cmp.Or(strings.TrimSuffix(weburl.Path(weburl.Directory(url)), "/"), "/")
	}
	if attributes.MaxAge != 0 {
		const year = 365 * 24 * 60 * 60 // longer than a run, and short enough not to overflow
		c.expires = now.Add(time.Duration(min(attributes.MaxAge, year)) * time.Second)
	}
	host := weburl.Hostname(weburl.Host(url))
	domain = strings.ToLower(strings.TrimPrefix(attributes.Domain, "."))
	if mayShare(host, domain) {
		return c, domain, true
	}
	c.hostOnly = true
	return c, host, domain == "" || domain == host
}

// mayShare reports whether a host may set a cookie for all the hosts of a domain.
func mayShare(host, domain string) bool {
	if _, err := netip.ParseAddr(host); err == nil {
		return false
	}
	site, err := publicsuffix.EffectiveTLDPlusOne(host)
	isWithin := func(name, parent string) bool { return strings.HasSuffix("."+name, "."+parent) }
	return err == nil && isWithin(host, domain) && isWithin(domain, site)
}
