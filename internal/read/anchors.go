package read

import (
	"cmp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// knowsAnchors reports whether a browser would find no anchor in a document beyond those that were read.
func knowsAnchors(doc *document.Document, res *model.Response) bool {
	if doc.Format != document.HTML || res.IsRecord || doc.Warning != "" || weburl.Route(res.URL) != "" {
		return false
	}
	return doc.Need == document.NeedsNothing || res.Rendered && doc.Need < document.NeedsText
}

// resolveOwnFragments makes canonical the links that are a fragment alone. A <base> sends them to another page.
func resolveOwnFragments(doc *document.Document, res *model.Response, base string) {
	if res.Rendered || !weburl.IsWeb(base) {
		base = res.URL // The <base> of a rendered page may only say how a script has changed its address.
	}
	written := doc.Anchors.Links
	doc.Anchors.Links = nil
	if !knowsAnchors(doc, res) {
		doc.Anchors = document.Anchors{}
	}
	for _, link := range written {
		addFragmentLink(&doc.Anchors, res.URL, base, link)
	}
}

// addFragmentLink notes a link of the page at url, as it is written, if it has a fragment that is yet to be checked.
func addFragmentLink(anchors *document.Anchors, url, target string, link document.Link) {
	fragment := weburl.Fragment(link.URL)
	if fragment == "" || target == url && (anchors.Kind == document.AnchorsUnknown || anchors.Has(fragment)) {
		return
	}
	anchors.Links = append(anchors.Links, document.Link{URL: target + "#" + fragment, Text: link.Text})
}

// distinctFragmentLinks gives each link once, with its first text. Sorted, they share most of their URLs when stored.
func distinctFragmentLinks(links []document.Link) []document.Link {
	slices.SortStableFunc(links, func(a, b document.Link) int {
		return cmp.Or(strings.Compare(a.URL, b.URL), min(len(b.Text), 1)-min(len(a.Text), 1))
	})
	return slices.CompactFunc(links, func(a, b document.Link) bool { return a.URL == b.URL })
}
