package store

import (
	"fmt"
	"sync"

	"github.com/klauspost/compress/zstd"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
)

// Content is the bulk of a page, made ready outside any transaction.
type Content struct {
	Text  Packed // an encoded document
	Links Packed // nil where they are not known
	Body  Packed // nil where it is not to be kept
	Terms string // for the search index, parted by single spaces
}

// Packed is compressed data.
type Packed []byte

// packWindow is how far back a match may lie. Each core holds twice as much, and the fastest level finds few beyond it.
const packWindow = 1 << 20

// Valid options give no error.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithZeroFrames(true), zstd.WithWindowSize(packWindow))
		return e
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil)
		return d
	})
)

// Pack compresses data.
func Pack(data []byte) Packed { return packer().EncodeAll(data, make([]byte, 0, len(data)/3+64)) }

// Unpack undoes [Pack], and decodes the data.
func Unpack[T any](packed Packed, decode func([]byte) (T, error)) (decoded T, err error) {
	data, err := unpacker().DecodeAll(packed, nil)
	if err != nil {
		return decoded, err
	}
	return decode(data)
}

// Document returns the text of a page, without its links.
func (s Pages) Document(id int64) (*document.Document, error) {
	var packed []byte
	var format document.Format
	s.tx.each([]any{&packed, &format}, func() bool { return false }, `SELECT blocks, format FROM texts JOIN pages USING (id) WHERE id = ?`, id)
	doc, err := Unpack(packed, document.Decode)
	if err == nil {
		doc.Format = format
	}
	if err != nil {
		s.tx.fail(fmt.Errorf("the text of page %d: %w", id, err))
	}
	return doc, s.tx.Err()
}

// Body returns a page's body as received, or nil when it was not stored.
func (s Pages) Body(p *model.Page) []byte {
	body, err := unpacker().DecodeAll(one[[]byte](s.tx, `SELECT data FROM bodies WHERE hash = ?`, p.BodyHash[:]), nil)
	if err != nil {
		s.tx.fail(fmt.Errorf("the body of %s: %w", p.URL, err))
	}
	return body
}

// addBody counts one more use of a body. One that is not kept has a row too, so that its uses are
// counted if it is kept later.
func (s Pages) addBody(hash [32]byte, body Packed) {
	if body == nil {
		body = Packed{} // nil would be NULL
	}
	s.tx.changeBody(hash, func() {
		s.tx.exec(`INSERT INTO bodies VALUES (?, 1, ?) ON CONFLICT (hash) DO UPDATE SET uses = bodies.uses + 1,
			data = CASE WHEN length(bodies.data) = 0 THEN excluded.data ELSE bodies.data END`, hash[:], []byte(body))
	})
}

func (s Pages) dropBody(hash [32]byte) {
	s.tx.changeBody(hash, func() {
		s.tx.exec(`UPDATE bodies SET uses = uses - 1 WHERE hash = ?`, hash[:])
		s.tx.exec(`DELETE FROM bodies WHERE hash = ? AND uses = 0`, hash[:])
	})
}
