package ingest

import (
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

func TestAnOlderTextTakesTheMarkupOfItsFreshReading(t *testing.T) {
	stored := &document.Document{Blocks: []document.Block{{Text: "Share", Template: true}, {Text: "Rye", Main: true}}}
	fresh := &document.Document{Blocks: []document.Block{{Text: "Menu", Markup: 1}, {Text: "Share", Main: true, Markup: 2}, {Text: "Rye", Main: true, Markup: 3}}}
	copyMarkup(stored, fresh)
	again, err := document.Decode(stored.Encode())
	if check(t, err); again.Blocks[0].Markup != 2 || again.Blocks[1].Markup != 3 {
		t.Errorf("got %+v", again.Blocks)
	}
}
