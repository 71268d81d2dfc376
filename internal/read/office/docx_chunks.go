package office

import (
	"bytes"
	"encoding/base64"
	"errors"
	"fmt"
	"io"
	"mime"
	"mime/multipart"
	"mime/quotedprintable"
	"net/mail"
	"net/textproto"
	"path"
	"strings"

	"github.com/thresh/thresh/internal/files/textfile"
	"github.com/thresh/thresh/internal/model/document"
	"github.com/thresh/thresh/internal/read/html"
	"github.com/thresh/thresh/internal/read/zipped"
)

// An altChunk (ECMA-376 part 1, section 17.17.2.1) is a whole file that Word shows in its place. Programs
// that turn HTML into DOCX often write nothing else.

// maxChunkDepth is how deeply Word files may be embedded in each other.
const maxChunkDepth = 3

// chunkCost is charged for each file besides its bytes, since to begin reading one takes time.
const chunkCost = 1000

// wordChunks has the limits that all files within one share.
type wordChunks struct {
	room  int // bytes that they may still unpack to
	depth int
}

// embed adds an embedded file, or warns that it is missing from the text.
func (w *wordReader) embed(name string) error {
	doc, err := w.readChunk(name)
	if w.chunks.room < 0 {
		return document.TooLargeError{What: "of embedded files", Limit: w.maxText}
	}
	if errors.Is(err, errTooSlow) {
		return err
	}
	if err != nil {
		w.warn(fmt.Sprintf("the embedded file %.100q was left out: %v", name, err))
		return nil
	}
	w.warn(doc.Warning)
	w.endFlow()
	w.blocks = append(w.blocks, wordBlock{embedded: doc})
	w.written += len(doc.Text())
	return nil
}

// take unpacks a part, if there is room for it.
func (c *wordChunks) take(part *zipped.Part) ([]byte, error) {
	if part == nil {
		return nil, errors.New("it is missing")
	}
	in, err := part.Open()
	if err != nil {
		return nil, err
	}
	defer in.Close()
	body, err := io.ReadAll(io.LimitReader(in, int64(c.room)))
	if c.room -= chunkCost + len(body); c.room < 0 {
		return nil, errors.New("it is too large")
	}
	return body, err
}

func (w *wordReader) readChunk(name string) (*document.Document, error) {
	body, err := w.chunks.take(w.parts[name])
	if err != nil {
		return nil, err
	}
	switch extension := path.Ext(name); {
	case bytes.HasPrefix(body, []byte(zipped.Mark)):
		return w.readEmbeddedWord(body)
	case extension == ".mht", extension == ".mhtml":
		message, err := mail.ReadMessage(bytes.NewReader(bytes.TrimLeft(body, "\ufeff \r\n")))
		if err != nil {
			return nil, err
		}
		return readWebArchive(textproto.MIMEHeader(message.Header), message.Body)
	case extension == ".htm", extension == ".html", extension == ".xhtml":
		return html.Read(body, "text/html", html.WholeBody())
	case extension == ".txt":
		return document.Plain(textfile.DecodeAs(body, "")), nil
	}
	return nil, errors.New("its format is not supported")
}

func (w *wordReader) readEmbeddedWord(body []byte) (*document.Document, error) {
	file, err := zipped.Open(body)
	if err != nil {
		return nil, err
	}
	for _, part := range file.Parts {
		if _, err := w.chunks.take(part); err != nil {
			return nil, err
		}
	}
	parts := parts(file.Parts)
	main := parts.mainWordPart()
	if main == "" || w.chunks.depth == maxChunkDepth {
		return nil, errors.New("it is no Word file, or is nested too deeply")
	}
	w.chunks.depth++
	defer func() { w.chunks.depth-- }()
	var out document.Builder
	err = readWordWith(&out, parts, main, w.chunks, w.maxText)
	return out.Document(), err
}

// readWebArchive reads the page of an MHTML file (RFC 2557), which is its first part.
func readWebArchive(header textproto.MIMEHeader, body io.Reader) (*document.Document, error) {
	if _, parameters, _ := mime.ParseMediaType(header.Get("Content-Type")); parameters["boundary"] != "" {
		part, err := multipart.NewReader(body, parameters["boundary"]).NextRawPart()
		if err != nil {
			return nil, err
		}
		header, body = part.Header, part
	}
	switch strings.ToLower(header.Get("Content-Transfer-Encoding")) {
	case "base64":
		body = base64.NewDecoder(base64.StdEncoding, body)
	case "quoted-printable":
		body = quotedprintable.NewReader(body)
	}
	page, err := io.ReadAll(body)
	if err != nil {
		return nil, err
	}
	return html.Read(page, header.Get("Content-Type"), html.WholeBody())
}
