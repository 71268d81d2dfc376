package export

import (
	"encoding/hex"
	"errors"
	"io"
	"iter"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// bulkPage leaves out a date that is unknown, since "" fails in a field that an index has mapped as a date.
type bulkPage struct {
	*Page
	Published string `json:"published,omitempty"`
	Modified  string `json:"modified,omitempty"`
}

// WriteBulk writes the lines that the bulk API of OpenSearch and Elasticsearch takes.
func WriteBulk(out io.Writer, index string, changes iter.Seq[Update]) error {
	for c := range changes {
		key := weburl.KeyOf(c.URL) // a URL may be longer than the 512 bytes that an id may have
		target := map[string]string{"_index": index, "_id": hex.EncodeToString(key[:])}
		var err error
		if c.Op == Delete {
			err = outfile.WriteJSON(out, map[string]map[string]string{"delete": target})
		} else {
			page := bulkPage{Page: c.Page, Published: c.Published, Modified: c.Modified}
			err = errors.Join(outfile.WriteJSON(out, map[string]map[string]string{"index": target}), outfile.WriteJSON(out, page))
		}
		if err != nil {
			return err
		}
	}
	return nil
}
