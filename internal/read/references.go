package read

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read/html"
)

// resolveReferences makes the references of a page canonical. One that leads to no web
// page is left out.
func resolveReferences(r weburl.Resolver, doc *document.Document, res *model.Response) {
	url := res.URL
	if !weburl.IsWeb(url) {
		url = ""
	}
	base := cmp.Or(resolve(r, url, doc.Base), url)
	doc.Canonical = resolve(r, base, doc.Canonical)
	doc.Refresh = resolve(r, base, doc.Refresh)
	for _, embed := range doc.Embeds {
		if mayBeDocument(embed) {
			doc.Links = append(doc.Links, document.Link{URL: embed.URL})
		}
	}
	doc.Embeds = nil
	resolveOwnFragments(doc, res, base)
	doc.Links = distinctLinks(r, base, doc.Links, func(target string, written document.Link) { addFragmentLink(&doc.Anchors, url, target, written) })
	doc.Anchors.Links = distinctFragmentLinks(doc.Anchors.Links)
}

// anyContent matches the extensions that say nothing of what a URL serves.
var anyContent = regexp.MustCompile(`^(\.(php|as[hp]x?|jsp|cfm|cgi|do|txt))?$`)

// mayBeDocument tells an embedded document from a film, a picture or a program, without asking for it.
func mayBeDocument(embed document.Embed) bool {
	l := newLabels(embed.Type, strings.TrimSpace(weburl.Resource(embed.URL)))
	return l.byType.name != "" || l.byName.name != "" || l.typeIsVague() && anyContent.MatchString(path.Ext(l.name))
}

// headerRefresh returns the other page that a Refresh header leads to, or "".
func (r *Reader) headerRefresh(res *model.Response) (target string, instant bool) {
	ref, instant := html.ParseRefresh(res.Header.Get("Refresh"))
	target = resolve(r.resolver, res.URL, ref) // A header knows no <base>.
	if target == res.URL {
		return "", false
	}
	return target, instant
}

func resolve(r weburl.Resolver, base, ref string) string {
	if ref == "" {
		return ""
	}
	url, err := r.Resolve(base, ref)
	if err != nil {
		return ""
	}
	return url
}

// distinctLinks gives each reference once, in the page's order, with the first text that it has.
// It is nofollow only when every mention is. It calls mention with each that is valid.
func distinctLinks(r weburl.Resolver, base string, links []document.Link, mention func(target string, written document.Link)) []document.Link {
	const invalid = -1
	places := make(map[string]int, min(len(links), 256))
	distinct := links[:0]
	for _, link := range links {
		ref := weburl.Resource(link.URL)
		if r.Routes {
			ref = cmp.Or(ref+weburl.Route(link.URL), "#/")
		}
		if place, seen := places[ref]; seen {
			if place != invalid {
				first := &distinct[place]
				first.Text = cmp.Or(first.Text, link.Text)
				first.NoFollow = first.NoFollow && link.NoFollow
				mention(first.URL, link)
			}
			continue
		}
		written := link
		link.URL = resolve(r, base, ref)
		if link.URL == "" {
			places[ref] = invalid
			continue
		}
		mention(link.URL, written)
		places[ref] = len(distinct)
		distinct = append(distinct, link)
	}
	return distinct
}
