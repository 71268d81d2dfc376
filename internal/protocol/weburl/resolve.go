// Package weburl gives each web address one spelling, and matches addresses against patterns.
//
// A canonical URL is parsed as browsers do (WHATWG URL Standard) and then changed only in ways
// that cannot name another page: no credentials, no fragment but perhaps a route, escapes as in RFC 3986 section 6.2.2,
// and no tracking or session parameters. Case, parameter order and final slashes stay.
package weburl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	whatwg "github.com/nlnwa/whatwg-url/url"
)

// MaxLength is the longest URL that is read, in bytes.
const MaxLength = 16 << 10

// ErrScheme is returned for well-formed URLs that are not http or https.
var ErrScheme = errors.New("only http and https URLs can be crawled")

// noise lists parameters that identify a visitor or a campaign, and never a page.
var noise = []string{
	"utm_*", "gclid", "gclsrc", "dclid", "gbraid", "wbraid", "gad_source", "srsltid", "fbclid", "msclkid", "yclid",
	"twclid", "ttclid", "igshid", "mc_cid", "mc_eid", "_ga", "_gl", "_hsenc", "_hsmi", "mkt_tok", "pk_campaign",
	"pk_kwd", "mtm_*", "phpsessid", "jsessionid", "aspsessionid*", "cfid", "cftoken", "oscsid", "zenid",
}

// Resolver makes canonical URLs. The zero value drops only the well-known parameters.
type Resolver struct {
	Ignore []string // further parameters to drop; a final * matches any ending
	Routes bool     // keep a fragment that is a [Route]
}

// Resolve returns the canonical URL of ref on the page at base, which is canonical or empty.
func (r Resolver) Resolve(base, ref string) (string, error) {
	url, err := r.resolveResource(Resource(base), ref)
	if err != nil || !r.Routes {
		return url, err
	}
	if route := Route(ref); route != "" && len(route) <= MaxLength {
		url += Route(WithoutParams(Escape(route), r.ignores))
	}
	return url, nil
}

func (r Resolver) resolveResource(base, ref string) (string, error) {
	ref, _, hadFragment := strings.Cut(ref, "#")
	if len(ref) > MaxLength {
		return "", fmt.Errorf("the URL is longer than %d bytes", MaxLength)
	}
	if url, ok := resolvePlain(base, ref); ok {
		return url, nil
	}
	if hadFragment {
		ref += "#" // Without it the parser would trim the spaces that stood before the fragment.
	}
	if plainOrigin(ref) != "" {
		base = "" // It would be parsed for nothing.
	}
	return r.resolveAny(base, ref)
}

func (r Resolver) resolveAny(base, ref string) (string, error) {
	u, err := parse(base, ref)
	if err != nil {
		return "", errors.New("not a valid URL")
	}
	if u.Scheme() != "http" && u.Scheme() != "https" {
		return "", ErrScheme
	}
	path := normalizeEscapes(u.Pathname())
	origin := u.Scheme() + "://" + u.Host()
	session := strings.Index(strings.ToLower(path), ";jsessionid=")
	if session >= 0 && !strings.Contains(path[session:], "/") {
		return r.resolveAny("", origin+path[:session]+u.Search())
	}
	query := u.Query()
	if !hasStrayPercent(query) {
		query = normalizeEscapes(query)
	}
	return WithoutParams(origin+path+"?"+query, r.ignores), nil
}

// parse keeps the bytes of a reference that is not UTF-8, such as a Location in Latin-1. Browsers
// send them back escaped, since only the server knows what they mean.
func parse(base, ref string) (*whatwg.Url, error) {
	if utf8.ValidString(ref) {
		return whatwg.ParseRef(base, ref)
	}
	var escaped []byte
	for _, c := range []byte(ref) {
		if c < utf8.RuneSelf {
			escaped = append(escaped, c)
		} else {
			escaped = fmt.Appendf(escaped, "%%%02X", c)
		}
	}
	return whatwg.ParseRef(base, string(escaped))
}

// Spelling returns the canonical URL of ref, and its path and query with the escapes as ref has them.
// Where the two differ in more than escapes, the path is the canonical one. Both are empty for a bad ref.
func Spelling(base, ref string) (url, path string) {
	url, err := Resolver{}.Resolve(base, ref)
	if err != nil {
		return "", ""
	}
	u, err := parse(base, ref)
	if err != nil {
		return url, Path(url)
	}
	path = u.Pathname() + u.Search()
	if hasStrayPercent(path) || normalizeEscapes(path) != Path(url) {
		return url, Path(url)
	}
	return url, path
}

