package export

import (
	"errors"
	"io"

	"github.com/thresh/thresh/internal/files/outfile"
)

// These leave out a date that is unknown, since "" fails in a field that an index has mapped as a date.
type (
	bulkPage struct {
		*Page
		Published string `json:"published,omitempty"`
		Modified  string `json:"modified,omitempty"`
	}
	bulkPassage struct {
		*Passage
		Published string `json:"published,omitempty"`
	}
)

// WriteBulk writes the lines that the bulk API of OpenSearch and Elasticsearch takes.
func (u Update) WriteBulk(out io.Writer, index string) error {
	if u.Op == Delete {
		return writeAction(out, "delete", index, u.ID)
	}
	return errors.Join(writeAction(out, "index", index, u.ID), outfile.WriteJSON(out, bulkPage{u.Page, u.Published, u.Modified}))
}

// WriteBulk is [Update.WriteBulk] for a passage.
func (u PassageUpdate) WriteBulk(out io.Writer, index string) error {
	if u.Op == Delete {
		return writeAction(out, "delete", index, u.ID)
	}
	return errors.Join(writeAction(out, "index", index, u.ID), outfile.WriteJSON(out, bulkPassage{u.Passage, u.Published}))
}

func writeAction(out io.Writer, action, index, id string) error {
	return outfile.WriteJSON(out, map[string]map[string]string{action: {"_index": index, "_id": id}})
}
