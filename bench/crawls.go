//go:build linux

package main

import (
	"fmt"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gocolly/colly/v2"
)

// followLinks is the baseline: colly as its examples use it, keeping nothing.
func followLinks(seeds []string) {
	crawler := colly.NewCollector(colly.Async())
	check(crawler.Limit(&colly.LimitRule{DomainGlob: "*", Parallelism: 8}))
	crawler.OnHTML("a[href]", func(link *colly.HTMLElement) {
		url, _, _ := strings.Cut(link.Request.AbsoluteURL(link.Attr("href")), "#")
		if slices.ContainsFunc(seeds, func(seed string) bool { return strings.HasPrefix(url, seed) }) {
			_ = crawler.Visit(url) // it refuses what it has seen
		}
	})
	for _, seed := range seeds {
		check(crawler.Visit(seed))
	}
	crawler.Wait()
}

// serveManuals returns their seeds, or none if one is not installed.
func serveManuals() (seeds []string, stop func()) {
	var servers []*httptest.Server
	stop = func() {
		for _, server := range servers {
			server.Close()
		}
	}
	for dir := range strings.SplitSeq(*manuals, ",") {
		if _, err := os.Stat(filepath.Join(dir, "index.html")); err != nil {
			fmt.Println("  skipped: install python3.11-doc, postgresql-doc-15, sqlite3-doc and git-doc, or give -manuals:", err)
			return nil, stop
		}
		servers = append(servers, httptest.NewServer(http.FileServer(http.Dir(dir))))
		seeds = append(seeds, servers[len(servers)-1].URL+"/")
	}
	return seeds, stop
}

func speed() {
	seeds, stop := serveManuals()
	defer stop()
	if seeds == nil {
		return
	}
	var ratios []float64
	for range 3 {
		store := freshStore()
		ours := thresh(append([]string{"crawl", store, "--delay=0", "--per-host=8"}, seeds...)...).wait()
		bare := start(must(os.Executable()), append([]string{"colly"}, seeds...)...).wait()
		const someNotFound = 8
		wgetFlags := []string{"-qr", "-linf", "--no-proxy", "--max-redirect=1", "--follow-tags=a", "--delete-after", "-P", scratch + "/wget"}
		wget := start("wget", append(wgetFlags, seeds...)...).wait(someNotFound)
		fmt.Printf("  thresh %v, %+v\n  colly  %v\n  wget   %v\n", ours, status(store), bare, wget)
		ratios = append(ratios, ours.cpu.Seconds()/bare.cpu.Seconds())
	}
	fmt.Printf("  median CPU against colly: %.2f×\n", median(ratios))
}

func scale() {
	for _, size := range []int{*pages / 10, *pages} {
		w := (&web{hosts: 1000, pages: size / 1000}).start()
		store := freshStore()
		p := thresh("crawl", store, w.seeds, "--delay=0").wait()
		w.expect(store)
		disk := must(os.Stat(filepath.Join(scratch, "store", "thresh.db"))).Size()
		fmt.Printf("  %d pages: %v; %.3f ms CPU and %d bytes a page\n", size, p, p.cpu.Seconds()*1000/float64(size), disk/int64(size))
		seeds := strings.Fields(string(must(os.ReadFile(filepath.Join(scratch, "seeds.txt")))))
		unseen := strings.Replace(seeds[0], "/0?", "/99999999?", 1)
		fmt.Printf("    resume, fetch one page and settle: %v\n", thresh("crawl", store, unseen, "--delay=0").wait())
		text := slices.DeleteFunc(strings.Fields(words(1, 300)[0]), func(word string) bool { return len(word) < 8 })
		for _, query := range []string{text[1], text[1] + " " + text[2], `"the ` + text[1] + `"`, "the"} {
			fmt.Printf("    search %s: %v\n", query, thresh("search", store, query).wait().wall.Round(time.Millisecond))
		}
		w.stop()
	}
}

func latency() {
	const wait = 200 * time.Millisecond
	for _, workers := range []int{64, 256} {
		w := (&web{hosts: 1000, pages: workers / 12, latency: wait}).start()
		store := freshStore()
		p := thresh("crawl", store, w.seeds, fmt.Sprint("--workers=", workers)).wait()
		rate := float64(w.requests.Load()) / p.wall.Seconds()
		allowed := float64(workers) / wait.Seconds()
		fmt.Printf("  %d workers: %.0f requests/s of %.0f allowed, %.0f%%; %v\n", workers, rate, allowed, 100*rate/allowed, p)
		w.expect(store)
		w.stop()
	}
}

func soak() {
	const kills = 50
	w := (&web{hosts: 20, pages: 500, latency: 5 * time.Millisecond}).start()
	defer w.stop()
	crawl := func(store string, flags ...string) *process {
		args := []string{"crawl", store, w.seeds, "--delay=0", "--set=fetch.timeout=200ms", "--set=politeness.retry_delay=10ms"}
		return thresh(append(args, flags...)...)
	}
	store := freshStore()
	crawl(store).wait()
	w.expect(store)
	clean := thresh("dups", store, "--format=csv").wait().out.String()
	w.faults = 0.04
	store = freshStore()
	total := int64(w.hosts * w.pages)
	w.requests.Store(0)
	for kill := range int64(kills) {
		p := crawl(store)
		// Each kill falls at a random point in its own share of the requests.
		target := (kill*total + rand.Int64N(total)) / kills
		for w.requests.Load() < target {
			time.Sleep(time.Millisecond)
		}
		time.Sleep(rand.N(40 * time.Millisecond))
		check(p.Process.Kill())
		p.wait(-1)
	}
	crawl(store, "--retry-failed").wait()
	thresh("verify", store).wait()
	w.expect(store)
	if thresh("dups", store, "--format=csv").wait().out.String() != clean {
		panic("the duplicate log differs from that of a clean run")
	}
	fmt.Printf("  %d kills, 4%% bad answers, %d requests: the same log as a clean run, and verify passes\n", kills, w.requests.Load())
}
