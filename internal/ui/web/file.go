package web

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/store"
)

// What the file holds at most, so that it can be printed.
const (
	fileRows     = 20 // of a list
	fileCopies   = 3  // of a group
	fileDiffs    = 10
	fileFindings = 5 // of a problem
)

type file struct {
	Written    string
	Overview   overview
	Causes     []causeRow
	Config     causesHead
	Calls      calls
	LookAlikes []*model.Page
	Problems   []problem
	Audit      string // the counts, in words
	Findings   []query.Finding
	Groups     []group
	Diffs      []*query.Explanation
	LeftOut    []string // in words
}

// Write writes the report as one self-contained page.
func Write(w io.Writer, v query.View) error {
	f := file{Written: time.Now().Format("2 January 2006, 15:04 MST"), Overview: newOverview(v), Calls: newCalls(v, fileDiffs)}
	f.Overview.Crawl = v.Crawl()
	f.Overview.Hosts = some(&f, f.Overview.Hosts, fileRows, "hosts")
	f.Causes, f.Config.ConfigBlock = choose(v, some(&f, v.Causes(query.Filter{}), fileRows, "causes"), nil, nil)
	f.LookAlikes = some(&f, closestLookAlikes(v), fileRows/2, "pairs of look-alikes")
	copies := v.Verdicts.AllCopies()
	f.Groups = groups(v, some(&f, query.Filter{}.Groups(copies), fileRows, "groups"), fileCopies)
	f.Problems = some(&f, problems(v, 100*pageSize), fileRows, "reasons for failed and skipped URLs")
	f.addAudit(v.Audit(v.IndexLinks()))

	// Equal texts have no differences to show. Of the others, the least similar most need a second look.
	anchors := map[string]string{}
	for i, p := range f.Calls.Dropped {
		u, err := v.Find(p.URL)
		if err != nil {
			return err
		}
		e, err := v.Explain(u)
		if err != nil {
			return err
		}
		anchors[p.URL] = fmt.Sprint("diff-", i+1)
		f.Diffs = append(f.Diffs, e)
	}
	unequal := slices.DeleteFunc(copies, func(c *store.Copy) bool { return c.Method == "exact" })
	some(&f, unequal, fileDiffs, "copies that differ from their kept pages")
	return render(w, parseTemplates(anchors), "file", frame[file]{Title: "Duplicate report", Content: f})
}

func (f *file) addAudit(findings []query.Finding) {
	f.Audit = query.DescribeFindings(findings)
	for _, p := range query.Problems {
		ofProblem := slices.DeleteFunc(slices.Clone(findings), func(one query.Finding) bool { return one.Problem != p.Name })
		f.Findings = append(f.Findings, some(f, ofProblem, fileFindings, "findings of "+p.Name)...)
	}
}

// closestLookAlikes returns one page of each pair of look-alikes, the most similar first.
func closestLookAlikes(v query.View) (pages []*model.Page) {
	listed := map[[2]string]bool{}
	for p := range v.LookAlikePages() {
		if !listed[[2]string{p.OtherURL, p.URL}] {
			listed[[2]string{p.URL, p.OtherURL}] = true
			pages = append(pages, p)
		}
	}
	slices.SortStableFunc(pages, func(a, b *model.Page) int { return cmp.Compare(b.Similarity, a.Similarity) })
	return pages
}

// some returns the start of a list, and notes it in the file if that is not all.
func some[T any](f *file, items []T, most int, name string) []T {
	if len(items) > most {
		f.LeftOut = append(f.LeftOut, fmt.Sprintf("%d of %s %s", most, count(len(items)), name))
	}
	return items[:min(len(items), most)]
}
