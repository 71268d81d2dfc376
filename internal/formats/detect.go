package formats

import (
	"bytes"
	"net/http"
	"path"
	"regexp"
	"strings"

	"github.com/thresh/thresh/internal/textfile"
)

// Format names a kind of file. The names are stored.
type Format string

// The formats that can be read.
const (
	HTML     Format = "html"
	Text     Format = "text"
	Markdown Format = "markdown"
	CSV      Format = "csv"
	PDF      Format = "pdf"
	Office   Format = "office" // DOCX or XLSX
)

// Unsupported is the error for a file that is sound, but of a type that thresh does not read.
type Unsupported struct{ Type string }

func (u *Unsupported) Error() string { return "unsupported type: " + u.Type }

var (
	byType = map[string]Format{
		"text/html": HTML, "application/xhtml+xml": HTML, "text/markdown": Markdown, "text/x-markdown": Markdown,
		"text/csv": CSV, "application/csv": CSV, "text/tab-separated-values": CSV,
	}
	byExtension = map[string]Format{
		".html": HTML, ".htm": HTML, ".xhtml": HTML, ".md": Markdown, ".markdown": Markdown, ".csv": CSV, ".tsv": CSV,
		".pdf": PDF, ".docx": Office, ".xlsx": Office,
	}
	notProse = regexp.MustCompile(`^(image|audio|video|font|model)/|css|script|json|xml|calendar|event-stream`)
	codeFile = regexp.MustCompile(`\.(css|m?js|json|map|svg|xml|rtf|e?ps)$`)
	page     = regexp.MustCompile(`(?is)^\s*(?:<\?xml.*?>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]`)
)

// Detect tells a file's format from its first kilobyte, its declared type and its name or URL.
// Content comes first, since servers and users mislabel files. The error is an [*Unsupported].
func Detect(head []byte, contentType, name string) (Format, error) {
	head = head[:min(len(head), 1024)]
	declared, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	declared = strings.TrimSpace(declared)
	name, _, _ = strings.Cut(strings.ToLower(name), "?")
	named := byExtension[path.Ext(name)]
	vague := declared == "" || strings.Contains(declared, "octet-stream") || strings.Contains(declared, "download") ||
		declared == "application/vnd.ms-excel" // which Windows says of CSV too
	isOffice := named == Office || strings.Contains(declared, "wordprocessingml") || strings.Contains(declared, "spreadsheetml")
	switch at := bytes.Index(head, []byte("%PDF-")); {
	case at >= 0 && (len(bytes.TrimSpace(head[:at])) <= len("\ufeff") || declared == "application/pdf" || vague && named == PDF):
		return PDF, nil
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")) && isOffice:
		return Office, nil // with a password
	case bytes.HasPrefix(head, []byte("\xd0\xcf\x11\xe0")):
		return "", &Unsupported{"a legacy Office file (.doc, .xls or .ppt); save it as .docx or .xlsx"}
	case bytes.HasPrefix(head, []byte("PK\x03\x04")):
		for _, part := range []string{"[Content_Types].xml", "_rels/", "word/", "xl/", "docProps/"} {
			if isOffice || bytes.Contains(head, []byte(part)) {
				return Office, nil
			}
		}
		return "", &Unsupported{"application/zip"}
	case byType[declared] == HTML && bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")):
		return HTML, nil
	case textfile.IsBinary(head):
		if vague && (named == PDF || named == Office) {
			return named, nil // and damaged, as reading it will say
		}
		if vague || strings.HasPrefix(declared, "text/") {
			declared = http.DetectContentType(head)
		}
		return "", &Unsupported{declared}
	case page.MatchString(textfile.Decode(head)):
		return HTML, nil
	case byType[declared] != "":
		return byType[declared], nil
	case declared == "application/pdf":
		return PDF, nil
	case isOffice && !strings.HasPrefix(declared, "text/"):
		return Office, nil
	case notProse.MatchString(declared), !vague && !strings.HasPrefix(declared, "text/"):
		return "", &Unsupported{declared}
	case vague && codeFile.MatchString(name):
		return "", &Unsupported{path.Ext(name)}
	case named != "" && (vague || named == Markdown || named == CSV):
		return named, nil
	case vague && strings.HasPrefix(http.DetectContentType(head), "text/html"):
		return HTML, nil
	}
	return Text, nil
}
