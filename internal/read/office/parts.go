package office

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/model/document"
)

// maxDepth is how deeply a part's elements may nest.
const maxDepth = 1000

// parts are the files in a package, by [partName]. They are read as streams, since a tree of
// elements takes many times the memory of its XML.
type parts map[string]*zip.File

// partName folds a name: case does not count (ECMA-376 part 2), and some writers use backslashes.
func partName(name string) string {
	return strings.TrimPrefix(strings.ToLower(strings.ReplaceAll(name, `\`, "/")), "/")
}

func partsOf(files *zip.Reader) parts {
	p := parts{}
	for _, f := range files.File {
		p[partName(f.Name)] = f
	}
	return p
}

// mainWordPart returns the name of a Word file's body, which some writers number, or "".
func (p parts) mainWordPart() string {
	for _, name := range slices.Sorted(maps.Keys(p)) {
		if strings.HasPrefix(name, "word/document") && path.Ext(name) == ".xml" {
			return name
		}
	}
	return ""
}

// visitor gets each token with the local names of the open elements, which include a tag's own.
type visitor func(token xml.Token, open []string) error

// walk shows a part's tokens to visit. An error names the part.
func (p parts) walk(name string, visit visitor) error {
	file := p[partName(name)]
	if file == nil {
		return fmt.Errorf("%.100q is missing", name)
	}
	in, err := file.Open()
	if err == nil {
		defer in.Close()
		err = walkXML(in, visit)
	}
	if _, tooLarge := errors.AsType[document.TooLargeError](err); err == nil || tooLarge {
		return err
	}
	return fmt.Errorf("%.100q: %w", name, err)
}

func walkXML(in io.Reader, visit visitor) error {
	decoder := xml.NewDecoder(&attributeGuard{in: in})
	var open []string
	for len(open) < maxDepth {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		if start, ok := token.(xml.StartElement); ok {
			open = append(open, start.Name.Local)
		}
		if err := visit(token, open); err != nil {
			return err
		}
		if _, ok := token.(xml.EndElement); ok {
			open = open[:len(open)-1]
		}
	}
	return errors.New("nested too deeply")
}

// maxAttributes is far above what any tag has, and above the equals signs in any one run of text.
const maxAttributes = 100_000

// attributeGuard stops at a tag with too many attributes, which the decoder would hold all at once.
type attributeGuard struct {
	in     io.Reader
	equals int // since the last tag opened
}

func (g *attributeGuard) Read(p []byte) (int, error) {
	n, err := g.in.Read(p)
	lastTag := bytes.LastIndexByte(p[:n], '<')
	if lastTag >= 0 {
		g.equals = 0
	}
	g.equals += bytes.Count(p[lastTag+1:n], []byte("="))
	if g.equals > maxAttributes {
		return 0, fmt.Errorf("a tag has over %d attributes", maxAttributes)
	}
	return n, err
}

func innermost(open []string) string {
	if len(open) == 0 {
		return ""
	}
	return open[len(open)-1]
}

// isIn reports whether the innermost open elements have these names.
func isIn(open []string, names ...string) bool {
	return len(open) >= len(names) && slices.Equal(open[len(open)-len(names):], names)
}

func attribute(e xml.StartElement, name string) string {
	for _, a := range e.Attr {
		if a.Name.Local == name {
			return a.Value
		}
	}
	return ""
}
