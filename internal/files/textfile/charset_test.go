package textfile

import (
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"
)

func TestDecodePage(t *testing.T) {
	ascii := strings.Repeat("a", 5000)
	for _, c := range []struct{ page, contentType, end, charset string }{
		{"\xff\xfe\xe9\x00", "text/html; charset=utf-8", "é", "utf-16le"},
		{"\ufeff<meta charset=koi8-r>é", "", ">é", "utf-8"},
		{"<meta charset=koi8-r>\x93\xfa", `text/html; charset="Shift_JIS"`, ">日", "shift_jis"},
		{"<meta charset=koi8-r>é", "; charset=utf-8", ">é", "utf-8"},
		{"<meta charset=koi8-r>\xd1", "text/html; charset=nonsense", ">я", "koi8-r"},
		{"<!-- <meta charset=koi8-r> --><meta http-equiv=Content-Type content='text/html; charset=latin2'>\xb3", "", ">ł", "iso-8859-2"},
		{`<script>s = "<meta charset=koi8-r>"</script><meta charset=utf-8>é`, "", ">é", "utf-8"},
		{"<meta charset=iso-2022-jp>\x1b$BF|\x1b(B", "", ">日", "iso-2022-jp"},
		{"<meta charset=latin1>a", "", ">a", "windows-1252"},
		{"<meta charset=utf-16>é", "", ">é", "utf-8"},
		{"<?xml version='1.0' encoding='koi8-r'?>\xd1", "", ">я", "koi8-r"},
		{"<?xml version='1.0' encoding='UTF-16'?>é", "", ">é", "utf-8"},
		{"é" + ascii + "Grüße \xff", "", "Grüße \ufffd", "utf-8"},
		{ascii, "", "a", "utf-8"},
		{ascii + "é", "", "aé", "utf-8"},
		{ascii + "\x80", "", "a€", "windows-1252"},
	} {
		text, charset := DecodePage([]byte(c.page), c.contentType)
		if got := string(text); !strings.HasSuffix(got, c.end) || strings.HasPrefix(got, "\ufeff") || charset != c.charset {
			t.Errorf("%.60q: got %.60q in %s", c.page, got, charset)
		}
	}
}

func TestDeclaredText(t *testing.T) {
	for _, c := range [][3]string{
		{"\xec\xe8\xf0\r\n", "windows-1251", "мир\n"},
		{"a\x00\xe9\x00", "utf-16le", "aé"},
		{"\xe9", "iso-8859-1", "é"},
		{"é", "iso-8859-1", "é"}, // Servers say this by default.
	} {
		if got := DecodeAs([]byte(c[0]), "text/plain; charset="+c[1]); got != c[2] {
			t.Errorf("%q: got %q", c, got)
		}
	}
}

func TestValidUTF8IsNeverChanged(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	pieces := []string{"a", "\n", "é", "€", "😀", "\ufffd", "<meta charset=koi8-r>"}
	for range 200 {
		var text strings.Builder
		for range 1 + random.IntN(8) {
			text.WriteString(strings.Repeat(pieces[random.IntN(len(pieces))], 1+random.IntN(1500)))
		}
		want := text.String()
		in, err := NewReader(iotest.HalfReader(strings.NewReader(want)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(in); err != nil || string(got) != want || Decode([]byte(want)) != want {
			t.Fatalf("%.80q is changed (%v)", want, err)
		}
	}
}

func TestADeclarationAfterALongScriptCounts(t *testing.T) {
	page := "<script>'<meta charset=koi8-r>'" + strings.Repeat(";", 2000) + "</script><META CHARSET=windows-1251><p>\xf0\xee\xe6\xfc"
	if text, name := DecodePage([]byte(page), "text/html"); name != "windows-1251" || !strings.HasSuffix(string(text), "рожь") {
		t.Errorf("got %s and %q", name, text[len(text)-10:])
	}
}