func (r Resolver) ignores(name string) bool {
	matches := func(pattern string) bool {
		if prefix, open := strings.CutSuffix(pattern, "*"); open {
			return len(name) >= len(prefix) && strings.EqualFold(name[:len(prefix)], prefix)
		}
		return strings.EqualFold(name, pattern)
	}
	return slices.ContainsFunc(noise, matches) || slices.ContainsFunc(r.Ignore, matches)
}

// resolvePlain resolves the commonest links, which need no escaping, twenty times faster than the
// full parser. TestPlainLinksAgreeWithTheParser holds the two together.
func resolvePlain(base, ref string) (string, bool) {
	if base == "" {
		return "", false
	}
	if other := plainOrigin(ref); other != "" {
		base = other + "/"
	}
	origin := Origin(base)
	if rest, ok := strings.CutPrefix(ref, origin); ok && strings.HasPrefix(rest, "/") {
		ref = rest
	}
	for i := range len(ref) {
		if !unreserved(ref[i]) && ref[i] != '/' {
			return "", false
		}
	}
	if ref == "" {
		return base, true
	}
	dir := Directory(base)
	if ref[0] == '/' {
		dir = origin
	}
	ref = strings.TrimPrefix(ref, "./")
	for strings.HasPrefix(ref, "../") && len(dir) > len(origin)+1 {
		dir = Directory(dir[:len(dir)-1])
		ref = ref[len("../"):]
	}
	mayHaveDotSegment := strings.HasPrefix(ref, ".") || strings.Contains(ref, "/.")
	namesHost := strings.HasPrefix(ref, "//")
	if ref == "" || mayHaveDotSegment || namesHost {
		return "", false
	}
	return dir + ref, true
}

// plainOrigin returns the origin of an absolute URL if that is canonical as it stands, or else "".
func plainOrigin(ref string) string {
	scheme, rest, _ := strings.Cut(ref, "://")
	host, _, _ := strings.Cut(rest, "/")
	if scheme != "http" && scheme != "https" {
		return ""
	}
	for label := range strings.SplitSeq(host, ".") {
		// A label that starts with a digit may be part of an IP address, and one with "--" may be Punycode.
		if label == "" || label[0] < 'a' || strings.Contains(label, "--") || strings.Trim(label, "abcdefghijklmnopqrstuvwxyz0123456789-") != "" {
			return ""
		}
	}
	return ref[:len(scheme)+len("://")+len(host)]
}

// unreserved reports whether c never needs an escape (RFC 3986 section 2.3).
func unreserved(c byte) bool {
	switch {
	case 'a' <= c && c <= 'z', 'A' <= c && c <= 'Z', '0' <= c && c <= '9':
		return true
	}
	return c == '-' || c == '.' || c == '_' || c == '~'
}

// escapeAt decodes the two hex digits after the percent sign at s[i].
func escapeAt(s string, i int) (byte, bool) {
	if i+3 > len(s) {
		return 0, false
	}
	c, err := strconv.ParseUint(s[i+1:i+3], 16, 8)
	return byte(c), err == nil
}

func hasStrayPercent(s string) bool {
	for i := range len(s) {
		if s[i] == '%' {
			if _, ok := escapeAt(s, i); !ok {
				return true
			}
		}
	}
	return false
}

// normalizeEscapes decodes escaped unreserved characters and writes other escapes in upper case.
func normalizeEscapes(s string) string {
	if !strings.Contains(s, "%") {
		return s
	}
	return escape(s, func(byte) bool { return false })
}

// Escape spells a path or a pattern for paths as a canonical URL would.
func Escape(s string) string {
	return escape(s, func(c byte) bool { return c <= ' ' || c >= 0x7f || strings.IndexByte("\"<>`{}", c) >= 0 })
}

// escape normalizes the escapes that s has, and escapes the bytes that must selects.
func escape(s string, must func(byte) bool) string {
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		escaped := must(c)
		if c == '%' {
			if decoded, ok := escapeAt(s, i); ok {
				c = decoded
				i += 2
			}
			escaped = !unreserved(c)
		}
		if escaped {
			out = fmt.Appendf(out, "%%%02X", c)
		} else {
			out = append(out, c)
		}
	}
	return string(out)
}
