package query

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dustin/go-humanize/english"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// brokenAnchors returns the links whose fragment selects nothing in the page that they lead to.
func (a *audit) brokenAnchors() (findings []Finding) {
	for _, link := range a.links.withFragment {
		url, fragment, _ := strings.Cut(link, "#")
		page := a.landing(a.byURL[url])
		if page == nil || a.links.anchors[page.ID].Has(fragment) {
			continue
		}
		from := a.links.of(link)
		detail := "linked from "
		if source := a.byID[from.last]; from.count == 1 && source != nil {
			detail += source.URL
		} else if detail += english.Plural(from.count, "page", "pages"); source != nil {
			detail += ", such as " + source.URL
		}
		if page.URL == url {
			detail += ": the page has no such id or name"
		} else {
			detail += fmt.Sprintf(": it redirects to %s, which has no such id or name", page.URL)
		}
		findings = append(findings, Finding{URL: link, Detail: detail})
	}
	slices.SortFunc(findings, func(a, b Finding) int { return strings.Compare(a.URL, b.URL) })
	return findings
}

// landing returns the page in which a browser looks for the fragment of a link, or nil if its anchors are not known.
func (a *audit) landing(o *store.Outcome) *store.Outcome {
	if o == nil {
		return nil
	}
	for _, url := range a.chain(o) {
		o = a.byURL[url]
		if o == nil || a.links.anchors[o.ID] == nil {
			return nil
		}
		// Any other reason says that the page is stale, or lacks something that its scripts would have written.
		isWhole := o.State.HasPage() && o.Reason == "" || o.Reason == reason.NoIndex || o.Reason == reason.FollowOnly
		switch kind := a.links.anchors[o.ID].Kind; {
		case kind == document.AnchorsListed && isWhole:
			return o
		case kind != document.AnchorsPassedOn || o.State != model.Redirect:
			return nil
		}
	}
	return nil // a loop
}
