package export

import (
	"encoding/json"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/thresh/thresh/internal/model"
)

// A folder may also hold the user's files, and the export of another store. A file is an export's if
// its name is the one that follows from the URL in its front matter, which a copy's is not. It is this
// store's if that URL has been a page here, or lies under a seed, as those of a store made anew do.

// removeStale removes this store's files of pages that are kept no more.
func (v View) removeStale(root *os.Root, written map[string]bool) error {
	names, _ := fs.Glob(root.FS(), "*/*-*.md") // The pattern is valid.
	seeded := v.seededDirectories()
	for _, name := range names {
		name = filepath.FromSlash(name)
		if written[name] {
			continue
		}
		url := exportedURL(root, name)
		if url == "" {
			continue
		}
		u := v.tx.URLs.Get(url)
		isKept, isOurs := u != nil && u.State == model.Kept, u != nil && u.WasPage || isUnder(seeded, url)
		if isOurs && !isKept && v.Err() == nil {
			if err := removePage(root, name); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v View) seededDirectories() map[string]bool {
	directories := map[string]bool{}
	for roots := v.tx.Roots.After(0); len(roots) > 0; roots = v.tx.Roots.After(roots[len(roots)-1].ID) {
		for _, root := range roots {
			address, _, _ := strings.Cut(root.URL, "?")
			directories[address[:strings.LastIndex(address, "/")+1]] = true
		}
	}
	return directories
}

func isUnder(directories map[string]bool, url string) bool {
	for i, c := range url {
		if c == '/' && directories[url[:i+1]] {
			return true
		}
	}
	return false
}

// exportedURL returns the URL for which an export has written a file, or "" if none has.
func exportedURL(root *os.Root, name string) string {
	const opening, longest = "---\nurl: ", 1 << 20
	if info, err := root.Lstat(name); err != nil || !info.Mode().IsRegular() {
		return ""
	}
	file, err := root.Open(name)
	if err != nil {
		return ""
	}
	defer file.Close()
	head := make([]byte, len(opening))
	if _, err := io.ReadFull(file, head); err != nil || string(head) != opening {
		return ""
	}
	var url string
	if json.NewDecoder(io.LimitReader(file, longest)).Decode(&url) != nil || fileName(url) != name {
		return ""
	}
	return url
}

// removePage removes a file, and its host's folder if that is then empty.
func removePage(root *os.Root, name string) error {
	err := root.Remove(name)
	if info, statErr := root.Lstat(filepath.Dir(name)); statErr == nil && info.IsDir() {
		_ = root.Remove(filepath.Dir(name))
	}
	return err
}
