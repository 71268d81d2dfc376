package export

import (
	"testing"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

func TestLanguageIsDetectedUnlessDeclared(t *testing.T) {
	const english = "Barley is sown in the spring, when the fields have dried, and it is cut before the wheat is ripe."
	for _, c := range []struct{ text, declared, want string }{
		{english, "", "en"},
		{english, "en-GB", "en-GB"},
		{"Rye", "", ""},
	} {
		doc := document.Plain(c.text)
		doc.Lang = c.declared
		if got := NewPage(&model.Page{}, doc).Lang; got != c.want {
			t.Errorf("%q declared as %q: got %q, want %q", c.text, c.declared, got, c.want)
		}
	}
}
