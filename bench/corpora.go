//go:build linux

package main

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/net/html"
)

// essays is prose that is no manual.
var essays = manual{name: "essays", pkg: "anarchism", folder: "doc/anarchism/html"}

// realPages returns the text of some manuals' pages, about as many bytes of each manual, in a fixed random order.
// Pages are taken in the order of their names, so that the versions and translations of a page come together.
func realPages(manuals []manual, bytesEach int) (texts []string) {
	for _, m := range manuals {
		size := 0
		for _, path := range htmlFiles(must(m.root())) {
			if size < bytesEach {
				texts = append(texts, visibleText(path))
				size += len(texts[len(texts)-1])
			}
		}
	}
	rand.New(rand.NewPCG(1, 1)).Shuffle(len(texts), func(i, j int) { texts[i], texts[j] = texts[j], texts[i] })
	return texts
}

// records writes texts as JSON Lines, and returns the file's path.
func records(texts []string) string {
	return jsonl(len(texts), func(i int) map[string]string { return map[string]string{"text": texts[i]} })
}

func htmlFiles(root string) (paths []string) {
	for _, top := range must(filepath.Glob(root + "/*")) {
		top, err := filepath.EvalSymlinks(top) // Versions are linked.
		if err != nil {
			continue // It leads into another package.
		}
		check(filepath.WalkDir(top, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && entry.Type().IsRegular() && filepath.Ext(path) == ".html" {
				paths = append(paths, path)
			}
			return err
		}))
	}
	slices.SortStableFunc(paths, func(a, b string) int { return strings.Compare(filepath.Base(a), filepath.Base(b)) })
	return paths
}

// visibleText returns all of a page's text in paragraphs, with its menus, as a simple extractor would.
func visibleText(path string) string {
	file := must(os.Open(path))
	defer file.Close()
	breaks := strings.Fields("p div pre li dt dd tr h1 h2 h3 h4 h5 h6 title")
	var paragraphs []string
	var open strings.Builder
	isCode := false
	for page := html.NewTokenizer(file); page.Next() != html.ErrorToken; {
		switch token := page.Token(); {
		case token.Type == html.TextToken && !isCode:
			open.WriteString(token.Data)
		case token.Data == "script", token.Data == "style":
			isCode = token.Type == html.StartTagToken
		case slices.Contains(breaks, token.Data) && strings.TrimSpace(open.String()) != "":
			paragraphs = append(paragraphs, strings.Join(strings.Fields(open.String()), " "))
			open.Reset()
		}
	}
	return strings.Join(paragraphs, "\n\n")
}

// withPrompts makes records as for tuning a model, from the distinct paragraphs of some texts. Each has one of a few
// prompts of three paragraphs, and two paragraphs of its own. Every twentieth repeats an earlier one, with a line added.
func withPrompts(texts []string, count int) (made []string) {
	const prompts, fewestWords, mostWords = 20, 20, 120
	var paragraphs []string
	seen := map[string]bool{}
	for _, text := range texts {
		for p := range strings.SplitSeq(text, "\n\n") {
			if words := strings.Count(p, " ") + 1; fewestWords <= words && words <= mostWords && !seen[p] {
				seen[p] = true
				paragraphs = append(paragraphs, p)
			}
		}
	}
	random := rand.New(rand.NewPCG(2, 2))
	random.Shuffle(len(paragraphs), func(i, j int) { paragraphs[i], paragraphs[j] = paragraphs[j], paragraphs[i] })
	shared, own := paragraphs[:3*prompts], paragraphs[3*prompts:]
	for i := range count {
		if i%20 == 19 {
			made = append(made, made[random.IntN(i)]+"\n\nThank you.")
			continue
		}
		prompt := strings.Join(shared[3*random.IntN(prompts):][:3], " ")
		made = append(made, prompt+"\n\n"+own[2*i]+"\n\n"+own[2*i+1])
	}
	return made
}
