package web

import (
	"io"
	"time"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/stored"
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
	Causes   causeList
	Calls    calls
	Problems []problem
	Groups   []group
	Diffs    []*query.Explanation
}

// Write writes the report as one self-contained page.
func Write(w io.Writer, v query.View) error {
	f := file{
		Written: time.Now().Format("2 January 2006, 15:04 MST"), Overview: newOverview(v), Causes: causes(v, fileRows),
		Calls: newCalls(v, fileRows/2), Problems: problems(v, fileRows), Groups: groups(v, 0, fileGroups, fileCopies),
	}
	f.Overview.Hosts = f.Overview.Hosts[:min(len(f.Overview.Hosts), fileRows)]
	pages := append([]*stored.Page{}, f.Calls.Dropped...)
	for i := range fileCopies { // the first copy of each group, then the second
		for _, g := range f.Groups {
			if i < len(g.Copies) {
				pages = append(pages, g.Copies[i])
			}
		}
	}
	shown := map[int64]bool{}
	for _, p := range pages {
		if shown[p.ID] || len(shown) >= fileDiffs {
			continue
		}
		if u := v.Tx.URL(p.URL); u != nil {
			e, err := v.Explain(u)
			if err != nil {
				return err
			}
			shown[p.ID] = true
			f.Diffs = append(f.Diffs, e)
		}
	}
	_, t := templates()
	return render(w, t, "file", frame[file]{Title: "Duplicate report", Content: f})
}
