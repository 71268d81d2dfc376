package crawler_test

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/testkit"
)

// since reads the changes after a point, and returns the point to go on from.
func (r *rig) since(seq int64) (next int64, err error) {
	next = seq
	r.with(func(c *crawler.Crawler) error {
		for change, fault := range c.Changes(r.Context(), seq) {
			next, err = change.Seq, fault
		}
		return nil
	})
	return next, err
}

func TestOtherMarkdownOfTheSameTextIsAChange(t *testing.T) {
	t.Parallel()
	r := newRig(t)
	r.set("extract.content", "main")
	cases := []struct {
		before, after string
		want          bool
	}{
		{`<main><p>Get <a href="//x.test/1">it</a>`, `<main><p>Get <a href="//x.test/2">it</a>`, true},
		{`<main><p>Get <a href="#a">it</a>`, `<main><p>Get <a href="#b">it</a>`, true},
		{`<main><p><b>Get</b> one`, `<main><p>Get <b>one</b>`, true},
		{`<main><h2>Get it</h2>`, `<main><h3>Get it</h3>`, true},
		{`<main><ul><li>Get it</ul>`, `<main><ol><li>Get it</ol>`, true},
		{`<main><pre class=language-c>f()</pre>`, `<main><pre class=language-go>f()</pre>`, true},
		{`<main><figure><img src=1.png></figure>`, `<main><figure><img src=2.png></figure>`, true},
		{`<main><img src=1.png alt=Rye>`, `<main><img src=1.png alt=Oats>`, true},
		{`<main><p class=a>Get <b>it all</b>`, `<main><div><p class=b>Get <b><span>it</span> all</b></div>`, false},
		{`<a href="//x.test/1">Ad</a><img src=1.png alt=Ad><main>`, `<a href="//x.test/2">Ad</a><img src=2.png alt=Ad><main>`, false},
	}
	before, after := routes{}, routes{}
	var want []string
	for i, c := range cases {
		path, own := fmt.Sprint("/", i), "<p>"+strings.Join(testkit.Prose(i, 80), " ")
		before[path], after[path] = text("<!doctype html>"+c.before+own), text("<!doctype html>"+c.after+own)
		if c.want {
			want = append(want, path)
		}
	}
	site := r.site(before)
	m := &mirror{rows: map[string]string{}}
	night := func(o crawler.CrawlOptions) (came []string) {
		r.crawl(o)
		r.with(func(c *crawler.Crawler) error {
			came, _ = m.update(r, c)
			return nil
		})
		slices.Sort(came)
		return came
	}
	night(crawler.CrawlOptions{})
	site.Set(after)
	if came := night(crawler.CrawlOptions{Refresh: true}); !slices.Equal(came, want) {
		t.Errorf("%q came, want %q", came, want)
	}
	if came := night(crawler.CrawlOptions{Refresh: true}); len(came) > 0 {
		t.Errorf("%q came after a quiet night", came)
	}
}

func TestASeqOfAnotherHistoryIsRefused(t *testing.T) {
	t.Parallel()
	add := func(r *rig, paths ...string) int64 {
		for _, path := range paths {
			r.load(crawler.ImportOptions{}, doc(path, prose(path, 50)))
		}
		seq, err := r.since(0)
		r.check(err)
		return seq
	}
	original, restored, anew, upgraded := newRig(t), newRig(t), newRig(t), newRig(t)
	early := add(original, "/a")
	original.check(os.CopyFS(restored.cfg.Store.Data, os.DirFS(original.cfg.Store.Data)))
	late := add(original, "/b")
	add(restored, "/c", "/d", "/e")
	add(anew, "/a", "/b", "/c")
	upgraded.check(os.CopyFS(upgraded.cfg.Store.Data, os.DirFS("testdata/schema2")))
	add(upgraded, "/a")
	for name, c := range map[string]struct {
		r    *rig
		seq  int64
		want error
	}{
		"its own":                {original, early, nil},
		"from before the backup": {restored, early, nil},
		"from after the backup":  {restored, late, crawler.ErrFutureSeq},
		"of another store":       {anew, early, crawler.ErrFutureSeq},
		"of an older release":    {anew, 2, crawler.ErrFutureSeq},
		"from before an upgrade": {upgraded, 2, nil},
		"beyond the upgrade":     {upgraded, 500, crawler.ErrFutureSeq},
	} {
		if _, err := c.r.since(c.seq); !errors.Is(err, c.want) {
			t.Errorf("a seq %s: got %v", name, err)
		}
	}
}

func TestALaterTimeOfModificationIsNoChange(t *testing.T) {
	t.Parallel()
	r, words := newRig(t), strings.Join(prose("story", 80), " ")
	site := r.site(routes{"/a.txt": text(words, "Content-Type", "text/plain", "Last-Modified", "Tue, 04 Mar 2025 10:00:00 GMT")})
	r.crawl(crawler.CrawlOptions{})
	r.with(func(c *crawler.Crawler) error {
		var got []string
		for page, err := range c.Pages(t.Context()) {
			got = append(got, fmt.Sprintln(page.Title, page.ContentType, page.Modified, err))
		}
		if !slices.Contains(got, "a.txt text/plain 2025-03-04T10:00:00Z <nil>\n") {
			t.Errorf("got %q", got)
		}
		return nil
	})
	seq, _ := r.since(0)
	site.Set(routes{"/a.txt": text(words, "Content-Type", "text/plain; charset=utf-8", "Last-Modified", "Wed, 05 Mar 2025 10:00:00 GMT")})
	r.crawl(crawler.CrawlOptions{Refresh: true})
	if next, err := r.since(seq); next != seq || err != nil {
		t.Errorf("a change came after %d: %d, %v", seq, next, err)
	}
}
