package epub

import (
	"archive/zip"
	"bytes"
	"fmt"
	"testing"

	"github.com/thresh/thresh/internal/read/zipped"
)

func TestWhatStylesSay(t *testing.T) {
	for _, c := range [][3]string{
		{".s { vertical-align: super }", `10<span class="s">6</span> m<sup class="s">2</sup>`, "10^6 m^2"},
		{"@charset 'utf-8'; /* } */ p > .s, q { color: red; vertical-align: 33% !important }", `10<span class="s">6</span>`, "10^6"},
		{"span.s { display: inline } .s, .h { display: none }", `<span class="s">a</span><span class="h">x</span>`, "a"},
		{"@media print { b { color: red } .s { display: none } } .h { display: none }", `<span class="s">a</span><i class="h">x</i>`, "a"},
		{".s { text-decoration: line-through }", `<span class="s">120</span> 90`, "~~120~~ 90"},
		{"", `in 1990<a epub:type="noteref" href="#n">1</a>, <a id="p"/>é &lt;b&gt;`, "in 1990[1], é <b>"},
	} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		for name, content := range map[string]string{
			containerPart: `<rootfile full-path="p.opf"/>`,
			"p.opf":       `<metadata><title>Unknown Title</title></metadata><item id="a" href="t/a.html" media-type="application/xhtml+xml"/><itemref idref="a"/>`,
			"t/a.html":    `<html><head><link rel="stylesheet" href="../s.css"/></head><body><p>` + c[1] + "</p></body></html>",
			"s.css":       c[0],
		} {
			w, _ := archive.Create(name) // Writing to memory cannot fail.
			fmt.Fprint(w, content)
		}
		archive.Close()
		if doc, err := zipped.Read(file.Bytes(), Read); err != nil || doc.Text() != c[2] || doc.Title != "" {
			t.Errorf("%s: got %+v, %v", c[0], doc, err)
		}
	}
}
