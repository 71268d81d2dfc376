package ingest

import (
	"io/fs"
	"log/slog"
	"net/http"
	"os"
	"path/filepath"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
)

// BenchmarkDraft reads, fingerprints and spells the HTML files under the folder that THRESH_BENCH_PAGES names.
func BenchmarkDraft(b *testing.B) {
	dir := os.Getenv("THRESH_BENCH_PAGES")
	if dir == "" {
		b.Skip("THRESH_BENCH_PAGES is not set")
	}
	var responses []*model.Response
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".html" {
			return err
		}
		body, err := os.ReadFile(path)
		header := http.Header{"Content-Type": {"text/html"}}
		responses = append(responses, &model.Response{URL: site + filepath.ToSlash(path), Status: http.StatusOK, Header: header, Body: body})
		return err
	})
	if err != nil {
		b.Fatal(err)
	}
	cfg := config.Default()
	cfg.Store.Data = b.TempDir()
	err = useWriter(b.Context(), &cfg, settings.Write, slog.New(slog.DiscardHandler), func(w *Writer) error {
		for b.Loop() {
			for _, res := range responses {
				w.Draft(b.Context(), res)
			}
		}
		return nil
	})
	if err != nil {
		b.Fatal(err)
	}
}
