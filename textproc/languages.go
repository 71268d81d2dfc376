package textproc

import (
	"fmt"
	"slices"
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
	{"english", "en", porterStem},
	{"arabic", "ar", snowballStem(arabic.Stem)},
	{"danish", "da", snowballStem(danish.Stem)},
	{"dutch", "nl", snowballStem(dutch.Stem)},
	{"finnish", "fi", snowballStem(finnish.Stem)},
	{"french", "fr", snowballStem(french.Stem)},
	{"german", "de", snowballStem(german.Stem)},
	{"hungarian", "hu", snowballStem(hungarian.Stem)},
	{"irish", "ga", snowballStem(irish.Stem)},
	{"italian", "it", snowballStem(italian.Stem)},
	{"norwegian", "no", snowballStem(norwegian.Stem)},
	{"portuguese", "pt", snowballStem(portuguese.Stem)},
	{"romanian", "ro", snowballStem(romanian.Stem)},
	{"russian", "ru", snowballStem(russian.Stem)},
	{"spanish", "es", snowballStem(spanish.Stem)},
	{"swedish", "sv", snowballStem(swedish.Stem)},
	{"tamil", "ta", snowballStem(tamil.Stem)},
	{"turkish", "tr", snowballStem(turkish.Stem)},
	{"chinese", "zh", nil},
	{"hindi", "hi", nil},
	{"japanese", "ja", nil},
	{"korean", "ko", nil},
	{"thai", "th", nil},
	{"none", "none", nil},
}

func findLanguage(name string) (language, error) {
	base, _, _ := strings.Cut(strings.ToLower(strings.ReplaceAll(name, "_", "-")), "-")
	if base == "" || base == "porter" {
		return languages[0], nil
	}
	if i := slices.IndexFunc(languages, func(l language) bool { return l.name == base || l.code == base }); i >= 0 {
		return languages[i], nil
	}
	var names []string
	for _, l := range languages {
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
