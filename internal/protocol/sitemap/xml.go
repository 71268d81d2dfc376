package sitemap

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/xml"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/protocol/weburl"
)

// Feeds often hold HTML that was not escaped, with tags left open and ends that close nothing. So
// the open elements are tracked here and not by the decoder, and what lies within an item's field
// is passed over, its faults too.

const (
	maxNesting = 100 // of XML elements
	maxText    = 2 * weburl.MaxLength
	maxFaults  = 100_000 // that are passed over in one file, since each costs a new decoder
)

// voidTags are HTML's elements without an end that may stray between the fields of an item.
var voidTags = []string{"br", "hr", "img"}

var usedAttributes = []string{"base", "href", "hreflang", "rel", "isPermaLink"}

type element struct {
	xml.StartElement
	base string // the xml:base in force as a canonical URL, or ""
}

type xmlReader struct {
	url     string // of the file
	entries *entries

	open []element
	text []byte
	last string // the URL that was added last

	// Of the open item, whose date may come before or after its URL.
	firstEntry int
	modified   string

	in    *input
	bases int // the bytes of all the bases that URLs were resolved against
}

// readXML gathers the URLs of the sitemap, index or feed at url.
func readXML(in *bufio.Reader, url string, found *entries) error {
	r := &xmlReader{url: url, entries: found, in: &input{Reader: in}}
	for faults := 0; ; faults++ {
		err := r.decode()
		_, isSyntax := errors.AsType[*xml.SyntaxError](err)
		if !isSyntax || !r.inField() || faults == maxFaults {
			return err
		}
		_ = in.UnreadByte() // It may open the next tag. If it is lost, so is only that tag.
	}
}

func (r *xmlReader) decode() error {
	d := xml.NewDecoder(r.in)
	d.Strict = false // bare ampersands are common
	d.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
	for !r.entries.isFull() {
		r.in.startToken()
		token, err := d.RawToken()
		switch {
		case errors.Is(err, io.EOF) && len(r.open) > 0:
			return io.ErrUnexpectedEOF
		case errors.Is(err, io.EOF):
			return nil
		case err != nil:
			return err
		case len(r.open) > maxNesting:
			return errors.New("nested too deeply")
		case r.bases > baseAllowance+baseFactor*r.in.total:
			return errLongBases
		}
		switch t := token.(type) {
		case xml.StartElement:
			r.start(t)
		case xml.CharData:
			r.addText(t)
		case xml.EndElement:
			r.end(t.Name)
		}
	}
	return nil
}

// addText keeps no more of an element's text than shows that it is too long for a URL.
func (r *xmlReader) addText(text []byte) {
	if len(r.text) == 0 {
		text = bytes.TrimLeft(text, " \t\r\n")
	}
	r.text = append(r.text, text[:min(len(text), maxText-len(r.text))]...)
}

// inField reports whether the innermost open element is a child of a feed's item.
func (r *xmlReader) inField() bool {
	parent, _, _ := strings.Cut(r.path(), "/")
	return parent == "item" || parent == "entry"
}

// path returns the last two open elements, which tells a page's <loc> from an image's.
func (r *xmlReader) path() string {
	n := len(r.open)
	if n < 2 {
		return ""
	}
	return r.open[n-2].Name.Local + "/" + r.open[n-1].Name.Local
}

func (r *xmlReader) start(tag xml.StartElement) {
	if r.inField() || slices.Contains(voidTags, tag.Name.Local) {
		return
	}
	tag.Attr = slices.Clone(slices.DeleteFunc(tag.Attr, isUnused)) // An open element keeps these.
	e := element{StartElement: tag}
	if len(r.open) > 0 {
		e.base = r.open[len(r.open)-1].base
	}
	if base := e.attr("xml", "base"); base != "" {
		r.bases += len(cmp.Or(e.base, r.url))
		e.base, _ = weburl.Resolver{}.Resolve(cmp.Or(e.base, r.url), base) // A bad one is as good as none.
	}
	r.open = append(r.open, e)
	r.text = r.text[:0]
	switch path := r.path(); {
	case path == "urlset/url", path == "feed/entry":
		r.firstEntry, r.modified = len(r.entries.listed), ""
	case path == "url/link" && e.attr("", "hreflang") != "":
		r.entries.addAlternate(r.resolved(e, strings.TrimSpace(e.attr("", "href"))))
		r.open = r.open[:len(r.open)-1]
	case path == "entry/link" && e.linksToEntry():
		r.found(e, e.attr("", "href"), false)
		r.open = r.open[:len(r.open)-1] // It has no content, and some leave it open as in HTML.
	}
}

// end closes the innermost element of a name, with all that was left open within it.
func (r *xmlReader) end(name xml.Name) {
	for i, e := range slices.Backward(r.open) {
		if e.Name.Local == name.Local && (e.Name.Space == name.Space || !r.inField()) {
			for len(r.open) > i {
				r.closeInnermost()
			}
			return
		}
	}
}

func (r *xmlReader) closeInnermost() {
	e := r.open[len(r.open)-1]
	text := strings.TrimSpace(string(r.text))
	switch r.path() {
	case "url/loc", "item/link":
		r.found(e, text, false)
	case "item/guid":
		if e.isPermalink(text) {
			r.found(e, text, false)
		}
	case "sitemap/loc", "sitemapindex/sitemap": // some leave out the <loc>
		r.found(e, text, true)
	case "url/lastmod", "entry/updated":
		r.modified = text
	case "urlset/url", "feed/entry":
		r.entries.date(r.firstEntry, r.modified)
	}
	r.open = r.open[:len(r.open)-1]
	r.text = r.text[:0]
}

func (r *xmlReader) found(e element, ref string, sitemap bool) {
	if ref == "" {
		return
	}
	ref = r.resolved(e, ref)
	if repeatsInItem := ref == r.last && r.inField(); !repeatsInItem { // An item's guid is often its link.
		r.entries.add(ref, sitemap)
	}
	r.last = ref
}

// resolved applies an element's xml:base to a reference. Without one, the caller of [Read] resolves it.
func (r *xmlReader) resolved(e element, ref string) string {
	if ref == "" || weburl.IsWeb(ref) {
		return ref
	}
	r.bases += len(cmp.Or(e.base, r.url))
	if e.base != "" {
		ref, _ = weburl.Resolver{}.Resolve(e.base, ref) // A bad one is empty, and is left out.
	}
	return ref
}

// linksToEntry reports whether an Atom link leads to the entry's own page (RFC 4287 section 4.2.7.2).
func (e element) linksToEntry() bool {
	rel := e.attr("", "rel")
	return rel == "" || rel == "alternate"
}

// isPermalink reports whether an RSS guid is its item's address. That is the default, but many feeds
// leave the attribute off a mere id, so then only a whole URL counts.
func (e element) isPermalink(guid string) bool {
	stated := strings.ToLower(e.attr("", "isPermaLink"))
	return stated == "true" || (stated == "" && weburl.IsWeb(guid))
}

func isUnused(a xml.Attr) bool {
	return !slices.ContainsFunc(usedAttributes, func(name string) bool { return strings.EqualFold(a.Name.Local, name) })
}

func (e element) attr(prefix, name string) string {
	for _, a := range e.Attr {
		if a.Name.Space == prefix && strings.EqualFold(a.Name.Local, name) {
			return a.Value
		}
	}
	return ""
}
