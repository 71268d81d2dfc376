package office

import (
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

func FuzzWord(f *testing.F) {
	f.Add("<p><tr><tc><t>a</t></tc></tr></p></tr>")
	f.Fuzz(func(t *testing.T, xml string) {
		if doc, err := Read([]byte(testkit.Zip("word/document.xml", xml))); err == nil && len(doc.Text()) > 3*len(xml) {
			t.Errorf("got %q", doc.Text())
		}
	})
}
