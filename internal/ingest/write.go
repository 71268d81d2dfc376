package ingest

import (
	"cmp"
	"slices"
	"time"

	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/store"
)

// Write stores a draft as the outcome of u, and gives its page an id and a verdict. A page that u
// has already stays, unless the draft replaces it or says that it is gone.
func (w *Writer) Write(t *store.Tx, u *store.URL, d *Draft) error {
	var old *model.Page
	if u.State.HasPage() {
		old = t.Pages.OfURL(u.ID)
	}
	mayHaveLinks := old == nil && u.FetchedAt != 0
	if u.WasPage && d.Missing.IsNew && SeemsErrorMessage(old, d) {
		failure := model.Failure(d.Missing.Why, d.Status) // A page whose data is refused may go, but is not replaced.
		failure.Gone = d.Gone
		*d = *DraftOf(failure)
	}
	noteAttempt(u, d)

	switch {
	case old != nil && LacksRendering(old, d):
		if effectOn(t, old, d) != store.Unchanged {
			u.Reason = reason.NotRefreshed.Because(d.Reason)
			t.URLs.Save(u)
			return nil
		}
		t.Refresh.Tally(store.Unchanged, "")
	case d.Page != nil && old != nil && isSame(old, d.Page):
		t.Refresh.Tally(store.Unchanged, "")
		noteRendering(t, u, d)
	case d.Page != nil:
		if mayHaveLinks {
			t.Links.SetWithoutPage(u.ID, nil)
		}
		return w.writePage(t, u, d, old)
	case d.NotModified && old != nil:
		t.Refresh.Tally(store.Unchanged, "")
		d.ETag = cmp.Or(d.ETag, u.ETag)
		d.Modified = cmp.Or(d.Modified, u.Modified)
	case d.NotModified: // though we have no page
		u.State = model.Failed
		u.Reason = reason.Status(d.Status)
	case old != nil && !d.Gone:
		u.Rule = model.NoRule
		u.Reason = reason.NotRefreshed.Because(cmp.Or(d.Reason, reason.TemporaryRedirect))
		t.URLs.Save(u)
		return nil
	default:
		if old != nil {
			t.Refresh.Tally(store.Removed, cmp.Or(d.Reason, reason.Moved))
		}
		w.remove(t, old)
		u.State = d.State
	}
	noteFetched(t, u, d)
	t.URLs.Save(u)
	if !u.State.HasPage() && (mayHaveLinks || d.content.Links != nil) {
		t.Links.SetWithoutPage(u.ID, d.content.Links)
	}
	return nil
}

// LacksRendering reports whether a draft was read without the scripts that ran for its stored page.
func LacksRendering(old *model.Page, d *Draft) bool {
	return old.Rendered && d.LacksScripts && d.Page != nil && !d.Page.Rendered
}

// SeemsErrorMessage reports whether a rendered page has a failed request and only a few sentences, under half of
// what its stored page has, if there is one.
func SeemsErrorMessage(old *model.Page, d *Draft) bool {
	const mostBytes = 300
	return d.Missing.Why != "" && d.Page != nil && len(d.Doc.Text()) <= mostBytes && (old == nil || 2*d.Page.Words < old.Words)
}

func (w *Writer) writePage(t *store.Tx, u *store.URL, d *Draft, old *model.Page) error {
	if old != nil {
		w.markKnownTemplate(t, d)
		d.Page.Pinned = d.Page.Pinned || old.Pinned
	}
	page := d.Page
	if t.Refresh.IsUnderWay() {
		t.Refresh.Tally(effectOn(t, old, d), "")
	}
	w.remove(t, old)
	if err := w.judge(t, d); err != nil {
		return err
	}
	u.State = store.StateOf(page)
	u.WasPage = u.WasPage || page.Words > 0
	noteRendering(t, u, d)
	noteFetched(t, u, d)
	t.URLs.Save(u)
	page.URLID = u.ID
	t.Pages.Add(page, d.content)
	return nil
}

// effectOn tells a page whose text has changed from one that differs only in its markup or template.
func effectOn(t *store.Tx, old *model.Page, d *Draft) store.Effect {
	if old == nil {
		return store.Added
	}
	before, err := t.Pages.Document(old.ID) // the transaction keeps an error
	if err == nil && HaveSameText(before, d.Doc) {
		return store.Unchanged
	}
	return store.Changed
}

// HaveSameText reports whether two documents differ at most in their markup or template.
func HaveSameText(a, b *document.Document) bool {
	return a.Title == b.Title && slices.Equal(extractedText(a), extractedText(b))
}

func extractedText(doc *document.Document) (texts []string) {
	for _, b := range doc.Blocks {
		if b.Main || b.Template {
			texts = append(texts, b.Text)
		}
	}
	return texts
}

func (w *Writer) judge(t *store.Tx, d *Draft) error {
	engine := w.currentEngine(t)
	d.Page.ID = t.Pages.NewID()
	if d.Page.Words == 0 {
		return nil
	}
	judge := engine.JudgeNewest
	if w.store.Shared() {
		judge = engine.Judge // Another worker's page may be under way.
	}
	evidence, err := judge(t.Pages, d.Page, d.profile)
	if err != nil {
		return err
	}
	d.Page.Verdict = evidence.Verdict
	engine.Add(d.Page)
	return nil
}

// remove removes a page, if there is one.
func (w *Writer) remove(t *store.Tx, page *model.Page) {
	if page != nil {
		t.Pages.Remove(page)
		w.inexact = true
	}
}

// isSame reports whether a fresh page would change nothing about a stored one.
func isSame(old, fresh *model.Page) bool {
	sameInput := old.BodyHash == fresh.BodyHash && old.ContentType == fresh.ContentType && old.Format == fresh.Format && old.Rendered == fresh.Rendered
	sameClaims := old.FactsHash == fresh.FactsHash && old.Locale == fresh.Locale
	return sameInput && sameClaims && old.Extractor == fresh.Extractor && (old.Pinned || !fresh.Pinned)
}

func noteAttempt(u *store.URL, d *Draft) {
	u.Due = false
	u.Attempts++
	u.Status = d.Status
	u.Rule = d.Rule
	u.Reason = d.Reason
	u.Target = d.Target
}

// noteRendering remembers how the page of u was read.
func noteRendering(t *store.Tx, u *store.URL, d *Draft) {
	u.WasRendered = d.Page.Rendered
	u.Missing = d.Missing.Keys
	if d.Page.Format == document.HTML && settings.RenderMode(t) == "always" {
		d.ETag, d.Modified = "", "" // After a run without the browser, a 304 would keep the page from it.
	}
}

func noteFetched(t *store.Tx, u *store.URL, d *Draft) {
	t.URLs.SetUnreadable(u, false)
	u.Misses = 0
	u.ETag = d.ETag
	u.Modified = d.Modified
	u.FetchedAt = d.At.UnixMilli()
	if d.At.IsZero() {
		u.FetchedAt = time.Now().UnixMilli()
	}
}
