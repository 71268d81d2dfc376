package fetch

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// PageCookies is the jar as the scripts of one page see it. The zero value keeps no cookies.
type PageCookies struct {
	jar *jar
	url string // of the page, as its server knows it
}

// Cookies returns the cookies of the page that a request asks for.
func (c *Colly) Cookies(page Request) PageCookies {
	return c.transport.cookiesOf(page, c.credentials.grantFor(page))
}

func (t *transport) cookiesOf(r Request, g grant) PageCookies {
	if t.jar == nil || r.IsAnonymous() || r.NoCookies {
		return PageCookies{}
	}
	scheme, _, _ := strings.Cut(r.URL, "://")
	host := strings.ToLower(cmp.Or(g.header.Get("Host"), weburl.Host(r.URL)))
	cookies := PageCookies{jar: t.jar, url: scheme + "://" + host + weburl.Path(weburl.Resource(r.URL))}
	if g.isExposed {
		cookies.jar = t.exposedJar
	}
	return cookies
}

// All returns the page's cookies, each with its domain, path and flags.
func (p PageCookies) All() []*http.Cookie {
	if p.jar == nil {
		return nil
	}
	return p.jar.get(p.url)
}

// Set takes a cookie that a script has set. A negative MaxAge removes it.
func (p PageCookies) Set(c *http.Cookie) {
	if p.jar != nil {
		p.jar.set(p.url, []string{c.Name + "=" + c.Value + attributesOf(c)})
	}
}
