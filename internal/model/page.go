// Package model holds the values that the stages pass on: a [Response] is read into a document, and
// stored as a [Page], which has a [Sketch] and a [Verdict]. Its URL ends in a [State].
package model

import (
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

// Page is one version of a URL's content, with its fingerprint and verdict. Its text is kept apart.
type Page struct {
	ID        int64 // a changed page gets a new one, and none is used twice
	URLID     int64
	URL       string
	FetchedAt int64 // in Unix milliseconds

	Unreadable int // 0 unless the last refresh could not read it while its host served others; grows with each refusal

	BodyHash    [32]byte // SHA-256, whether or not the body is stored
	Format      document.Format
	ContentType string
	Title       string
	Canonical   string // the URL that it names as its original
	Locale      string // the language that its URL or else its markup states, as an ISO 639-1 code
	IsArchive   bool   // its text opens under a link to another page
	Site        int64  // the pages of one site share their template
	Pinned      bool   // it is kept for good
	Rendered    bool   // its body is what a browser showed
	IsRecord    bool   // its body is a string from a record, which gave its title and language too

	TextHash, FactsHash int64 // of what is exported: its text, and its title, metadata and fields
	MarkupHash          int64 // of what its Markdown adds to the text

	Words  int      // in its main text
	Digest [16]byte // equal for pages that are copies under all settings
	Sketch Sketch

	// The versions of thresh's parts that made its text and its fingerprint.
	Extractor, Recipe int

	OtherTitles string // those of its copies, which the search index holds with it
	Stemmer     string // the language in which the search index holds it, or "" if an earlier release indexed it

	Verdict
}

// OwnTitle returns the title, unless it is the name in the URL, which stands in for one and says nothing of the text.
func (p *Page) OwnTitle() string {
	address, _, _ := strings.Cut(p.URL, "?")
	if name, _ := url.PathUnescape(path.Base(address)); name == p.Title {
		return ""
	}
	return p.Title
}

// Response returns what a page was read from, as far as that is stored.
func (p *Page) Response(body []byte) *Response {
	header := http.Header{"Content-Type": {p.ContentType}}
	return &Response{URL: p.URL, Time: TimeOf(p.FetchedAt), Header: header, Body: body, Format: p.Format, Rendered: p.Rendered, IsRecord: p.IsRecord}
}

// Verdict says whether a page is a copy of another.
type Verdict struct {
	Duplicate  bool
	Other      int64  // the page that it copies, or else the one that came closest, or 0
	OtherURL   string // that page's address
	OtherURLID int64
	Method     string
	Reason     reason.Reason // why it is no copy of Other, or once it is settled, why Other is the one that is kept
	LookAlike  bool          // it passes the gates with Other, and is about something else
	IsThin     bool          // such a look-alike, with only a word or two of its own
	Stale      bool          // the settings or a text have changed since
	Candidates int64         // a hash of the ids of the pages that it was compared with, or 0

	Similarity   float64 // the share of both pages' words that lie in runs which the other has too
	Jaccard      float64 // the MinHash estimate over shingles
	FuzzyHamming float64 // how far apart the most frequent stems are
}

// TimeOf returns a stored time to the second. That of 0 is the zero time.
func TimeOf(millis int64) time.Time {
	if millis == 0 {
		return time.Time{}
	}
	return time.UnixMilli(millis).UTC().Truncate(time.Second)
}
