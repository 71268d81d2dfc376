package query

import (
	"cmp"
	"encoding/binary"
	"slices"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
)

// Link is one to some URL.
type Link struct {
	From string `json:"from"`
	Text string `json:"text"`
}

// appendLinks appends the links to a URL among those of a page, once for each text.
func appendLinks(found []Link, from string, links []document.Link, to string) []Link {
	start := len(found)
	for _, l := range links {
		if link := (Link{From: from, Text: l.Text}); l.URL == to && from != to && !slices.Contains(found[start:], link) {
			found = append(found, link)
		}
	}
	return found
}

// LinksFrom returns the links of a URL, with or without a page.
func (v View) LinksFrom(u *store.URL) []document.Link { return v.tx.Links.OfURL(u.ID) }

// LinksTo returns the links to a canonical URL from other pages, by page. It reads all lists once.
func (v View) LinksTo(url string) (found []Link) {
	v.tx.Links.Each(func(list *store.LinkList) {
		if !list.IsSitemap {
			found = appendLinks(found, list.URL, list.Links, url)
		}
	})
	slices.SortStableFunc(found, func(a, b Link) int { return cmp.Compare(a.From, b.From) })
	return found
}

// LinkIndex is the stored lists of links, inverted.
type LinkIndex struct {
	byTarget map[uint64]*sources // by the hash of a URL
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
	x := &LinkIndex{byTarget: map[uint64]*sources{}}
	v.tx.Links.Each(func(list *store.LinkList) {
		for _, link := range list.Links {
			if link.URL != list.URL {
				x.add(link.URL, list)
			}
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
