package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	tags "golang.org/x/text/language"

	"github.com/thresh/thresh/internal/model/language"
)

// translation is paragraphs in the language that their publisher names.
type translation struct {
	code       string
	paragraphs []string
}

func measure(handbook, udhr string) error {
	books, err := readHandbook(filepath.Join(handbook, "usr/share/doc/debian-handbook/html"))
	if err != nil {
		return err
	}
	declarations, err := readDeclarations(filepath.Join(udhr, "declaration"))
	if err != nil {
		return err
	}
	var named, others []translation
	for _, t := range declarations {
		if slices.Contains(language.Codes(), t.code) {
			named = append(named, t)
		} else {
			others = append(others, t)
		}
	}
	report("handbook", books)
	report("declaration, named languages", named)
	report("declaration, other languages", others)
	return nil
}

func report(name string, translations []translation) {
	const most = 100 // texts of one translation, so that the complete ones do not decide
	for _, size := range []int{100, 400, 2000} {
		var all, right, wrong float64
		codes := map[string]bool{}
		for _, t := range translations {
			texts := cut(t.paragraphs, size)
			for i := range min(len(texts), most) {
				all++
				codes[t.code] = true
				if got := language.Of(texts[i*len(texts)/min(len(texts), most)]); got == t.code {
					right++
				} else if got != "" {
					wrong++
				}
			}
		}
		fmt.Printf("%s: %.0f texts of %d characters in %d languages: %.1f%% right, %.1f%% wrong\n", name, all, size, len(codes), 100*right/all, 100*wrong/all)
	}
}

// cut returns texts that end at the first space after size characters.
func cut(paragraphs []string, size int) (texts []string) {
	text := ""
	for word := range strings.FieldsSeq(strings.Join(paragraphs, " ")) {
		if text += word + " "; utf8.RuneCountInString(text) >= size {
			texts, text = append(texts, text), ""
		}
	}
	return texts
}

// readHandbook leaves out the paragraphs that are still in English: those with much of the English page's words.
func readHandbook(folder string) (books []translation, err error) {
	locales, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	pages, _ := filepath.Glob(filepath.Join(folder, "en-US", "*.html"))
	books = make([]translation, len(locales))
	for _, page := range pages {
		_, original, err := readParagraphs(page, "div.para")
		if err != nil {
			return nil, err
		}
		english := language.Words(strings.Join(original, " "))
		slices.Sort(english)
		for i, locale := range locales {
			_, paragraphs, err := readParagraphs(filepath.Join(folder, locale.Name(), filepath.Base(page)), "div.para")
			if err != nil {
				return nil, err
			}
			books[i].code = baseOf(locale.Name())
			books[i].paragraphs = append(books[i].paragraphs, slices.DeleteFunc(paragraphs, func(paragraph string) bool {
				return books[i].code != "en" && shareIn(language.Words(paragraph), english) >= 0.4
			})...)
		}
	}
	return books, nil
}

func shareIn(words, sorted []string) (share float64) {
	for _, word := range words {
		if _, found := slices.BinarySearch(sorted, word); found {
			share += 1 / float64(len(words))
		}
	}
	return share
}

// readDeclarations returns the second half of each translation, since limits were chosen on the first.
// Files that have a number for a name are left out: they are of dialects and unidentified languages.
func readDeclarations(folder string) (all []translation, err error) {
	files, _ := filepath.Glob(filepath.Join(folder, "[a-z]*.html"))
	if len(files) == 0 {
		return nil, fmt.Errorf("%s has no declarations", folder)
	}
	for _, file := range files {
		tag, paragraphs, err := readParagraphs(file, "p")
		if err != nil {
			return nil, err
		}
		base, _ := tags.Macro.Make(baseOf(tag)).Base() // as zh for cmn
		all = append(all, translation{code: base.String(), paragraphs: paragraphs[len(paragraphs)/2:]})
	}
	return all, nil
}

func readParagraphs(path, selector string) (tag string, paragraphs []string, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return "", nil, err
	}
	page, err := goquery.NewDocumentFromReader(bytes.NewReader(data))
	if err != nil {
		return "", nil, fmt.Errorf("%s: %w", path, err)
	}
	paragraphs = page.Find(selector).Map(func(_ int, s *goquery.Selection) string { return s.Text() })
	return page.Find("html").AttrOr("lang", ""), paragraphs, nil
}
