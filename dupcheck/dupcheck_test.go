package dupcheck_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/thresh/thresh/dupcheck"
	"github.com/thresh/thresh/internal/testkit"
	"github.com/thresh/thresh/textproc"
)

type page = dupcheck.Page

var prose = testkit.Prose[string]

func ExampleIndex() {
	const text = "Grain keeps for years when it is dry, cool and sealed. Use metal bins with tight lids, " +
		"raise them off the floor on slats, and look into each of them every month."
	index, _ := dupcheck.NewIndex(dupcheck.Options{})
	index.Add("guide", text)
	if match, ok := index.Add("reprint", text+" Updated today."); ok {
		fmt.Printf("a copy of %s, %.2f similar\n", match.ID, match.Similarity)
	}
	// Output: a copy of guide, 0.97 similar
}

func checker(t testing.TB, o dupcheck.Options) *dupcheck.Checker {
	t.Helper()
	c, err := dupcheck.New(o)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func text(blocks ...string) page { return page{Blocks: blocks} }

func titled(title string, blocks ...[]string) page {
	return page{Title: title, Headline: title, Blocks: append([]string{title}, slices.Concat(blocks...)...)}
}

func at(url string, p page) page {
	p.URL = url
	return p
}

func letters(seed uint64, first rune, alphabet int, separator string) page {
	random := rand.New(rand.NewPCG(seed, 0))
	var s strings.Builder
	for range 900 {
		s.WriteString(string(first+rune(random.IntN(alphabet))) + separator)
	}
	return text(s.String())
}

func TestVerdicts(t *testing.T) {
	story, legal := prose("story", 600), prose("legal", 1500)
	reversed := slices.Clone(story)
	slices.Reverse(reversed)
	thai := letters(1, 'ก', 46, "")
	thrice := func(word string) []string {
		return []string{word + " it now, " + word + " it later, or " + word + " it never"}
	}
	for _, c := range []struct {
		name   string
		a, b   page
		reason string // "" for duplicates
	}{
		{"equal but for spaces and case", text("Red  car"), text("red", "CAR"), ""},
		{"symbols count", text("C++"), text("C#"), "very short"},
		{"very short", text("Route 12 is 40 km long."), text("Route 97 is 40 km long."), "very short"},
		{"empty", text(), text(), "no text"},
		{"a date added", text(story...), text(append(story[:12:12], "Updated on 3 March at 10:41.")...), ""},
		{"scattered edits", text(story...), text(testkit.Edited(story, 15)...), ""},
		{"reordered", text(story...), text(reversed...), ""},
		{"retitled", titled("Spring planting", story), titled("A farmer writes from home", story), ""},
		{"heavy edits", text(story...), text(testkit.Edited(story, 4)...), "jaccard"},
		{"an excerpt", text(story...), text(story[:7]...), "similarity is below the threshold"},
		{"said twice", text(story...), text(slices.Concat(story, story)...), "similarity"},
		{"look-alikes", titled("COMMIT PREPARED", story, thrice("commit")), titled("ROLLBACK PREPARED", story, thrice("rollback")), "name different things"},
		{"release notes", titled("Release 14.2", story), titled("Release 14.3", story), "name different things"},
		{"tables", text(append(story[:12:12], "rye\t12\t40", "oats\t7\t31")...), text(append(story[:12:12], "rye\t15\t44", "oats\t9\t38")...), "a value differs: 12 40"},
		{"numbers in lines", text(append(story[:12:12], "1 2 3", "4 5 6", "7 8 9", "10 11 12")...), text(append(story[:12:12], "21 22 23", "24 25 26", "27 28 29", "30 31 32")...), "/ 21 22 23"},
		{"numbers by columns", text(append(story[:12:12], "1 2 3", "4 5 6", "7 8 9", "10 11 12")...), text(append(story[:12:12], "1 4 7", "10 2 5", "8 11 3", "6 9 12")...), "/ 4 7 10"},
		{"a heavy template", titled("Bees swarm", prose("a", 100), legal), titled("Ice melts", prose("b", 100), legal), "name different things"},
		{"one sentence in a template", titled("Bees swarm", []string{prose("a", 50)[0][:140]}, legal), titled("Ice melts", []string{prose("b", 50)[0][:140]}, legal), "name different things"},
		{"an article after its template", titled("Bees swarm", legal, prose("a", 50)), titled("Ice melts", legal, prose("b", 50)), "name different things"},
		{"one headline, two stories", at("http://a/", titled("Bees swarm", legal, prose("a", 100))), at("http://b/", titled("Bees swarm", legal, prose("b", 100))), "its own sentence"},
		{"the text was missed", page{Blocks: legal[:1], Rest: story}, page{Blocks: legal[:1], Rest: legal[1:]}, "content of its own"},
		{"Thai with an edit", text(thai.Blocks[0], "จบ"), text(thai.Blocks[0][:300]+thai.Blocks[0][306:], "จบ"), ""},
		{"unrelated Thai", thai, letters(2, 'ก', 46, ""), "jaccard"},
		{"unrelated digits", letters(1, '0', 10, " "), letters(2, '0', 10, " "), "similarity"},
	} {
		check := checker(t, dupcheck.Options{})
		a, b := check.Profile(c.a), check.Profile(c.b)
		v, back := check.Compare(a, b), check.Compare(b, a)
		if v.Duplicate != (c.reason == "") || !strings.Contains(v.Reason, c.reason) {
			t.Errorf("%s: got %q at similarity %.2f, want %q", c.name, v.Reason, v.Similarity, c.reason)
		}
		if back.Reason != v.Reason || back.Similarity != v.Similarity || back.FuzzyHamming != v.FuzzyHamming {
			t.Errorf("%s is not symmetric: %+v and %+v", c.name, v, back)
		}
	}
}

func TestJaccardVectors(t *testing.T) {
	const a, b, c, d = "I am Sam.", "Sam I am.", "I do not like green eggs and ham.", "I do not like them, Sam I am."
	single, _ := textproc.ParseShingling("1 word")
	plain := dupcheck.Options{Text: textproc.Options{StopWords: []string{}, Stemmer: "none"}}
	sets := dupcheck.Options{Shingle: single}
	clusters := dupcheck.Options{Shingle: single, Text: textproc.Options{Synonyms: [][]string{{"0", "1", "2"}, {"3", "4"}, {"5", "6"}, {"7", "8", "9"}}}}
	for _, v := range []struct {
		options dupcheck.Options
		a, b    string
		want    float64
	}{
		{plain, a, b, 1. / 3}, {plain, a, c, 0}, {plain, a, d, 1. / 8}, {plain, b, c, 0}, {plain, b, d, 2. / 7}, {plain, c, d, 3. / 11},
		{sets, "0 1 2 5 6", "0 2 3 5 7 9", 3. / 8}, {clusters, "0 1 2 5 6", "0 2 3 5 7 9", 1. / 2},
	} {
		check := checker(t, v.options)
		if got := check.Jaccard(check.Profile(text(v.a)), check.Profile(text(v.b))); got != v.want {
			t.Errorf("%q and %q: got %v, want %v", v.a, v.b, got, v.want)
		}
	}
}

func TestFuzzyHamming(t *testing.T) {
	c := checker(t, dupcheck.Options{})
	// N = 4 and M = 5, and the first lacks 2 of the second's: (2 + 1/5) / 5 beats (1 + 1/4) / 4.
	if got := c.Compare(c.Profile(text("red green blue pink")), c.Profile(text("red green blue gold grey"))).FuzzyHamming; math.Abs(got-0.44) > 1e-9 {
		t.Errorf("got %v, want 0.44", got)
	}
}

func TestMinHashEstimatesJaccardWithinItsError(t *testing.T) {
	c, random := checker(t, dupcheck.Options{}), rand.New(rand.NewPCG(1, 1))
	const trials = 300
	var bias, squares float64
	for i := range trials {
		words := testkit.Prose(i, 50+random.IntN(1000))
		a, b := c.Profile(text(words...)), c.Profile(text(testkit.Edited(words, 2+random.IntN(20))...))
		off := c.Compare(a, b).Jaccard - c.Jaccard(a, b)
		bias, squares = bias+off/trials, squares+off*off/trials
	}
	if limit := 0.5 / math.Sqrt(128); math.Abs(bias) > 0.01 || math.Sqrt(squares) > limit {
		t.Errorf("bias %.4f, error %.4f, want at most %.4f", bias, math.Sqrt(squares), limit)
	}
}

func TestEachMethodDecidesAlone(t *testing.T) {
	story := prose("story", 600)
	sorted := strings.Join(slices.Sorted(strings.FieldsSeq(strings.Join(story, " "))), " ")
	for _, c := range []struct {
		method, other string
		want          bool
	}{
		{"fuzzy-hamming", sorted, true}, {"minhash", sorted, false}, {"verified", sorted, false},
		{"minhash", strings.Join(slices.Concat(story, story), " "), true}, {"fuzzy-hamming", prose("other", 600)[0], false},
	} {
		index, _ := dupcheck.NewIndex(dupcheck.Options{Method: c.method})
		index.Add("first", strings.Join(story, " "))
		if match, got := index.Add("second", c.other); got != c.want || got && match.Method != c.method {
			t.Errorf("%s: got %v by %q, want %v", c.method, got, match.Method, c.want)
		}
	}
}

func TestCopiesDoNotChain(t *testing.T) {
	pool := prose("pool", 3000)
	index, _ := dupcheck.NewIndex(dupcheck.Options{})
	var kept []int
	for i := range 12 {
		if _, dropped := index.Add(fmt.Sprint(i), strings.Join(pool[i:i+21], " ")); !dropped {
			kept = append(kept, i)
		}
	}
	if !slices.Equal(kept, []int{0, 4, 8}) {
		t.Errorf("kept %v", kept)
	}
}

func TestAnIndexKeepsTextsThatShareOnlyATemplate(t *testing.T) {
	index, _ := dupcheck.NewIndex(dupcheck.Options{})
	on := func(seed int) string {
		return strings.Join(append(prose("legal", 1500), testkit.Prose(seed, 100)...), "\n\n")
	}
	for i := range 40 {
		if match, dropped := index.Add(fmt.Sprint(i), on(i)); dropped {
			t.Errorf("text %d was dropped for %s", i, match.ID)
		}
	}
	if match, _ := index.Add("again", on(17)); match.ID != "17" {
		t.Errorf("a copy matched %q", match.ID)
	}
}
