package corpus

import (
	"cmp"
	"time"

	"github.com/thresh/thresh/internal/judge"
	"github.com/thresh/thresh/internal/store"
)

// Record judges an outcome and stores it as that of u. It returns the page that it added, if any.
// A page that u has already stays, unless the outcome replaces it or says that it is gone.
func (c *Corpus) Record(t *store.Tx, u *store.URL, o *Outcome) (added *store.Page, err error) {
	var old *store.Page
	if u.State.HasPage() {
		old = t.PageOf(u.ID)
	}
	u.Due, u.Attempts, u.Status, u.Rule, u.Reason, u.Target = false, u.Attempts+1, o.Status, o.Rule, o.Reason, o.Target
	if o.At.IsZero() {
		o.At = time.Now()
	}
	switch d := o.Draft; {
	case old != nil && d == nil && o.State != "" && !o.Gone:
		u.Rule, u.Reason = store.NoRule, "not refreshed: "+cmp.Or(o.Reason, "a temporary redirect")
		t.Save(u)
		return nil, nil
	case old != nil && d == nil && o.State == "":
		o.ETag, o.Modified = cmp.Or(o.ETag, u.ETag), cmp.Or(o.Modified, u.Modified)
	case old != nil && d != nil && Same(old, d):
	case d == nil && o.State == "":
		u.State, u.Reason = store.Failed, StatusError(o.Status).Error()
	default:
		if u.State = o.State; old != nil {
			t.RemovePage(old)
			c.inexact = true
		}
		if d != nil {
			d.Pinned = d.Pinned || old != nil && old.Pinned
			added, err = c.admit(t, u, d)
		}
	}
	u.ETag, u.Modified, u.FetchedAt = o.ETag, o.Modified, o.At.UnixMilli()
	if t.Save(u); added != nil {
		added.URLID = u.ID
		c.put(t, o.Draft)
	}
	return added, err
}

// Same reports whether a draft would change nothing about a stored page.
func Same(old *store.Page, d *Draft) bool {
	return old.Body == d.Body && old.Digest == d.Digest && (old.Pinned || !d.Pinned)
}

func (c *Corpus) admit(t *store.Tx, u *store.URL, d *Draft) (page *store.Page, err error) {
	index := c.Index(t)
	d.ID, d.Decision = t.NewPageID(), judge.Decision{}
	if c.indexed = d.ID; d.Words > 0 {
		err = index.Admit(t, &d.Page.Page, d.profile)
	}
	u.State = d.State()
	return &d.Page, err
}

func (c *Corpus) put(t *store.Tx, d *Draft) {
	if t.AddPage(&d.Page, d.blocks, d.body); d.State() == store.Kept {
		t.Index(d.ID, d.terms)
	}
}
