package read

import (
	"net/http"
	"reflect"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

func TestLinksWithFragmentsThatAreLeftToCheck(t *testing.T) {
	const script = `<script src=x.js></script>`
	reader, err := New(new(config.Default()))
	if err != nil {
		t.Fatal(err)
	}
	for _, c := range []struct {
		markup, want string
		rendered     bool
	}{
		{markup: `<a href=#a></a><a href=p#a></a><a href=#b></a><a href=#A></a><i id=a></i>`, want: "p#A p#b"},
		{markup: `<a href=#a></a><a href=#b></a><a name=a></a><input name=b>`, want: "p#b"},
		{markup: `<a href=#></a><a href=#ToP></a><a href=#t%6Fp></a><a href="#:~:text=x"></a><a href=#/r></a><a href=#!r></a><a href=#n=2></a>`},
		{markup: `<a href="#a:~:text=x"></a><a href="#b:~:text=x"></a><i id=a></i>`, want: "p#b"},
		{markup: `<a href=#caf%C3%A9></a><a href=#café></a><a href=#é></a><a href="#a b "></a><i id=café></i><i id=%C3%A9></i><i id="a b"></i>`},
		{markup: `<a href=#5%></a><a href=#%é></a><a href=#a+b></a><i id=5%></i><i id=%é></i><i id="a b"></i>`, want: "p#a+b"},
		{markup: `<a href=#a></a><a href=#b></a><a href=#c></a><p hidden id=a><svg><g id=b /></svg><noscript><i id=c></i></noscript>`},
		{markup: `<a href=#a></a><template><i id=a></i><a href=#b></a></template><!-- <i id=a> -->`, want: "p#a"},
		{markup: `<a href=#a></a><template><i id=a></i></template>` + script},
		{markup: `<a href=#a></a><div><template shadowrootmode=open><i id=a></i></template></div>`, want: "p#a"},
		{markup: `<a href=#a></a><i id=user-content-a></i>`, want: "p#a"},
		{markup: `<a href=#a></a><i id=user-content-a></i>` + script},
		{markup: `<a href=#a onclick=open()></a><a href=#b role=button></a><a href=#c></a>` + script, want: "p#c"},
		{markup: `<a href=#a></a><a href=q#a></a><div id=comments></div>` + script, want: "q#a"},
		{markup: `<a href=#a></a><div id=comments></div>` + script, rendered: true, want: "p#a"},
		{markup: `<base href=/q><a href=#a></a><i id=a></i>`, want: "q#a"},
		{markup: `<base href=/q><a href=#a></a><i id=a></i>`, rendered: true},
		{markup: `<a href=q#b></a><a href=./q#a></a><a href=q#a></a><a href=q></a><a href=mailto:x#a></a>`, want: "q#a q#b"},
		{markup: "<meta charset=latin1><a href=q?\xe9#\xe9></a>", want: "q?%E9#%C3%A9"},
	} {
		body := c.markup + "<p>" + strings.Repeat("The ferry leaves at noon, when the tide allows it. ", 30)
		res := &model.Response{URL: "http://h/p", Header: http.Header{"Content-Type": {"text/html"}}, Body: []byte(body), Rendered: c.rendered}
		doc, err := reader.Read(t.Context(), res)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, link := range doc.Anchors.Links {
			got = append(got, strings.TrimPrefix(link.URL, "http://h/"))
		}
		if strings.Join(got, " ") != c.want {
			t.Errorf("%s: got %q, want %q", c.markup, got, c.want)
		}
		stored, err := document.DecodeLinkList(doc.Anchors.AppendTo(document.EncodeLinks(doc.Links)))
		if len(got) > 0 && len(doc.Anchors.Names) > 0 && (err != nil || !reflect.DeepEqual(stored.Anchors, doc.Anchors)) {
			t.Errorf("%s: stored %v as %v, %v", c.markup, doc.Anchors, stored.Anchors, err)
		}
	}
}
