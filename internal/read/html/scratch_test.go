package html

import (
	"fmt"
	"strings"
	"testing"
)

func TestADocumentOutlastsTheReadingOfOthers(t *testing.T) {
	page := func(word string) []byte {
		return []byte(strings.Repeat(fmt.Sprintf(`<p>Sow <a href="/%s">%[1]s</a> in <b>autumn</b>.`, word), 200))
	}
	first, err := Read(page("rye"), "text/html", WholeBody())
	if err != nil {
		t.Fatal(err)
	}
	if len(first.Blocks) != 200 || len(first.Links) != 200 || len(first.Tags) != 800 {
		t.Fatalf("%d blocks, %d links and %d tags", len(first.Blocks), len(first.Links), len(first.Tags))
	}
	before := fmt.Sprint(*first)
	if _, err := Read(page("barley"), "text/html", WholeBody()); err != nil {
		t.Fatal(err)
	}
	if after := fmt.Sprint(*first); after != before {
		t.Errorf("the document has become %.200s", after)
	}
}
