package login

import (
	"net/http"
	"strings"

	"github.com/PuerkitoBio/goquery"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read/html"
)

// look is what an answer shows of who is logged in. Its text is left out, as that changes by itself.
type look struct {
	isServed  bool // it is neither a refusal nor a redirect
	isHTML    bool
	title     string
	hasForm   bool // it has the login form's password field
	hasLogout bool // it has a link or button to log out
}

func lookOf(response *model.Response, passwordField string) look {
	l := look{isServed: response.Status/100 == 2 || response.Status == http.StatusNotModified}
	if !isHTML(response) {
		return l
	}
	page, _, err := html.Parse(response.Body, response.Header.Get("Content-Type"))
	if err != nil {
		return l
	}
	l.isHTML = true
	l.title = strings.TrimSpace(page.Find("title").First().Text())
	for _, e := range page.Find("a, form, button, input").EachIter() {
		l.hasForm = l.hasForm || isPassword(e) && e.AttrOr("name", "") == passwordField
		l.hasLogout = l.hasLogout || logsOut(e)
	}
	return l
}

func isHTML(response *model.Response) bool {
	return len(response.Body) > 0 && strings.Contains(strings.ToLower(response.Header.Get("Content-Type")), "html")
}

func logsOut(e *goquery.Selection) bool {
	for _, attribute := range e.Nodes[0].Attr {
		isAddress := attribute.Key == "href" || strings.HasSuffix(attribute.Key, "action") || strings.HasSuffix(attribute.Key, "url")
		if isAddress && weburl.IsLogout("http://host/"+attribute.Val) {
			return true
		}
	}
	return false
}

// asksForPassword is false for the page on which a user changes it.
func (l look) asksForPassword() bool { return l.hasForm && !l.hasLogout }

// witness is a page with its looks within the session, and without cookies.
type witness struct {
	url     string
	in, out look
}

// isTelling reports whether the two looks can be told apart.
func (w witness) isTelling() bool { return w.confirms(w.in) && !w.confirms(w.out) }

// confirms reports whether the witness, looking so now, shows a live session.
func (w witness) confirms(l look) bool { return !w.isLoggedOut(l, w.in.hasLogout) }

// isLoggedOut reports whether any page that looks so may have been served without the session.
func (w witness) isLoggedOut(l look, expectsLogout bool) bool {
	if !l.isHTML {
		return !l.isServed
	}
	hasStrangersTitle := w.out.isHTML && l.title == w.out.title && l.title != w.in.title
	return l.asksForPassword() || hasStrangersTitle || expectsLogout && !l.hasLogout
}
