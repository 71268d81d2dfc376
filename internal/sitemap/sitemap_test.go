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
		"\ufeff\n<?xml version='1.0' encoding='latin1'?><!-- c -->" + urlset: "[{http://h/a false} {http://h/b?x=1&y=2&z false}]",
		zipped(urlset): "[{http://h/a false} {http://h/b?x=1&y=2&z false}]",
		"<sitemapindex><sitemap><loc>http://h/s</loc></sitemap></sitemapindex>":                     "[{http://h/s true}]",
		"<rss><channel><link>http://h/</link><item><link>http://h/a</link></item></channel></rss>":  "[{http://h/a false}]",
		`<feed><entry><link rel="edit" href="http://h/e"/><link href="http://h/a"/></entry></feed>`: "[{http://h/a false}]",
		"<sitemapindex><sitemap> http://h/s </sitemap></sitemapindex>":                              "[{http://h/s true}]",
		"http://h/a\r\n\r\nhttp://h/b": "[{http://h/a false} {http://h/b false}]",
	} {
		if entries, err := Read(strings.NewReader(body)); err != nil || fmt.Sprint(entries) != want || !Is([]byte(body), true) {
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
		if entries, err := Read(strings.NewReader(body)); len(entries) != want || err == nil {
			t.Errorf("%.30q: got %d entries, %v", body, len(entries), err)
		}
	}
}

func FuzzRead(f *testing.F) {
	f.Add("<urlset><url><loc>a</loc></url></x>")
	f.Fuzz(func(t *testing.T, body string) {
		Is([]byte(body), true)
		entries, _ := Read(strings.NewReader(body))
		for _, e := range entries {
			if e.URL == "" {
				t.Error("an entry is empty")
			}
		}
	})
}
