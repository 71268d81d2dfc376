// Package pdf reads PDF files. A PDF only says where each glyph goes, so the document is rebuilt in steps:
//
//	glyphs.go      PDFium gives a page's glyphs; tags.go and fields.go add their roles, and what was filled in
//	spans.go       glyphs that stand close on one baseline become a span
//	margins.go     running heads and page numbers are taken out
//	layout.go      spans become the lines of columns, in reading order; grid.go and table.go find tables
//	paragraphs.go  lines become blocks, across columns and pages; breaks.go says where one ends
//	headings.go    the outline, the tags and the type tell which blocks are headings
//	write.go       blocks become the document; spelling.go mends the words that lines split
//
// Sections are those of ISO 32000-1. Lengths are in points, or in ems of the type at hand. The thresholds were set on
// manuals made with TeX, and on pages printed by Chromium and LibreOffice.
package pdf

import (
	"cmp"
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"sync"

	"github.com/klippa-app/go-pdfium"
	"github.com/klippa-app/go-pdfium/webassembly"
	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/thresh/thresh/internal/model/document"
)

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
		Context:       experimental.WithMemoryAllocator(context.Background(), experimental.MemoryAllocatorFunc(newMemory)),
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
	defer func() { _ = instance.Kill() }() // After a fault the instance cannot be trusted to close itself.
	limit := document.TimeAllowance(len(body))
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	doc, err := readFile(newLibrary(limited, instance), body)
	if limited.Err() != nil {
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("the PDF took longer than %v to read", limit))
	}
	return doc, err
}
