//go:build linux

package main

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/testkit"
)

// rendering crawls an application whose every page is a shell that fetches its text.
func rendering() {
	const pages = 600 // enough for a restart of the browser
	const shell = `<!doctype html><title>App</title><div id=app></div><script src=/app.js></script>`
	const script = `fetch('/text' + location.pathname).then(r => r.text()).then(t => app.innerHTML = t)`
	site := http.NewServeMux()
	site.HandleFunc("/app.js", testkit.Text(script, "Content-Type", "text/javascript"))
	site.HandleFunc("/page/", testkit.Text(shell))
	site.HandleFunc("/text/page/{n}", func(w http.ResponseWriter, r *http.Request) {
		n := must(strconv.Atoi(r.PathValue("n")))
		var links []string
		for child := 8*n + 1; child <= 8*n+8 && child < pages; child++ {
			links = append(links, strconv.Itoa(child))
		}
		must(io.WriteString(w, testkit.Page(words(n, 300), links...)))
	})
	server := httptest.NewServer(site)
	defer server.Close()

	for _, setting := range []string{"render.tabs=4", "render.tabs=12"} {
		store := freshStore()
		p := thresh("crawl", store, server.URL+"/page/0", "--render=auto", "--delay=0", "--per-host=8", "--set="+setting)
		peak := make(chan int)
		go func() { peak <- peakOfFamily(p.Process.Pid) }()
		p.wait()
		if got := status(store); got != (counts{Kept: pages}) {
			panic(fmt.Sprintf("the store has %+v", got))
		}
		fmt.Printf("  %s: %.1f pages/s; %d MB with the browser, %d MB without\n", setting, pages/p.wall.Seconds(), <-peak, p.peakMB)
	}
}

// peakOfFamily returns the most MB that a process and its descendants take until it ends.
func peakOfFamily(pid int) (peak int) {
	for size := sizeOfFamily(strconv.Itoa(pid)); size > 0; size = sizeOfFamily(strconv.Itoa(pid)) {
		peak = max(peak, size>>10)
		time.Sleep(time.Second)
	}
	return peak
}

// sizeOfFamily adds up proportional set sizes in kB, so shared pages count once. A process may end
// at any time, and then its files are missing.
func sizeOfFamily(pid string) (size int) {
	sizes, _ := os.ReadFile("/proc/" + pid + "/smaps_rollup")
	if _, rest, ok := strings.Cut(string(sizes), "Pss:"); ok {
		size = must(strconv.Atoi(strings.Fields(rest)[0]))
	}
	for _, list := range must(filepath.Glob("/proc/" + pid + "/task/*/children")) {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			size += sizeOfFamily(child)
		}
	}
	return size
}
