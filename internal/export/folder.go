package export

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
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

// WriteFolder writes or removes the Markdown file of each change. It follows no link out of the folder.
func WriteFolder(folder string, changes iter.Seq[Update]) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	for c := range changes {
		if err := applyChange(root, c); err != nil {
			return fmt.Errorf("in %s: %w", folder, err)
		}
	}
	return nil
}

func applyChange(root *os.Root, c Update) error {
	name := fileName(c.URL)
	if c.Op == Delete {
		if err := root.Remove(name); !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		return nil
	}
	content, err := withFrontMatter(c.Page)
	if err != nil {
		return err
	}
	if err := root.MkdirAll(filepath.Dir(name), 0o777); err != nil {
		return err
	}
	hidden := outfile.HiddenName()
	if err := root.WriteFile(hidden, content, 0o666); err != nil {
		return errors.Join(err, root.Remove(hidden))
	}
	return root.Rename(hidden, name)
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
