package cli

import (
	"bufio"
	"encoding/hex"
	"errors"
	"os"

	"github.com/spf13/cobra"

	"github.com/thresh/thresh/internal/query"
	"github.com/thresh/thresh/internal/weburl"
)

func (a *app) exportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use: "export", Short: "Print the kept pages with their text", Args: cobra.NoArgs,
		Example: "  thresh export --format jsonl > pages.jsonl\n  thresh export --format bulk --index docs > bulk.ndjson",
	}
	format := formatFlag(cmd, "bulk")
	index := cmd.Flags().String("index", "thresh", "the index `name` in OpenSearch and Elasticsearch bulk lines")
	cmd.RunE = a.viewing(func(v query.View, _ []string) error {
		if format.value != "bulk" {
			return list(format, v.KeptPages(), "url", "title", "text")
		}
		out := bufio.NewWriter(os.Stdout)
		for page := range v.KeptPages() {
			key := weburl.KeyOf(page.URL) // a URL may be longer than the 512 bytes that an id may have
			action := map[string]map[string]string{"index": {"_index": *index, "_id": hex.EncodeToString(key[:])}}
			if err := errors.Join(writeJSON(out, action), writeJSON(out, page)); err != nil {
				return err
			}
		}
		return out.Flush()
	})
	return cmd
}
