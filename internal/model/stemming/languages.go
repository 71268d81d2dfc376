// Package stemming lists the languages that have a stemmer or stop words.
package stemming

import (
	"fmt"
	"strings"

	porter "github.com/blevesearch/go-porterstemmer"
	snowball "github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/arabic"
	"github.com/blevesearch/snowballstem/danish"
	"github.com/blevesearch/snowballstem/dutch"
	"github.com/blevesearch/snowballstem/finnish"
	"github.com/blevesearch/snowballstem/french"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/hungarian"
	"github.com/blevesearch/snowballstem/irish"
	"github.com/blevesearch/snowballstem/italian"
	"github.com/blevesearch/snowballstem/norwegian"
	"github.com/blevesearch/snowballstem/portuguese"
	"github.com/blevesearch/snowballstem/romanian"
	"github.com/blevesearch/snowballstem/russian"
	"github.com/blevesearch/snowballstem/spanish"
	"github.com/blevesearch/snowballstem/swedish"
	"github.com/blevesearch/snowballstem/tamil"
	"github.com/blevesearch/snowballstem/turkish"
)

// Language is what is known of one language's words.
type Language struct {
	Name, Code string
	Stem       func(string) string // nil leaves words whole
}

// StopWords returns the words that say nothing of a text's subject.
func (l Language) StopWords() []string { return strings.Fields(stopWords[l.Name]) }

// Languages has English first, which is the default.
var Languages = []Language{
	{Name: "english", Code: "en", Stem: porterStem},
	{Name: "arabic", Code: "ar", Stem: snowballStem(arabic.Stem)},
	{Name: "danish", Code: "da", Stem: snowballStem(danish.Stem)},
	{Name: "dutch", Code: "nl", Stem: snowballStem(dutch.Stem)},
	{Name: "finnish", Code: "fi", Stem: snowballStem(finnish.Stem)},
	{Name: "french", Code: "fr", Stem: snowballStem(french.Stem)},
	{Name: "german", Code: "de", Stem: snowballStem(german.Stem)},
	{Name: "hungarian", Code: "hu", Stem: snowballStem(hungarian.Stem)},
	{Name: "irish", Code: "ga", Stem: snowballStem(irish.Stem)},
	{Name: "italian", Code: "it", Stem: snowballStem(italian.Stem)},
	{Name: "norwegian", Code: "no", Stem: snowballStem(norwegian.Stem)},
	{Name: "portuguese", Code: "pt", Stem: snowballStem(portuguese.Stem)},
	{Name: "romanian", Code: "ro", Stem: snowballStem(romanian.Stem)},
	{Name: "russian", Code: "ru", Stem: snowballStem(russian.Stem)},
	{Name: "spanish", Code: "es", Stem: snowballStem(spanish.Stem)},
	{Name: "swedish", Code: "sv", Stem: snowballStem(swedish.Stem)},
	{Name: "tamil", Code: "ta", Stem: snowballStem(tamil.Stem)},
	{Name: "turkish", Code: "tr", Stem: snowballStem(turkish.Stem)},
	{Name: "chinese", Code: "zh"},
	{Name: "hindi", Code: "hi"},
	{Name: "japanese", Code: "ja"},
	{Name: "korean", Code: "ko"},
	{Name: "thai", Code: "th"},
	{Name: "none", Code: "none"},
}

// Find returns the language of a name such as "german", or of a tag such as "de-AT".
func Find(name string) (Language, error) {
	base, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(name, "_", "-")), "-")
	if base == "" || base == "porter" {
		return Languages[0], nil
	}
	var names []string
	for _, l := range Languages {
		if l.Name == base || l.Code == base {
			return l, nil
		}
		names = append(names, l.Name)
	}
	return Language{}, fmt.Errorf("%q is not one of %s", name, strings.Join(names, ", "))
}

func porterStem(word string) string { return string(porter.StemWithoutLowerCasing([]rune(word))) }

func snowballStem(stem func(*snowball.Env) bool) func(string) string {
	return func(word string) string {
		env := snowball.NewEnv(word)
		stem(env)
		return env.Current()
	}
}
