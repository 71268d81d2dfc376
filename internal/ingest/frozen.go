package ingest

import (
	"encoding/json"
	"fmt"

	"github.com/zeebo/xxh3"

	"github.com/thresh/thresh/internal/model"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read"
	"github.com/thresh/thresh/internal/store"
)

// frozen is a draft that waits in the store, less what can be made again from the rest.
type frozen struct {
	Outcome           model.Outcome
	Text, Links, Body store.Packed
	ReadBy            uint64
}

// readBy stands for the settings and the version under which this writer reads a response.
func (w *Writer) readBy() uint64 { return xxh3.HashString(fmt.Sprint(w.stamp, read.Version)) }

// Freeze turns a draft into bytes for [Writer.Thaw].
func (w *Writer) Freeze(d *Draft) ([]byte, error) {
	f := frozen{Outcome: d.Outcome, Text: d.content.Text, Links: d.content.Links, Body: d.content.Body, ReadBy: w.readBy()}
	f.Outcome.Links = nil
	return json.Marshal(f)
}

// Thaw returns a frozen draft, or nil if its response would be read otherwise today.
func (w *Writer) Thaw(data []byte) (*Draft, error) {
	var f frozen
	if err := json.Unmarshal(data, &f); err != nil || f.ReadBy != w.readBy() {
		return nil, err
	}
	d := &Draft{}
	if page := f.Outcome.Page; page != nil {
		doc, err := store.Unpack(f.Text, document.Decode)
		if err != nil {
			return nil, err
		}
		doc.Format = page.Format
		d = w.draftText(doc, *page)
		f.Outcome.Page = d.Page
	}
	d.Outcome, d.content.Links, d.content.Body = f.Outcome, f.Links, f.Body
	links, err := store.Unpack(f.Links, document.DecodeLinks)
	d.Links = links
	return d, err
}
