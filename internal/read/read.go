// Package read turns the bytes of a response or file into a document. It knows no store.
package read

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/robots"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read/pdf"
	"github.com/thresh/thresh/internal/read/zipped"
)

// Version changes when the same bytes would give another document. Stored pages are then read again.
const Version = 5

// Reader is safe for concurrent use.
type Reader struct {
	resolver  weburl.Resolver
	selectors *selectors
	pdf       pdf.Engine
}

// New returns the reader for these settings.
func New(cfg *config.Config) (*Reader, error) {
	selectors, err := newSelectors(cfg.Extract)
	if err != nil {
		return nil, fmt.Errorf("extract: %w", err)
	}
	return &Reader{resolver: Resolver(cfg), selectors: selectors}, nil
}

// Resolver returns what makes a crawl's URLs canonical under these settings.
func Resolver(cfg *config.Config) weburl.Resolver {
	return weburl.Resolver{Ignore: cfg.Scope.IgnoreParams, Routes: cfg.Render.Mode != "never"}
}

// Close frees the PDF engine, if it was started.
func (r *Reader) Close() error { return r.pdf.Close() }

// Read returns what a response says, with its references as canonical URLs.
func (r *Reader) Read(ctx context.Context, res *model.Response) (*document.Document, error) {
	doc, err := r.readBody(ctx, res)
	target, instant := r.headerRefresh(res)
	switch {
	case target == "" || ctx.Err() != nil:
		return doc, err
	case err != nil: // The body is of no use, so the response only leads on, however long its delay.
		doc = &document.Document{Refresh: target}
	case instant:
		doc.Refresh = target
	}
	if !slices.ContainsFunc(doc.Links, func(l document.Link) bool { return l.URL == target }) {
		doc.Links = append(doc.Links, document.Link{URL: target})
	}
	return doc, nil
}

func (r *Reader) readBody(ctx context.Context, res *model.Response) (*document.Document, error) {
	format, err := formatOf(res)
	if err != nil {
		return nil, err
	}
	doc, err := r.parse(ctx, format, res)
	if err != nil {
		return nil, err
	}
	doc.Format = format.name
	doc.FileName = fileName(res, format.name)
	doc.Modified = cmp.Or(doc.Modified, lastModified(res))
	// So far the warning is the parser's, about a part that it left out. A response's may be about anything.
	if doc.Warning != "" || isMostlyPictures(doc, len(res.Body)) {
		doc.Unread = fmt.Sprintf("%x", sha256.Sum256(res.Body))
	}
	doc.Warning = cmp.Or(doc.Warning, res.Warning)
	doc.Title = cmp.Or(res.Title, doc.Title)
	doc.IsLabelled = res.Title != "" || res.Lang != ""
	doc.RecordFields = res.Fields
	doc.Lang = cmp.Or(res.Lang, doc.Lang, headerLanguage(res.Header))
	for _, value := range res.Header.Values("X-Robots-Tag") {
		noIndex, noFollow := robots.Directives(value)
		doc.NoIndex = doc.NoIndex || noIndex
		doc.NoFollow = doc.NoFollow || noFollow
	}
	resolver := r.resolver
	resolver.Routes = resolver.Routes || res.Rendered
	resolveReferences(resolver, doc, res)
	canonical, translations := headerLinks(res.Header) // A header knows no <base>.
	if doc.Canonical == "" {
		doc.Canonical = resolve(resolver, res.URL, canonical)
	}
	if len(translations) > 0 {
		for _, ref := range translations {
			doc.Links = append(doc.Links, document.Link{URL: cmp.Or(resolve(resolver, res.URL, ref), ref)})
		}
		doc.Links = distinctLinks(resolver, res.URL, doc.Links, func(string, document.Link) {})
	}
	return doc, nil
}

// isMostlyPictures reports whether a file of this size has so little text that it is likely a scan under a stamp or a letterhead.
// A web page's size says nothing, since most of it may be scripts.
func isMostlyPictures(doc *document.Document, size int) bool {
	const sizeToText = 1000 // A page scanned at 150 dpi takes some 300 kB. A wrong guess only leaves a copy in.
	return doc.Format != document.HTML && size > sizeToText*len(doc.Text())
}

// parse gives an error like any other for a file that makes a parser panic.
func (r *Reader) parse(ctx context.Context, f format, res *model.Response) (doc *document.Document, err error) {
	defer func() {
		if p := recover(); p != nil {
			err = fmt.Errorf("the %s file could not be read: %v", f.name, p)
		}
	}()
	if f.unzip != nil {
		return zipped.Read(res.Body, f.unzip)
	}
	return f.read(r, ctx, res)
}
