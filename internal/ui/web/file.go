package web

import (
	"fmt"
	"io"
	"time"

	"github.com/thresh/thresh/internal/query"
)

// What the file holds at most. With the budget for each diff in its template, that is a few megabytes.
const (
	fileGroups = 100
	fileCopies = 10
	fileDiffs  = 100
	fileRows   = 20
)

type file struct {
	Written  string
	Overview overview
	Causes   []query.Cause
	Calls    calls
	Problems []problem
	Groups   []group
	Diffs    []*query.Explanation
	LeftOut  []string // in words
}

// Write writes the report as one self-contained page.
func Write(w io.Writer, v query.View) error {
	f := file{Written: time.Now().Format("2 January 2006, 15:04 MST"), Overview: newOverview(v), Calls: newCalls(v, fileRows/2)}
	f.Overview.Crawl = v.Crawl()
	f.Overview.Hosts = some(&f, f.Overview.Hosts, fileRows, "hosts")
	f.Causes = some(&f, v.Causes(query.Filter{}), fileRows, "causes")
	f.Problems = some(&f, problems(v, 100*pageSize), fileRows, "reasons for failed and skipped URLs")
	f.Groups = groups(v, some(&f, byOriginal(v.Verdicts.AllCopies(), query.Filter{}), fileGroups, "groups"), fileCopies)

	anchors := map[string]string{}
	for _, url := range f.droppedURLs() {
		if anchors[url] != "" || len(anchors) >= fileDiffs {
			continue
		}
		if u, err := v.Find(url); err == nil {
			e, err := v.Explain(u)
			if err != nil {
				return err
			}
			anchors[url] = fmt.Sprint("diff-", len(anchors)+1)
			f.Diffs = append(f.Diffs, e)
		}
	}
	if len(f.Diffs) < f.Overview.Duplicate {
		f.LeftOut = append(f.LeftOut, fmt.Sprintf("the differences for %s of %s duplicates", count(len(f.Diffs)), count(f.Overview.Duplicate)))
	}
	return render(w, parseTemplates(anchors), "file", frame[file]{Title: "Duplicate report", Content: f})
}

// some returns the start of a list, and notes it in the file if that is not all.
func some[T any](f *file, items []T, most int, name string) []T {
	if len(items) > most {
		f.LeftOut = append(f.LeftOut, fmt.Sprintf("%d of %s %s", most, count(len(items)), name))
	}
	return items[:min(len(items), most)]
}

// droppedURLs returns the copies that the file names, those first that most need a diff.
func (f *file) droppedURLs() (urls []string) {
	for _, p := range f.Calls.Dropped {
		urls = append(urls, p.URL)
	}
	for _, c := range f.Causes {
		urls = append(urls, c.URLs[0])
	}
	for i := range fileDiffs { // the first copy of each group, then the second
		for _, g := range f.Groups {
			if i < len(g.all) {
				urls = append(urls, g.all[i].URL)
			}
		}
	}
	return urls
}
