package spelling

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/config"
	"github.com/thresh/thresh/textproc"
)

var (
	english, _ = textproc.New(textproc.Options{})
	spellers   = New(config.Text{})
)

func words(text string) []*textproc.Term { return english.AppendTerms(nil, text) }

func TestSpelling(t *testing.T) {
	for _, c := range [][3]string{
		{"en", "Résumés resume Łódź İstanbul", "resum resum lodz istanbul"},
		{"en", "v2.14.3 sha256sums", "v 2 14 3 sha 256 sum"},
		{"en", "C++11 -c C# c. a+b 1+ GTK+", "c＋＋ 11 c c＃ c a b 1 gtk"},
		{"en", "출장비는 API를 が", "출 장 비 는 api 를 が"},
		{"none", "Ελλάδα ёж мой हिन्दी", "ελλαδα еж мой हिन्दी"},
		{"de", "Häuser Hauser Wohnungen", "haus haus wohnung"},
		{"es", "habitación habitacion habitaciones", "habit habit habit"},
		{"fr", "installées installee installer", "install install install"},
		{"pt", "configuração configuracoes", "configur configur"},
		{"", "Cafés v2 C++", "café v2 c"},
	} {
		if got := spellers.Named(c[0]).Phrase(words(c[1])...); got != c[2] {
			t.Errorf("%q in %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestAPrefixFindsTheWordsThatStartWithIt(t *testing.T) {
	for _, c := range []struct {
		language, prefix, word string
		want                   bool
	}{
		{"en", "kube", "kubernetes", true},
		{"en", "kubernetes", "kubernetes", true},
		{"en", "configurat", "configuration", true},
		{"en", "runn", "running", true},
		{"en", "config", "conf", false},
		{"en", "v2.1", "v2.14", true},
		{"de", "wohnunge", "Wohnungen", true},
		{"ru", "книга", "книгами", true},
	} {
		speller := spellers.Named(c.language)
		spelled := speller.Phrase(words(c.word)...)
		got := slices.ContainsFunc(speller.Prefixes(words(c.prefix)...), func(phrase string) bool {
			prefix, isPrefix := strings.CutSuffix(phrase, "*")
			return spelled == phrase || isPrefix && strings.HasPrefix(spelled, prefix)
		})
		if got != c.want {
			t.Errorf("%+v: got %v", c, got)
		}
	}
}

func TestChoosingAStemmer(t *testing.T) {
	const german = "Die Häuser am Hafen werden renoviert, und die Mieter ziehen für einige Wochen in andere Wohnungen der Stadt."
	for _, c := range []struct {
		settings             config.Text
		declared, text, want string
	}{
		{config.Text{}, "de", "Wohnungen", "de"},
		{config.Text{}, "", german, "de"},
		{config.Text{}, "en", german, "de"},
		{config.Text{}, "de", "This page has not been translated, and so it is in English.", "en"},
		{config.Text{}, "", "a = e + o * i; de(la)", "en"},
		{config.Text{Language: "french"}, "pl", "Mieszkania", "fr"},
		{config.Text{Stemmer: "none"}, "de", german, "none"},
	} {
		if got := New(c.settings).Choose(c.declared, words(c.text)); got != c.want {
			t.Errorf("%+v: got %q", c, got)
		}
	}
}

// The index cuts at ASCII punctuation, quotes nothing, and counts on single spaces.
func FuzzSpellingsAreSafeToIndex(f *testing.F) {
	f.Add("it's ½ ㎏ \"x\" c++ ͺ ﾞ ำ \xff " + strings.Repeat("é1", 200))
	safe := regexp.MustCompile(`^(([a-z0-9]|[^\x00-\x7f])+ )*$`)
	f.Fuzz(func(t *testing.T, text string) {
		for name, speller := range spellers.named {
			if got := speller.Append(nil, words(text)); !safe.Match(got) {
				t.Errorf("in %q: %q", name, got)
			}
		}
	})
}
