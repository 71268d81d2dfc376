package read

import (
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

func isOnDisk(res *model.Response) bool { return strings.HasPrefix(res.URL, "file:") && !res.IsRecord }

// fileName returns the name under which a body would be saved. A web page and a record have none.
func fileName(res *model.Response, format document.Format) string {
	if res.IsRecord || format == document.HTML && !isOnDisk(res) {
		return ""
	}
	_, parameters, _ := mime.ParseMediaType(res.Header.Get("Content-Disposition")) // a bad one has none
	name := parameters["filename"]
	if address, err := url.Parse(res.URL); err == nil && name == "" {
		name = address.Path
	}
	_, name = path.Split(name)
	isOfWebPage := newLabels("", name).byName.name == document.HTML && weburl.IsWeb(res.URL)
	if isOfWebPage { // as the text that an archive has made of one
		return ""
	}
	return document.Fact(name)
}

// lastModified returns when a body was last changed by the account of its server or disk, or "".
func lastModified(res *model.Response) string {
	at, _ := http.ParseTime(res.Header.Get("Last-Modified")) // a bad one is the zero time
	if isOnDisk(res) {
		at = res.Time
	}
	if at.Unix() <= 1 { // Reproducible builds give their files the time 0 or 1.
		return ""
	}
	return at.UTC().Format(time.RFC3339)
}
