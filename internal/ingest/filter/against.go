package filter

import (
	"fmt"
	"strings"

	"github.com/thresh/thresh/internal/ingest/filter/testset"
	"github.com/thresh/thresh/internal/model/document"
)

// A test record is looked for in two ways. The sieve knows it as a kept record, and so finds its copies
// as it finds any, also those that were cut. The test set finds it inside longer records.

// remember takes in the test records.
func (j *judge) remember(tests []*input) error {
	if len(tests) == 0 {
		return nil
	}
	var builder testset.Builder
	for _, in := range tests {
		for lines := range in.batches() {
			batch, err := j.prepareAll(lines, j.prepareTest, doNothing)
			if err != nil {
				return err
			}
			for i := range batch {
				if err := j.rememberOne(&builder, &batch[i]); err != nil {
					return err
				}
			}
		}
	}
	j.tests = builder.Build()
	return nil
}

func (j *judge) rememberOne(builder *testset.Builder, c *candidate) error {
	if c.Fault != "" { // To go on would leave it in a corpus that passes for clean.
		return fmt.Errorf("%s: cannot look for this test record: %s", j.corpus.place(c.id), c.Fault)
	}
	if c.record == nil || j.sieve.HasTwin(c.record) {
		return nil
	}
	isShort, err := builder.Add(c.id, c.parts)
	if err != nil {
		return err
	}
	if isShort {
		j.tally.warn(c.id, fmt.Sprintf("a test record of under %d words drops only records of which it is at least half", testset.ShortWords))
	}
	return j.sieve.Keep(&c.record.Page)
}

func (j *judge) prepareTest(c *candidate, e entry) {
	c.record = j.sieve.Fingerprint(c.id, e.url, e.doc)
	if e.text.Format == document.HTML {
		c.parts = []testset.Part{{Text: e.doc.Text()}}
		return
	}
	for _, part := range e.text.Parts {
		c.parts = append(c.parts, testset.Part{Text: part.String(), IsStock: part.IsSystem})
	}
}

// findTest drops a record that holds a test record anywhere in what it shows.
func (j *judge) findTest(c *candidate, doc *document.Document) bool {
	if j.tests == nil {
		return false
	}
	match, isFound := j.tests.Find(allText(doc))
	if isFound {
		c.Kind, c.Other, c.Similarity, c.Matched = Against, match.ID, match.Share, excerpt(match.Text)
	}
	return isFound
}

func allText(doc *document.Document) string {
	texts := append(make([]string, 0, 1+len(doc.Blocks)), doc.Title)
	for _, block := range doc.Blocks {
		texts = append(texts, block.Text)
	}
	return strings.TrimSpace(strings.Join(texts, "\n\n"))
}

func excerpt(text string) string {
	const mostCharacters = 1000
	if start := fmt.Sprintf("%.*s", mostCharacters, text); len(start) < len(text) {
		return start + "…"
	}
	return strings.Clone(text) // The record may be far longer, and need not stay in memory.
}
