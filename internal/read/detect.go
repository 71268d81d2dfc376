package read

import (
	"bytes"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
)

var (
	byType = map[string]document.Format{
		"text/html":                 document.HTML,
		"application/xhtml+xml":     document.HTML,
		"text/markdown":             document.Markdown,
		"text/x-markdown":           document.Markdown,
		"text/csv":                  document.CSV,
		"application/csv":           document.CSV,
		"text/tab-separated-values": document.CSV,
	}
	byExtension = map[string]document.Format{
		".html":     document.HTML,
		".htm":      document.HTML,
		".xhtml":    document.HTML,
		".md":       document.Markdown,
		".markdown": document.Markdown,
		".csv":      document.CSV,
		".tsv":      document.CSV,
		".pdf":      document.PDF,
		".docx":     document.Office,
		".xlsx":     document.Office,
	}
	notProse = regexp.MustCompile(`^(image|audio|video|font|model)/|css|script|json|xml|calendar|event-stream`)
	codeFile = regexp.MustCompile(`\.(css|m?js|json|map|svg|xml|rtf|e?ps)$`)
	page     = regexp.MustCompile(`(?is)^\s*(?:<\?xml.*?>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]`)
)

// The first bytes of binary formats.
const (
	pdfMark = "%PDF-"
	zipMark = "PK\x03\x04"
	oleMark = "\xd0\xcf\x11\xe0" // of legacy Office files, and of newer ones that have a password
)

// Detect tells a file's format from its first kilobyte, its declared type and its name or URL.
// Content comes first, since servers and users mislabel files. The error is a [reason.Unsupported].
func Detect(head []byte, contentType, name string) (document.Format, error) {
	head = head[:min(len(head), 1024)]
	text := textfile.DecodeAs(head, contentType)
	l := newLabels(contentType, name)
	switch {
	case isPDF(head, l):
		return document.PDF, nil
	case bytes.HasPrefix(head, []byte(oleMark)):
		if l.sayOffice() {
			return document.Office, nil // Reading it will say that it has a password.
		}
		return "", reason.Unsupported.With("a legacy Office file (.doc, .xls or .ppt); save it as .docx or .xlsx")
	case bytes.HasPrefix(head, []byte(zipMark)):
		if l.sayOffice() || namesOfficePart(head) {
			return document.Office, nil
		}
		return "", reason.Unsupported.With("application/zip")
	case l.sayHTML() && startsWithTag(head), page.MatchString(text):
		return document.HTML, nil
	case textfile.IsBinary([]byte(text)):
		return detectBinary(head, l)
	}
	return detectText(head, l)
}

// labels are what a file's declared type and name claim about it.
type labels struct {
	mediaType string          // in lower case, without parameters
	name      string          // in lower case, without a query
	byName    document.Format // or "" for an unknown extension
}

func newLabels(contentType, name string) labels {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	name, _, _ = strings.Cut(strings.ToLower(name), "?")
	return labels{mediaType: strings.TrimSpace(mediaType), name: name, byName: byExtension[path.Ext(name)]}
}

// typeIsVague reports whether the declared type says nothing about the format.
func (l labels) typeIsVague() bool {
	return l.mediaType == "" ||
		strings.Contains(l.mediaType, "octet-stream") ||
		strings.Contains(l.mediaType, "download") ||
		l.mediaType == "application/vnd.ms-excel" // Windows gives CSV files this type too.
}

func (l labels) sayText() bool { return strings.HasPrefix(l.mediaType, "text/") }

func (l labels) sayHTML() bool {
	return byType[l.mediaType] == document.HTML || l.typeIsVague() && l.byName == document.HTML
}

func (l labels) sayPDF() bool {
	return l.mediaType == "application/pdf" || l.typeIsVague() && l.byName == document.PDF
}

func (l labels) sayOffice() bool {
	return l.byName == document.Office ||
		strings.Contains(l.mediaType, "wordprocessingml") ||
		strings.Contains(l.mediaType, "spreadsheetml")
}

// isPDF looks for the PDF mark. A text may quote it, so it counts after other content only in a
// file that is labelled as a PDF.
func isPDF(head []byte, l labels) bool {
	before, _, found := bytes.Cut(head, []byte(pdfMark))
	if !found {
		return false
	}
	comesFirst := len(bytes.TrimSpace(before)) <= len("\ufeff")
	return comesFirst || l.sayPDF()
}

func startsWithTag(head []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) }

// namesOfficePart reports whether the first entries of a zip file are those of DOCX or XLSX.
func namesOfficePart(head []byte) bool {
	for _, part := range []string{"[Content_Types].xml", "_rels/", "word/", "xl/", "docProps/"} {
		if bytes.Contains(head, []byte(part)) {
			return true
		}
	}
	return false
}

// detectBinary decides on a binary file that has none of the known marks.
func detectBinary(head []byte, l labels) (document.Format, error) {
	namedAsDocument := l.byName == document.PDF || l.byName == document.Office
	switch {
	case l.typeIsVague() && namedAsDocument:
		return l.byName, nil // Reading it will say that it is damaged.
	case l.typeIsVague(), l.sayText():
		return "", reason.Unsupported.With(http.DetectContentType(head))
	}
	return "", reason.Unsupported.With(l.mediaType)
}

// detectText decides on a text whose content does not show its format.
func detectText(head []byte, l labels) (document.Format, error) {
	vague := l.typeIsVague()
	switch {
	case byType[l.mediaType] != "":
		return byType[l.mediaType], nil
	case l.mediaType == "application/pdf":
		return document.PDF, nil
	case l.sayOffice() && !l.sayText():
		return document.Office, nil
	case notProse.MatchString(l.mediaType), !vague && !l.sayText():
		return "", reason.Unsupported.With(l.mediaType)
	case vague && codeFile.MatchString(l.name):
		return "", reason.Unsupported.With(path.Ext(l.name))
	case l.byName == document.Markdown, l.byName == document.CSV:
		return l.byName, nil // Servers often send these as text/plain.
	case vague && l.byName != "":
		return l.byName, nil
	case vague && strings.HasPrefix(http.DetectContentType(head), "text/html"):
		return document.HTML, nil
	}
	return document.Text, nil
}
