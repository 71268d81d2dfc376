package pdf

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/testkit"
)

func TestMemoryKeepsItsContentAndMovesSeldom(t *testing.T) {
	const limit = 2 * smallMemory
	m := newMemory(0, limit)
	m.Reallocate(1)[0] = 7
	large := m.Reallocate(smallMemory + 1)
	full := m.Reallocate(limit)
	if len(full) != limit || full[0] != 7 || &full[0] != &large[0] {
		t.Errorf("got %d bytes that start with %d, at %p after %p", len(full), full[0], full, large)
	}
}

func FuzzPageTree(f *testing.F) {
	f.Add("[3 0 R 2 0 R]/Count 1000000")
	f.Add("[" + strings.Repeat("3 0 R ", 100) + "]/Count 100")
	var engine Engine
	f.Cleanup(func() { engine.Close() })
	f.Fuzz(func(t *testing.T, tree string) {
		body := strings.Replace(testkit.PDF([]string{"one"}, ""), "[3 0 R]/Count 1", tree, 1)
		doc, err := engine.Read(t.Context(), []byte(body))
		if err != nil {
			return
		}
		if pages := strings.Count(document.Clean(doc.Text()), "one"); pages > len(body)/minPageSize {
			t.Errorf("%d bytes gave %d pages", len(body), pages)
		}
	})
}
