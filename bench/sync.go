//go:build linux

package main

import (
	"fmt"
	"os"
	"strings"

	"github.com/thresh/thresh/internal/testkit"
)

// syncManuals measures a first sync, and one after a refresh that finds nothing new.
func syncManuals() {
	seeds, stop := serveManuals()
	defer stop()
	if seeds == nil {
		return
	}
	store := freshStore()
	crawl := append([]string{"crawl", store, "--delay=0", "--per-host=8"}, seeds...)
	thresh(crawl...).wait()
	fmt.Printf("  %+v\n", status(store))
	check(os.Setenv("SEARCH_KEY", testkit.SearchKey))
	for _, name := range []string{"meilisearch", "opensearch"} {
		func() {
			server, err := testkit.StartSearchEngine(name, false)
			if err != nil {
				fmt.Println("  skipped:", err)
				return
			}
			defer server.Close()
			for _, night := range []string{"first", "quiet"} {
				p := thresh("sync", store, "--set=sync.engine="+name, "--set=sync.url="+server.URL, "--set=sync.key_env=SEARCH_KEY").wait()
				_, summary, _ := strings.Cut(p.log.String(), "Synced")
				fmt.Printf("  %s, %s: %v\n    Synced%s", name, night, p, summary)
				thresh(append(crawl, "--refresh")...).wait()
			}
		}()
	}
}
