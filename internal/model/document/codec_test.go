package document

import (
	"reflect"
	"slices"
	"testing"
)

func TestStoredForms(t *testing.T) {
	for stored, want := range map[string]*Document{
		"\x80\x00\x02\x05title\x03Rye\x00\x81\x01\x03Rye": {Title: "Rye", Blocks: []Block{{Text: "Rye", Kind: Heading, Level: 1, Main: true}}},
		"\x80\x00\x02\x08nofollow\x00\x00":                {NoFollow: true},
		"\x03Rye\x00\x02en\x80\x01a\x02\x01b":             {Title: "Rye", Lang: "en", Blocks: []Block{{Text: "a", Main: true}, {Text: "b", Kind: ListItem}}},
		"\x03Ry":                                          nil,
		"\x80\x00\x02\x00\x81":                            nil,
	} {
		got, err := Decode([]byte(stored))
		if (err != nil) != (want == nil) || err == nil && !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %+v, %v", stored, got, err)
		}
	}
}

func FuzzWhatDecodesEncodesAgain(f *testing.F) {
	f.Add([]byte("\x80\x00\x02\x04lang\x02en\x08nofollow\x00\x00\x81\x02\x03Rye"))
	f.Add(sowing().Encode())
	f.Add(EncodeLinks([]Link{{URL: "http://h/a", Text: "A"}, {URL: "http://h/b", NoFollow: true}}))
	f.Fuzz(func(t *testing.T, data []byte) {
		if doc, err := Decode(data); err == nil {
			if again, err := Decode(doc.Encode()); err != nil || !reflect.DeepEqual(again, doc) {
				t.Errorf("%+v became %+v, %v", doc, again, err)
			}
		}
		if links, err := DecodeLinks(data); err == nil {
			if again, err := DecodeLinks(EncodeLinks(links)); err != nil || !slices.Equal(again, links) {
				t.Errorf("%+v became %+v, %v", links, again, err)
			}
		}
	})
}

func TestLinksComeBack(t *testing.T) {
	links := []Link{{URL: "http://h/guide/a", Text: "A"}, {URL: "http://h/guide/b", NoFollow: true}, {URL: "http://h/", Text: "Home"}}
	if got, err := DecodeLinks(EncodeLinks(links)); err != nil || !slices.Equal(got, links) {
		t.Errorf("got %+v, %v", got, err)
	}
}
