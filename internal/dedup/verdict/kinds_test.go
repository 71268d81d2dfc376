package verdict

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/testkit"
)

// compareTexts judges two records, both ways round.
func compareTexts(t *testing.T, o Options, a, b string) Evidence {
	t.Helper()
	c, err := New(o)
	if err != nil {
		t.Fatal(err)
	}
	x, y := c.Profile("", document.Plain(a)), c.Profile("", document.Plain(b))
	e := c.Compare(x, y)
	if back := c.Compare(y, x); back.Verdict != e.Verdict {
		t.Errorf("not symmetric: %+v and %+v", e.Verdict, back.Verdict)
	}
	return e
}

// amid puts a sentence into the middle of a paragraph of a long text.
func amid(sentence string) string {
	return strings.Join(story[:5], "\n\n") + " " + sentence + " " + strings.Join(story[5:], "\n\n")
}

func TestWhatDiffersInALongText(t *testing.T) {
	value, word := reason.OtherValue, reason.OtherWord
	for _, c := range []struct {
		a, b string
		want reason.Reason // "" for a copy
	}{
		{"The fee is 77000 EUR.", "The fee is 5000 EUR.", value},
		{"It weighs 1.5 tonnes.", "It weighs 15 tonnes.", word},
		{"Notice is two months.", "Notice is nine months.", value},
		{"Notice is 2 months.", "Notice is 2 weeks.", word},
		{"Take 12 + 7 of them.", "Take 12 * 7 of them.", value},
		{"Take 12 - 7 of them.", "Take 12 + 7 of them.", value},
		{"It is 12 below.", "It is -12 below.", value},
		{"So n < 12 holds.", "So n >= 12 holds.", value},
		{"Write it in C++ today.", "Write it in C# today.", value},
		{"Write it in C today.", "Write it in C++ today.", value},
		{"Press KEY_Eth first.", "Press KEY_ETH first.", value},
		{"It is safe to eat.", "It is not safe to eat.", word},
		{"That is possible here.", "That is impossible here.", word},
		{"It was made with Northwind there.", "It was made with Tailspin there.", word},
		{"Set the target, name a target, build each target.", "Set the folder, name a folder, build each folder.", reason.Swapped},
		{"Close all the books each month.", "Take chilled goods north by night.", reason.OwnSentence},
		{"Where did she live?", "Where did she die?", word},
		{"年费为七万元。", "年费为五万元。", value},
		{"本品可以食用。", "本品不可以食用。", word},
		{"本合同由北京公司签订。", "本合同由上海公司签订。", word},

		{"Call wcschr, as wcschr is fast, and wcschr ends.", "Call wcsrchr, as wcsrchr is fast, and wcsrchr ends.", reason.Swapped},
		{"They harvest it gladly.", "They harvset it gladly.", ""},
		{"They take it gladly.", "They accept it gladly.", ""},
		{"It's a “well-known” café.", "It’s a 'well known' CAFE.", ""},
		{"It costs 1,000 or .5 more.", "It costs 1000 or 0.5 more.", ""},
		{"Add 5 &micro;g to 10<sup>6</sup> cells, +/-2.", "Add 5 µg to 10(6) cells, ±2.", ""},
		{"In Köln it rains.", "In K\ufffdln it rains.", ""},
		{"", "All 12 of the mills were shut by May.", ""},
	} {
		if e := compareTexts(t, Options{}, amid(c.a), amid(c.b)); e.Reason.Code() != c.want || e.Duplicate != (c.want == "") {
			t.Errorf("%q and %q: got %q, want %q", c.a, c.b, e.Reason, string(c.want))
		}
	}
}

func TestWhatDiffersInAWholeText(t *testing.T) {
	const ferry = "A ferry carries some cars on its first crossing and a good deal more on the way home, if the weather is fine. So how many "
	reversed := slices.Clone(story)
	slices.Reverse(reversed)
	text := func(paragraphs []string, more string) string { return strings.Join(paragraphs, "\n\n") + more }
	for name, c := range map[string]struct {
		a, b string
		want reason.Reason
	}{
		"a word of a short text":          {ferry + "cars fit on it", ferry + "vans fit on it", reason.OtherWord},
		"the end of a prompt":             {text(story, " Translate the cat is black."), text(story, " Translate the dog is black."), reason.OtherWord},
		"a sentence added to a short one": {ferry + "fit?", ferry + "fit?\nGive the answer in vans.", reason.OtherWord},
		"a word of a medium one":          {text(story[:2], ""), strings.Replace(text(story[:2], ""), strings.Fields(story[0])[10], "other", 1), reason.OtherWord},
		"an added line":                   {text(story, ""), text(story, " Updated today."), ""},
		"the start of a short line":       {text(story, "\n\nPlease close the gate."), text(story, "\n\nClose the gate."), ""},
		"a start that comes again":        {text(story, " The rye and the oats are in."), text(story, " The oats are in."), ""},
		"a negation at the start":         {text(story, "\n\nNever close the gate."), text(story, "\n\nClose the gate."), reason.OtherWord},
		"a word inside a short line":      {text(story, "\n\nClose the upper gate."), text(story, "\n\nClose the gate."), reason.OtherWord},
		"moved paragraphs":                {text(story, ""), text(reversed, ""), ""},
		"a figure in a moved one":         {"The fee for the whole of the year is 700 EUR in all.\n\n" + text(story, ""), text(story, "\n\nThe fee for the whole of the year is 50 EUR in all."), reason.OtherValue},
		"edits all over":                  {text(story, ""), text(testkit.Edited(story, 20), ""), ""},
		"a figure among all of those":     {text(story, " It took 12 days."), text(testkit.Edited(story, 20), " It took 30 days."), ""},
	} {
		if e := compareTexts(t, Options{}, c.a, c.b); e.Reason.Code() != c.want || e.Duplicate != (c.want == "") {
			t.Errorf("%s: got %q, want %q", name, e.Reason, string(c.want))
		}
	}
}

func TestTheReasonQuotesWhatDecided(t *testing.T) {
	a, b := amid("It is made with Northwind. The yearly fee is 77000 EUR."), amid("It is made with Tailspin. The yearly fee is 5000 EUR.")
	if got := compareTexts(t, Options{}, a, b).Reason.String(); got != "a value differs: 77000 EUR / 5000 EUR" {
		t.Errorf("got %q", got)
	}
	if e := compareTexts(t, Options{DropLookAlikes: true}, a, b); !e.Duplicate {
		t.Errorf("with the gates alone: got %q", e.Reason)
	}
}

func TestAnyTwoTextsGetOneVerdict(t *testing.T) {
	pieces := []string{"rye", "Rye", "not", " ", " ", " ", ".", "?", "-", "!", "1", ".5", "<b>", "</b>", "&amp;", "(", "]", "\n", "\n\n", "_", "中", "\u0301", "€", "²", "\t"}
	random := rand.New(rand.NewPCG(1, 1))
	for range 2000 {
		text := make([]string, random.IntN(120))
		for i := range text {
			text[i] = pieces[random.IntN(len(pieces))]
		}
		a := strings.Join(text, "")
		for range min(len(text), 3) {
			text[random.IntN(len(text))] = pieces[random.IntN(len(pieces))]
		}
		e := compareTexts(t, Options{Limits: Limits{Threshold: 0.3}}, a, strings.Join(text, ""))
		if e.Duplicate == (e.Reason != "") || !utf8.ValidString(string(e.Reason)) {
			t.Fatalf("%q and %q: got %+v", a, strings.Join(text, ""), e)
		}
	}
}
