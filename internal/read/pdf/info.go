package pdf

import (
	"cmp"
	"regexp"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model/document"
)

// noTitle matches what programs write when the author gave no title: a stock word, or the name of the source file.
var noTitle = regexp.MustCompile(`(?i)^(\(?(untitled|unknown|unnamed|no title|title|none|null|unbenannt|ohne titel|sans titre|` +
	`sin título|senza titolo|sem título|без названия|無題|无标题|未命名|do[ck]ument|presentation|slide|book|about:blank)` +
	`( document)?[ _-]*\d*\)?|microsoft \w+ - .*|powerpoint presentation|` +
	`.*\.(docx?|rtf|od[tps]|pptx?|xlsx?|pdf|ps|dvi|tex|indd|qx[dp]|txt|html?)|[^\pL\pN]*)$`)

// describe fills in what the information dictionary says (14.3.3).
func (f *file) describe(doc *document.Document) {
	info := func(key string) string { return document.Clean(f.text("FPDF_GetMetaText", f.handle, f.key(key))) }
	doc.Author = info("Author")
	doc.Modified = cmp.Or(parseDate(info("ModDate")), parseDate(info("CreationDate")))
	if doc.Title = info("Title"); !noTitle.MatchString(doc.Title) {
		return
	}
	doc.Title = ""
	for _, b := range doc.Blocks {
		if b.Kind == document.Heading {
			doc.Title = b.Text
			return
		}
	}
}

// parseDate returns a date such as D:20250304100000+01'00' (7.9.4) in RFC 3339, or nothing. Without a zone it is UTC.
func parseDate(date string) string {
	date = strings.ReplaceAll(strings.TrimPrefix(date, "D:"), "'", "")
	date, _, _ = strings.Cut(date, "Z")
	for _, layout := range []string{"20060102150405-0700", "20060102150405-07", "20060102150405", "200601021504"} {
		if t, err := time.Parse(layout, date); err == nil {
			return t.Format(time.RFC3339)
		}
	}
	if t, err := time.Parse("20060102", date); err == nil {
		return t.Format(time.DateOnly)
	}
	return ""
}

// bookmark is an entry of the outline (12.3.3).
type bookmark struct {
	title       string
	level, page int // from 1
}

// These bound an outline, whose entries may share one long title.
const maxBookmarks, maxBookmarkSize, maxOutlineDepth = 20_000, 1000, 16

func (f *file) outline() []bookmark {
	var marks []bookmark
	seen := map[uint64]bool{0: true} // An outline may lead in a circle.
	var walk func(parent uint64, level int)
	walk = func(parent uint64, level int) {
		entry := f.call("FPDFBookmark_GetFirstChild", f.handle, parent)
		for !seen[entry] && len(seen) <= maxBookmarks && level <= maxOutlineDepth {
			seen[entry] = true
			title := f.text("FPDFBookmark_GetTitle", entry)
			if place := f.call("FPDFBookmark_GetDest", f.handle, entry); place != 0 && len(title) <= maxBookmarkSize {
				marks = append(marks, bookmark{title, level, 1 + f.number("FPDFDest_GetDestPageIndex", f.handle, place)})
			}
			walk(entry, level+1)
			entry = f.call("FPDFBookmark_GetNextSibling", f.handle, entry)
		}
	}
	walk(0, 1)
	_ = f.takeFault() // The text can do without its outline.
	return marks
}
