package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"net/http"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/thresh/thresh/internal/model/reason"
	"github.com/thresh/thresh/internal/protocol/coding"
)

// Many archivers store a body decoded and leave its headers as they were. So the record alone says
// how long a body is, and Transfer-Encoding and Content-Encoding count only where the bytes bear
// them out. net/http would believe the headers, and refuses some that browsers accept.

// maxHeadSize bounds a response's headers, as in a crawl.
const maxHeadSize = 1 << 20

var (
	errNoResponse = errors.New("the record holds no HTTP response")
	errChunks     = errors.New("the capture's chunked body is broken or cut short")
)

// readHead reads the status and headers of a response, past any interim ones such as 100 Continue.
func readHead(in *bufio.Reader) (status int, header http.Header, err error) {
	for status < http.StatusOK {
		lines, err := headLines(in)
		if err != nil {
			return 0, nil, err
		}
		words := strings.Fields(lines[0])
		if len(words) < 2 || len(words[1]) != 3 {
			return 0, nil, errNoResponse
		}
		status, err = strconv.Atoi(words[1])
		if err != nil {
			return 0, nil, errNoResponse
		}
		header = parseHeader(lines[1:])
	}
	return status, header, nil
}

// headLines returns one or more lines, up to an empty one or the end of the record.
func headLines(in *bufio.Reader) ([]string, error) {
	var head []byte
	for lineStart := 0; len(head) <= maxHeadSize; {
		part, err := in.ReadSlice('\n')
		head = append(head, part...)
		if errors.Is(err, bufio.ErrBufferFull) {
			continue
		}
		recordEnds := !bytes.HasSuffix(part, []byte("\n")) // If that is by a fault, the record's reader meets it again.
		if recordEnds || len(bytes.TrimRight(head[lineStart:], "\r\n")) == 0 {
			return strings.Split(string(head), "\n"), nil
		}
		lineStart = len(head)
	}
	return nil, errors.New("its HTTP headers do not end")
}

// parseHeader passes over lines that are no fields, and joins folded ones (RFC 9112 section 5.2).
func parseHeader(lines []string) http.Header {
	header := http.Header{}
	for len(lines) > 0 {
		count := 1
		for count < len(lines) && strings.IndexAny(lines[count], " \t") == 0 {
			count++
		}
		field := strings.ReplaceAll(strings.Join(lines[:count], ""), "\r", "")
		if name, value, ok := strings.Cut(field, ":"); ok {
			header.Add(strings.TrimSpace(name), strings.TrimSpace(value))
		}
		lines = lines[count:]
	}
	return header
}

// readBody returns the rest of a record, decoded where it is still encoded.
func readBody(in io.Reader, header http.Header, limit int64) ([]byte, error) {
	named := slices.Concat(header.Values("Content-Encoding"), header.Values("Transfer-Encoding"))
	codings := strings.FieldsFunc(strings.ToLower(strings.Join(named, ",")), func(r rune) bool { return r == ',' || r == ' ' })
	if len(codings) == 0 {
		return readAll(in, limit)
	}
	storedLimit := 3*limit + 1<<20 // This leaves room for the framing of small chunks.
	body, err := io.ReadAll(io.LimitReader(in, storedLimit+1))
	if err != nil {
		return nil, err
	}
	if int64(len(body)) > storedLimit {
		return nil, reason.TooLarge(limit)
	}
	if slices.Contains(codings, "chunked") {
		codings = slices.DeleteFunc(codings, func(coding string) bool { return coding == "chunked" })
		if body, err = unchunk(body); err != nil {
			return nil, err
		}
	}
	if body, err = decompress(body, strings.Join(codings, ","), limit); err != nil {
		return nil, err
	}
	if int64(len(body)) > limit {
		return nil, reason.TooLarge(limit)
	}
	return body, nil
}

// unchunk joins the chunks of a body (RFC 9112 section 7.1). One that has none is returned as it is.
func unchunk(body []byte) ([]byte, error) {
	if !isChunked(body) {
		return body, nil
	}
	joined := make([]byte, 0, len(body))
	for {
		size, rest, ok := cutChunkSize(body)
		if ok && size == 0 {
			return joined, nil
		}
		if !ok || size > len(rest) {
			return nil, errChunks
		}
		joined = append(joined, rest[:size]...)
		if body, ok = cutLineEnd(rest[size:]); !ok {
			return nil, errChunks
		}
	}
}

// isChunked tells a first chunk from a text whose first line is a number.
func isChunked(body []byte) bool {
	size, rest, ok := cutChunkSize(body)
	switch {
	case !ok:
		return false
	case size == 0:
		return len(bytes.TrimSpace(rest)) == 0
	case size >= len(rest): // It would be cut short, so only its content can tell.
		return bytes.HasPrefix(rest, []byte("<")) || !isPlainText(rest)
	}
	rest, ok = cutLineEnd(rest[size:])
	_, _, goesOn := cutChunkSize(rest)
	return ok && (goesOn || len(rest) == 0)
}

func cutChunkSize(body []byte) (size int, rest []byte, ok bool) {
	line, rest, _ := bytes.Cut(body, []byte("\n"))
	digits, _, _ := bytes.Cut(line, []byte(";"))
	n, err := strconv.ParseUint(string(bytes.TrimSpace(digits)), 16, 31)
	return int(n), rest, err == nil
}

func cutLineEnd(text []byte) (rest []byte, ok bool) {
	return bytes.CutPrefix(bytes.TrimPrefix(text, []byte("\r")), []byte("\n"))
}

// decompress returns up to one byte over the limit, or the body itself if it is not compressed.
func decompress(body []byte, encoding string, limit int64) ([]byte, error) {
	// Deflate and Brotli have no signature, and can make nonsense of a text without failing.
	if encoding == "" || isPlainText(body) {
		return body, nil
	}
	var plain []byte
	in, err := coding.Decode(bytes.NewReader(body), encoding)
	if err == nil {
		plain, err = io.ReadAll(io.LimitReader(in, limit+1))
	}
	switch {
	case err == nil:
		return plain, nil
	case isKnownFormat(body):
		return body, nil
	}
	return nil, reason.BrokenCompression.With(err.Error())
}

func isPlainText(body []byte) bool {
	return utf8.Valid(body) && !bytes.ContainsFunc(body, func(r rune) bool { return r < '\t' })
}

// isKnownFormat reports whether a body starts as a text in any charset, a PDF, an image or the like.
func isKnownFormat(body []byte) bool {
	sniffed := http.DetectContentType(body)
	return sniffed != "application/octet-stream" && sniffed != "application/x-gzip"
}
