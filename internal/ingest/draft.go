package ingest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"time"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/crawl/screen"
	"github.com/thresh/thresh/internal/dedup/verdict"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

// Draft is what a response turned out to be, ready to be written. It has a Page, or a State that
// says why there is none, or neither when the server says that the stored page is unchanged.
type Draft struct {
	Page *model.Page // without id and verdict so far

	State  model.State
	Rule   model.Rule
	Reason reason.Reason
	Target string // of a redirect
	Gone   bool   // a page that the URL had is to be removed

	Status         int
	ETag, Modified string
	At             time.Time

	Links     []document.Link
	NoFollow  bool
	Canonical string

	Need         document.Need // of the page's scripts
	LacksScripts bool          // they did not run, or not to their end, as Reason says

	Notice *screen.Notice // set when the response may only stand in for the page

	doc     *document.Document
	profile *verdict.Profile
	content store.Content
}

// IsPage reports whether the server has sent a page, or said that the stored one is unchanged.
func (d *Draft) IsPage() bool { return d.Page != nil || d.State == "" || d.Reason == reason.NoIndex }

// KeepLinks has links stored with the draft, be it a page or not.
func (d *Draft) KeepLinks(links []document.Link) {
	d.content.Links = store.Pack(document.EncodeLinks(links))
}

// Size estimates the bytes that a draft holds, its profile included.
func (d *Draft) Size() int {
	return 100*(1+len(d.Links)) + 4*len(d.content.Terms) + 3*len(d.content.Text) + len(d.content.Body)
}

// Failure returns the draft for a URL that could not be fetched or read. It is skipped rather than
// failed where our own limits are the cause.
func Failure(why reason.Reason, status int) *Draft {
	d := &Draft{State: model.Skipped, Reason: why, Status: status, At: time.Now()}
	switch why.Code() {
	case reason.BodyTooLarge, reason.EndlessBody:
		d.Rule = model.BySize
	case reason.PrivateAddress:
		d.Rule = model.ByAddress
	case reason.Unsupported:
	default:
		d.State = model.Failed
	}
	return d
}

// Draft reads a response. It is safe for concurrent use.
func (w *Writer) Draft(ctx context.Context, res *model.Response) *Draft {
	var d *Draft
	switch {
	case res.Err != nil:
		d = Failure(reason.Of(res.Err), res.Status)
	case res.Status == http.StatusNotModified:
		d = w.draftNotModified(res)
	case res.Status/100 == 3 && res.Header.Get("Location") != "":
		d = w.draftRedirect(res)
	case res.Status >= 300, isNoContent(res.Status):
		d = Failure(reason.Status(res.Status), res.Status)
		d.Gone = res.Status == http.StatusNotFound || res.Status == http.StatusGone
	default:
		d = w.draftBody(ctx, res)
	}
	d.Status = res.Status
	d.At = res.Time
	d.ETag = res.Header.Get("Etag")
	d.Modified = res.Header.Get("Last-Modified")
	return d
}

// isNoContent reports whether a 2xx status says that the body is not the page. No range is ever asked for.
func isNoContent(status int) bool {
	switch status {
	case http.StatusAccepted, http.StatusNoContent, http.StatusResetContent, http.StatusPartialContent:
		return true
	}
	return false
}

func (w *Writer) draftNotModified(res *model.Response) *Draft {
	for _, value := range res.Header.Values("X-Robots-Tag") {
		if noIndex, _ := robots.Directives(value); noIndex && settings.ObeysNoIndex(w.config.Politeness) {
			return noIndexDraft()
		}
	}
	return &Draft{}
}

func noIndexDraft() *Draft {
	return &Draft{State: model.Skipped, Rule: model.ByMeta, Reason: reason.NoIndex, Gone: true}
}

func (w *Writer) draftRedirect(res *model.Response) *Draft {
	location := res.Header.Get("Location")
	if !strings.Contains(location, "#") && !res.Rendered {
		location += weburl.Route(res.URL) // RFC 9110 section 10.2.2
	}
	target, err := w.resolver.Resolve(res.URL, location)
	if err != nil {
		return Failure(reason.BadRedirect.With(fmt.Sprintf("%.100s", location), err.Error()), res.Status)
	}
	permanent := res.Status == http.StatusMovedPermanently || res.Status == http.StatusPermanentRedirect
	return &Draft{State: model.Redirect, Target: target, Gone: permanent && target != res.URL, Notice: screen.OfRedirect(res.URL, target)}
}

func (w *Writer) draftBody(ctx context.Context, res *model.Response) *Draft {
	doc, err := w.reader.Read(ctx, res)
	if err != nil {
		return Failure(reason.Of(err), res.Status)
	}
	if doc.Warning != "" {
		w.log.Warn(cmp.Or(res.Place, res.URL) + ": " + doc.Warning)
	}
	fromWeb := res.Status != 0 // the user's own files are not crawled, so what they ask of crawlers is void
	var d *Draft
	switch {
	case !fromWeb:
		d = w.draftPage(res, doc)
	case doc.Refresh != "" && doc.Refresh != res.URL:
		d = &Draft{State: model.Redirect, Target: doc.Refresh, Gone: true, Notice: screen.OfRedirect(res.URL, doc.Refresh)}
	case doc.NoIndex && settings.ObeysNoIndex(w.config.Politeness):
		d = noIndexDraft()
		d.KeepLinks(doc.Links)
		d.Notice = screen.Of(res.URL, doc)
	default:
		d = w.draftPage(res, doc)
		d.Notice = screen.Of(res.URL, doc)
	}
	d.Need = doc.Need
	d.Links = doc.Links
	d.NoFollow = doc.NoFollow
	d.Canonical = doc.Canonical
	return d
}

func (w *Writer) draftPage(res *model.Response, doc *document.Document) *Draft {
	d := w.draftText(doc, model.Page{
		URL:         res.URL,
		BodyHash:    sha256.Sum256(res.Body),
		Format:      doc.Format,
		ContentType: res.Header.Get("Content-Type"),
		Canonical:   doc.Canonical,
		IsArchive:   doc.IsArchive(res.URL),
		Rendered:    res.Rendered,
		Extractor:   read.Version,
	})
	d.KeepLinks(doc.Links)
	if w.config.Store.Bodies {
		d.content.Body = store.Pack(res.Body)
	}
	return d
}

// draftText gives a page all that follows from its text.
func (w *Writer) draftText(doc *document.Document, page model.Page) *Draft {
	page.Title = cmp.Or(doc.Title, doc.Headline)
	page.Site = store.HostID(weburl.Host(page.URL))
	page.TextHash, page.FactsHash = hashesOf(&page, doc)
	profile := w.rules.Fingerprint(&page, doc)
	text := profile.Terms()
	if exportsTemplate(doc) {
		text = w.termsOf(doc.Text())
	}
	content := store.Content{Text: store.Pack(doc.Encode()), Terms: w.searchTerms(text, doc.Title)}
	return &Draft{Page: &page, doc: doc, profile: profile, content: content}
}

// hashesOf returns the hashes by which the change log knows whether a page's export has changed.
func hashesOf(page *model.Page, doc *document.Document) (text, facts int64) {
	all := []string{page.Title, page.Canonical, doc.Lang, doc.Description, doc.Author, doc.Published, doc.Fields, doc.RecordFields}
	return int64(xxh3.HashString(doc.Text())), int64(xxh3.HashString(strings.Join(all, "\x00")))
}
