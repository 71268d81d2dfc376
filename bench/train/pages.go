package main

import (
	"bufio"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/read/html"
)

// page is a page whose main text is known.
type page struct {
	name   string
	kind   string // WCXB's type of page, or the manual's name
	site   string // Pages of one site are never on both sides of a validation.
	layout *html.Layout
	gold   []string  // the words of the main text
	labels []float32 // for each block, the share of it that is main text
	weight float32

	source   string  // its HTML
	variants []*page // They are learned from with the page, and never measured.
}

// readWCXB reads one JSON object a line, with the keys id, type, gold and html.
func readWCXB(path string) ([]*page, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var pages []*page
	records := json.NewDecoder(bufio.NewReader(file))
	for {
		var r struct{ ID, Type, Gold, HTML string }
		err := records.Decode(&r)
		if errors.Is(err, io.EOF) {
			return pages, nil
		}
		if err != nil {
			return nil, fmt.Errorf("%s: record %d: %w", path, len(pages)+1, err)
		}
		layout, err := html.Lay([]byte(r.HTML), "text/html; charset=utf-8", html.Selectors{})
		if err != nil {
			return nil, fmt.Errorf("%s: page %s: %w", path, r.ID, err)
		}
		p := &page{name: r.ID, kind: r.Type, site: cmp.Or(siteOf(layout), r.ID), layout: layout, gold: words(r.Gold), weight: 1, source: r.HTML}
		p.labels = align(layout.Document().Blocks, p.gold)
		pages = append(pages, p)
	}
}

// siteOf returns the host of a page's canonical URL, or else the one that it links to most.
func siteOf(layout *html.Layout) string {
	doc := layout.Document()
	host := func(link string) string {
		u, err := url.Parse(link)
		if err != nil {
			return ""
		}
		return strings.TrimPrefix(u.Hostname(), "www.")
	}
	if site := host(doc.Canonical); site != "" {
		return site
	}
	site := ""
	counts := map[string]int{}
	for _, link := range doc.Links {
		if h := host(link.URL); h != "" {
			counts[h]++
			if counts[h] > counts[site] {
				site = h
			}
		}
	}
	return site
}

// manual is a Debian package of documentation, labelled by the element that its generator fills.
type manual struct {
	name, folder    string
	content, remove string // CSS selectors
	keptAside       bool   // It is measured and never learned from.
}

var manuals = []manual{
	{name: "python3.11-doc", folder: "doc/python3.11/html", content: "[role=main]"},
	{name: "python-django-doc", folder: "doc/python-django-doc/html", content: "#yui-main"},
	{name: "postgresql-doc-15", folder: "doc/postgresql-doc-15/html", content: "body", remove: ".navheader, .navfooter"},
	{name: "debian-handbook", folder: "doc/debian-handbook/html", content: "body", remove: "#banner, .docnav"},
	{name: "git-doc", folder: "doc/git-doc", content: "#header, #content"},
	{name: "sqlite3-doc", folder: "doc/sqlite3", content: "body", remove: "div.tagline, div.menu, .searchmenu, .fancy_toc"},
	{
		name: "cppreference-doc-en-html", folder: "cppreference/doc/html/en", content: "#firstHeading, #mw-content-text",
		remove: ".t-navbar, #toc, .t-example-live-link",
	},
	{name: "libeigen3-doc", folder: "doc/libeigen3-dev/html", content: ".headertitle, div.contents", remove: "div.toc"},
	{name: "libcommons-lang3-java-doc", folder: "doc/libcommons-lang3-java/api", content: "main"},
	{name: "octave-doc", folder: "doc/octave/octave.html", content: "body", remove: "div.header"},
	{name: "libglib2.0-doc", folder: "gtk-doc/html", content: "body", remove: "table.navigation, div.footer", keptAside: true},
	{name: "nodejs-doc", folder: "doc/nodejs/api", content: "#apicontent", keptAside: true},
	{name: "cargo-doc", folder: "doc/cargo/doc", content: "#main-content", remove: ".out-of-band", keptAside: true},
	{name: "apache2-doc", folder: "doc/apache2-doc/manual/en", content: "#page-content", remove: ".toplang, #quickview", keptAside: true},
}

// read returns an even sample of the manual's pages. The package is unpacked in a folder of its name.
func (m manual) read(packages string) ([]*page, error) {
	const sample = 80
	selectors, err := html.NewSelectors(m.content, m.remove)
	if err != nil {
		return nil, err
	}
	var paths []string
	err = filepath.WalkDir(filepath.Join(packages, m.name, "usr/share", m.folder)+"/", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".html" {
			paths = append(paths, path)
		}
		return err
	})
	if err != nil {
		return nil, err
	}
	var pages []*page
	for chunk := range slices.Chunk(paths, 1+len(paths)/sample) {
		p, err := m.readPage(chunk[0], selectors)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", chunk[0], err)
		}
		if len(p.gold) > 0 {
			pages = append(pages, p)
		}
	}
	return pages, nil
}

// readPage leaves the gold text empty if the selectors do not fit the page.
func (m manual) readPage(path string, selectors html.Selectors) (*page, error) {
	const weight = 0.4 // The pages of a manual are alike, so each teaches less than one of WCXB.
	body, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	layout, err := html.Lay(body, "text/html", html.Selectors{})
	if err != nil {
		return nil, err
	}
	selected, err := html.Lay(body, "text/html", selectors)
	if err != nil {
		return nil, err
	}
	p := &page{name: path, kind: m.name, site: m.name, layout: layout, weight: weight}
	doc := selected.Document()
	if !selected.MarkChosen() || len(doc.Blocks) != len(layout.Document().Blocks) {
		return p, nil
	}
	p.gold = words(doc.Text())
	p.labels = make([]float32, len(doc.Blocks))
	for i, b := range doc.Blocks {
		if b.Main {
			p.labels[i] = 1
		}
	}
	return p, nil
}
