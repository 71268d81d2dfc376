package textproc_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/thresh/thresh/textproc"
)

func Example() {
	analyzer, _ := textproc.New(textproc.Options{})
	for _, token := range analyzer.Tokens("The beekeepers were inspecting.") {
		fmt.Println(token.Stem, token.Stop)
	}
	// Output:
	// the true
	// beekeep false
	// were true
	// inspect false
}

func terms(t testing.TB, o textproc.Options, text string) []*textproc.Term {
	t.Helper()
	analyzer, err := textproc.New(o)
	if err != nil {
		t.Fatal(err)
	}
	return analyzer.AppendTerms(nil, text)
}

func TestStems(t *testing.T) {
	for _, c := range [][3]string{
		{"", "Caresses, ponies; RELATIONAL hopping", "caress poni relat hop"},
		{"", "route 66 in v1.25", "rout 66 in v1 25"},
		{"none", "Straße ＡＢＣ ﬁne e\u0301cole", "strasse abc fine école"},
		{"none", "hy\u00adphen ⑴", "hyphen 1"},
		{"none", "日本語abcです", "日 本 語 abc で す"},
		{"none", "น้ำดี", "น้ ํา ดี"},
		{"none", "हिन्दी भाषा", "हिन्दी भाषा"},
		{"none", "كَتَبَ الـولد", "كتب الولد"},
		{"de", "Häuser", "haus"},
		{"French", "continuellement", "continuel"},
		{"ru-RU", "книгами", "книг"},
	} {
		var stems []string
		for _, term := range terms(t, textproc.Options{Language: c[0]}, c[1]) {
			stems = append(stems, term.Stem)
		}
		if got := strings.Join(stems, " "); got != c[2] {
			t.Errorf("%q in %q: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func TestOptions(t *testing.T) {
	own := terms(t, textproc.Options{StopWords: []string{"Cats"}, Stemmer: "none"}, "the cats")
	if own[0].Stop || !own[1].Stop || own[1].Stem != "cats" {
		t.Errorf("own stop words without stemming gave %v and %v", *own[0], *own[1])
	}
	cars := terms(t, textproc.Options{Synonyms: [][]string{{"car", "automobile"}}}, "cars automobiles bus")
	if cars[0].Hash != cars[1].Hash || cars[0].Hash == cars[2].Hash || cars[1].Stem != "automobil" {
		t.Errorf("synonyms gave %v, %v and %v", *cars[0], *cars[1], *cars[2])
	}
	for _, bad := range []textproc.Options{{Language: "klingon"}, {Stemmer: "x"}, {Synonyms: [][]string{{"two words"}}}} {
		if _, err := textproc.New(bad); err == nil {
			t.Errorf("%+v was accepted", bad)
		}
	}
}

func TestShingles(t *testing.T) {
	for _, c := range []struct {
		form, text      string
		total, distinct int
	}{
		{"2 words", "the red fox and the red fox", 3, 2},
		{"5 words", "red fox", 1, 1},
		{"2 words", "to be or to be", 4, 3},
		{"2 chars", "abcdabd", 6, 5},
		{"3 stop-words", "a fox ran to the old barn", 3, 3},
		{"3 stop-words", "buy sudzo soap now", 2, 2},
		{"2 words", "กขคงจฉชซ", 3, 3},
		{"2 words", "", 0, 0},
	} {
		shingling, err := textproc.ParseShingling(c.form)
		got := shingling.AppendShingles(nil, terms(t, textproc.Options{}, c.text))
		if distinct := slices.Compact(slices.Sorted(slices.Values(got))); err != nil || len(got) != c.total || len(distinct) != c.distinct {
			t.Errorf("%+v: got %d, %d distinct, error %v", c, len(got), len(distinct), err)
		}
	}
	for _, bad := range []string{"", "0 words", "2 lines"} {
		if _, err := textproc.ParseShingling(bad); err == nil {
			t.Errorf("%q was accepted", bad)
		}
	}
}

// The search index relies on this: it splits stems at ASCII punctuation, and quotes none.
func FuzzStemsAreSafeToIndex(f *testing.F) {
	f.Add("it's ½ ㎏ \"x\" \xff" + strings.Repeat("é", 80))
	safe := regexp.MustCompile(`^([a-z0-9]|[^\x00-\x7f])+$`)
	f.Fuzz(func(t *testing.T, text string) {
		for _, term := range terms(t, textproc.Options{}, text) {
			if !safe.MatchString(term.Stem) || len(term.Stem) > 64 || !utf8.ValidString(term.Stem) {
				t.Errorf("stem %q", term.Stem)
			}
		}
	})
}
