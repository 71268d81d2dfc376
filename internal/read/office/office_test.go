package office

import (
	"slices"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

func TestHeadingLevels(t *testing.T) {
	styled := func(style, text string) string {
		return `<p><pStyle val="` + style + `"/><t>` + text + `</t></p>`
	}
	for xml, want := range map[string][]uint8{
		styled("Title", "a") + styled("Heading3", "b") + styled("Normal", "c"):     {1, 3, 0},
		styled("Heading1", "a") + styled("Heading2", " ") + styled("Heading", "b"): {1, 0},
		styled("HeadingA", "a") + styled("Heading300", "b"):                        {0, 0},
		"<tr><tc>" + styled("Heading2", "a") + "</tc></tr>":                        {0},
	} {
		doc, err := Read([]byte(testkit.Zip("word/document.xml", xml)))
		if err != nil {
			t.Fatal(err)
		}
		var got []uint8
		for _, b := range doc.Blocks {
			got = append(got, b.Level)
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", xml, got, want)
		}
	}
}

func FuzzWord(f *testing.F) {
	f.Add("<p><tr><tc><t>a</t></tc></tr></p></tr>")
	f.Fuzz(func(t *testing.T, xml string) {
		doc, err := Read([]byte(testkit.Zip("word/document.xml", xml)))
		if err == nil && len(doc.Text()) > 3*len(xml) {
			t.Errorf("got %q", doc.Text())
		}
	})
}
