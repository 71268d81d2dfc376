package read

import (
	"bytes"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/document"
	"github.com/thresh/thresh/internal/reason"
	"github.com/thresh/thresh/internal/textfile"
)

var (
	byType = map[string]document.Format{
		"text/html": document.HTML, "application/xhtml+xml": document.HTML, "text/markdown": document.Markdown, "text/x-markdown": document.Markdown,
		"text/csv": document.CSV, "application/csv": document.CSV, "text/tab-separated-values": document.CSV,
	}
	byExtension = map[string]document.Format{
		".html": document.HTML, ".htm": document.HTML, ".xhtml": document.HTML, ".md": document.Markdown, ".markdown": document.Markdown, ".csv": document.CSV, ".tsv": document.CSV,
		".pdf": document.PDF, ".docx": document.Office, ".xlsx": document.Office,
	}
	notProse = regexp.MustCompile(`^(image|audio|video|font|model)/|css|script|json|xml|calendar|event-stream`)
	codeFile = regexp.MustCompile(`\.(css|m?js|json|map|svg|xml|rtf|e?ps)$`)
	page     = regexp.MustCompile(`(?is)^\s*(?:<\?xml.*?>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]`)
)

// Detect tells a file's format from its first kilobyte, its declared type and its name or URL.
// Content comes first, since servers and users mislabel files. The error is a [reason.Unsupported].
func Detect(head []byte, contentType, name string) (document.Format, error) {
	head = head[:min(len(head), 1024)]
	declared, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	declared = strings.TrimSpace(declared)
	name, _, _ = strings.Cut(strings.ToLower(name), "?")
	named := byExtension[path.Ext(name)]
	vague := declared == "" || strings.Contains(declared, "octet-stream") || strings.Contains(declared, "download") ||
		declared == "application/vnd.ms-excel" // which Windows says of CSV too
	isOffice := named == document.Office || strings.Contains(declared, "wordprocessingml") || strings.Contains(declared, "spreadsheetml")
	switch at := bytes.Index(head, []byte("%PDF-")); {
	case at >= 0 && (len(bytes.TrimSpace(head[:at])) <= len("\ufeff") || declared == "application/pdf" || vague && named == document.PDF):
		return document.PDF, nil
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")) && isOffice:
		return document.Office, nil // with a password
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return "", reason.Unsupported.With("a legacy Office file (.doc, .xls or .ppt); save it as .docx or .xlsx")
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		for _, part := range []string{"[Content_Types].xml", "_rels/", "word/", "xl/", "docProps/"} {
			if isOffice || bytes.Contains(head, []byte(part)) {
				return document.Office, nil
			}
		}
		return "", reason.Unsupported.With("application/zip")
	case byType[declared] == document.HTML && bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")):
		return document.HTML, nil
	case textfile.IsBinary(head):
		if vague && (named == document.PDF || named == document.Office) {
			return named, nil // and damaged, as reading it will say
		}
		if vague || strings.HasPrefix(declared, "text/") {
			declared = http.DetectContentType(head)
		}
		return "", reason.Unsupported.With(declared)
	case page.MatchString(textfile.Decode(head)):
		return document.HTML, nil
	case byType[declared] != "":
		return byType[declared], nil
	case declared == "application/pdf":
		return document.PDF, nil
	case isOffice && !strings.HasPrefix(declared, "text/"):
		return document.Office, nil
	case notProse.MatchString(declared), !vague && !strings.HasPrefix(declared, "text/"):
		return "", reason.Unsupported.With(declared)
	case vague && codeFile.MatchString(name):
		return "", reason.Unsupported.With(path.Ext(name))
	case named != "" && (vague || named == document.Markdown || named == document.CSV):
		return named, nil
	case vague && strings.HasPrefix(http.DetectContentType(head), "text/html"):
		return document.HTML, nil
	}
	return document.Text, nil
}
