package read

import (
	"bytes"
	"cmp"
	"net/http"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/read/zipped"
)

var (
	notProse = regexp.MustCompile(`^(image|audio|video|font|model)/|css|script|json|xml|calendar|event-stream`)
	codeFile = regexp.MustCompile(`\.(css|m?js|json|map|svg|xml|rtf|e?ps)$`)
	page     = regexp.MustCompile(`(?is)^\s*(?:<\?xml.*?>\s*|<!--.*?-->\s*)*<(?:!doctype\s+html|html|head|body)[\s>]`)
)

// formatOf returns the format of a whole body.
func formatOf(res *model.Response) (f format, err error) {
	name, contentType, place := res.Format, res.Header.Get("Content-Type"), cmp.Or(res.Name, res.URL)
	if name == "" {
		name, err = Detect(res.Body, contentType, place)
	}
	if name != anyZipped {
		return named(name), err
	}
	file, err := zipped.Open(res.Body)
	if err != nil {
		return f, err
	}
	if f = find(func(f format) bool { return f.unzip != nil && file.HasMark(f.mark) }); f.name == "" {
		f = newLabels(contentType, place).zipped()
	}
	if f.name == "" {
		return f, reason.Unsupported.With("application/zip")
	}
	return f, nil
}

// Detect tells a file's format from its first kilobyte, its declared type and its name or URL.
// Content comes first, since servers and users mislabel files. The error is a [reason.Unsupported].
func Detect(head []byte, contentType, name string) (document.Format, error) {
	head = head[:min(len(head), 1024)]
	l := newLabels(contentType, name)
	marked := find(func(f format) bool { return f.isMarkedIn(head, l) })
	isZip, isOLE := bytes.HasPrefix(head, []byte(zipped.Mark)), bytes.HasPrefix(head, []byte(zipped.OLEMark))
	switch {
	case marked.name != "":
		return marked.name, nil
	case (isZip || isOLE) && l.zipped().name != "", isZip && zipped.StartsAsDocument(head):
		return anyZipped, nil
	case isOLE:
		return "", reason.Unsupported.With("a legacy Office file (.doc, .xls or .ppt); save it as .docx, .xlsx or .pptx")
	case isZip:
		return "", reason.Unsupported.With("application/zip")
	case l.say(document.HTML) && startsWithTag(head):
		return document.HTML, nil
	}
	switch text := textfile.DecodeAs(head, contentType); {
	case page.MatchString(text):
		return document.HTML, nil
	case textfile.IsBinary([]byte(text)):
		return detectBinary(head, l)
	}
	return detectText(head, l)
}

// labels are what a file's declared type and name claim about it.
type labels struct {
	mediaType      string // in lower case, without parameters
	name           string // in lower case, without a query
	byType, byName format // or the zero value
}

func newLabels(contentType, name string) labels {
	mediaType, _, _ := strings.Cut(strings.ToLower(contentType), ";")
	name, _, _ = strings.Cut(strings.ToLower(name), "?")
	l := labels{mediaType: strings.TrimSpace(mediaType), name: name}
	l.byType = find(func(f format) bool { return slices.Contains(f.types, l.mediaType) })
	l.byName = find(func(f format) bool {
		return slices.Contains(f.extensions, path.Ext(name)) || slices.Contains(f.files, path.Base(name))
	})
	return l
}

// typeIsVague reports whether the declared type says nothing about the format.
func (l labels) typeIsVague() bool {
	return l.mediaType == "" ||
		strings.Contains(l.mediaType, "octet-stream") ||
		strings.Contains(l.mediaType, "download") ||
		l.mediaType == "application/vnd.ms-excel" // Windows gives CSV files this type too.
}

func (l labels) sayText() bool { return strings.HasPrefix(l.mediaType, "text/") }

func (l labels) say(name document.Format) bool {
	return l.byType.name == name || l.typeIsVague() && l.byName.name == name
}

// zipped returns the zipped format that either label claims, or the zero value.
func (l labels) zipped() format {
	return find(func(f format) bool { return f.unzip != nil && (f.name == l.byType.name || f.name == l.byName.name) })
}

// isMarkedIn looks for the mark of a binary format. A text may quote it, so it counts after other
// content only in a file that is labelled as of that format.
func (f format) isMarkedIn(head []byte, l labels) bool {
	if f.isText() || f.unzip != nil {
		return false
	}
	before, _, found := bytes.Cut(head, []byte(f.mark))
	return found && (len(bytes.TrimSpace(before)) <= len("\ufeff") || l.say(f.name))
}

func startsWithTag(head []byte) bool { return bytes.HasPrefix(bytes.TrimSpace(head), []byte("<")) }

// detectBinary decides on a binary file that has none of the known marks.
func detectBinary(head []byte, l labels) (document.Format, error) {
	switch {
	case l.typeIsVague() && l.byName.mark != "":
		return l.byName.name, nil // Reading it will say that it is damaged.
	case l.typeIsVague(), l.sayText():
		return "", reason.Unsupported.With(http.DetectContentType(head))
	}
	return "", reason.Unsupported.With(l.mediaType)
}

// detectText decides on a text whose content does not show its format.
func detectText(head []byte, l labels) (document.Format, error) {
	vague := l.typeIsVague()
	switch {
	case l.byType.name != "" && l.byType.name != document.Text:
		return l.byType.name, nil
	case l.byName.unzip != nil && !l.sayText():
		return l.byName.name, nil
	case notProse.MatchString(l.mediaType), !vague && !l.sayText():
		return "", reason.Unsupported.With(l.mediaType)
	case vague && codeFile.MatchString(l.name):
		return "", reason.Unsupported.With(path.Ext(l.name))
	case l.byName.isText() && l.byName.name != document.HTML: // Servers often send these as text/plain.
		return l.byName.name, nil
	case vague && l.byName.name != "":
		return l.byName.name, nil
	case vague && strings.HasPrefix(http.DetectContentType(head), "text/html"):
		return document.HTML, nil
	}
	return document.Text, nil
}
