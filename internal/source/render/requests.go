package render

import (
	"net/http"
	"slices"
	"strings"
	"time"

	intercept "github.com/chromedp/cdproto/fetch"
	"github.com/chromedp/cdproto/network"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/source/fetch"
)

// maxInFlight bounds the requests of a page that wait for their answers. A browser has such a limit too.
const maxInFlight = 1000

// take sees to a paused request, or reports that it is to be refused. It does not wait.
func (v *visit) take(e *intercept.EventRequestPaused) bool {
	v.mu.Lock()
	defer v.mu.Unlock()
	isPage := e.ResourceType == network.ResourceTypeDocument && e.FrameID == v.tab.frame
	switch {
	case v.isOver:
		return false
	case isPage && !v.hasShell:
		v.hasShell = true
		v.answering.Go(func() {
			if err := v.tab.fulfil(v.ctx, v.answerOf(e, withCharset(v.shell))); err != nil {
				v.end(err)
			}
		})
		return true
	case isPage:
		v.noteNavigation(e.Request)
		return false
	case !isNeeded(e) || v.inFlight >= maxInFlight:
		return false
	}
	v.inFlight++
	v.answering.Go(func() { v.answer(e) })
	return true
}

// noteNavigation ends the visit if a script leaves for another page. A reload or a form's POST
// is only refused.
func (v *visit) noteNavigation(r *network.Request) {
	to := r.URL + r.URLFragment
	canonical, err := weburl.Resolver{Routes: true}.Resolve("", to)
	if err == nil && r.Method == http.MethodGet && canonical != v.shell.URL {
		v.end(navigation{url: to})
	}
}

// isNeeded reports whether a request can add to the page's text, and only asks. A frame cannot,
// as it is a page of its own.
func isNeeded(e *intercept.EventRequestPaused) bool {
	switch e.ResourceType {
	case network.ResourceTypeScript, network.ResourceTypeStylesheet, network.ResourceTypeXHR, network.ResourceTypeFetch,
		network.ResourceTypePreflight:
	case network.ResourceTypeOther: // a worker's script, or the page's icon
		if strings.HasPrefix(headerOf(e.Request).Get("Accept"), "image/") {
			return false
		}
	default:
		return false
	}
	methods := []string{http.MethodGet, http.MethodHead, http.MethodPost, http.MethodOptions}
	isStream := headerOf(e.Request).Get("Accept") == "text/event-stream"
	return weburl.IsWeb(e.Request.URL) && slices.Contains(methods, e.Request.Method) && !isStream
}

func (v *visit) answer(e *intercept.EventRequestPaused) {
	request := Request{
		URL:    e.Request.URL,
		Script: fetch.Script{Method: e.Request.Method, Header: headerOf(e.Request)},
		IsCode: e.ResourceType == network.ResourceTypeScript || e.ResourceType == network.ResourceTypeStylesheet,
	}
	for _, part := range e.Request.PostDataEntries {
		request.Script.Body = append(request.Script.Body, part.Bytes...)
	}
	v.syncCookies()
	response := v.network.Fetch(v.ctx, request)
	v.syncCookies()
	if response.Err != nil {
		v.tab.refuse(e)
	} else if err := v.tab.fulfil(v.ctx, v.answerOf(e, response)); err != nil {
		v.network.NoteUnusable(request.URL, reason.Of(err))
		v.tab.refuse(e)
	}
	if response.Release != nil {
		response.Release()
	}

	v.mu.Lock()
	defer v.mu.Unlock()
	v.inFlight--
	v.lastEnded = time.Now()
}

// networkQuiet returns for how long the page has had no request in flight.
func (v *visit) networkQuiet() time.Duration {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.inFlight > 0 {
		return 0
	}
	return time.Since(v.lastEnded)
}

func headerOf(r *network.Request) http.Header {
	header := http.Header{}
	for name, value := range r.Headers {
		if text, ok := value.(string); ok {
			header.Set(name, text)
		}
	}
	return header
}

// withheld are the headers that no longer describe the body, that would set the browser going, or that the jar has taken.
var withheld = []string{"Content-Disposition", "Content-Encoding", "Content-Length", "Link", "Refresh", "Set-Cookie", "Transfer-Encoding"}

func (v *visit) answerOf(e *intercept.EventRequestPaused, response *model.Response) intercept.FulfillRequestParams {
	answer := intercept.FulfillRequestParams{
		RequestID:      e.RequestID,
		ResponseCode:   int64(response.Status),
		ResponsePhrase: "-", // The browser refuses a status that it has no words for.
		Body:           response.Body,
	}
	for name, values := range response.Header {
		if slices.Contains(withheld, name) {
			continue
		}
		for _, value := range values {
			answer.ResponseHeaders = append(answer.ResponseHeaders, &intercept.HeaderEntry{Name: name, Value: value})
		}
	}
	return answer
}

// withCharset makes the browser take a page for what thresh has found it to be.
func withCharset(shell *model.Response) *model.Response {
	stated := shell.Header.Get("Content-Type")
	kind := "text/html"
	if strings.Contains(stated, "xml") {
		kind = "application/xhtml+xml"
	}
	_, charset := textfile.DecodePage(shell.Body, stated)
	header := shell.Header.Clone()
	header.Set("Content-Type", kind+"; charset="+charset)
	return &model.Response{Status: shell.Status, Header: header, Body: shell.Body}
}
