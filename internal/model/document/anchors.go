package document

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"

	"github.com/zeebo/xxh3"
)

// Anchors is what it takes to check links with a fragment, such as /guide#fees.
type Anchors struct {
	Kind  AnchorKind
	Names []uint32 // the [AnchorHash] of each id and name in the page, sorted
	Links []Link   // those with a fragment, which their URL ends in; less the ones that find their place on this page
}

// AnchorKind says what a URL does with a fragment. The values are stored.
type AnchorKind uint8

// The kinds.
const (
	AnchorsUnknown  AnchorKind = iota // it is no web page, a script may add to it, or an earlier release read it
	AnchorsListed                     // a fragment that is not among its names leads nowhere
	AnchorsPassedOn                   // it redirects, and a browser takes the fragment along
)

// AnchorHash stands for a name in anchorHashSize bytes. Two names that collide can hide a broken link, about one
// in 17,000 on a page with 1,000 names, and never make a sound one seem broken.
func AnchorHash(name string) uint32 { return uint32(xxh3.HashString(name) >> (64 - 8*anchorHashSize)) }

const anchorHashSize = 3

// Has reports whether a fragment selects a part of the page, by section 7.4.6.4 of the HTML Standard.
func (a *Anchors) Has(fragment string) bool {
	has := func(name string) bool {
		_, found := slices.BinarySearch(a.Names, AnchorHash(name))
		return found
	}
	if has(fragment) {
		return true
	}
	decoded := percentDecode(fragment)
	return has(decoded) || strings.EqualFold(decoded, "top")
}

// percentDecode leaves a % that starts no escape as it is, where net/url gives an error.
func percentDecode(s string) string {
	var out []byte
	for i := 0; i < len(s); i++ {
		c := s[i]
		if c == '%' && i+2 < len(s) {
			if code, err := strconv.ParseUint(s[i+1:i+3], 16, 8); err == nil {
				c = byte(code)
				i += 2
			}
		}
		out = append(out, c)
	}
	return string(out)
}

// anchorsMark follows the last of a page's links, in place of a link's flags. After it come the kind, the number
// of names, their hashes, and the links with a fragment.
const anchorsMark = 0x80

// AppendTo adds the anchors to what [EncodeLinks] has returned.
func (a *Anchors) AppendTo(links []byte) []byte {
	if a.Kind == AnchorsUnknown && len(a.Links) == 0 {
		return links
	}
	out := binary.AppendUvarint(append(links, anchorsMark, byte(a.Kind)), uint64(len(a.Names)))
	for _, hash := range a.Names {
		out = append(out, byte(hash>>16), byte(hash>>8), byte(hash))
	}
	return append(out, EncodeLinks(a.Links)...)
}

// LinkList is what is stored of a URL's links.
type LinkList struct {
	Links   []Link
	Anchors Anchors
}

// DecodeLinkList reverses [EncodeLinks] and [Anchors.AppendTo].
func DecodeLinkList(data []byte) (list LinkList, err error) {
	in := newDecoder(data)
	if list.Links = in.links(); !in.more() {
		return list, in.err
	}
	in.byte() // the mark
	list.Anchors.Kind = AnchorKind(in.byte())
	list.Anchors.Names = make([]uint32, in.number(len(data)/anchorHashSize))
	for i := range list.Anchors.Names {
		list.Anchors.Names[i] = uint32(in.byte())<<16 | uint32(in.byte())<<8 | uint32(in.byte())
	}
	list.Anchors.Links = in.links()
	return list, in.err
}
