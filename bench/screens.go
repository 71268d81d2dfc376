//go:build linux

package main

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// screens times the web view on a large crawl. Each screen is asked of a new server, which has no summary yet.
func screens() {
	w := (&web{hosts: 200, pages: 1000}).start()
	store := freshStore()
	thresh("crawl", store, w.seeds, "--delay=0").wait()
	w.expect(store)
	w.stop()
	seed := strings.Fields(string(must(os.ReadFile(filepath.Join(scratch, "seeds.txt")))))[0]
	page := func(n string) string { return url.QueryEscape(strings.Replace(seed, "/0?", "/"+n+"?", 1)) }
	for _, path := range []string{
		"/", "/groups", "/groups?host=127.1.0.1&min=90&page=2", "/look-alikes", "/calls", "/patterns", "/audit", "/problems", "/products",
		"/why?url=" + page("4"), "/links?url=" + page("0"), "/compare?a=" + page("1") + "&b=" + page("2"), "/search?q=the",
	} {
		timeScreen(store, path)
	}
}

func timeScreen(store, path string) {
	free := must(net.Listen("tcp", "127.0.0.1:0"))
	check(free.Close())
	server := thresh("serve", store, "--addr="+free.Addr().String())
	defer func() {
		const interrupted = 130
		check(server.Process.Signal(os.Interrupt))
		server.wait(interrupted)
	}()
	time.Sleep(500 * time.Millisecond)
	began := time.Now()
	first, isWhole := ask("http://" + free.Addr().String() + path)
	for !isWhole {
		_, isWhole = ask("http://" + free.Addr().String() + path)
	}
	whole := time.Since(began)
	again, _ := ask("http://" + free.Addr().String() + path)
	fmt.Printf("  %-22.22s answers in %.2f s, is whole after %.2f s, and then takes %.2f s\n", path, first.Seconds(), whole.Seconds(), again.Seconds())
}

func ask(address string) (took time.Duration, isWhole bool) {
	began := time.Now()
	response, err := http.Get(address)
	check(err)
	defer response.Body.Close()
	body := string(must(io.ReadAll(response.Body)))
	if response.StatusCode/100 != 2 {
		panic(address + ": " + response.Status)
	}
	return time.Since(began), response.StatusCode == http.StatusOK && !strings.Contains(body, "still being counted")
}
