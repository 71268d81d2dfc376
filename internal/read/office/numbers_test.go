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

func TestNumberFormats(t *testing.T) {
	numbers, err := newNumberFormats(false)
	if err != nil {
		t.Fatal(err)
	}
	defer numbers.close()
	const scaled = `[>=1000000]0.0,,"M";[>=1000]0.0,"K";0`
	for _, c := range [][3]string{
		{scaled, "1500", "1.5K"}, {scaled, "2500000", "2.5M"}, {scaled, "12", "12"}, {scaled, "-12", "-12"},
		{`[<=9999999]###-####;(###) ###-####`, "2125551234", "(212) 555-1234"},
		{`[=1]"one";[Red]General" items"`, "3", "3 items"},
		{`0.0;(0.0);"-"`, "-2", "(2.0)"}, {`0.0;(0.0);"-"`, "0", "-"}, {";;;", "5", ""},
		{"General;[Red]-General", "-1.5", "-1.5"}, {"General", "0.30000000000000004", "0.3"},
		{"#,##0.00", "-1234567.895", "-1,234,567.90"}, {"0.00", "2.675", "2.68"}, {"0", "-0.004", "0"},
		{`_("$"* #,##0.00_)`, "5", "$5.00"}, {`#,##0\ [$€-407]`, "1500", "1,500 €"}, {"00000", "501", "00501"},
		{"0.0%", "0.07", "7.0%"}, {"0.???", "0.5", "0.5"}, {`0 "a;b"`, "1", "1 a;b"},
		{"0.00E+00", "9999", "1.00E+04"}, {"##0.0E+0", "0.07", "70.0E-3"},
		{"# ?/?", "2.75", "2 3/4"}, {"# ?/?", "2.99", "3"}, {"?/?", "1.5", "3/2"}, {"0/100", "0.5", "50/100"},
		{"d/m/yy", "45720", "4/3/2025"}, {`d\y "yy"`, "45720", "4y yy"}, {"[$-407]d. mmmm yyyy;@", "45720", "4. März 2025"},
		{`[$-411]ggge"年"m"月"d"日"`, "45720", "令和7年3月4日"}, {"[DBNum1][$-804]yyyy年m月", "45720", "2025年3月"},
		{"[$-41E]d mmm yy", "45720", "4 มีนาคม 2025"}, {"yyyy-mm-dd", "-5", "-5"},
		{"[h]:mm", "-1.5", "-36:00"}, {"mm:ss.0", "0.0009676", "01:23.6"},
	} {
		if got := numbers.show(c[1], parseNumberFormat(c[0])); got != c[2] {
			t.Errorf("%s as %s: got %q, want %q", c[1], c[0], got, c[2])
		}
	}
}

func FuzzNumberFormat(f *testing.F) {
	f.Add(`[<-1]# ?/?;0.0E+0,%;"a`, "-1e308")
	f.Add(`[;\`, "5e-324")
	f.Fuzz(func(t *testing.T, code, number string) {
		numbers, _ := newNumberFormats(false)
		defer numbers.close()
		if got := numbers.show(number, parseNumberFormat(code)); len(got) > 1000+len(number)+30*len(code) {
			t.Errorf("got %q", got)
		}
	})
}
