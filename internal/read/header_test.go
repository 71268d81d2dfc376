package read

import (
	"net/http"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

func readResponse(t *testing.T, header http.Header, body string) *document.Document {
	t.Helper()
	doc, err := newReader(t).Read(t.Context(), &model.Response{URL: "http://h/x/y", Header: header, Body: []byte(body)})
	if err != nil {
		t.Fatal(err)
	}
	return doc
}

func TestCanonicalHeader(t *testing.T) {
	for _, c := range [][3]string{
		{`</a>; rel="canonical"`, "text", "http://h/a"},
		{`</n>; rel=next, <a,b;c> ; REL = "alternate Canonical"`, "text", "http://h/x/a,b;c"},
		{`</n>; title="\", </no>; rel=canonical"; crossorigin, </a>;rel=canonical`, "text", "http://h/a"},
		{`</n>; rel=next; rel=canonical`, "text", ""},
		{`</n>; rel=canonical; anchor="/other"`, "text", ""},
		{`/n; rel=canonical`, "text", ""},
		{`<a>; rel=canonical`, "<!doctype html><base href=/b/>", "http://h/x/a"},
		{`</n>; rel=canonical`, "<!doctype html><link rel=canonical href=/own>", "http://h/own"},
	} {
		if got := readResponse(t, http.Header{"Link": {"</s>; rel=preload", c[0]}}, c[1]).Canonical; got != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestLanguageHeader(t *testing.T) {
	for _, c := range [][3]string{
		{"de-CH", "text", "de-CH"},
		{"de, fr", "text", ""},
		{"*", "text", ""},
		{"de", "<!doctype html><html lang=fr>", "fr"},
	} {
		if got := readResponse(t, http.Header{"Content-Language": {c[0]}}, c[1]).Lang; got != c[2] {
			t.Errorf("%s: got %q, want %q", c[0], got, c[2])
		}
	}
}

func TestRefreshHeaderAndPagerLinks(t *testing.T) {
	for _, c := range []struct{ refresh, contentType, body, redirect, links string }{
		{"0; url=/a", "", "", "http://h/a", "http://h/a "},
		{"0;URL='a'", "text/html", "<base href=/b/>", "http://h/x/a", "http://h/x/a "},
		{"5; url=/a", "text/plain", "text", "", "http://h/a "},
		{"5; url=/a", "application/json", "{}", "http://h/a", "http://h/a "},
		{"0; url=y", "text/plain", "text", "", ""},
		{"30", "text/plain", "text", "", ""},
		{"", "text/html", "<link rel=Next href=3><link rel=prev href=1><link rel=icon href=i>", "", "http://h/x/3 http://h/x/1 "},
	} {
		doc := readResponse(t, http.Header{"Refresh": {c.refresh}, "Content-Type": {c.contentType}}, c.body)
		links := ""
		for _, link := range doc.Links {
			links += link.URL + " "
		}
		if doc.Refresh != c.redirect || links != c.links {
			t.Errorf("%+v: got %q and %q", c, doc.Refresh, links)
		}
	}
}

func TestWhatAPageNamesWithoutAnAnchor(t *testing.T) {
	for _, c := range []struct{ url, contentType, header, body, links string }{
		{"/", "text/html", "", `<embed src="a.PDF#page=2"><object data=b.docx><embed src=b.docx></object>`, "/a.PDF /b.docx"},
		{"/", "text/html", "", `<object data="get?id=1.5"></object><embed src=f.bin type="Application/PDF"><embed src=show.php>`, "/get?id=1.5 /f.bin /show.php"},
		{"/", "text/html", "", `<embed src=a.mp4><embed src=play type=video/mp4><object data=a.svg></object><embed src="data:application/pdf,a"><object></object>`, ""},
		{"/", "text/html", "", `<link rel=Alternate hreflang=fi href=fi/><link rel=alternate type=application/rss+xml href=feed>`, "/fi/"},
		{"/", "text/html", `<fi>; rel="alternate"; hreflang="fi", </a>; rel=alternate; HrefLang=sv, </json>; rel=alternate`, "<base href=/b/><a href=/a>a</a>", "/a /fi"},
		{"/a.txt", "text/plain", `</fi.txt>; rel=alternate; hreflang=fi`, "[no](/markdown)", "/fi.txt"},
		{"/d/llms.txt", "text/plain", "", "# Tides\n\n- [Start](start.md): first\n- API: http://h.example/api_v2, (http://wiki:81/a).", "/d/start.md /api_v2 http://wiki:81/a"},
		{"/a.md", "text/plain", "", "[one][1] ![picture](p.png) `http://h.example/code`\n\n[1]: <b c.md#top>", "/b%20c.md"},
	} {
		header := http.Header{"Content-Type": {c.contentType}, "Link": {c.header}}
		doc, err := newReader(t).Read(t.Context(), &model.Response{URL: "http://h.example" + c.url, Header: header, Body: []byte(c.body)})
		if err != nil {
			t.Fatal(err)
		}
		var paths []string
		for _, link := range doc.Links {
			paths = append(paths, strings.TrimPrefix(link.URL, "http://h.example"))
		}
		if got := strings.Join(paths, " "); got != c.links {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}
