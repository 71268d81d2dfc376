package outfile

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"
)

// WriteJSON writes one line. It also escapes the controls that JSON allows and terminals obey.
func WriteJSON[T any](out io.Writer, value T) error {
	var line strings.Builder
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if err := encoder.Encode(value); err != nil {
		return err
	}
	text := line.String()
	for {
		at := strings.IndexFunc(text, func(r rune) bool { return r != '\n' && unicode.IsControl(r) })
		if at < 0 {
			_, err := io.WriteString(out, text)
			return err
		}
		r, size := utf8.DecodeRuneInString(text[at:])
		if _, err := fmt.Fprintf(out, `%s\u%04x`, text[:at], r); err != nil {
			return err
		}
		text = text[at+size:]
	}
}
