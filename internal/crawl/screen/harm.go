package screen

import (
	"cmp"
	"net/http"
	"strings"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/ingest"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/source/fetch"
	"github.com/thresh/thresh/internal/store"
)

// text is a page with its document, which most comparisons never need to read.
type text struct {
	*model.Page
	doc func() *document.Document
}

func storedText(t *store.Tx, page *model.Page) *text {
	return &text{Page: page, doc: func() *document.Document {
		doc, _ := t.Pages.Document(page.ID) // the transaction keeps an error
		return cmp.Or(doc, &document.Document{})
	}}
}

// freshText returns nil for a draft without a page.
func freshText(d *ingest.Draft) *text {
	if d == nil || d.Page == nil {
		return nil
	}
	return &text{Page: d.Page, doc: func() *document.Document { return d.Doc }}
}

// survivesIn reports whether another page, which may be nil, has half of a stored page's text: by their
// sketches or, since a template or changed figures throw those off, block by block.
func (old *text) survivesIn(fresh *text) bool {
	if fresh == nil {
		return false
	}
	if old.BodyHash == fresh.BodyHash || old.Sketch.Agreement(&fresh.Sketch) >= 0.5 {
		return true
	}
	doc, has := old.doc(), blocksOf(fresh.URL, fresh.doc())
	balance := 0
	for _, b := range doc.Blocks {
		switch plain := plainText(old.URL, doc.Headline, b.Text); {
		case !b.Main:
		case has[plain]:
			balance += len(plain)
		default:
			balance -= len(plain)
		}
	}
	return balance > 0 && fresh.Words > 0
}

func blocksOf(url string, doc *document.Document) map[string]bool {
	blocks := map[string]bool{}
	for _, b := range doc.Blocks {
		blocks[plainText(url, doc.Headline, b.Text)] = true
	}
	return blocks
}

// signatureOf is equal for the answers that one fault gives many pages, whatever title and template each keeps.
// It stands for a redirect's target, or for the longest paragraph, and first one that the page did not have before.
func signatureOf(url string, d *ingest.Draft, had map[string]bool) int64 {
	longest, _, _ := strings.Cut(d.Target, "?")
	if d.Target == "" && d.Doc != nil {
		for _, b := range d.Doc.Blocks {
			plain := plainText(url, d.Doc.Headline, b.Text)
			isBetter := len(plain) > len(longest)
			if longest != "" && had[plain] != had[longest] {
				isBetter = had[longest]
			}
			if b.Main && plain != "" && isBetter {
				longest = plain
			}
		}
	}
	if longest == "" {
		return 0
	}
	return int64(xxh3.HashString(longest)) | 1
}

// harmTo describes what a draft would do to the stored page of u, or returns nil if it only edits it. StandIn is
// the outcome of a draft that is known to be no page.
func harmTo(old *text, u *store.URL, d *ingest.Draft, standIn *model.Outcome) *store.HeldAnswer {
	lacksScripts := ingest.LacksRendering(old.Page, d) && !ingest.HaveSameText(old.doc(), d.Doc)
	survives := old.survivesIn(freshText(d))
	lacksData := lacksData(old.Page, d, survives)
	if survives && !lacksScripts && !lacksData {
		return nil
	}
	o := cmp.Or(standIn, &d.Outcome)
	a := &store.HeldAnswer{URLID: u.ID, Reason: o.Reason, Target: o.Target, Original: old.URLID, Misses: u.Misses + 1}
	if old.Duplicate {
		a.Original = old.OtherURLID
	}
	if d.Doc != nil || d.Target != "" {
		a.Signature = signatureOf(u.URL, d, blocksOf(old.URL, old.doc()))
	}
	switch {
	case lacksScripts:
		a.Harm, a.Signature, a.Misses = store.Fault, 0, u.Misses
	case lacksData && d.Missing.IsRefused:
		a.Harm, a.Reason = store.Refusal, d.Missing.Why
	case lacksData:
		a.Harm, a.Reason, a.Signature, a.Misses = store.Fault, d.Missing.Why, 0, u.Misses
	case o.Gone:
		a.Harm, a.Reason = store.Removal, cmp.Or(o.Reason, reason.Moved)
	case o.Page != nil && old.URLID != u.ID:
		a.Harm, a.Reason = store.Removal, reason.RedirectEnded
	case standIn != nil:
		a.Harm = store.Placeholder
	case o.Page != nil && o.Page.Words == 0:
		a.Harm, a.Reason = store.Placeholder, reason.Blank
	case o.Page != nil:
		a.Harm, a.Reason = store.Rewrite, reason.SharedText // or else it will be applied
	case isRefusal(o):
		a.Harm, a.Reason = store.Refusal, cmp.Or(o.Reason, reason.TemporaryRedirect)
	default:
		a.Harm, a.Misses = store.Fault, u.Misses
	}
	return a
}

// lacksData reports whether a failed request may be why a rendered page has lost text. The error page in
// its place may also say noindex or "not found", or redirect.
func lacksData(old *model.Page, d *ingest.Draft, survives bool) bool {
	if d.Missing.IsNew && d.Missing.IsOwn {
		return !survives || d.Page.Words < old.Words
	}
	// Other requests fail on good nights too, so it takes more to blame them.
	return ingest.SeemsErrorMessage(old, d)
}

// isRefusal reports whether a server that is well has given something else than the page.
func isRefusal(o *model.Outcome) bool {
	isClientError := o.Status/100 == 4 && !fetch.IsPassing(o.Status)
	isOtherKind := o.Status == http.StatusOK && o.State == model.Skipped
	return isClientError || isOtherKind || o.Target != "" || o.Reason == reason.Disallowed
}

// arrival describes the answer of a URL without a page, if a bad night may have brought it about, or returns nil.
// A parked domain also answers for the sitemap, and for all that was not found before.
func arrival(t *store.Tx, u *store.URL, d *ingest.Draft) *store.HeldAnswer {
	isNews := d.Page != nil && !d.LacksScripts || d.Target != u.Target && d.Target != ""
	if !u.IsOnTrial() && (!isNews || !t.Refresh.IsUnderWay()) {
		return nil
	}
	a := &store.HeldAnswer{URLID: u.ID, Target: d.Target, Signature: signatureOf(u.URL, d, nil)}
	if u.IsOnTrial() || a.Signature != 0 && (u.HadAnswer() || t.Held.Has(a.Signature)) {
		return a
	}
	return nil
}
