package login

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"slices"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/fetch"
)

const maxRedirects = 10

// logIn submits the form and finds a witness. A password that has not been seen to work is sent only
// once, since sites lock an account after a few wrong ones. After a setback only the proof is sought again.
func (v *visit) logIn(ctx context.Context) error {
	var landing string
	unproven := reason.LoginUnproven
	if !v.isSent || v.logins > 0 {
		var err error
		if landing, err = v.submit(ctx); errors.Is(err, reason.NoLoginForm) {
			unproven = reason.NoLoginForm // or the site shows none to those who are logged in
		} else if err != nil {
			return err
		}
	}
	found, err := v.findWitness(ctx, landing)
	if err == nil && !found {
		return unproven
	}
	return err
}

// submit fills in the form and sends it. It returns the URL that this leads to, or "".
func (v *visit) submit(ctx context.Context) (landing string, err error) {
	page, err := v.follow(ctx, v.get(v.formURL))
	if err != nil {
		return "", err
	}
	if to := cmp.Or(targetOf(page), page.URL); !v.mayGetPassword(to) {
		return "", reason.LoginElsewhere.With(weburl.Origin(to))
	}
	if page.Status/100 != 2 {
		return "", reason.NoLoginPage.Because(reason.Status(page.Status))
	}
	form, err := fill(page, v.host, v.password)
	if err != nil {
		return "", err
	}
	v.passwordField = form.passwordField

	post := v.get(form.action)
	post.Script = &fetch.Script{Method: http.MethodPost, Body: []byte(form.values.Encode()), Header: http.Header{
		"Accept": {"text/html,*/*;q=0.8"}, "Content-Type": {"application/x-www-form-urlencoded"},
		"Origin": {weburl.Origin(page.URL)}, "Referer": {page.URL}, // Guards against forgery ask for these.
	}}
	reply, err := v.follow(ctx, post)
	if err != nil || v.host.LoginCheck != "" {
		return "", err
	}
	switch l := lookOf(reply, v.passwordField); {
	case l.asksForPassword():
		return "", reason.LoginRefused.Because(reason.FormAgain)
	case reply.Status >= http.StatusBadRequest && reply.URL == post.URL:
		return "", reason.LoginRefused.Because(reason.Status(reply.Status))
	case reply.URL == post.URL:
		return "", nil
	}
	return reply.URL, nil
}

func (v *visit) mayGetPassword(url string) bool {
	return weburl.Origin(url) == weburl.Origin(v.formURL)
}

// findWitness tries the pages that are likely to need the session. One that fails may have been the only one.
func (v *visit) findWitness(ctx context.Context, landing string) (found bool, setback error) {
	candidates := []string{v.witness.url, landing, weburl.Resource(v.request.URL), weburl.Origin(v.request.URL) + "/", v.formURL}
	if v.host.LoginCheck != "" {
		named, _ := resolve("", v.host.LoginCheck)
		candidates = []string{named}
	}
	for i, url := range candidates {
		if url == "" || slices.Contains(candidates[:i], url) {
			continue
		}
		w, err := v.compare(ctx, url)
		if err == nil && w.isTelling() {
			v.witness = w
			return true, nil
		}
		if s, mayPass := errors.AsType[Setback](err); mayPass {
			if setback = err; s.Response.Status != http.StatusInternalServerError { // Any other is the host's.
				break
			}
		}
	}
	return false, setback
}

// compare asks for a URL with the session's cookies, and then without.
func (v *visit) compare(ctx context.Context, url string) (w witness, err error) {
	in, err := v.follow(ctx, v.get(url))
	if err != nil || in.Status/100 != 2 {
		return w, err
	}
	request := v.get(in.URL)
	request.NoCookies = true
	out, err := v.exchange(ctx, request)
	if err != nil {
		return w, err
	}
	return witness{url: in.URL, in: lookOf(in, v.passwordField), out: lookOf(out, v.passwordField)}, nil
}

// follow makes a request and follows its redirects, as far as they stay on the form's origin and the entry's host.
func (v *visit) follow(ctx context.Context, request fetch.Request) (*model.Response, error) {
	for hops := 0; ; hops++ {
		if hasPassword := request.Script != nil; hasPassword {
			if !v.mayGetPassword(request.URL) {
				return nil, reason.LoginElsewhere.With(weburl.Origin(request.URL))
			}
			v.isSent = true
		}
		response, err := v.exchange(ctx, request)
		if err != nil {
			return nil, err
		}
		to := targetOf(response)
		isRepeated := response.Status == http.StatusTemporaryRedirect || response.Status == http.StatusPermanentRedirect
		switch {
		case to == "", hops == maxRedirects, weburl.IsLogout(to):
			return response, nil
		case isRepeated && request.Script != nil:
			request.URL = to
		case v.mayGetPassword(to), v.all.For(to) == v.Session:
			request = v.get(to)
		default:
			return response, nil
		}
	}
}

func (v *visit) get(url string) fetch.Request {
	isOnHostOf := func(other string) bool {
		return weburl.Hostname(weburl.Host(url)) == weburl.Hostname(weburl.Host(other))
	}
	return fetch.Request{
		URL: url, Trusted: isOnHostOf(v.formURL) || isOnHostOf(v.request.URL) && v.request.Trusted,
		Truncate: true, Limit: func(string, []byte) (int64, error) { return v.maxBody, nil },
	}
}

// exchange makes one of the login's own requests.
func (v *visit) exchange(ctx context.Context, request fetch.Request) (*model.Response, error) {
	response := v.send(ctx, request)
	release(response)
	if failed, ok := errors.AsType[*fetch.Error](response.Err); ok && failed.Kind == fetch.Permanent {
		return nil, failed.Reason
	}
	if response.Err != nil || fetch.IsPassing(response.Status) {
		return nil, Setback{Response: response}
	}
	return response, nil
}

// targetOf returns where a response redirects to, or "".
func targetOf(response *model.Response) (url string) {
	if location := response.Header.Get("Location"); location != "" && response.Status/100 == 3 {
		url, _ = resolve(response.URL, location)
	}
	return url
}

var resolve = weburl.Resolver{}.Resolve

func withoutQuery(url string) string {
	page, _ := weburl.CutQuery(url)
	return page
}
