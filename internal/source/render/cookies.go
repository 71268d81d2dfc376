package render

import (
	"context"
	"net/http"
	"slices"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/storage"
	"github.com/chromedp/chromedp"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// The crawl's jar is the one place where cookies are kept. A tab holds a copy of its page's, for the scripts
// to read. It is given no Set-Cookie header, so whatever changes in that copy is a script's doing.

// cookieID tells cookies apart. The domain is empty for one that belongs to a single host.
type cookieID struct{ name, domain, path string }

func idOf(c *http.Cookie) cookieID { return cookieID{name: c.Name, domain: c.Domain, path: c.Path} }

// syncCookies gives the jar what scripts have changed, and the tab what has changed in the jar. The
// calls to the browser fail only for a cookie that it does not take, or when the page is gone.
func (v *visit) syncCookies() {
	if !v.config.Fetch.Cookies {
		return
	}
	v.syncing.Lock()
	defer v.syncing.Unlock()
	ctx, cancel := context.WithTimeout(v.tab.ctx, endTime)
	defer cancel()
	owner := chromedp.FromContext(v.tab.ctx)
	held, err := cdp.Call(ctx, owner.Browser, storage.GetCookies, storage.GetCookiesParams{BrowserContextID: owner.BrowserContextID})
	if err != nil {
		return
	}
	jar := v.network.Cookies()
	inTab := make([]*http.Cookie, len(held.Cookies))
	for i, c := range held.Cookies {
		inTab[i] = fromBrowser(c)
	}
	for _, c := range changes(v.tabCookies, inTab) {
		jar.Set(c)
	}

	inJar := jar.All()
	for _, c := range changes(v.jarCookies, inJar) {
		isSame := func(other *http.Cookie) bool { return idOf(other) == idOf(c) }
		at := slices.IndexFunc(inTab, isSame)
		if at >= 0 && inTab[at].Value == c.Value && c.MaxAge >= 0 || !v.giveTab(ctx, c) {
			continue
		}
		if inTab = slices.DeleteFunc(inTab, isSame); c.MaxAge >= 0 {
			inTab = append(inTab, c)
		}
	}
	v.tabCookies, v.jarCookies = inTab, inJar
}

// changes returns the cookies that are gone, with a negative MaxAge, and then those that have a new value.
func changes(before, after []*http.Cookie) (changed []*http.Cookie) {
	for _, old := range before {
		if !slices.ContainsFunc(after, func(c *http.Cookie) bool { return idOf(c) == idOf(old) }) {
			changed = append(changed, &http.Cookie{Name: old.Name, Domain: old.Domain, Path: old.Path, Secure: old.Secure, MaxAge: -1})
		}
	}
	for _, c := range after {
		if !slices.ContainsFunc(before, func(old *http.Cookie) bool { return idOf(c) == idOf(old) && c.Value == old.Value }) {
			changed = append(changed, c)
		}
	}
	return changed
}

func fromBrowser(c *network.Cookie) *http.Cookie {
	cookie := &http.Cookie{Name: c.Name, Value: c.Value, Path: c.Path, Secure: c.Secure, HttpOnly: c.HTTPOnly}
	if domain, isShared := strings.CutPrefix(c.Domain, "."); isShared {
		cookie.Domain = domain
	}
	if !c.Session {
		cookie.Expires = time.Unix(int64(c.Expires), 0)
	}
	return cookie
}

// giveTab sets or removes a cookie, and reports whether the browser has done so.
func (v *visit) giveTab(ctx context.Context, c *http.Cookie) bool {
	if !utf8.ValidString(c.Name + c.Value) {
		return false // It would come back altered.
	}
	cookie := network.SetCookieParams{Name: c.Name, Value: c.Value, URL: weburl.Origin(v.shell.URL), Path: c.Path, Secure: &c.Secure, HTTPOnly: &c.HttpOnly}
	if c.Domain != "" {
		cookie.Domain = "." + c.Domain
	}
	if c.MaxAge < 0 {
		cookie.Expires = 1
	}
	_, err := cdp.Call(ctx, v.tab.session, network.SetCookie, cookie)
	return err == nil
}
