package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/language"
)

// markup matches what is not prose in a message: names of templates, targets of links, code, tags and variables.
var markup = regexp.MustCompile(`\{\{[^|{}]*|\[\[[^|\]]*|<(?:code|kbd|var)>.*?</|<[^>]*>|&\w+;|\$\w+|https?://\S+`)

// notLanguages are MediaWiki's notes for translators, and other names for languages that it has already:
// Serbo-Croatian and Moldovan.
var notLanguages = []string{"qqq", "sh", "mo"}

// varieties have a code of their own in MediaWiki, and belong to a language of ISO 639-1. Much of their
// text is in its standard form, so as rivals they would leave that language in doubt.
var varieties = map[string]string{
	"acm": "ar", "aeb": "ar", "apc": "ar", "arq": "ar", "ary": "ar", "arz": "ar", "aln": "sq", "frc": "fr", "qug": "qu",
}

// learn reads the translations of MediaWiki's messages, which are in files such as i18n/pt-br.json.
func learn(mediawiki, output string) error {
	words := map[string][]string{}
	err := filepath.WalkDir(mediawiki, func(path string, _ fs.DirEntry, err error) error {
		tag, isJSON := strings.CutSuffix(filepath.Base(path), ".json")
		if err != nil || !isJSON || !strings.Contains(filepath.ToSlash(path), "/i18n/") || slices.Contains(notLanguages, baseOf(tag)) {
			return err
		}
		found, err := translatedWords(path, baseOf(tag) == "en")
		words[tag] = append(words[tag], found...)
		return err
	})
	if err != nil {
		return err
	}
	var corpora []language.Corpus
	for _, tag := range slices.Sorted(maps.Keys(words)) {
		corpus := language.Corpus{Code: varieties[baseOf(tag)], Text: strings.Join(words[tag], " ")}
		if len(baseOf(tag)) == 2 {
			corpus.Code = baseOf(tag)
		}
		corpora = append(corpora, corpus)
	}
	model, err := language.Learn(corpora)
	if err != nil {
		return err
	}
	return os.WriteFile(output, model, 0o644)
}

func baseOf(tag string) string {
	base, _, _ := strings.Cut(tag, "-")
	return base
}

// translatedWords leaves out the words that a message has kept from its English original.
func translatedWords(path string, isEnglish bool) (words []string, err error) {
	messages, err := readMessages(path)
	if err != nil {
		return nil, err
	}
	originals, err := readMessages(filepath.Join(filepath.Dir(path), "en.json"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	for _, key := range slices.Sorted(maps.Keys(messages)) {
		message, _ := messages[key].(string) // The list of authors is no string.
		original, _ := originals[key].(string)
		english := language.Words(original)
		for _, word := range language.Words(markup.ReplaceAllString(message, " ")) {
			if isEnglish || len(word) <= 2 || !slices.Contains(english, word) {
				words = append(words, word)
			}
		}
	}
	return words, nil
}

func readMessages(path string) (messages map[string]any, err error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	if err := json.Unmarshal(data, &messages); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return messages, nil
}
