package weburl

import (
	"math/rand/v2"
	"strings"
	"testing"
)

const base = "http://example.org/a/b?q=1"

func TestResolve(t *testing.T) {
	for ref, want := range map[string]string{
		"": "/a/b?q=1", "#top": "/a/b?q=1", "c": "/a/c", "./x/../c": "/a/c", "../../c": "/c", " /c\n": "/c", `\c\d`: "/c/d",
		"/%61%2fb%c3%bc": "/a%2Fb%C3%BC", "/größe": "/gr%C3%B6%C3%9Fe", "/two words": "/two%20words", "/100%": "/100%25",
		"/c?": "/c", "/c?utm_source=x&p=1&fbclid=y": "/c?p=1", "/c;jsessionid=12?PHPSESSID=3": "/c", "/c?ref=1&Sort2=up": "/c?ref=1",
		"/C/": "/C/", "/c?b=2&a=1": "/c?b=2&a=1", "/c?sid=7": "/c?sid=7", "/c//d": "/c//d", "//me:secret@EXAMPLE.org:80/c": "/c",
		"/caf\xe9?q=\xfc": "/caf%E9?q=%FC", "/a%2fb|c": "/a%2Fb|c",
		"javascript:go()": "", "mailto:a@example.org": "", "http://[": "", "/" + strings.Repeat("x", MaxLength): "",
	} {
		got, _ := Resolver{Ignore: []string{"sort*"}}.Resolve(base, ref)
		if strings.TrimPrefix(got, "http://example.org") != want {
			t.Errorf("%.40q: got %q, want %q", ref, got, want)
		}
	}
}

func randomRef(random *rand.Rand, pieces string) (ref string) {
	parts := strings.Split(pieces, "|")
	for range random.IntN(7) {
		ref += parts[random.IntN(len(parts))]
	}
	return ref
}

func TestPlainLinksAgreeWithTheParser(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for i := range 40_000 {
		ref := randomRef(random, "a|B|/|/|.|..|../|./|-|http://example.org")
		if i%2 == 0 {
			ref = "https://" + randomRef(random, "a|a|a|B|/|/|/|.|.|-|1|0x|xn--|:443|@")
		}
		if fast, ok := resolvePlain(base, ref); ok {
			if full, err := (Resolver{}).resolveAny(base, ref); fast != full {
				t.Fatalf("%q: the fast path gives %q, the parser %q, %v", ref, fast, full, err)
			}
		}
	}
}

func checkStable(t *testing.T, ref string) {
	if once, err := (Resolver{}).Resolve(base, ref); err == nil && len(once) <= MaxLength {
		if twice, err := (Resolver{}).Resolve("", once); twice != once {
			t.Fatalf("%q gives %q and then %q, %v", ref, once, twice, err)
		}
	}
}

func TestCanonicalizingTwiceChangesNothing(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 20_000 {
		checkStable(t, randomRef(random, "a|/|..|%|%2e|%36|%31|%25|?|&|=|utm_a|#| |ü|;jsessionid=|//|:|\\|'"))
	}
}

func FuzzResolve(f *testing.F) {
	f.Add("/%%36%31?%&utm_a#")
	f.Fuzz(checkStable)
}

func TestPatterns(t *testing.T) {
	for _, c := range []struct {
		pattern, url string
		want         bool
	}{
		{"https://example.org/docs/", "https://example.org/docs/a", true},
		{"https://example.org/docs/", "http://example.org/docs/a", false},
		{"Example.org", "http://example.org:81/a", true},
		{"example.org", "http://example.org.other.example/", false},
		{"*.example.org", "http://a.example.org/x", true},
		{"*.example.org", "http://other.example/?a.example.org", false},
		{"*.example.org/docs/", "http://a.example.org/blog/", false},
		{"*.pdf", "http://example.org/a.PDF?v=2", true},
		{"/search", "http://example.org/search?q=1", true},
		{"/search", "http://example.org/a/search", false},
		{"*/print/*", "http://example.org/a/print/b", true},
		{"?sort=", "http://example.org/a?sort=up", true},
		{"?do=", "http://example.org/w?id=1&do=edit", true},
		{"?do=", "http://example.org/w?id=1&undo=x", false},
		{"?do=", "http://example.org/w&do=x", false},
		{"/w?do=edit", "http://example.org/w?id=1&do=edit", true},
		{"/w?do=edit", "http://example.org/x?id=1&do=edit", false},
		{"*.php?do=", "http://example.org/doku.php?id=1&do=edit", true},
		{"*.example.org?do=", "http://a.example.org/?id=1&do=edit", true},
		{"/café$", "http://example.org/caf%C3%A9", true},
		{"/a$", "http://example.org/ab", false},
		{`re:/\d{4}/`, "http://example.org/2024/", true},
	} {
		if p, err := Compile(c.pattern); err != nil || (p.Index(c.url) == 0) != c.want {
			t.Errorf("%+v: %v, %v", c, p, err)
		}
	}
	for _, bad := range []string{"", "re:(", `^https://.*\.pdf`} {
		if _, err := Compile(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

func TestUnmatchable(t *testing.T) {
	for patterns, want := range map[string]bool{
		"wp-admin/ &do=edit .pdf index.php?do= /a#b ftp://example.org/ /a/../b ?utm_source= /a?p=1&sort= re:^/tag/":           true,
		"/tag/ ?do= *.pdf */a/* * example.org localhost/a wiki:81 http://wiki/ file:///a ?sorted= [::1] re:^https?://a re:/a": false,
	} {
		for pattern := range strings.FieldsSeq(patterns) {
			if why := (Resolver{Ignore: []string{"sort"}}).Unmatchable(pattern); (why != nil) != want {
				t.Errorf("%s: got %v", pattern, why)
			}
		}
	}
}
