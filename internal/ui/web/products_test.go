package web

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
)

func TestTheProductsScreen(t *testing.T) {
	long := strings.Repeat("Беспроводные наушники ", 10) + "QX4200"
	records := ""
	for url, fields := range map[string]string{
		"a.example/small": `"name": "Slate", "size": "256 GB", "sku": "1", "offers": {"price": "1.099,00", "priceCurrency": "EUR"}`,
		"a.example/large": `"name": "Slate", "size": "1 TB", "sku": "2", "offers": {"price": "1.899,00", "priceCurrency": "EUR"}`,
		"a.example/1":     `"name": "` + long + `"`, "a.example/2": `"name": "` + long + `"`, "a.example/3": `"name": "` + long + `"`,
	} {
		page, err := json.Marshal(`<script type="application/ld+json">{"@type": "Product", ` + fields + `}</script><p>` + url)
		check(t, err)
		records += fmt.Sprintf("{\"url\": \"https://%s\", \"html\": %s}\n", url, page)
	}
	onBothEngines(t, func(t *testing.T, cfg config.Config) {
		writer, err := crawler.Open(t.Context(), cfg, crawler.Options{Stdin: strings.NewReader(records)})
		check(t, err)
		_, err = writer.Import(t.Context(), []string{"-"}, crawler.ImportOptions{})
		check(t, err)
		check(t, writer.Close())
		expectOn(t, serve(t, cfg)+"/products", "<bdi>256 GB</bdi>", "<bdi>1 TB</bdi>", "<bdi>1.099,00 EUR</bdi>", long, "no price",
			"2 repeats", "not: a repeat of")
	})
}

func TestRightToLeftWordsStandApart(t *testing.T) {
	got := byDirection("titles +0.80, only one says אדום כהה -0.10")
	want := []phrase{{Text: "titles +0.80, only one says "}, {Text: "אדום כהה", IsRightToLeft: true}, {Text: " -0.10"}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}
