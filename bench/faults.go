//go:build linux

package main

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/charset"
)

// The figures here need no labels, since each file of a generated manual documents what its title
// names, and its generator puts the content in a known element. The files are read without thresh's
// own reader, whose mistakes would otherwise count as right.

const (
	minContent = 150 // bytes of letters; less is too little to speak of a cut
	maxCut     = 0.1 // the share of its content that a page may lack
)

// source is what a file says.
type source struct {
	visible  [sha256.Size]byte // of all its words, with its title's
	content  []string          // the letters of each text node in the generator's element
	headline string            // the letters of the first h1 there
}

func (m manual) measure(root string, flags ...string) []figure {
	o := crawlFolder(root, must(fs.Glob(os.DirFS(root), cmp.Or(m.seeds, "index.html"))), flags...)
	maps.DeleteFunc(o.kept, func(file, _ string) bool { return !isHTML(file) })
	maps.DeleteFunc(o.dropped, func(file, original string) bool { return !isHTML(file) || !isHTML(original) })
	sources := map[string]source{}
	for _, files := range []map[string]string{o.kept, o.dropped} {
		for file := range files {
			sources[file] = readSource(filepath.Join(root, file), m.content)
		}
	}
	var figures []figure
	switch { // Versions and translations change words as a matter of course.
	case len(m.versions) > 0:
		figures = append(figures, droppedForOlder(o))
	case m.locale != "":
		figures = append(figures, droppedForUntranslated(o, m.locale))
	default:
		figures = append(figures, distinctLost(o, sources))
	}
	figures = append(figures, identicalLeft(o, sources))
	if m.content != "" {
		figures = append(figures, textCut(o, sources))
	}
	return figures
}

func readSource(file, content string) source {
	body := must(os.ReadFile(file))
	contentType := ""
	if utf8.Valid(body) {
		contentType = "text/html; charset=utf-8"
	}
	page := must(goquery.NewDocumentFromReader(must(charset.NewReader(bytes.NewReader(body), contentType))))
	page.Find("script, style").Remove()
	words := strings.Fields(strings.Join(textNodes(page.Selection), " "))
	s := source{
		visible: sha256.Sum256([]byte(strings.Join(words, " "))),
	}
	if content == "" {
		return s
	}
	region := page.Find(content).First()
	region.Find("nav").Remove()
	s.headline = letters(region.Find("h1").First().Text())
	for _, text := range textNodes(region) {
		s.content = append(s.content, letters(text))
	}
	slices.Sort(s.content)
	s.content = slices.Compact(s.content)
	return s
}

func textNodes(within *goquery.Selection) []string {
	var texts []string
	for _, top := range within.Nodes {
		for n := range top.Descendants() {
			if n.Type == html.TextNode {
				texts = append(texts, n.Data)
			}
		}
	}
	return texts
}

func isNoWordPart(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) && r != '_' }

// letters returns the words of a text with nothing between them, so that spacing does not count.
func letters(text string) string { return strings.Join(strings.FieldsFunc(text, isNoWordPart), "") }

// distinctLost finds the pages that were dropped for one with other words, under an equal title too.
func distinctLost(o outcome, sources map[string]source) figure {
	f := figure{name: "distinct pages lost", among: len(sources)}
	for file, original := range o.dropped {
		if sources[file].visible != sources[original].visible {
			f.faulty = append(f.faulty, file+" for "+original)
		}
	}
	return f
}

// identicalLeft finds the kept pages whose every word is that of an earlier kept page.
func identicalLeft(o outcome, sources map[string]source) figure {
	f := figure{name: "kept pages identical to another", among: len(o.kept)}
	first := map[[sha256.Size]byte]string{}
	for _, file := range slices.Sorted(maps.Keys(o.kept)) {
		if twin, seen := first[sources[file].visible]; seen {
			f.faulty = append(f.faulty, file+" as "+twin)
		} else {
			first[sources[file].visible] = file
		}
	}
	return f
}

func topFolder(file string) string {
	folder, _, _ := strings.Cut(file, "/")
	return folder
}

func droppedForOlder(o outcome) figure {
	version := func(file string) int { return must(strconv.Atoi(topFolder(file))) }
	f := figure{name: "dropped pages gave way to an older version", among: len(o.dropped)}
	for file, original := range o.dropped {
		if version(file) > version(original) {
			f.faulty = append(f.faulty, file+" for "+original)
		}
	}
	return f
}

func droppedForUntranslated(o outcome, locale string) figure {
	f := figure{name: "originals dropped for an untranslated copy"}
	for file := range o.kept {
		if topFolder(file) == locale {
			f.among++
		}
	}
	for file, original := range o.dropped {
		if topFolder(file) != locale {
			continue
		}
		f.among++
		if topFolder(original) != locale {
			f.faulty = append(f.faulty, file+" for "+original)
		}
	}
	return f
}

// textCut finds the kept pages whose exported text lacks their headline or much of their content.
func textCut(o outcome, sources map[string]source) figure {
	f := figure{name: "kept pages cut or without their headline"}
	for file, text := range o.kept {
		exported := letters(text)
		size, missing := 0, 0
		for _, piece := range sources[file].content {
			size += len(piece)
			if !strings.Contains(exported, piece) {
				missing += len(piece)
			}
		}
		if size < minContent {
			continue
		}
		f.among++
		if share(missing, size) > maxCut || !strings.Contains(exported, sources[file].headline) {
			f.faulty = append(f.faulty, file)
		}
	}
	return f
}
