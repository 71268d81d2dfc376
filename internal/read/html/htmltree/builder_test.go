package htmltree

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"golang.org/x/net/html"
)

// outline writes all that may be relied on in a tree.
func outline(out *strings.Builder, parent *html.Node) *strings.Builder {
	for n := range parent.ChildNodes() {
		switch n.Type {
		case html.TextNode:
			fmt.Fprintf(out, "%q", n.Data)
		case html.CommentNode:
			out.WriteString("!")
		case html.ElementNode:
			var attributes []string
			for _, a := range n.Attr {
				attributes = append(attributes, fmt.Sprintf("%q", a))
			}
			slices.Sort(attributes)
			fmt.Fprintf(out, "<%s %s %s %v>", n.Namespace, n.Data, n.DataAtom, attributes)
			outline(out, n).WriteString("</>")
		}
	}
	return out
}

// isBuilt reports whether the builder takes a page, and fails the test if its tree is not the library's.
func isBuilt(t *testing.T, page string) bool {
	t.Helper()
	built, ok := build([]byte(page))
	if !ok {
		return false
	}
	defer built.Release() // so each page is built in the memory of those before it
	parsed, err := parseWithRepairs([]byte(page))
	if err != nil {
		t.Fatalf("%q: %v", page, err)
	}
	if got, want := outline(new(strings.Builder), built.Root).String(), outline(new(strings.Builder), parsed).String(); got != want {
		t.Fatalf("%q:\n got %s\nwant %s", page, got, want)
	}
	return true
}

var isOrdinary = map[string]bool{
	"<!DOCTYPE html>\r\n<!-- a --><html lang=en><head>\n<title>A &amp; B</title></head> <body>x</body></html><!---->": true,
	"<head><noscript><img src=a></noscript><meta name=b></head><body class=c>x":                                       true,
	"</head><link rel=a><script>if (a < b) c('</p>')</script><p>x":                                                    false,
	"<head></head> <link rel=a> <script>if (a < b) c('</p>')</script><p>x":                                            true,
	"<p>a<p>b<div>c</p></div></span>d<h1>e<h2>f</h3>":                                                                 true,
	"<ul><li>a<li><p>b<ul><li>c</ul><li>d</ul><dl><dt>e<dd>f<dt>g</dl>":                                               true,
	"<table><col><tr><td><b>a<td>b<table><th>c</table><tfoot><tr><td>d</table>":                                       true,
	"<p><table></table>":                          true,
	"<!doctype html><p><table></table>":           true,
	"<pre>\na\n</pre><textarea>\n&lt;</textarea>": true,
	"<a HREF='?a&copy=1&amp;b&lt&notit;&#65x&fjlig;' href=again Onclick>a < b &notit;": true,
	"<svg viewbox=1 xlink:href=a><title>b</title><CLIPPATH/><path d=c/></svg>d":        true,
	"<math definitionurl=a><mi>x</mi></math>":                                          true,
	"<form><select><optgroup><option>a<option>b</optgroup></select></form>":            true,
	"<template><p>a</p></template><My-Tag>b</my-tag>c":                                 true,
	"<b><i>crossed</b></i>":                  true,
	"<b><i>crossed</b>x</i>":                 false,
	"<p><b>left open<p>x":                    false,
	"<a><a>":                                 false,
	"<table>moved<tr>":                       false,
	"<svg><p>":                               false,
	"<p>\x00":                                false,
	"<p><a href='cut off>":                   false,
	"<script><!--<script></script></script>": false,
	"<frameset>":                             false,
}

func TestBuilderTakesOrdinaryPages(t *testing.T) {
	for page, want := range isOrdinary {
		if got := isBuilt(t, page); got != want {
			t.Errorf("%q: built is %v", page, got)
		}
	}
}

// soup returns a few tags and texts in any order. It draws on few names at a time, so that they meet.
func soup(random *rand.Rand, names []string) string {
	texts := []string{"x", " ", "\n", " y", "&#13;", "<!---->", "<!doctype html>", "<?a>", "<![CDATA[z]]>", "<body>", "<table><td>", "<svg>"}
	var chosen []string
	for range 2 + random.IntN(5) {
		chosen = append(chosen, names[random.IntN(len(names))])
	}
	var page strings.Builder
	for range 1 + random.IntN(12) {
		name := chosen[random.IntN(len(chosen))]
		forms := []string{"<#>", "<#>", "<# id=a>", "<# class='b'/>", "<#></#>", "</#>", "</#>", "", ""}
		if form := forms[random.IntN(len(forms))]; form != "" {
			page.WriteString(strings.ReplaceAll(form, "#", name))
		} else {
			page.WriteString(texts[random.IntN(len(texts))])
		}
	}
	return page.String() + "x<!---->"
}

func TestBuilderAgreesOnTagSoup(t *testing.T) {
	names := strings.Fields(`my-tag option optgroup datalist ruby rb rt rp rtc svg math mi desc foreignobject annotation-xml`)
	for element := range traitsOf {
		names = append(names, element.String())
	}
	slices.Sort(names)
	for range 8 { // These have the most rules.
		names = append(names, strings.Fields(`html head body noscript template table tr td p li a b form select option button`)...)
	}
	const pages = 50_000
	random, built := rand.New(rand.NewPCG(1, 1)), 0
	for range pages {
		if isBuilt(t, soup(random, names)) {
			built++
		}
	}
	if built < pages/4 {
		t.Errorf("only %d pages were built", built)
	}
}

func FuzzBuilderAgreesWithTheStandard(f *testing.F) {
	for page := range isOrdinary {
		f.Add(page)
	}
	f.Fuzz(func(t *testing.T, page string) { isBuilt(t, page) })
}
