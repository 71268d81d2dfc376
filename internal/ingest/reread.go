package ingest

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"html"
	"runtime"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/sync/errgroup"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/ingest/settings"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

const (
	rereadingKey = "rereading"
	rereadBytes  = 4 * store.BatchBytes // of bodies and texts in one batch, which are not compressed here
	reportEvery  = 2 * time.Second
)

// rereading is how far a pass over the stored pages has come. It is stored with each batch. The
// zero value means that none is under way.
type rereading struct {
	Stage       settings.Stage `json:"stage"`
	After       int64          `json:"after"` // the id of the last page that is done
	Done        int            `json:"done"`
	WithoutBody int            `json:"without_body"`
}

func loadRereading(t *store.Tx) rereading {
	var r rereading
	_ = json.Unmarshal([]byte(t.Meta.Get(rereadingKey)), &r) // a store that never had a pass has no value
	return r
}

func (r rereading) save(t *store.Tx) {
	encoded, _ := json.Marshal(r) // it holds only numbers
	t.Meta.Set(rereadingKey, string(encoded))
}

// revision is one stored page while it is read again.
type revision struct {
	old          *model.Page
	doc          *document.Document
	body         []byte
	lastModified string // the header, for a text that an earlier release stored without it
	draft        *Draft
	withoutBody  bool // its text should have been extracted again, and could not be
}

// reread makes every page afresh from its stored body or text, if a pass is under way. The old
// verdicts stand until settling. It returns the number of pages whose body was missed.
func (w *Writer) reread(ctx context.Context, transact transactor) (withoutBody int, err error) {
	reported := time.Now()
	for {
		var pass rereading
		var batch []*revision
		var total int
		err := transact(func(t *store.Tx) (err error) {
			pass = loadRereading(t)
			total = t.URLs.Count(model.Kept, model.Duplicate, model.Empty)
			batch, err = nextRevisions(t, pass)
			return err
		})
		if err != nil || len(batch) == 0 {
			return pass.WithoutBody, err
		}
		if time.Since(reported) >= reportEvery {
			w.log.Info(fmt.Sprintf("%d of %d stored pages are read again", pass.Done, total))
			reported = time.Now()
		}
		if err := w.reviseAll(ctx, batch, pass.Stage); err != nil {
			return 0, err
		}
		err = transact(func(t *store.Tx) error {
			saveRevisions(t, pass, batch)
			return nil
		})
		if err != nil {
			return 0, err
		}
	}
}

func nextRevisions(t *store.Tx, pass rereading) ([]*revision, error) {
	if pass.Stage == settings.Deciding {
		return nil, nil
	}
	var batch []*revision
	size := 0
	for _, page := range t.Pages.After(pass.After, store.BatchCount) {
		doc, err := t.Pages.Document(page.ID)
		if err != nil {
			return nil, err
		}
		r := &revision{old: page, doc: doc}
		if pass.Stage == settings.Extracting {
			r.body = t.Pages.Body(page)
			if u := t.URLs.ByID(page.URLID); u != nil && doc.Modified == "" {
				r.lastModified = u.Modified
			}
		}
		batch = append(batch, r)
		size += len(r.body) + 8*page.Words
		if size >= rereadBytes {
			break
		}
	}
	return batch, nil
}

func (w *Writer) reviseAll(ctx context.Context, batch []*revision, stage settings.Stage) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, r := range batch {
		group.Go(func() error {
			w.revise(ctx, r, stage)
			return ctx.Err() // a page that was cut off is not to count as unreadable
		})
	}
	return group.Wait()
}

func (w *Writer) revise(ctx context.Context, r *revision, stage settings.Stage) {
	fresh := w.readAgain(ctx, r)
	if fresh == nil {
		r.draft = w.redraft(r.doc, *r.old)
		r.withoutBody = stage == settings.Extracting && r.old.Words > 0
	} else {
		page := *r.old
		page.Extractor = read.Version
		page.Format = fresh.Format
		page.IsArchive = fresh.IsArchive(page.URL)
		if fresh.Canonical != "" {
			page.Canonical = fresh.Canonical
		}
		r.draft = w.redraft(fresh, page)
		r.draft.keepLinksOf(fresh)
		r.draft.Links = fresh.Links
	}
}

// readAgain returns what a page's body says now, or nil when there is none that can be read.
func (w *Writer) readAgain(ctx context.Context, r *revision) *document.Document {
	if len(r.body) == 0 || r.hadGuessedCharset() {
		return nil
	}
	res := r.old.Response(r.body)
	res.Fields = r.doc.RecordFields
	res.Header.Set("Last-Modified", r.lastModified)
	if r.old.IsRecord || r.doc.IsLabelled {
		res.Title = r.doc.Title
		res.Lang = r.doc.Lang
	}
	fresh, err := w.reader.Read(ctx, res)
	if err != nil {
		return nil
	}
	// Headers are not stored, and they may have said these.
	fresh.NoFollow = fresh.NoFollow || r.doc.NoFollow
	fresh.Canonical = cmp.Or(fresh.Canonical, r.doc.Canonical)
	fresh.Lang = cmp.Or(fresh.Lang, r.doc.Lang)
	fresh.FileName = cmp.Or(r.doc.FileName, fresh.FileName)
	fresh.Modified = cmp.Or(fresh.Modified, r.doc.Modified)
	return fresh
}

// hadGuessedCharset reports whether an earlier release found letters in the body that reading it now would garble.
func (r *revision) hadGuessedCharset() bool {
	const lastGuessing = 3 // version of the extractor
	if r.old.Extractor > lastGuessing || !read.IsText(r.old.Format) || utf8.Valid(r.body) {
		return false
	}
	now, _ := textfile.DecodePage(r.body, r.old.ContentType)
	text := r.doc.Text()
	at := strings.IndexFunc(text, func(c rune) bool { return c > unicode.MaxLatin1 && unicode.IsLetter(c) })
	if at < 0 {
		return false
	}
	letter, _ := utf8.DecodeRuneInString(text[at:])
	return !strings.ContainsRune(html.UnescapeString(string(now)), letter)
}

// hasMoreLinks reports whether an earlier release has overlooked some of the page's links.
func (r *revision) hasMoreLinks(t *store.Tx) bool {
	if r.old.Extractor == read.Version {
		return false
	}
	stored, known := t.Links.OfPage(r.old.ID)
	return known && len(r.draft.Links) > len(stored)
}

func saveRevisions(t *store.Tx, pass rereading, batch []*revision) {
	if loadRereading(t) != pass {
		return // another worker has done these pages
	}
	for _, r := range batch {
		pass.After = r.old.ID
		pass.Done++
		if len(t.Pages.Get(r.old.ID)) == 0 {
			continue // another worker has removed it
		}
		if r.hasMoreLinks(t) {
			t.URLs.ForgetValidators(r.old.URLID) // so that a refresh follows them
		}
		t.Pages.Replace(r.old, r.draft.Page, r.draft.content)
		if r.withoutBody {
			pass.WithoutBody++
			t.URLs.ForgetValidators(r.old.URLID) // so that a refresh brings the body
		}
	}
	t.Meta.Set(sketchIndexKey, "") // its sketches are the old ones
	pass.save(t)
}
