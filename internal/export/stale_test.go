package export

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/store"
)

func TestAWholeExportRemovesOnlyItsOwnStaleFiles(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	upserts := func(urls ...string) (all []Update) {
		for _, url := range urls {
			all = append(all, Update{Op: Upsert, URL: url, Page: &Page{URL: url}})
		}
		return all
	}
	s, err := store.Open(t.Context(), store.Options{Dir: t.TempDir(), Write: true, Create: true})
	check(err)
	defer s.Close()
	dir := t.TempDir()
	place := func(url string) string { return filepath.Join(dir, fileName(url)) }
	const kept, gone, earlier, foreign, mine = "http://h/docs/a", "db:1", "http://h/docs/old/b", "http://h/blog/c", "http://h/docs/d"
	check(s.Write(t.Context(), func(tx *store.Tx) error {
		tx.Roots.Add("http://h/docs/index.html", true)
		tx.URLs.Save(&store.URL{URL: gone, State: model.Duplicate, WasPage: true})
		v := View{tx: tx}
		check(v.WriteFolder(dir, slices.Values(upserts(kept, gone, earlier, foreign)), false))
		check(os.Link(place(earlier), place(earlier)+"-copy.md"))
		check(os.WriteFile(place(mine), []byte("My notes"), 0o666))
		return v.WriteFolder(dir, slices.Values(append(upserts(kept), Update{Op: Delete, URL: mine})), true)
	}))
	for path, want := range map[string]bool{
		place(kept): true, place(foreign): true, place(mine): true, place(earlier) + "-copy.md": true,
		place(earlier): false, place(gone): false, filepath.Dir(place(gone)): false,
	} {
		if _, err := os.Stat(path); (err == nil) != want {
			t.Errorf("%s: %v", path, err)
		}
	}
}
