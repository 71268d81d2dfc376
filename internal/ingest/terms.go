package ingest

import (
	"cmp"
	"iter"
	"net/url"
	"path"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/store"
	"github.com/thresh/thresh/textproc"
)

// maxOtherTitles bounds the titles of its copies that a page is found by.
const maxOtherTitles = 32

// searchTerms returns what the search index holds of a page: the stems of its text, then of each
// title and its file's name. A gap between them keeps a phrase from spanning two.
func (w *Writer) searchTerms(page *model.Page, doc *document.Document, text []*textproc.Term, otherTitles string) string {
	const gap = "\u00b7 " // no word has it
	speller := w.spellers.Named(page.Stemmer)
	terms := speller.Append(make([]byte, 0, 7*len(text)), text)
	titles := []string{cmp.Or(doc.Title, doc.FileName)}
	if doc.FileName != "" && doc.FileName != titles[0] {
		titles = append(titles, doc.FileName)
	}
	for _, title := range slices.AppendSeq(titles, strings.Lines(otherTitles)) {
		terms = speller.Append(append(terms, gap...), w.termsOf(title))
	}
	return string(terms[:len(terms)-1])
}

func (w *Writer) termsOf(text string) []*textproc.Term {
	return w.rules.Checker.Analyzer.AppendTerms(nil, text)
}

// exportsTemplate reports whether a document's main text has more than was compared.
func exportsTemplate(doc *document.Document) bool {
	return slices.ContainsFunc(doc.Blocks, func(b document.Block) bool { return b.Main && b.Template })
}

// index puts a stored page into the search index, with the titles of its copies.
func (w *Writer) index(t *store.Tx, page *model.Page) error {
	doc, err := t.Pages.Document(page.ID)
	if err != nil {
		return err
	}
	t.Index.Add(page.ID, w.searchTerms(page, doc, w.termsOf(doc.Text()), page.OtherTitles))
	return nil
}

// indexOtherTitles lets a kept page be found by some titles of its copies.
func (w *Writer) indexOtherTitles(t *store.Tx, page *model.Page, titles string) error {
	if titles == page.OtherTitles {
		return nil
	}
	page.OtherTitles = titles
	t.Pages.SaveOtherTitles(page)
	t.Index.Remove(page.ID)
	return w.index(t, page)
}

// otherTitles returns, a line each, the titles and file names of copies that have a word which those before lack.
func (w *Writer) otherTitles(page *model.Page, copies iter.Seq[*model.Page]) string {
	var titles []string
	known := map[uint64]bool{}
	addsAWord := func(title string) bool {
		before := len(known)
		for _, t := range w.termsOf(title) {
			known[t.Hash] = true
		}
		return len(known) > before
	}
	addsAWord(page.Title + " " + nameInURL(page))
	for duplicate := range copies {
		for _, title := range []string{duplicate.Title, nameInURL(duplicate)} {
			if title != page.Title && addsAWord(title) {
				titles = append(titles, title)
			}
			if len(titles) == maxOtherTitles {
				return strings.Join(titles, "\n")
			}
		}
	}
	return strings.Join(titles, "\n")
}

// nameInURL returns the name of a page's file, or "" for a web page or a record.
func nameInURL(page *model.Page) string {
	if page.Format == document.HTML || page.IsRecord {
		return ""
	}
	address, err := url.Parse(page.URL)
	if err != nil {
		return ""
	}
	_, name := path.Split(address.Path)
	return document.Fact(name)
}
