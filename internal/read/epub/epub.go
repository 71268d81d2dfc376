// Package epub reads books in EPUB 2 and 3. A book's container names its package document, whose spine
// lists the XHTML files in the order of reading.
package epub

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/zipped"
)

const (
	containerPart = "META-INF/container.xml"
	utf8HTML      = "text/html; charset=utf-8"
)

// maxChapter is the most bytes of one XHTML file, which is parsed whole, as a web page of the default limit is.
const maxChapter = 32 << 20

// maxAuthors bounds those that are named.
const maxAuthors = 20

type item struct{ part, mediaType string }

// book is what a package document says.
type book struct {
	title, description, language, published, modified string

	authors []string
	spine   []item
}

// Read returns what a book says.
func Read(f *zipped.File) *document.Document {
	b := readPackage(f)
	encrypted := map[string]bool{} // Fonts often are, also in a book that is free to read.
	for e := range f.XML("META-INF/encryption.xml").Find("CipherReference") {
		encrypted[zipped.Resolve("", e.Get("URI"))] = true
	}
	var out document.Builder
	styles, warning := styler{file: f, sheets: map[string][]rule{}}, ""
	for _, chapter := range b.spine {
		switch {
		case encrypted[chapter.part]:
			f.Fail(zipped.ErrEncrypted)
		case !f.Has(chapter.part):
			warning = cmp.Or(warning, fmt.Sprintf("the book lacks its part %.100q", chapter.part))
		case strings.Contains(chapter.mediaType, "html"):
			addChapter(&out, &styles, chapter.part)
		}
		if !f.Fits(out.Size()) {
			break
		}
	}
	doc := out.Document()
	doc.Title, doc.Author, doc.Description, doc.Lang = b.title, strings.Join(b.authors, ", "), b.description, b.language
	doc.Published, doc.Modified, doc.Warning = b.published, b.modified, warning
	return doc
}

func addChapter(out *document.Builder, styles *styler, part string) {
	f := styles.file
	page := f.Bytes(part)
	if len(page) > maxChapter {
		f.Fail(document.TooLargeError{What: "in one chapter", Limit: maxChapter})
		return
	}
	var chapter *document.Document
	tree, _, err := html.Parse(page, "application/xhtml+xml")
	if err == nil {
		chapter, err = html.Read(styles.apply(tree, part), utf8HTML, html.WholeBody())
	}
	if err != nil {
		f.Fail(fmt.Errorf("%.100q: %w", part, err))
		return
	}
	for i, tag := range chapter.Tags { // What lies within the book has no address.
		if tag.Kind.IsInline() && !weburl.IsWeb(tag.Ref) && !strings.HasPrefix(tag.Ref, "mailto:") {
			chapter.Tags[i].Ref = ""
		}
	}
	out.Append(chapter)
}

func readPackage(f *zipped.File) (b book) {
	name := "content.opf"
	for e := range f.XML(containerPart).Find("rootfile") {
		name = zipped.Resolve("", e.Get("full-path"))
		break // Any others are the same book in other renditions.
	}
	if !f.Require(containerPart) || !f.Require(name) {
		return b
	}
	items, listed := map[string]item{}, map[string]bool{}
	for e := range f.XML(name).Find("metadata", "item", "itemref") {
		switch e.Name {
		case "metadata":
			b.describe(e)
		case "item":
			items[e.Get("id")] = item{part: zipped.Resolve(name, e.Get("href")), mediaType: e.Get("media-type")}
		default:
			if chapter, ok := items[e.Get("idref")]; ok && !listed[chapter.part] {
				listed[chapter.part] = true
				b.spine = append(b.spine, chapter)
			}
		}
	}
	return b
}

// placeholder is what programs write where a title is required, or an author expected.
var placeholder = regexp.MustCompile(`(?i)^(unknown( title| author)?|untitled)$`)

// describe reads the Dublin Core. Of several titles the first is the main one.
func (b *book) describe(metadata zipped.Element) {
	for e := range metadata.Find("title", "creator", "description", "language", "date", "meta") {
		switch text := e.Fact(); {
		case placeholder.MatchString(text):
		case e.Name == "title":
			b.title = cmp.Or(b.title, text)
		case e.Name == "creator":
			if text != "" && cmp.Or(e.Get("role"), "aut") == "aut" && len(b.authors) < maxAuthors && !slices.Contains(b.authors, text) {
				b.authors = append(b.authors, text)
			}
		case e.Name == "description": // It often is HTML.
			if page, err := html.Read([]byte(text), utf8HTML, html.WholeBody()); err == nil {
				b.description = cmp.Or(b.description, document.Clean(page.Text()))
			}
		case e.Name == "language":
			b.language = cmp.Or(b.language, text)
		case e.Get("event") == "modification", e.Get("property") == "dcterms:modified" && e.Get("refines") == "":
			b.modified = zipped.Time(text)
		case e.Name == "date" && cmp.Or(e.Get("event"), "publication") == "publication":
			b.published = cmp.Or(b.published, zipped.Time(text))
		}
	}
}
