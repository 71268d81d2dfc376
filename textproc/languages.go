package textproc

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

type language struct {
	name, code string
	stem       func(string) string // nil leaves words whole
}

var languages = []language{
	{name: "english", code: "en", stem: porterStem},
	{name: "arabic", code: "ar", stem: snowballStem(arabic.Stem)},
	{name: "danish", code: "da", stem: snowballStem(danish.Stem)},
	{name: "dutch", code: "nl", stem: snowballStem(dutch.Stem)},
	{name: "finnish", code: "fi", stem: snowballStem(finnish.Stem)},
	{name: "french", code: "fr", stem: snowballStem(french.Stem)},
	{name: "german", code: "de", stem: snowballStem(german.Stem)},
	{name: "hungarian", code: "hu", stem: snowballStem(hungarian.Stem)},
	{name: "irish", code: "ga", stem: snowballStem(irish.Stem)},
	{name: "italian", code: "it", stem: snowballStem(italian.Stem)},
	{name: "norwegian", code: "no", stem: snowballStem(norwegian.Stem)},
	{name: "portuguese", code: "pt", stem: snowballStem(portuguese.Stem)},
	{name: "romanian", code: "ro", stem: snowballStem(romanian.Stem)},
	{name: "russian", code: "ru", stem: snowballStem(russian.Stem)},
	{name: "spanish", code: "es", stem: snowballStem(spanish.Stem)},
	{name: "swedish", code: "sv", stem: snowballStem(swedish.Stem)},
	{name: "tamil", code: "ta", stem: snowballStem(tamil.Stem)},
	{name: "turkish", code: "tr", stem: snowballStem(turkish.Stem)},
	{name: "chinese", code: "zh"},
	{name: "hindi", code: "hi"},
	{name: "japanese", code: "ja"},
	{name: "korean", code: "ko"},
	{name: "thai", code: "th"},
	{name: "none", code: "none"},
}

func findLanguage(name string) (language, error) {
	base, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(name, "_", "-")), "-")
	if base == "" || base == "porter" {
		return languages[0], nil
	}
	var names []string
	for _, l := range languages {
		if l.name == base || l.code == base {
			return l, nil
		}
		names = append(names, l.name)
	}
	return language{}, fmt.Errorf("%q is not one of %s", name, strings.Join(names, ", "))
}

func porterStem(word string) string { return string(porter.StemWithoutLowerCasing([]rune(word))) }

func snowballStem(stem func(*snowball.Env) bool) func(string) string {
	return func(word string) string {
		env := snowball.NewEnv(word)
		stem(env)
		return env.Current()
	}
}
