package office

import (
	"encoding/xml"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/thresh/thresh/internal/read/zipped"
)

var errTooSlow = zipped.ErrTooSlow

// parts are the files in a package, by [partName].
type parts map[string]*zipped.Part

func partName(name string) string { return zipped.Fold(name) }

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
	if err == nil {
		return nil
	}
	return fmt.Errorf("%.100q: %w", name, err)
}

func walkXML(in io.Reader, visit visitor) error {
	decoder := zipped.NewTokens(in)
	var open []string
	for {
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
