package sitemap

import (
	"io"
	"slices"
	"strings"
)

const (
	// maxAlternates bounds the distinct translations in one file. They do not count toward MaxURLs.
	maxAlternates = 10 * MaxURLs

	maxDate = 64 // bytes
)

// Entry is one URL in a sitemap, as it is written unless an xml:base applies to it.
type Entry struct {
	URL      string
	Sitemap  bool   // it names a further sitemap
	Modified string // its lastmod, or an Atom entry's updated, as it is written
}

// entries gathers what a file lists.
type entries struct {
	file   *io.LimitedReader // what is read at its limit may be cut short
	listed []Entry

	// Each translation of a page names all the others, so most are repeats.
	alternates  []Entry
	isAlternate map[string]bool
}

func (e *entries) isFull() bool { return len(e.listed) > MaxURLs || len(e.alternates) > maxAlternates }

func (e *entries) add(url string, sitemap bool) {
	if url = strings.TrimSpace(url); url != "" && e.file.N > 0 {
		e.listed = append(e.listed, Entry{URL: url, Sitemap: sitemap})
	}
}

func (e *entries) addAlternate(url string) {
	if url != "" && !e.isAlternate[url] {
		e.isAlternate[url] = true
		e.alternates = append(e.alternates, Entry{URL: url})
	}
}

// date gives a date to the entries from an index on.
func (e *entries) date(from int, modified string) {
	for i := from; i < len(e.listed) && len(modified) <= maxDate; i++ {
		e.listed[i].Modified = modified
	}
}

// all returns the entries, and then the translations that have none of their own.
func (e *entries) all() []Entry {
	listed := e.listed[:min(len(e.listed), MaxURLs)]
	for _, entry := range listed {
		delete(e.isAlternate, entry.URL)
	}
	return append(listed, slices.DeleteFunc(e.alternates, func(a Entry) bool { return !e.isAlternate[a.URL] })...)
}
