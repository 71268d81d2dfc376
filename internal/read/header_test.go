package read

import (
	"net/http"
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
