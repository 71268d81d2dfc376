package textfile

import (
	"encoding/binary"
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

func TestZstdWithLeadingFrames(t *testing.T) {
	const text = "WARC/1.1 and the words that every record has"
	var samples [][]byte
	for i := range 200 {
		samples = append(samples, fmt.Appendf(nil, "%d %s %x", i*i, text[i%20:], i*7919))
	}
	dictionary, err := zstd.BuildDict(zstd.BuildDictOptions{ID: 7, Contents: samples, History: []byte(text), Offsets: [3]int{1, 4, 8}})
	if err != nil {
		t.Fatal(err)
	}
	pack := func(content string, options ...zstd.EOption) string {
		encoder, err := zstd.NewWriter(nil, options...)
		if err != nil {
			t.Fatal(err)
		}
		return string(encoder.EncodeAll([]byte(content), nil))
	}
	skippable := func(magic, content string) string {
		return string(binary.LittleEndian.AppendUint32([]byte(magic), uint32(len(content)))) + content
	}
	needsDictionary := pack(text, zstd.WithEncoderDict(dictionary))
	for _, c := range []struct{ name, file, want string }{
		{"a skippable frame", skippable("\x50\x2a\x4d\x18", "size") + pack(text), text},
		{"no dictionary in its frame", skippable(dictionaryFrameMagic, "other") + pack(text), text},
		{"a dictionary", skippable(dictionaryFrameMagic, string(dictionary)) + needsDictionary + needsDictionary, text + text},
		{"a compressed dictionary", skippable(dictionaryFrameMagic, pack(string(dictionary))) + needsDictionary, text},
		{"a missing dictionary", needsDictionary, "unknown dictionary"},
		{"a cut dictionary", skippable(dictionaryFrameMagic, string(dictionary))[:20], "decompress: the zstd dictionary: unexpected EOF"},
	} {
		var got []byte
		in, err := Decompress(strings.NewReader(c.file))
		if err == nil {
			got, err = io.ReadAll(in)
		}
		if err != nil {
			got = []byte(err.Error())
		}
		if string(got) != c.want {
			t.Errorf("%s: got %q", c.name, got)
		}
	}
}
