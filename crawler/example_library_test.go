package crawler_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
)

const ferry = "The ferry leaves the north pier at dawn, calls at both islands if the tide allows, " +
	"and is back in the harbour before the fish market closes."

var notes = []crawler.Document{
	{URL: "https://example.org/ferry", Body: []byte(ferry)},
	{URL: "https://example.org/ferry/print", Body: []byte(ferry)},
}

// openTemporary opens a store that done removes.
func openTemporary(o crawler.Options, documents ...crawler.Document) (c *crawler.Crawler, done func()) {
	cfg := config.Default()
	cfg.Store.Data, _ = os.MkdirTemp("", "thresh")
	c, err := crawler.Open(context.Background(), cfg, o)
	if err == nil {
		_, err = c.ImportDocuments(context.Background(), slices.Values(documents), crawler.ImportOptions{})
	}
	if err != nil {
		log.Fatal(err)
	}
	return c, func() {
		c.Close()
		os.RemoveAll(cfg.Store.Data)
	}
}

func ExampleCrawler_ImportDocuments() {
	c, done := openTemporary(crawler.Options{})
	defer done()
	progress, err := c.ImportDocuments(context.Background(), slices.Values(notes), crawler.ImportOptions{})
	fmt.Println(progress.Kept, "kept,", progress.Duplicate, "dropped, error:", err)
	// Output: 1 kept, 1 dropped, error: <nil>
}

func ExampleEvent() {
	_, done := openTemporary(crawler.Options{Events: func(e crawler.Event) { fmt.Println(e.Kind, e.URL) }}, notes...)
	done()
	// Output:
	// kept https://example.org/ferry
	// dropped https://example.org/ferry/print
}

func ExampleCrawler_Explain() {
	c, done := openTemporary(crawler.Options{}, notes...)
	defer done()
	e, _ := c.Explain(context.Background(), "example.org/ferry/print")
	fmt.Println(e.State, "of", e.DuplicateOf, "which stays since", e.KeptBecause)
	// Output: duplicate of https://example.org/ferry which stays since its URL is shorter
}

func ExampleCrawler_Changes() {
	c, done := openTemporary(crawler.Options{}, notes...)
	defer done()
	var seq int64 // A real program keeps this between its runs.
	for pass := range 2 {
		for change, err := range c.Changes(context.Background(), seq) {
			if err != nil {
				log.Print(err)
				return
			}
			fmt.Println("pass", pass, change.URL, change.Page.Aliases)
			seq = change.Seq
		}
	}
	// Output: pass 0 https://example.org/ferry [https://example.org/ferry/print]
}

func ExamplePage() {
	c, done := openTemporary(crawler.Options{Markdown: true}, crawler.Document{
		URL:         "https://example.org/ferry",
		ContentType: "text/html",
		Body:        []byte(`<meta name=author content="Harbour office"><h1>Ferry</h1><p>It leaves <em>daily</em>, as the <a href=tides>tides</a> allow.`),
		Fields:      map[string]json.RawMessage{"line": json.RawMessage("7")},
	})
	defer done()
	for page := range c.Pages(context.Background()) {
		fmt.Printf("%s, line %s\n%s\n", page.Author, page.Fields["line"], page.Markdown)
	}
	// Output:
	// Harbour office, line 7
	// # Ferry
	//
	// It leaves *daily*, as the [tides](https://example.org/tides) allow.
}

func ExampleCrawler_Audit() {
	c, done := openTemporary(crawler.Options{}, crawler.Document{
		URL:         "https://example.org/ferry",
		ContentType: "text/html",
		Body:        []byte(`<p>See <a href=#fares>fares</a> and <a href=#times>times</a>.<h2 id=fares>Fares</h2>`),
	})
	defer done()
	findings, _ := c.Audit(context.Background())
	for _, f := range findings {
		fmt.Println(f.Problem, f.URL)
	}
	// Output: broken-anchor https://example.org/ferry#times
}

func Example_errors() {
	c, done := openTemporary(crawler.Options{})
	defer done()
	_, err := c.Explain(context.Background(), "https://example.org/nowhere")
	fmt.Println(errors.Is(err, crawler.ErrUnknownURL))
	_, err = c.Crawl(context.Background(), crawler.CrawlOptions{})
	fmt.Println(errors.Is(err, crawler.ErrNoSeeds))
	// Output:
	// true
	// true
}
