package sitemap

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func longBase(entries int) string {
	return `<urlset xml:base="/` + strings.Repeat("d", 16_000) + `/">` + strings.Repeat("<url><loc>a</loc></url>", entries) + "</urlset>"
}

func TestCostlyFilesAreCutShort(t *testing.T) {
	const first, next = "<url><loc>/a</loc></url>", "<item><link>/z</link></item></channel></rss>"
	attributes := strings.Repeat(" a", maxTag)
	for _, c := range []struct {
		file    string
		entries int
		fault   string
	}{
		{longBase(20), 20, "<nil>"},
		{longBase(20_000), 84, "very long base"},
		{"<urlset>" + first + "<url" + attributes + ">", 1, "a tag is over"},
		{"<urlset>" + first + " <url" + attributes + ">", 1, "a tag is over"},
		{"<rss><channel><item><p><img" + attributes + "></p></item>" + next, 1, "<nil>"},
		{"<rss><channel><item><p><![CDATA[<a" + attributes + "]]></p></item>" + next, 1, "<nil>"},
		{"<urlset><url><loc>" + strings.Repeat(" ", maxText) + "/a</loc></url></urlset>", 1, "<nil>"},
	} {
		entries, err := Read(strings.NewReader(c.file), "http://h/map", "")
		if len(entries) != c.entries || !strings.Contains(fmt.Sprint(err), c.fault) {
			t.Errorf("%.50s: got %d entries, %v", c.file, len(entries), err)
		}
	}
}

// FuzzCost repeats a part of a file, and checks that what is allocated and listed grows only with its size.
func FuzzCost(f *testing.F) {
	f.Add(`<urlset xml:base="/`+strings.Repeat("d", 16_000)+`/">`, "<url><loc>a</loc></url>")
	f.Add(`<urlset xml:base="/`+strings.Repeat("d", 16_000)+`/">`, `<a xml:base="b"/>`)
	f.Add(`<!DOCTYPE x [<!ENTITY a "aaaaaaaa"><!ENTITY b "&a;&a;&a;&a;">]><urlset><url><loc>`, "&b;")
	f.Add("<rss><channel><item><p>", "<<")
	f.Fuzz(func(t *testing.T, start, part string) {
		file := start + strings.Repeat(part, 100_000/(len(part)+1))
		if strings.HasPrefix(file, "\x1f\x8b") || strings.HasPrefix(file, "\x28\xb5") {
			t.Skip("the size that counts is the decompressed one")
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, _ = Read(strings.NewReader(file), "http://h/map", "")
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > uint64(64<<20+2000*len(file)) {
			t.Errorf("%d bytes allocated for %d", used, len(file))
		}
	})
}
