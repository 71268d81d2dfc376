package office

import (
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/zipped"
)

func TestNumbersStopAtTheDeadline(t *testing.T) {
	file := xlsx(`<row><c s="1"><v>1</v></c></row>`, "")
	f, err := zipped.Open(file)
	if err == nil {
		err = readWorkbook(&document.Builder{}, f.Parts, document.MaxText, time.Time{})
	}
	if !errors.Is(err, errTooSlow) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkDates(b *testing.B) {
	var rows strings.Builder
	for i := range 5000 {
		fmt.Fprintf(&rows, `<row><c s="1"><v>%d</v></c></row>`, 40000+i)
	}
	file := xlsx(rows.String(), "")
	for b.Loop() {
		if _, err := Read(file); err != nil {
			b.Fatal(err)
		}
	}
}
