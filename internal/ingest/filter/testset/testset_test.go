package testset

import (
	"fmt"
	"strings"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

const (
	ferry       = "A ferry carries 18 cars on each trip, and crosses the sound four times before noon. How many cars does it carry?"
	instruction = "Read the following question with care, think about it step by step, and then give your answer on one line without any further remarks. "
	river       = "Which river runs through both Vienna and Budapest on its way east?"
	chinese     = "一艘渡船每次运十八辆汽车，中午之前往返海峡四次，它一共运了多少辆汽车？"
	thai        = "เรือข้ามฟากบรรทุกรถยนต์สิบแปดคันในแต่ละเที่ยวและข้ามช่องแคบสี่ครั้งก่อนเที่ยง"
	code        = "def longest_gap(times: list[int]) -> int:\n    \"\"\"Return the widest gap between two sorted times.\"\"\""
	system      = "You are a patient tutor who explains each idea in plain words and never gives the answer away."
	asked       = "Why does a loaf of rye bread keep so much longer than one that is made of wheat?"
)

func TestFind(t *testing.T) {
	prose := func(seed int) string { return strings.Join(testkit.Prose(seed, 100), " ") }
	records := [][]Part{
		1: {{Text: ferry}}, {{Text: instruction + river}}, {{Text: instruction + "Name a blue flower."}},
		4: {{Text: chinese}}, {{Text: thai}}, {{Text: code}},
		7: {{Text: "Yes"}}, {{Text: "Who wrote Hamlet?"}}, {{Text: "What is the capital of Peru?"}},
		10: {{Text: system, IsStock: true}, {Text: asked}, {Text: prose(4)}},
		11: {{Text: strings.ToUpper(ferry)}}, {{Text: "Why isn't a one-way ticket 1,000 crowns?"}},
	}
	var builder Builder
	for id, parts := range records {
		if _, err := builder.Add(int64(id), parts); err != nil {
			t.Fatal(err)
		}
	}
	set := builder.Build()
	amid := func(text string) string { return prose(1) + " " + text + " " + prose(2) }
	for name, c := range map[string]struct {
		text string
		id   int64
	}{
		"amid other text":          {amid(ferry), 1},
		"case and punctuation":     {amid(strings.ToUpper(strings.ReplaceAll(ferry, " ", " - "))), 1},
		"other facts":              {amid(strings.NewReplacer("18", "25", "ferry", "barge", "four", "six").Replace(ferry)), 1},
		"a stock phrase":           {amid("How many cars does it carry?"), 0},
		"its words, far apart":     {strings.ReplaceAll(ferry, ", ", " "+prose(3)+" "), 0},
		"without its instruction":  {amid(river), 2},
		"a word changed":           {amid(strings.Replace(river, "river", "stream", 1)), 2},
		"the instruction alone":    {instruction, 0},
		"and another question":     {instruction + "Name a red wine.", 0},
		"and a short question":     {amid(instruction + "Name a blue flower."), 3},
		"Chinese":                  {"请回答：" + strings.Replace(chinese, "十八", "二十", 1) + "答案是七十二。", 4},
		"a Chinese stock phrase":   {"这辆卡车很忙，它一共运了多少辆汽车？", 0},
		"Thai":                     {"โปรดตอบ" + strings.Replace(thai, "สี่", "ห้า", 1) + "ขอบคุณ", 5},
		"code with its body":       {"import sys\n" + strings.ReplaceAll(code, "    ", "\t") + "\n\treturn 0", 6},
		"no punctuation":           {amid("why isnt a oneway ticket 1000 crowns"), 12},
		"one word":                 {"yes!", 7},
		"one word amid others":     {amid("Yes"), 0},
		"three words and two":      {"Who wrote Hamlet? William Shakespeare.", 8},
		"six words":                {amid("what is the capital of peru"), 9},
		"five of six words":        {amid("What is the capital of Chile?"), 0},
		"one turn of a chat":       {amid(asked), 10},
		"the chat's system prompt": {amid(system), 0},
		"no words":                 {"?", 0},
	} {
		if got, _ := set.Find(c.text); got.ID != c.id {
			t.Errorf("%s: got %+v, want record %d", name, got, c.id)
		}
	}
	want := Match{ID: 1, Share: 21.0 / 22, Text: strings.Replace(strings.TrimSuffix(ferry, "?"), "four", "six", 1)}
	if got, _ := set.Find(amid(want.Text)); got != want {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestRecordsOnOneFormAreToldApartByFewHits(t *testing.T) {
	for _, form := range []string{instruction + "What is %d plus %d?", "Take %d apples from the crate, and then put back %d."} {
		var builder Builder
		for n := range 130 * 130 {
			if _, err := builder.Add(int64(n), []Part{{Text: fmt.Sprintf(form, n/130, n%130)}}); err != nil {
				t.Fatal(err)
			}
		}
		set := builder.Build()
		if got, _ := set.Find("Now this. " + fmt.Sprintf(form, 7, 9) + " That is easy."); got.ID != 7*130+9 {
			t.Errorf("got %+v", got)
		}
		if got, isFound := set.Find(fmt.Sprintf(form, 700, 900)); isFound {
			t.Errorf("got %+v", got)
		}
		if hits := set.hitsIn(wordsOf(fmt.Sprintf(form, 7, 9))); len(hits) > 10 {
			t.Errorf("%s: %d hits", form, len(hits))
		}
	}
}
