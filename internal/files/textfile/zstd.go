package textfile

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/klauspost/compress/zstd"
)

// A zstd file may start with a skippable frame (RFC 8878 section 3.1.2), as pzstd's do. A .warc.zst
// keeps the dictionary for its records in such a frame, plain or itself compressed.

const (
	frameMagic           = "\x28\xb5\x2f\xfd"
	dictionaryMagic      = "\x37\xa4\x30\xec"
	dictionaryFrameMagic = "\x5d\x2a\x4d\x18"
	skippableHeaderSize  = 8 // the magic, and the length of the content

	maxZstdWindow = 128 << 20 // bounds the memory that a file can ask for
	maxDictionary = 32 << 20  // the zstd tool's own limit
)

var errLargeDictionary = errors.New("it is over 32 MiB")

// isZstd reports whether four bytes begin a frame, skippable or not.
func isZstd(magic []byte) bool {
	skippable := len(magic) == 4 && magic[0]&0xf0 == 0x50 && string(magic[1:]) == dictionaryFrameMagic[1:]
	return skippable || string(magic) == frameMagic
}

func newZstdReader(in *bufio.Reader) (io.Reader, error) {
	dictionary, err := readDictionary(in)
	if err != nil {
		return nil, fmt.Errorf("the zstd dictionary: %w", err)
	}
	if !bytes.HasPrefix(dictionary, []byte(dictionaryMagic)) {
		return newZstdDecoder(in) // Other programs may use that frame for other things.
	}
	return newZstdDecoder(in, dictionary)
}

// newZstdDecoder returns a decoder that starts no goroutine, and so needs no closing.
func newZstdDecoder(in io.Reader, dictionaries ...[]byte) (*zstd.Decoder, error) {
	return zstd.NewReader(in,
		zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxZstdWindow), zstd.WithDecoderDicts(dictionaries...))
}

// readDictionary returns the content of a leading dictionary frame, or nil if there is none.
func readDictionary(in *bufio.Reader) ([]byte, error) {
	if magic, _ := in.Peek(len(dictionaryFrameMagic)); string(magic) != dictionaryFrameMagic {
		return nil, nil
	}
	var header [skippableHeaderSize]byte
	if _, err := io.ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	frame := &io.LimitedReader{R: in, N: int64(binary.LittleEndian.Uint32(header[len(dictionaryFrameMagic):]))}
	content, err := readWithinDictionaryLimit(frame)
	switch {
	case err != nil:
		return nil, err
	case frame.N > 0:
		return nil, io.ErrUnexpectedEOF
	case !bytes.HasPrefix(content, []byte(frameMagic)):
		return content, nil
	}
	decoder, err := newZstdDecoder(bytes.NewReader(content))
	if err != nil {
		return nil, err
	}
	return readWithinDictionaryLimit(decoder)
}

func readWithinDictionaryLimit(in io.Reader) ([]byte, error) {
	content, err := io.ReadAll(io.LimitReader(in, maxDictionary+1))
	if len(content) > maxDictionary {
		return nil, errLargeDictionary
	}
	return content, err
}
