//go:build linux

package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
)

// jsonl writes n records to a file and returns its path.
func jsonl(n int, record func(i int) map[string]string) string {
	file := must(os.CreateTemp(scratch, "*.jsonl"))
	out := bufio.NewWriter(file)
	for i := range n {
		check(json.NewEncoder(out).Encode(record(i)))
	}
	check(out.Flush())
	check(file.Close())
	return file.Name()
}

func documents(n int, text func(i int) []string) string {
	return jsonl(n, func(i int) map[string]string {
		return map[string]string{"url": fmt.Sprint("http://site.example/", i), "text": strings.Join(text(i), "\n\n")}
	})
}

func floods() {
	shared := words(0, 400)
	kinds := []struct {
		name string
		own  func(i int) []string
	}{
		// The first page lacks the line, so the others only add to it. Among themselves they differ in a number.
		{name: "near-copies of one page", own: func(i int) []string { return []string{fmt.Sprint("Visitor ", i)}[:min(i, 1)] }},
		{name: "look-alikes that differ in a number", own: func(i int) []string { return []string{fmt.Sprint("Invoice ", i)} }},
		{name: "pages on one template", own: func(i int) []string { return words(1+i, 50) }},
	}
	for _, flood := range kinds {
		for _, n := range []int{5000, 50_000} {
			store := freshStore()
			path := documents(n, func(i int) []string { return append(flood.own(i), shared...) })
			p := thresh("import", store, path).wait()
			fmt.Printf("  %d %s: %v; %.2f ms CPU a page; %+v\n", n, flood.name, p, p.cpu.Seconds()*1000/float64(n), status(store))
		}
	}
}

// millions imports short records, of which every fifth is a copy. The small import is repeated at the
// end, which shows how far the machine's speed has drifted.
func millions() {
	const small = 100_000
	record := func(i int) []string {
		if i%5 == 4 {
			i--
		}
		return words(i, 50)
	}
	for _, n := range []int{small, *pages, 10 * *pages, small} {
		store := freshStore()
		p := thresh("import", store, documents(n, record)).wait()
		fmt.Printf("  %d records: %v; %.3f ms CPU a page; %+v\n", n, p, p.cpu.Seconds()*1000/float64(n), status(store))
		another := jsonl(1, func(int) map[string]string {
			return map[string]string{"url": "http://site.example/another", "text": strings.Join(record(7), "\n\n")}
		})
		fmt.Printf("    then one more, which copies an old one: %v; %+v\n", thresh("import", store, another).wait(), status(store))
	}
}

func lsi() {
	store := freshStore()
	thresh("import", store, documents(20_000, func(i int) []string { return words(i, 800) })).wait()
	rank := func(method, label string) {
		p := thresh("similar", store, "http://site.example/7", "--method="+method).wait()
		fmt.Printf("  20000 documents of 800 words, %s: %v\n", label, p)
	}
	rank("lsi", "building the model")
	rank("lsi", "with the kept model")
	rank("overlap", "the default")
}

func matchProducts() {
	for _, n := range []int{25_000, 250_000} {
		path := jsonl(n, func(i int) map[string]string {
			// Two offers in a row are one product, and differ in the words from their own source.
			product := rand.New(rand.NewPCG(uint64(i/2), 0))
			own := rand.New(rand.NewPCG(uint64(i), 1))
			word := func(random *rand.Rand, among int) string { return vocabulary[random.IntN(among)] }
			brand := word(product, 300)
			title := fmt.Sprintf("%s %s %s %d %.2s-%d %s %s", brand, word(product, 3000), word(product, 30_000), product.IntN(90),
				word(product, 3000), product.IntN(90_000), word(own, 200), word(own, 3000))
			return map[string]string{
				"id": fmt.Sprint(i), "shop": fmt.Sprint("shop", i%7), "title": title, "brand": brand,
				"weight": fmt.Sprintf("%.1f kg", product.Float64()*30), "description": words(i, 50)[0][:150],
			}
		})
		p := thresh("products", path, "--format=jsonl").wait()
		fmt.Printf("  %v; %s", p, p.log.String())
	}
}
