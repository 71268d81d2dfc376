package query_test

import (
	"fmt"
	"log/slog"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/query"
)

// A search of the template for each block would take minutes at this size.
func TestALongSharedTemplateIsLeftOutOfAPair(t *testing.T) {
	const blocks = 200_000
	a, b := &query.Text{Document: document.Plain("rye")}, &query.Text{Document: document.Plain("oats")}
	var leftOut []string
	for i := range blocks {
		text := fmt.Sprintf("notice %08d", i)
		a.Blocks = append(a.Blocks, document.Block{Text: text, Main: true})
		b.Blocks = append(b.Blocks, document.Block{Text: text, Main: true})
		leftOut = append(leftOut, text)
	}
	cfg := config.Default()
	reader, err := query.NewReader(nil, &cfg, slog.New(slog.DiscardHandler))
	must(t, err)
	defer reader.Close()
	must(t, reader.Look(t.Context(), func(v query.View) error {
		pair := v.NewPair(a, b, leftOut)
		if len(pair.Changes) != 1 || pair.Changes[0].After != "" || !pair.Sides[1].Blocks[blocks].Template {
			t.Errorf("got the changes %.200q", pair.Changes)
		}
		return nil
	}))
}
