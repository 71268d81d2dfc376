package query

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/store"
)

// Link is one to some URL.
type Link struct {
	From string `json:"from"`
	Text string `json:"text"`
}

// appendLinks appends the links to a URL among those of a page, once for each text. The URL may have a fragment.
func appendLinks(found []Link, from string, list document.LinkList, to string) []Link {
	start := len(found)
	links := list.Links
	if weburl.Fragment(to) != "" {
		links = list.Anchors.Links
	}
	for _, l := range links {
		if link := (Link{From: from, Text: l.Text}); l.URL == to && from != to && !slices.Contains(found[start:], link) {
			found = append(found, link)
		}
	}
	return found
}

// WithFragment adds to a canonical URL the fragment of the address that a user gave for it, if that names a place.
func WithFragment(url, address string) string {
	if fragment := weburl.Fragment(address); fragment != "" {
		return url + "#" + fragment
	}
	return url
}

// LinksFrom returns the links of a URL, with or without a page.
func (v View) LinksFrom(u *store.URL) []document.Link { return v.tx.Links.OfURL(u.ID).Links }

// LinksTo returns the links to a canonical URL from other pages, by page. With a fragment, they are the links to that
// place, and those of the page itself count if they are broken. It reads all lists once.
func (v View) LinksTo(url string) (found []Link) {
	v.tx.Links.Each(func(list *store.LinkList) {
		if !list.IsSitemap {
			found = appendLinks(found, list.URL, list.LinkList, url)
		}
	})
	slices.SortStableFunc(found, func(a, b Link) int { return cmp.Compare(a.From, b.From) })
	return found
}

// LinkIndex is the stored lists of links, inverted.
type LinkIndex struct {
	byTarget map[uint64]*sources // by the hash of a URL, with or without a fragment
	hasList  map[int64]bool      // by the id of a URL

	withIgnoredParams map[string]bool // the targets of links that were stored before their parameters were ignored

	withFragment []string                    // the targets that have one
	anchors      map[int64]*document.Anchors // by the id of a URL, where they are known; without their links
}

// sources are what leads to one URL.
type sources struct {
	steps   []byte // from the id of one page's URL to the next, as varints; a menu's link takes a byte
	last    int64
	count   int
	sitemap int64 // the URL of one that lists it
}

// IndexLinks inverts all lists of links.
func (v View) IndexLinks() *LinkIndex {
	x := &LinkIndex{
		byTarget: map[uint64]*sources{}, hasList: map[int64]bool{}, withIgnoredParams: map[string]bool{}, anchors: map[int64]*document.Anchors{},
	}
	v.tx.Links.Each(func(list *store.LinkList) {
		for _, link := range list.Links {
			if link.URL != list.URL {
				x.add(link.URL, list)
			}
			if len(v.resolver.Ignore) > 0 && strings.Contains(link.URL, "?") {
				if plain, err := v.resolver.Resolve("", link.URL); err == nil && plain != link.URL {
					x.withIgnoredParams[plain] = true
				}
			}
		}
		for _, link := range list.Anchors.Links {
			if x.Count(link.URL) == 0 {
				x.withFragment = append(x.withFragment, strings.Clone(link.URL)) // or it would hold on to the whole list
			}
			x.add(link.URL, list)
		}
		x.hasList[list.URLID] = true
		if kind := list.Anchors.Kind; kind != document.AnchorsUnknown {
			x.anchors[list.URLID] = &document.Anchors{Kind: kind, Names: list.Anchors.Names}
		}
	})
	return x
}

func (x *LinkIndex) add(url string, from *store.LinkList) {
	key := xxh3.HashString(url)
	s := x.byTarget[key]
	if s == nil {
		s = &sources{}
		x.byTarget[key] = s
	}
	switch {
	case from.IsSitemap:
		s.sitemap = from.URLID
	case from.URLID != s.last:
		s.steps = binary.AppendVarint(s.steps, from.URLID-s.last)
		s.last = from.URLID
		s.count++
	}
}

func (x *LinkIndex) of(url string) sources {
	return *cmp.Or(x.byTarget[xxh3.HashString(url)], &sources{})
}

// Count returns the number of other pages that link to a URL.
func (x *LinkIndex) Count(url string) int { return x.of(url).count }

// SomeLinksTo returns the links to a URL from some of the pages that have any, as those are now.
func (v View) SomeLinksTo(x *LinkIndex, url string, offset, limit int) (found []Link) {
	steps := x.of(url).steps
	var id int64
	for i := 0; len(steps) > 0 && i < offset+limit; i++ {
		step, size := binary.Varint(steps)
		steps = steps[size:]
		id += step
		if i >= offset {
			links := appendLinks(nil, v.Reports.Listed(id).URL.URL, v.tx.Links.OfURL(id), url)
			found = append(found, links[:min(len(links), 1)]...)
		}
	}
	return found
}
