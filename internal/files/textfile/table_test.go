package textfile

import (
	"fmt"
	"strings"
	"testing"
)

func showRow(r Row) string { return fmt.Sprintf("%d %s", r.Number, strings.Join(r.Cells, "·")) }

func TestDelimiter(t *testing.T) {
	for _, c := range []struct{ in, want string }{
		{"a,b\nc,d", ","},
		{"a\tb\nc\td", "\t"},
		{"a|b\nc|d", "|"},
		{"name;price\na;1,50\nb;2,75", ";"},
		{"Report; May; 2024\na,b\nc,d", ","},
		{"\"a;b;c\",d\n\"e;f;g\",h\ni,j", ","},
		{"a,b,c;d", ","},
		{"one\ncolumn", "\t"},
	} {
		in := open(t, c.in)
		got, first := Delimiter(in)
		if string(got) != c.want || len(first) != strings.Count(c.in, "\n")+1 {
			t.Errorf("%q: got %q and %d rows, want %q", c.in, got, len(first), c.want)
		}
		if in.Buffered() != len(c.in) {
			t.Errorf("%q: the sample was consumed", c.in)
		}
	}
}

func TestRows(t *testing.T) {
	const unclosed = "a quoted cell is never closed"
	const tooLong = "too large: the line has over 1048576 bytes"
	huge := strings.Repeat("x", maxRow+1)
	for _, c := range []struct{ in, want string }{
		{" a , b \r\n\r\n,,\r\nc,", "1 a·b | 4 c·"},
		{`"a,b", "c ""d""",""`, `1 a,b·c "d"·`},
		{`5" disk,"a" b`, `1 5" disk·a b`},
		{"\"a\n\nb\",c\nd", "1 a\n\nb·c | 4 d"},
		{"\"a,b\nc,d", "skip f:1: " + unclosed + " | 2 c·d"},
		{"\"a,b\n\"c\",d", "skip f:1: " + unclosed + " | 2 c·d"},
		{"\"a" + strings.Repeat("\n", maxRowLines) + "b\"", "skip f:1: " + unclosed + " | 1001 b\""},
		{"a\n" + huge + "\nb", "1 a | stop f:2: " + tooLong},
		{"\"a\n" + huge + "\nb", "skip f:1: " + unclosed + " | stop f:2: " + tooLong},
		{cutShort(gzipped("a,b\nc,ha")), "1 a·b | stop f:2: unexpected EOF"},
	} {
		if got := transcript(Rows(open(t, c.in), "f", ','), showRow); got != c.want {
			t.Errorf("%.40q:\n got %.200q\nwant %q", c.in, got, c.want)
		}
	}
}

func TestCellOutsideTheRowIsEmpty(t *testing.T) {
	row := Row{Cells: []string{"a"}}
	for i, want := range map[int]string{-1: "", 0: "a", 1: ""} {
		if got := row.Cell(i); got != want {
			t.Errorf("Cell(%d) = %q, want %q", i, got, want)
		}
	}
}
