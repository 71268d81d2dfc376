package robots

import (
	"strings"
	"testing"
	"time"
)

func TestAllowed(t *testing.T) {
	const all = "User-agent: *\n"
	for _, c := range []struct {
		file, path string
		want       bool
	}{
		{"", "/", true},
		{all + "Disallow:", "/", true},
		{all + "Disallow: /", "/robots.txt", true},
		{all + "Disallow: /a\nAllow: /a/b", "/a/b/c", true},
		{all + "Allow: /a\nDisallow: /a/b", "/a/b/c", false},
		{all + "Disallow: /a\nAllow: /a", "/a", true},
		{all + "Disallow: /A", "/a", true},
		{all + "Disallow: /*/out/", "/x/out/1", false},
		{all + "Disallow: /*.bak$", "/a.bak2", true},
		{all + "Disallow: /*.bak$", "/a.bak.bak", false},
		{all + "Disallow: /café", "/caf%C3%A9", false},
		{all + "Disallow: /%7ejo", "/~jo", false},
		{all + "Disallow: /a%2Ab", "/a*b", false},
		{all + "Disallow: /a%2fb", "/a/b", true},
		{all + "Disallow: /?q=", "/?q=1", false},
		{"\ufeffUSER-AGENT : Thresh/2 # us\rdisallow: /a # why\r", "/a", false},
		{all + "Disallow: /\nUser-agent: thresh\nDisallow:", "/a", true},
		{"User-agent: thresher\nDisallow: /", "/a", true},
		{"User-agent: thresh\nUser-agent: other\nSitemap: x\nDisallow: /a", "/a", false},
		{"User-agent: thresh\nDisallow: /a\nUser-agent: other\nDisallow: /b\nUser-agent: thresh\nDisallow: /c", "/c", false},
		{"User-agent: thresh\nDisallow: /a\nUser-agent: other\nDisallow: /b", "/b", true},
		{"Disallow: /\n" + all, "/a", true},
		{all + strings.Repeat("# filler line of twenty-five\n", 500<<10/29) + "Disallow: /late\n", "/late", false},
		{all + "Disallow: /" + strings.Repeat("*a", 200) + "b", "/" + strings.Repeat("a", 5000), true},
	} {
		if got := Parse([]byte(c.file), "thresh").Allowed(c.path); got != c.want {
			t.Errorf("%.80q, %.20q: got %v", c.file, c.path, got)
		}
	}
}

func TestDelayAndSitemaps(t *testing.T) {
	r := Parse([]byte("Sitemap: http://a.example/s.xml\nUser-agent: other\nCrawl-delay: 99\n\nUser-agent: *\nCrawl-delay: 1.5\n"), "thresh")
	if r.Delay != 1500*time.Millisecond || len(r.Sitemaps) != 1 || r.Sitemaps[0] != "http://a.example/s.xml" {
		t.Errorf("got %+v", r)
	}
	r = Parse([]byte("User-agent: *\nCrawl-delay: 2\n\nUser-agent: other\nCrawl-delay: 99\n"), "thresh")
	if r.Delay != 2*time.Second {
		t.Errorf("another crawler's delay was taken: %v", r.Delay)
	}
}

func TestCacheIsBoundedAndExpires(t *testing.T) {
	now, rules := time.Now(), &Rules{}
	c := NewCache(2*rules.Size(), time.Hour)
	for _, origin := range []string{"a", "b", "c"} {
		c.Put(origin, rules, now, 0)
	}
	if c.Get("a", now) != nil || c.Get("c", now.Add(59*time.Minute)) == nil || c.Get("c", now.Add(time.Hour)) != nil {
		t.Error("the oldest must go, and the rest last an hour")
	}
}

func FuzzParse(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /*%$\nCrawl-delay: 1e99", "/%")
	f.Fuzz(func(t *testing.T, file, path string) {
		r := Parse([]byte(file), "thresh")
		r.Allowed(path) // It must not panic.
		if !r.Allowed("/robots.txt") || r.Delay < 0 || r.Delay > maxDelay {
			t.Errorf("got %+v", r)
		}
	})
}
