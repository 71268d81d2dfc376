package sitemap

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

var zipped = testkit.Gzip

func TestForms(t *testing.T) {
	const urlset = `<urlset xmlns:image="i"><url><loc> <![CDATA[http://h/a]]> </loc><image:image><image:loc>http://h/i.png</image:loc></image:image></url>` +
		`<url><loc>http://h/b?x=1&y=2&amp;z</loc></url></urlset>`
	for body, want := range map[string]string{
		"\ufeff\n<?xml version='1.0' encoding='latin1'?><!-- c -->" + urlset: "[{http://h/a false } {http://h/b?x=1&y=2&z false }]",
		zipped(urlset): "[{http://h/a false } {http://h/b?x=1&y=2&z false }]",
		"<sitemapindex><sitemap><loc>http://h/s</loc></sitemap></sitemapindex>":                     "[{http://h/s true }]",
		"<rss><channel><link>http://h/</link><item><link>http://h/a</link></item></channel></rss>":  "[{http://h/a false }]",
		`<feed><entry><link rel="edit" href="http://h/e"/><link href="http://h/a"/></entry></feed>`: "[{http://h/a false }]",
		"<sitemapindex><sitemap> http://h/s </sitemap></sitemapindex>":                              "[{http://h/s true }]",
		"http://h/a\r\n\r\nhttp://h/b": "[{http://h/a false } {http://h/b false }]",
	} {
		if entries, err := Read(strings.NewReader(body), "http://h/feeds/all", ""); err != nil || fmt.Sprint(entries) != want || !Is([]byte(body), true) {
			t.Errorf("%q: got %v, %v", body, entries, err)
		}
	}
	for _, body := range []string{"<!doctype html><html><feed>", "http://h/a\n", "<svg></svg>", zipped("notes")} {
		if Is([]byte(body), false) {
			t.Errorf("%q was taken for a sitemap", body)
		}
	}
}

func TestLimits(t *testing.T) {
	for body, want := range map[string]int{
		strings.Repeat("http://h/a\n", MaxURLs+1):                                       MaxURLs,
		"<urlset><url><loc>http://h/a</loc></url><url><loc>http://h/cut":                1,
		zipped("http://h/a\n") + strings.Repeat(zipped(strings.Repeat(" ", 1<<20)), 51): 1,
	} {
		if entries, err := Read(strings.NewReader(body), "http://h/feeds/all", ""); len(entries) != want || err == nil {
			t.Errorf("%.30q: got %d entries, %v", body, len(entries), err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("<urlset><url><loc>a</loc></url></x>")
	f.Fuzz(func(t *testing.T, body string) {
		Is([]byte(body), true)
		entries, _ := Read(strings.NewReader(body), "http://h/feeds/all", "")
		for _, e := range entries {
			if e.URL == "" {
				t.Error("an entry is empty")
			}
		}
	})
}

func TestFeeds(t *testing.T) {
	rss := func(item string) string {
		return "<rss><channel><item>" + item + "</item><item><link>/z</link></item></channel></rss>"
	}
	const cyrillic = "<link>/\xec\xe8\xf0</link>"
	for _, c := range [][3]string{
		{`<feed xml:base="../blog/"><entry xml:base="2020/"><link href="a"/></entry><entry><link href="b"/></entry></feed>`, "", "http://h/blog/2020/a http://h/blog/b"},
		{`<feed><entry><link xml:base="http://o/" href="a"/></entry><entry><link href="b"/></entry></feed>`, "", "http://o/a b"},
		{rss("<guid>http://h/a</guid>"), "", "http://h/a /z"},
		{rss(`<guid isPermaLink="true">/a</guid><link>/a</link>`), "", "/a /z"},
		{rss(`<guid isPermaLink="false">http://h/?p=1</guid><guid>1234</guid>`), "", "/z"},
		{`<?xml version="1.0" encoding="windows-1251"?>` + rss(cyrillic), "text/xml; charset=utf-8", "/мир /z"},
		{zipped(rss(cyrillic)) + "\n", "text/xml; charset=windows-1251", "/мир /z"},
		{`<?xml version="1.0" encoding="iso-8859-1"?>` + rss("<link>/é</link>"), "", "/é /z"},
		{rss("<description><p>a<br>b</i>&nbsp;<link>/style</link></description><br><link>/a</link>"), "", "/a /z"},
		{rss("<description>1 < 2 <img src=/a/b.png> <!-- -- --> \x01</description><link>/a</link>"), "", "/a /z"},
		{rss("<description>" + strings.Repeat("<p>a", 500) + "</description><link>/a</link>"), "", "/a /z"},
	} {
		entries, err := Read(strings.NewReader(c[0]), "http://h/feeds/all", c[1])
		var urls []string
		for _, entry := range entries {
			urls = append(urls, entry.URL)
		}
		if got := strings.Join(urls, " "); err != nil || got != c[2] {
			t.Errorf("%.150q: got %q, %v", c[0], got, err)
		}
	}
}

func TestTheRootElementDecides(t *testing.T) {
	comment := "<!-- <html> " + strings.Repeat("licence ", 500) + "-->"
	for body, want := range map[string]bool{
		"<rss><channel><item><description><![CDATA[<html>":            true,
		`<?xml version="1.0"?>` + comment + "<s:urlset\nxmlns:s='s'>": true,
		zipped(comment + "<feed>"):                                    true,
		`<!DOCTYPE rss [<!ENTITY a "b"> ] ><rss>`:                     true,
		"<urlset/>":                      true,
		comment + "<html><rss>":          false,
		"<!-- a --><svg><!-- b --><rss>": false,
		"<!-- <urlset> ":                 false,
		"<feedback>":                     false,
	} {
		if Is([]byte(body), false) != want {
			t.Errorf("%.60q: want %v", body, want)
		}
	}
	if !MayBe([]byte(comment[:headSize])) || MayBe([]byte("<!-- a --><svg>")) {
		t.Error("only a start that ends before its root element leaves a doubt")
	}
}

func TestDatesAndTranslations(t *testing.T) {
	const both = `<x:link rel="alternate" hreflang="en" href="/a"/><x:link rel="alternate" hreflang="fi" href="/fi">`
	for body, want := range map[string]string{
		"<urlset><url><lastmod> 2020 </lastmod><loc>/a</loc></url><url><loc>/b</loc></url><url><loc>/c</loc><lastmod>2021</lastmod></url></urlset>": "[{/a false 2020} {/b false } {/c false 2021}]",
		`<feed><updated>2022</updated><entry><link href="/a"/><updated>2020</updated></entry><entry><link href="/b"/></entry></feed>`:               "[{/a false 2020} {/b false }]",
		"<urlset><url>" + both + "<loc>/a</loc></url><url><loc>/b</loc>" + both + `<x:link media="print" href="/p"/></url></urlset>`:                "[{/a false } {/b false } {/fi false }]",
	} {
		if entries, err := Read(strings.NewReader(body), "http://h/", ""); err != nil || fmt.Sprint(entries) != want {
			t.Errorf("%q: got %v, %v", body, entries, err)
		}
	}
	full := "<urlset>" + strings.Repeat("<url><loc>/a</loc>"+both+"</url>", MaxURLs) + "</urlset>"
	if entries, err := Read(strings.NewReader(full), "http://h/", ""); err != nil || len(entries) != MaxURLs+1 {
		t.Errorf("a full sitemap with a translation gave %d entries, %v", len(entries), err)
	}
}
