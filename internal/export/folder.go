package export

import (
	"bytes"
	"cmp"
	"fmt"
	"iter"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"github.com/thresh/thresh/internal/files/outfile"
	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/protocol/weburl"
)

// WriteFolder writes or removes the Markdown file of each change. If the changes are the whole export,
// it then removes the stale files of earlier ones. It follows no link out of the folder.
func (v View) WriteFolder(folder string, changes iter.Seq[Update], isWhole bool) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	outfile.RemoveAbandoned(folder)
	written := map[string]bool{}
	for c := range changes {
		name := fileName(c.URL)
		switch {
		case c.Op == Upsert:
			written[name] = true
			err = writePage(root, name, c.Page)
		case exportedURL(root, name) != "":
			err = removePage(root, name)
		}
		if err != nil {
			return fmt.Errorf("in %s: %w", folder, err)
		}
	}
	if err := v.Err(); err != nil || !isWhole {
		return err
	}
	if err := v.removeStale(root, written); err != nil {
		return fmt.Errorf("in %s: %w", folder, err)
	}
	return v.Err()
}

func writePage(root *os.Root, name string, page *Page) error {
	content, err := withFrontMatter(page)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	part, err := outfile.CreatePart(root.Name(), 0o666)
	if err != nil {
		return err
	}
	defer part.Discard()
	if _, err := part.Write(content); err != nil {
		return err
	}
	return part.Publish(func() error { return root.Rename(filepath.Base(part.Name()), name) })
}

// withFrontMatter writes each value as JSON, which is YAML too, and never spans lines.
func withFrontMatter(page *Page) ([]byte, error) {
	var row bytes.Buffer
	if err := outfile.WriteJSON(&row, page); err != nil {
		return nil, err
	}
	members, err := textfile.ParseObject(row.Bytes())
	if err != nil {
		return nil, err
	}
	file := bytes.NewBufferString("---\n")
	for _, member := range members {
		if member.Key != "text" {
			fmt.Fprintf(file, "%s: %s\n", member.Key, member.Value)
		}
	}
	file.WriteString("---\n\n" + page.Text + "\n")
	return file.Bytes(), nil
}

var deviceName = regexp.MustCompile(`^(con|prn|aux|nul|com\pN|lpt\pN)$`) // which Windows reserves

// fileName returns the place of a URL's file, such as example-org/docs-setup-0f3a5c7e9b1d2f46.md. It
// follows from the URL alone, and the hash sets apart the URLs that would read the same.
func fileName(address string) string {
	const hostSize, pathSize = 50, 80 // in bytes; Windows takes 260 characters for a whole path
	folder := cmp.Or(slug(weburl.Host(address), hostSize), "imported")
	if deviceName.MatchString(folder) {
		folder += "-host"
	}
	path := weburl.Path(address)
	if plain, err := url.PathUnescape(path); err == nil {
		path = plain
	}
	key := weburl.KeyOf(address)
	return filepath.Join(folder, fmt.Sprintf("%s-%x.md", cmp.Or(slug(path, pathSize), "index"), key[:8]))
}

// slug returns the last words of a text that fit a size, in lower case and joined by hyphens.
func slug(text string, size int) string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsNumber(r) }
	joined := strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFC.String(text)), isGap), "-")
	return strings.TrimLeft(strings.ToValidUTF8(joined[max(len(joined)-size, 0):], ""), "-")
}
