package robots

import (
	"fmt"
	"strings"
	"testing"
)

func numbered(pattern string, count int) *Rules {
	var file strings.Builder
	file.WriteString("User-agent: *\n")
	for i := range count {
		fmt.Fprintf(&file, "Disallow: "+pattern+"\n", i)
	}
	return Parse([]byte(file.String()), Agent)
}

func TestManyPatternsSearchWithinALimit(t *testing.T) {
	long := "/" + strings.Repeat("a", 2000)
	const digits = "/0123456789"
	for _, c := range []struct {
		rules *Rules
		path  string
		want  bool
	}{
		{numbered("/*aab%d", 20_000), long, true},
		{numbered("/*aab%d", 20_000), long + "b7", false},
		{numbered("/*b*%b", 2000), digits + long, true},
		{numbered("/*b*%b", 5000), "/0001011100" + long, false},
		{numbered("/*b*%b", 5000), "/0001011100", true},
	} {
		if got := c.rules.Allowed(c.path); got != c.want {
			t.Errorf("%d rules such as %s, path of %d bytes: got %v", len(c.rules.rules), c.rules.rules[0].pattern, len(c.path), got)
		}
	}
}

func FuzzTrigramsMissNoMatch(f *testing.F) {
	f.Add("/*abc$d*.php$", "/xabc%24d/index.php")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		if matches(pattern, path) && !trigramsOf(path).mayMatch(pattern) {
			t.Error("a matching pattern was ruled out")
		}
	})
}

func FuzzRulesGrowWithTheFile(f *testing.F) {
	f.Add("User-agent: *\nDisallow: /\xff*\nAllow:*")
	f.Fuzz(func(t *testing.T, file string) {
		if size := Parse([]byte(file), Agent).Size(); size > 200+10*len(file) {
			t.Errorf("%d bytes of rules from %d", size, len(file))
		}
	})
}

func BenchmarkManyPatterns(b *testing.B) {
	rules, path := numbered("/*aab%d", 20_000), "/"+strings.Repeat("a", 2000)
	for b.Loop() {
		rules.Allowed(path)
	}
}
