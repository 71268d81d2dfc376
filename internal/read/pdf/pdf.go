// Package pdf reads the text of PDF files.
package pdf

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
	"github.com/klippa-app/go-pdfium/requests"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/thresh/thresh/internal/document"
)

// maxTime is the longest that one PDF may take.
const maxTime = time.Minute

// pdfMemory is the most that one PDF may take, in WebAssembly pages of 64 KiB.
const pdfMemory = 512 << 20 >> 16

// Engine runs PDFium as WebAssembly, without access to files. It starts at the first PDF, and
// each PDF gets a fresh instance.
type Engine struct {
	once sync.Once
	pool pdfium.Pool
	err  error
}

func (e *Engine) start() {
	settings := wazero.NewRuntimeConfig().
		WithCloseOnContextDone(true).
		WithMemoryLimitPages(pdfMemory).
		WithCoreFeatures(api.CoreFeaturesV2 | experimental.CoreFeaturesExceptionHandling)
	// Compiling takes seconds, so the result is kept where that is possible.
	if dir, err := os.UserCacheDir(); err == nil {
		if cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "thresh")); err == nil {
			settings = settings.WithCompilationCache(cache)
		}
	}
	e.pool, e.err = webassembly.Init(webassembly.Config{
		MaxTotal:      runtime.GOMAXPROCS(0),
		RuntimeConfig: settings,
		FSConfig:      wazero.NewFSConfig(),
		Stdout:        io.Discard,
		Stderr:        io.Discard,
	})
}

// Close frees the engine, if it was started.
func (e *Engine) Close() error {
	if e.pool == nil {
		return nil
	}
	return e.pool.Close()
}

// Read returns what a file says.
func (e *Engine) Read(ctx context.Context, body []byte) (*document.Document, error) {
	e.once.Do(e.start)
	if e.err != nil {
		return nil, fmt.Errorf("start the PDF engine: %w", e.err)
	}
	instance, err := e.pool.GetInstanceWithContext(ctx)
	if err != nil {
		return nil, fmt.Errorf("start the PDF engine: %w", err)
	}
	ctx, cancel := context.WithTimeout(ctx, maxTime)
	defer cancel()
	killed := make(chan struct{})
	stop := context.AfterFunc(ctx, func() {
		_ = instance.Kill() // it fails only when the instance is gone already
		close(killed)
	})
	doc, err := readPDF(instance, body)
	if !stop() {
		<-killed
		return nil, fmt.Errorf("the PDF took longer than %v to read", maxTime)
	}
	_ = instance.Kill() // after a fault the instance cannot be trusted to close itself
	switch {
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return nil, errors.New("the PDF is encrypted")
	case err != nil && !errors.Is(err, document.ErrTooMuchText):
		// An error has a code before its cause, and a fault has a stack trace after it.
		cause, _, _ := strings.Cut(err.Error(), "\n")
		return nil, fmt.Errorf("the PDF is broken: %s", strings.TrimLeft(cause, "0123456789: "))
	}
	return doc, err
}

// PDFium marks a hyphen at a line's end with either of two codes.
var pdfText = strings.NewReplacer("\x02", "", "\ufffe", "", "\r\n", "\n")

func readPDF(instance pdfium.Pdfium, body []byte) (*document.Document, error) {
	file, err := instance.OpenDocument(&requests.OpenDocument{File: &body})
	if err != nil {
		return nil, err
	}
	pages, err := instance.FPDF_GetPageCount(&requests.FPDF_GetPageCount{Document: file.Document})
	if err != nil {
		return nil, err
	}
	doc := &document.Document{}
	title, err := instance.FPDF_GetMetaText(&requests.FPDF_GetMetaText{Document: file.Document, Tag: "Title"})
	if err == nil { // A title is optional.
		doc.Title = document.Clean(title.Value)
	}
	size := 0
	for i := range pages.PageCount {
		index := &requests.PageByIndex{Document: file.Document, Index: i}
		page, err := instance.GetPageText(&requests.GetPageText{Page: requests.Page{ByIndex: index}})
		if err != nil {
			return nil, err
		}
		size += len(page.Text)
		if size > document.MaxText {
			return nil, document.ErrTooMuchText
		}
		addParagraphs(doc, strings.Split(pdfText.Replace(page.Text), "\n"))
	}
	return doc, nil
}

// fullLinePercent is the share of a page's longest line from which a line counts as full.
const fullLinePercent = 70

// addParagraphs joins a page's lines. A line well short of the longest ends a paragraph.
func addParagraphs(doc *document.Document, lines []string) {
	longest := 0
	for _, line := range lines {
		longest = max(longest, len(line))
	}
	start := 0
	for i, line := range lines {
		isShort := len(line)*100 < longest*fullLinePercent
		if isShort || i == len(lines)-1 {
			doc.Add(document.Paragraph, document.Clean(strings.Join(lines[start:i+1], " ")))
			start = i + 1
		}
	}
}
