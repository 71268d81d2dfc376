package html

import (
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/model/document"
)

func TestNeeds(t *testing.T) {
	const script = "<script src=a.js></script>"
	article := "<p>" + strings.Repeat("The ferry leaves at dawn, and it is seldom late. ", 30) + "</p>"
	for page, want := range map[string]document.Need{
		"<div id=app></div>": document.NeedsNothing,
		"<div id=app></div><script type=application/ld+json>{}</script>":            document.NeedsNothing,
		"<p>Closed on Sundays.</p>" + script:                                        document.NeedsNothing,
		"<div id=app></div><noscript>" + article + "</noscript>" + script:           document.NeedsBox,
		"<div id=comments></div>" + article + script:                                document.NeedsBox,
		"<div id=main-nav></div>" + article + script:                                document.NeedsMenu,
		"<h1>Quotes</h1><script>document.write(quotes)</script>":                    document.NeedsText,
		"<h1>Quotes</h1><script>list.innerHTML = quotes</script>":                   document.NeedsText,
		"<h1>Quotes</h1><script>list.innerHTML += '<li>A</li>'</script>":            document.NeedsText,
		"<h1>Quotes</h1><script>button.innerHTML = 'hide';</script>":                document.NeedsNothing,
		"<h1>Prices</h1><table><tbody id=rows></tbody></table>" + script:            document.NeedsText,
		"<a href='#/guide'>Guide</a>" + article + script:                            document.NeedsText,
		"<noscript>Bitte aktivieren Sie JavaScript.</noscript><div></div>" + script: document.NeedsAll,
		"<nav><a href=/>Home</a></nav><app-root>Wird geladen…</app-root>" + script:  document.NeedsAll,
	} {
		doc := read(t, page, Selectors{})
		if doc.Need != want || want == document.NeedsAll && doc.Text() != "" {
			t.Errorf("%.80s: got %d and %.40q, want %d", page, doc.Need, doc.Text(), want)
		}
	}
}
