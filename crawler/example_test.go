package crawler_test

import (
	"context"
	"fmt"
	"log"
	"net/http/httptest"
	"os"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/crawler"
	"github.com/thresh/thresh/internal/ui/demo"
)

func Example() {
	site := httptest.NewServer(demo.Site())
	defer site.Close()
	ctx, cfg := context.Background(), config.Default()
	cfg.Seeds, cfg.Politeness.Delay = []string{site.URL}, 0
	cfg.Store.Data, _ = os.MkdirTemp("", "thresh")
	defer os.RemoveAll(cfg.Store.Data)

	c, err := crawler.Open(ctx, cfg, crawler.Options{})
	if err != nil {
		log.Print(err)
		return
	}
	defer c.Close()
	summary, err := c.Crawl(ctx, crawler.CrawlOptions{})
	fmt.Println(summary.Kept, "kept,", summary.Duplicate, "dropped, error:", err)
	// Output: 7 kept, 7 dropped, error: <nil>
}
