package web

import (
	"errors"

	"github.com/thresh/thresh/internal/export"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/query"
)

// preview is how many items of a list stand on a page's screen. A link leads to the rest.
const preview = 10

// pageHead is all that is known of one URL.
type pageHead struct {
	*query.Explanation
	Page   *export.Page // its text and metadata, kept or not; nil if it has no page
	Blocks []document.Block
	IsCut  bool

	LookAlikes        []*model.Page
	Inbound           []query.Link
	Outbound          []document.Link
	AllIn, AllOut     int
	InboundNote       string // why the links to it are not shown
	HasMoreLookAlikes bool
}

func showPage(r *request) (p paged[*model.Page, pageHead], err error) {
	u, err := r.view.Find(r.params.Get("url"))
	if err != nil {
		return p, notFound{err}
	}
	var head pageHead
	if head.Explanation, err = r.view.Explain(u); err != nil {
		return p, err
	}
	page, doc, err := r.view.Page(u)
	if err != nil {
		return p, err
	}
	var copies []*model.Page
	if page != nil {
		copies = r.view.Verdicts.Copies(page.ID, r.offset, pageSize)
		head.addText(page, doc)
		alike := r.view.Verdicts.Resembling(page.ID, preview+1)
		head.LookAlikes = alike[:min(len(alike), preview)]
		head.HasMoreLookAlikes = len(alike) > preview
	}
	outbound := r.view.LinksFrom(u)
	head.Outbound = outbound[:min(len(outbound), preview)]
	head.AllOut = len(outbound)
	head.addInbound(r)
	return screen(r, head, copies, head.CopyCount), nil
}

func (h *pageHead) addText(page *model.Page, doc *document.Document) {
	const mostBytes = 400_000
	h.Page = new(export.NewPage(page, doc))
	left := mostBytes
	for _, b := range doc.Blocks {
		if b.Main && left > 0 {
			shown := b
			shown.Text = cut(left, b.Text)
			h.Blocks = append(h.Blocks, shown)
		}
		if b.Main {
			left -= len(b.Text) + markupSize
		}
	}
	h.IsCut = left < 0
}

// addInbound does without the links while they are being counted, so that the rest need not wait.
func (h *pageHead) addInbound(r *request) {
	l, err := r.server.links.get(r, newLinked)
	switch {
	case errors.Is(err, errPending):
		h.InboundNote = "they are still being counted: reload in a moment"
	case err != nil:
		h.InboundNote = err.Error()
	default:
		h.Inbound = r.view.SomeLinksTo(l.index, h.URL.URL, 0, preview)
		h.AllIn = l.index.Count(h.URL.URL)
	}
}

type linksHead struct {
	URL      string
	Outbound bool
	Count    int
}

// showLinks lists the links to a URL, or those from it. Each is shown by its other end.
func showLinks(r *request) (p paged[query.Link, linksHead], err error) {
	u, err := r.view.Find(r.params.Get("url"))
	if err != nil {
		return p, notFound{err}
	}
	head := linksHead{URL: u.URL, Outbound: r.params.Has("outbound")}
	if head.Outbound {
		all := r.view.LinksFrom(u)
		head.Count = len(all)
		var links []query.Link
		for _, l := range from(r, all) {
			links = append(links, query.Link{From: l.URL, Text: l.Text})
		}
		return screen(r, head, links, head.Count), nil
	}
	l, err := r.server.links.get(r, newLinked)
	if err != nil {
		return p, err
	}
	head.URL = query.WithFragment(u.URL, r.params.Get("url"))
	head.Count = l.index.Count(head.URL)
	return screen(r, head, r.view.SomeLinksTo(l.index, head.URL, r.offset, pageSize), head.Count), nil
}
