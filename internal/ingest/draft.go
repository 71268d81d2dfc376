package ingest

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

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

// Draft is what a response turned out to be, ready to be written.
type Draft struct {
	model.Outcome

	Doc          *document.Document // what the body says, or nil
	LacksScripts bool               // they did not run, or not to their end, as Reason says

	profile *verdict.Profile
	content store.Content
}

// DraftOf returns the draft of an outcome that has no page.
func DraftOf(o model.Outcome) *Draft { return &Draft{Outcome: o} }

// KeepLinks has links stored with the draft, be it a page or not.
func (d *Draft) KeepLinks(links []document.Link) {
	d.content.Links = store.Pack(document.EncodeLinks(links))
}

// keepLinksOf has the links of a document stored with the draft, and its anchors.
func (d *Draft) keepLinksOf(doc *document.Document) {
	d.content.Links = store.Pack(doc.Anchors.AppendTo(document.EncodeLinks(doc.Links)))
}

// Size estimates the bytes that a draft holds, its profile included.
func (d *Draft) Size() int {
	return 100*(1+len(d.Links)) + 4*len(d.content.Terms) + 3*len(d.content.Text) + len(d.content.Body)
}

// Draft reads a response. It is safe for concurrent use.
func (w *Writer) Draft(ctx context.Context, res *model.Response) *Draft {
	var d *Draft
	switch {
	case res.Err != nil:
		d = DraftOf(model.Failure(reason.Of(res.Err), res.Status))
	case res.Status == http.StatusNotModified:
		d = w.draftNotModified(res)
	case res.Status/100 == 3 && res.Header.Get("Location") != "":
		d = w.draftRedirect(res)
	case res.Status >= 300, isNoContent(res.Status):
		d = DraftOf(model.Failure(reason.Status(res.Status), res.Status))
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
	return slices.Contains([]int{http.StatusAccepted, http.StatusNoContent, http.StatusResetContent, http.StatusPartialContent}, status)
}

func (w *Writer) draftNotModified(res *model.Response) *Draft {
	for _, value := range res.Header.Values("X-Robots-Tag") {
		if noIndex, _ := robots.Directives(value); noIndex && settings.ObeysNoIndex(w.config.Politeness) {
			return noIndexDraft()
		}
	}
	return DraftOf(model.Outcome{NotModified: true})
}

func noIndexDraft() *Draft {
	return DraftOf(model.Outcome{State: model.Skipped, Rule: model.ByMeta, Reason: reason.NoIndex, Gone: true})
}

func (w *Writer) draftRedirect(res *model.Response) *Draft {
	location := res.Header.Get("Location")
	if !strings.Contains(location, "#") && !res.Rendered {
		location += weburl.Route(res.URL) // RFC 9110 section 10.2.2
	}
	target, err := w.resolver.Resolve(res.URL, location)
	if err != nil {
		return DraftOf(model.Failure(reason.BadRedirect.With(fmt.Sprintf("%.100s", location), err.Error()), res.Status))
	}
	d := DraftOf(model.Outcome{State: model.Redirect, Target: target, Gone: isLastingRedirect(res.Status) && target != res.URL})
	if !strings.Contains(location, "#") && !res.Rendered {
		d.keepLinksOf(&document.Document{Anchors: document.Anchors{Kind: document.AnchorsPassedOn}})
	}
	return d
}

func (w *Writer) draftBody(ctx context.Context, res *model.Response) *Draft {
	doc, err := w.reader.Read(ctx, res)
	if err != nil {
		return DraftOf(model.Failure(reason.Of(err), res.Status))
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
		d = DraftOf(model.Outcome{State: model.Redirect, Target: doc.Refresh, Gone: true})
	case doc.NoIndex && settings.ObeysNoIndex(w.config.Politeness):
		d = noIndexDraft()
		d.keepLinksOf(doc)
	default:
		d = w.draftPage(res, doc)
	}
	d.Doc = doc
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
		IsRecord:    res.IsRecord,
		Extractor:   read.Version,
	})
	d.keepLinksOf(doc)
	if w.config.Store.Bodies {
		d.content.Body = store.Pack(res.Body)
	}
	return d
}

// draftText gives a page all that follows from its text.
func (w *Writer) draftText(doc *document.Document, page model.Page) *Draft {
	page.Title = cmp.Or(doc.Title, doc.Headline, doc.FileName)
	page.Site = store.HostID(weburl.Host(page.URL))
	page.TextHash, page.FactsHash = hashesOf(&page, doc)
	page.MarkupHash = doc.MarkupHash()
	profile := w.rules.Fingerprint(&page, doc)
	text := profile.Terms()
	if exportsTemplate(doc) {
		text = w.termsOf(doc.Text())
	}
	page.Stemmer = w.spellers.Choose(page.Locale, text)
	content := store.Content{Text: store.Pack(doc.Encode()), Terms: w.searchTerms(&page, doc, text, "")}
	return &Draft{Outcome: model.Outcome{Page: &page}, Doc: doc, profile: profile, content: content}
}

// hashesOf returns the hashes by which the change log knows whether a page's export has changed. They leave
// out the time of modification, which moves with each build of a site.
func hashesOf(page *model.Page, doc *document.Document) (text, facts int64) {
	all := []string{page.Title, page.Canonical, doc.Lang, doc.Description, doc.Author, doc.Published, doc.Fields, doc.RecordFields}
	return int64(xxh3.HashString(doc.Text())), int64(xxh3.HashString(strings.Join(all, "\x00")))
}
