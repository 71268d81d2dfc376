package demo

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing/fstest"
)

type record struct {
	ID       string `json:"id"`
	Text     string `json:"text,omitempty"`
	Messages []turn `json:"messages,omitempty"`
	Question string `json:"question,omitempty"`
}

type turn struct {
	Role    string `json:"role"`
	Content string `json:"content"`
}

const (
	wheelQuestion = "A mill wheel turns 9 times a minute and drives the stone 12 times as fast. How often does the stone turn in an hour?"
	barnQuestion  = "Three reapers clear a field of barley in four days. How many would it take to have it in the barn within two?"
)

func (a article) record(id string) record { return record{ID: id, Text: strings.Join(a.text, "\n\n")} }

// exercise gives chats that differ only in their numbers, and are not copies.
func exercise(id string, sacks int) record {
	const kilograms = 25
	question := fmt.Sprintf("A farmer brings %d sacks of rye to the mill on a cart, and each of them holds %d kilograms. "+
		"The miller weighs the whole load before he starts to grind it. What do his scales show, leaving out the cart and the sacks?", sacks, kilograms)
	answer := fmt.Sprintf("Multiply the number of sacks by the weight of one. The scales show %d kilograms.", sacks*kilograms)
	return record{ID: id, Messages: []turn{{Role: "user", Content: question}, {Role: "assistant", Content: answer}}}
}

// Corpus returns two shards of training data, and a test set of which one question has leaked into them.
func Corpus() fs.FS {
	leak := milling.with("Here is a riddle for apprentices. " + strings.Replace(wheelQuestion, "How often", "how many times", 1))
	return fstest.MapFS{
		"shards/part-0.jsonl": jsonLines(threshing.record("threshing"), storing.record("storing"), exercise("sacks-12", 12), exercise("sacks-14", 14)),
		"shards/part-1.jsonl": jsonLines(
			threshing.record("threshing-mirror"),
			storing.with("Reprinted from our guides.").record("storing-reprint"),
			winnowing.record("winnowing"),
			leak.record("milling"),
		),
		"exam.jsonl": jsonLines(record{ID: "q1", Question: wheelQuestion}, record{ID: "q2", Question: barnQuestion}),
	}
}

func jsonLines(records ...record) *fstest.MapFile {
	var lines bytes.Buffer
	for _, r := range records {
		_ = json.NewEncoder(&lines).Encode(r) // Strings always encode.
	}
	return &fstest.MapFile{Data: lines.Bytes()}
}
