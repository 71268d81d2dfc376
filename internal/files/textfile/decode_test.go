package textfile

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"
)

func gzipped(text string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	_, _ = io.WriteString(w, text) // Writes to memory do not fail.
	_ = w.Close()
	return out.String()
}

func zstded(text string) string {
	w, _ := zstd.NewWriter(nil) // It fails only for bad options.
	return string(w.EncodeAll([]byte(text), nil))
}

func readAll(r io.Reader) (string, error) {
	in, err := NewReader(r)
	if err != nil {
		return "", err
	}
	text, err := io.ReadAll(in)
	return string(text), err
}

func TestEncodingsAndLineEnds(t *testing.T) {
	long := strings.Repeat("é€😀", SampleSize/4)
	ascii := strings.Repeat("a", 2*SampleSize)
	for _, c := range []struct{ name, in, want string }{
		{"empty", "", ""},
		{"UTF-8", "é€😀\ufffd", "é€😀\ufffd"},
		{"UTF-8 with a mark", "\ufeffé", "é"},
		{"marks of joined files", "\ufeffa\n\ufeffb", "a\nb"},
		{"UTF-16LE", "\xff\xfea\x00\r\x00\n\x00\x3d\xd8\x00\xde", "a\n😀"},
		{"UTF-16BE", "\xfe\xff\x00a\x20\xac", "a€"},
		{"Windows-1252", "\x93\x80 caf\xe9", "“€ café"},
		{"Windows-1252 that is partly valid as UTF-8", "\x84Gru\xdf\x93", "„Gruß“"},
		{"a long line of Windows-1252", strings.Repeat("\x80", SampleSize), strings.Repeat("€", SampleSize)},
		{"both in one file", "caf\xe9\ncafé\ncaf\xe9", "café\ncafé\ncafé"},
		{"a late accent in UTF-8", ascii + "é", ascii + "é"},
		{"a late accent in Windows-1252", ascii + "\xe9", ascii + "é"},
		{"a quoted declaration", "<meta charset=koi8-r>é\n\xe9", "<meta charset=koi8-r>é\né"},
		{"line ends", "a\r\nb\rc\nd\r\r\ne", "a\nb\nc\nd\n\ne"},
		{"DOS end of file", "a\r\n\x1a", "a\n"},
		{"characters across buffers", long, long},
	} {
		if got := Decode([]byte(c.in)); got != c.want {
			t.Errorf("%s: Decode gives %.40q, want %.40q", c.name, got, c.want)
		}
		for _, file := range []string{c.in, gzipped(c.in), zstded(c.in)} {
			got, err := readAll(iotest.OneByteReader(strings.NewReader(file)))
			if err != nil || got != c.want {
				t.Errorf("%s: %.20q reads as %.40q, %v; want %.40q", c.name, file, got, err, c.want)
			}
		}
	}
}

func TestCompression(t *testing.T) {
	for _, c := range []struct{ name, in, want, wantErr string }{
		{"joined gzip files", gzipped("a\n") + gzipped("b\n"), "a\nb\n", ""},
		{"joined zstd files", zstded("a\n") + zstded("b\n"), "a\nb\n", ""},
		{"gzip without its header", "\x1f\x8b", "", "decompress: unexpected EOF"},
		{"gzip cut short", cutShort(gzipped("a\n")), "a\n", "unexpected EOF"},
		{"zstd cut short", zstded("a\n")[:8], "", "unexpected EOF"},
		{"zstd with a window of 256 MiB", "\x28\xb5\x2f\xfd\x00\x90\x01\x00\x00", "", "window size exceeded"},
	} {
		got, err := readAll(strings.NewReader(c.in))
		gotErr := ""
		if err != nil {
			gotErr = err.Error()
		}
		if got != c.want || gotErr != c.wantErr {
			t.Errorf("%s: got %q, %q; want %q, %q", c.name, got, gotErr, c.want, c.wantErr)
		}
	}
}

// cutShort removes the checksum and length from a gzip file, so reading fails after all its text.
func cutShort(file string) string { return file[:len(file)-8] }

func TestIsBinary(t *testing.T) {
	for head, want := range map[string]bool{
		"":                                    false,
		"a\tb\r\n\x1b[1mc\x1b[0m\x1b":         false,
		"\xff\xfeu\x00r\x00l\x00":             false,
		"a\x01b\x02":                          false,
		"PK\x03\x04\x14\x00\x06\x00":          true,
		"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR": true,
	} {
		if got := IsBinary([]byte(head)); got != want {
			t.Errorf("IsBinary(%q) = %v", head, got)
		}
	}
}
