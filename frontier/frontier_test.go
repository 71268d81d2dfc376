package frontier

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"

	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/testkit"
)

func ExampleSeeds() {
	for url, err := range Seeds(strings.NewReader("Name;URL\nDocs;Example.org/docs/#top\nBad;ftp://example.org\n"), "sites.csv") {
		fmt.Println(url, err)
	}
	// Output:
	// https://example.org/docs/ <nil>
	//  sites.csv:3: bad seed: "ftp://example.org": only http and https URLs can be crawled
}

func TestCanonical(t *testing.T) {
	for in, want := range map[string]string{
		"example.org": "https://example.org/", "localhost:8080/a": "http://localhost:8080/a", "127.0.0.1": "http://127.0.0.1/",
		" <HTTP://Example.org:80/a/../b> ": "http://example.org/b", "bücher.example": "https://xn--bcher-kva.example/",
		"http://": "", "not a url": "", "mailto:a@example.org": "", "https://me:secret@example.org/": "",
	} {
		if got, err := Canonical(in); got != want || (err == nil) == (want == "") || err != nil && strings.Contains(err.Error(), "secret") {
			t.Errorf("%q: got %q, %v; want %q", in, got, err, want)
		}
	}
}

func TestSeedListsAsPeopleSaveThem(t *testing.T) {
	const a, b, c = "https://example.org/a", "https://example.org/b?x=1,2", "https://example.org/grün"
	lines := a + "\n" + b + "\n" + c
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(lines)
	ansi, _ := charmap.Windows1252.NewEncoder().String(lines)
	for name, content := range map[string]string{
		"plain": lines, "UTF-16": utf16, "Windows-1252": ansi, "gzip": testkit.Gzip(lines),
		"notes":      "\ufeff# mine\r\n\r\n  " + a + "  # first\r\n- " + b + "\rexample.org/grün\x1a",
		"pasted":     "```csv\n// mine\n" + lines + "\n```\n",
		"one column": "URL\n" + lines,
		"semicolons": "Sites, March\n\nName;Address;Visits\nx;" + a + ";1,5\ny;" + b + ";2,5\n;;\nz;" + c + ";3,5\n",
		"referrer":   "Referrer,Page URL\nhttp://r.example," + a + "\nhttp://r.example,\"" + b + "\"\nhttp://r.example," + c,
		"no header":  "1\t" + a + "\n2\t" + b + "\n3\t" + c,
		"line break": "title,url\n\"two\nlines\"," + a + "\nx,\"" + b + "\"\ny," + c,
		"JSONL":      fmt.Sprintf("{\"url\":%q}\n{\"URL\":%q}\n{\"loc\":%q}\n", a, b, c),
		"JSON":       fmt.Sprintf("[\n%q,\n{\"url\": %q},%q]", a, b, c),
	} {
		var got []string
		for url, err := range Seeds(strings.NewReader(content), name) {
			got = append(got, url)
			if err != nil {
				t.Error(err)
			}
		}
		if !slices.Equal(got, []string{a, b, "https://example.org/gr%C3%BCn"}) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestBadSeedsAreNamedAndTheRestGoOn(t *testing.T) {
	for _, content := range []string{
		"a.example\nhttp://\nb.example\n", "a.example\n" + strings.Repeat("x", 2<<20) + "\nb.example\n",
		"{\"url\":\"a.example\"}\n{oops\n{\"url\":\"b.example\"}\n", "1\ta.example\n2\t\"open\n3\tb.example\n",
	} {
		var good, bad []string
		for url, err := range Seeds(strings.NewReader(content), "list") {
			if errors.Is(err, ErrBadSeed) {
				bad = append(bad, err.Error()[:7])
			} else {
				good = append(good, url)
			}
		}
		if !slices.Equal(good, []string{"https://a.example/", "https://b.example/"}) || !slices.Equal(bad, []string{"list:2:"}) {
			t.Errorf("%.40q: got %q and %q", content, good, bad)
		}
	}
}

func FuzzSeeds(f *testing.F) {
	f.Add("url;x\n\"a.example\";1\n")
	f.Add("[{\"url\": 1}")
	f.Fuzz(func(t *testing.T, content string) {
		for url, err := range Seeds(strings.NewReader(content), "list") {
			if (err == nil) != weburl.IsWeb(url) {
				t.Errorf("got %q with %v", url, err)
			}
		}
	})
}

func TestScope(t *testing.T) {
	s, _ := NewScope(nil, []string{"*.pdf"})
	s.Add("https://www.example.org/docs/index.html")
	for url, in := range map[string]bool{
		"http://example.org/docs/a/b": true, "https://www.example.org/docs/?x=/": true, "https://example.org/docs/a.pdf": false,
		"https://example.org/docs2/": false, "https://example.org:8443/docs/": false, "https://sub.example.org/docs/": false,
	} {
		if got := s.Check(url); (got == "") != in {
			t.Errorf("%s: got %q", url, got)
		}
	}
}

func key(i int) [16]byte { return weburl.KeyOf(fmt.Sprint(i)) }

func TestSeenNeverClaimsAnUnknownURL(t *testing.T) {
	s := NewSeen(10)
	for i := range 3 * recentURLs {
		if s.Check(key(i), 1) == Known {
			t.Fatalf("URL %d was known before it was added", i)
		}
		s.Add(key(i), 1)
		if s.Check(key(i), 1) != Known || s.Check(key(i), 0) != Unknown || s.Check(key(i/2), 1) == New {
			t.Fatalf("URL %d was forgotten", i)
		}
	}
}

func TestFalsePositivesAgreeWithTheory(t *testing.T) {
	const probes = 100_000
	for _, n := range []int{10_000, 30_000} {
		s, positives := NewSeen(10_000), 0.0
		for i := range n {
			s.Note(key(i))
		}
		for i := range probes {
			if s.Check(key(-1-i), 0) == Unknown {
				positives++
			}
		}
		k, m := float64(s.filter.K()), float64(s.filter.Cap())
		if got, want := positives/probes, math.Pow(1-math.Exp(-k*float64(n)/m), k); math.Abs(got/want-1) > 0.15 {
			t.Errorf("with %d URLs: got %.4f, want %.4f", n, got, want)
		}
	}
}
