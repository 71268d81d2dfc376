package corpus

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"time"

	"github.com/thresh/thresh/dupcheck"
	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/fetch"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/reason"
	"github.com/thresh/thresh/internal/robots"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/internal/weburl"
)

// Outcome is what a response or a file turned out to be, before it is judged.
type Outcome struct {
	State  store.State // empty when there is a Draft, or the page is unchanged
	Rule   store.Rule
	Reason string
	Gone   bool // a page that the URL had is to be removed
	Draft  *Draft

	Status         int
	ETag, Modified string
	At             time.Time
	Target         string // of a redirect
	Links          []string
	NoFollow       bool
}

// Draft is a page with all the work done that needs no store.
type Draft struct {
	store.Page
	profile      *dupcheck.Profile
	terms        string
	blocks, body store.Packed
}

// Size estimates the bytes that an outcome holds.
func (o *Outcome) Size() int {
	size := 100 * (1 + len(o.Links))
	if d := o.Draft; d != nil {
		size += 4*len(d.terms) + 3*len(d.blocks) + len(d.body)
	}
	return size
}

// Failure returns the outcome for an error in fetching or reading.
func Failure(err error, status int) *Outcome {
	o := &Outcome{State: store.Failed, Reason: err.Error(), Status: status, At: time.Now()}
	unsupported := reason.Of(err).Code() == reason.Unsupported
	switch fault, ok := errors.AsType[*fetch.Error](err); {
	case ok && (fault.Reason.Code() == reason.BodyTooLarge || fault.Reason == reason.EndlessBody):
		o.State, o.Rule = store.Skipped, store.BySize
	case ok && fault.Reason.Code() == reason.PrivateAddress:
		o.State, o.Rule = store.Skipped, store.ByAddress
	case unsupported:
		o.State = store.Skipped
	}
	return o
}

// StatusError describes an HTTP status.
func StatusError(status int) error {
	return errors.New(strings.TrimSpace(fmt.Sprint("HTTP ", status, " ", http.StatusText(status))))
}

// Interpret reads a response or file. It resolves the links only when follow is set. It is safe
// for concurrent use.
func (c *Corpus) Interpret(ctx context.Context, r *fetch.Response, follow bool) *Outcome {
	o := &Outcome{}
	switch location := r.Header.Get("Location"); {
	case r.Err != nil:
		o = Failure(r.Err, r.Status)
	case r.Status == http.StatusNotModified:
	case r.Status/100 == 3 && location != "":
		c.redirect(o, r.URL, location)
		o.Gone = o.Gone && (r.Status == http.StatusMovedPermanently || r.Status == http.StatusPermanentRedirect)
	case r.Status >= 300:
		o = Failure(StatusError(r.Status), r.Status)
		o.Gone = r.Status == http.StatusNotFound || r.Status == http.StatusGone
	default:
		if err := c.readPage(ctx, o, r, follow); err != nil {
			o = Failure(err, r.Status)
		}
	}
	o.Status, o.At, o.ETag, o.Modified = r.Status, r.Time, r.Header.Get("Etag"), r.Header.Get("Last-Modified")
	return o
}

func (c *Corpus) redirect(o *Outcome, base, ref string) {
	target, err := c.Resolver.Resolve(base, ref)
	if err != nil {
		o.State, o.Reason = store.Failed, fmt.Sprintf("redirect to %.100q: %v", ref, err)
		return
	}
	o.State, o.Target, o.Reason, o.Gone = store.Redirect, target, "", target != base
}

// Read returns what a file says, and its format.
func (c *Corpus) Read(ctx context.Context, r *fetch.Response) (doc *document.Document, format document.Format, err error) {
	contentType := r.Header.Get("Content-Type")
	if format = r.Format; format == "" {
		if format, err = read.Detect(r.Body, contentType, cmp.Or(r.Name, r.URL)); err != nil {
			return nil, "", err
		}
	}
	if doc, err = c.reader.Read(ctx, format, r.Body, contentType, c.selectors[c.sites.Index(r.URL)+1]); err == nil {
		doc.Title, doc.Lang = cmp.Or(r.Title, doc.Title), cmp.Or(r.Lang, doc.Lang)
	}
	return doc, format, err
}

func (c *Corpus) readPage(ctx context.Context, o *Outcome, r *fetch.Response, follow bool) error {
	doc, format, err := c.Read(ctx, r)
	if err != nil {
		return err
	}
	for _, directives := range r.Header.Values("X-Robots-Tag") {
		noIndex, noFollow := robots.Directives(directives)
		doc.NoIndex = doc.NoIndex || noIndex
		doc.NoFollow = doc.NoFollow || noFollow
	}
	obey := c.Config.Politeness.Robots && r.Status != 0 // the user's own files are not crawled
	base := c.base(r.URL, doc)
	if follow {
		o.Links, o.NoFollow = c.links(base, doc), obey && doc.NoFollow
	}
	if target, err := c.Resolver.Resolve(base, doc.Refresh); doc.Refresh != "" && err == nil && target != r.URL && r.Status != 0 {
		c.redirect(o, base, doc.Refresh)
		return nil
	}
	if obey && doc.NoIndex {
		o.State, o.Rule, o.Reason, o.Gone = store.Skipped, store.ByMeta, "noindex", true
		return nil
	}
	page := store.Page{Body: sha256.Sum256(r.Body), Format: format, ContentType: r.Header.Get("Content-Type")}
	if page.URL, page.HTML = r.URL, format == document.HTML; doc.Canonical != "" {
		page.Canonical, _ = c.Resolver.Resolve(base, doc.Canonical) // a bad one names nothing
	}
	if o.Draft = c.draft(page, doc); c.Config.Store.Bodies {
		o.Draft.body = store.Pack(r.Body)
	}
	return nil
}

func (c *Corpus) draft(page store.Page, doc *document.Document) *Draft {
	d := &Draft{Page: page, profile: c.Judge.ProfileOf(doc), blocks: store.Pack(doc.Encode())}
	d.Title, d.Words, d.terms = cmp.Or(doc.Title, doc.Headline), len(d.profile.Terms()), c.Judge.Terms(doc.Title, d.profile)
	c.Judge.Fingerprint(&d.Page.Page, d.profile)
	return d
}

// base returns the URL that a page's references are relative to, or "" when that is not on the web.
func (c *Corpus) base(url string, doc *document.Document) string {
	if !weburl.IsWeb(url) {
		url = ""
	}
	if base, err := c.Resolver.Resolve(url, doc.Base); err == nil {
		return base
	}
	return url
}

// links returns the distinct web URLs that a page links to, in its order.
func (c *Corpus) links(base string, doc *document.Document) []string {
	seen := make(map[string]struct{}, min(len(doc.Links), 256))
	var links []string
	for _, link := range doc.Links {
		ref, _, _ := strings.Cut(link.URL, "#")
		if _, again := seen[ref]; !again {
			seen[ref] = struct{}{}
			if url, err := c.Resolver.Resolve(base, ref); err == nil {
				links = append(links, url)
			}
		}
	}
	return slices.Clip(links)
}

// StoredLinks returns the links of a stored page again. Ok is false when its body was not kept.
func (c *Corpus) StoredLinks(t *store.Tx, p *store.Page) (links []string, ok bool) {
	if !p.HTML {
		return nil, true
	}
	body := t.Body(p)
	doc, err := html.Read(body, p.ContentType, html.Selectors{})
	if err != nil || doc.NoFollow && c.Config.Politeness.Robots {
		return nil, true
	}
	return c.links(c.base(p.URL, doc), doc), len(body) > 0
}
