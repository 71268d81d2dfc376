// Package pdf reads the text of PDF files.
package pdf

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"github.com/klippa-app/go-pdfium"
	pdferrors "github.com/klippa-app/go-pdfium/errors"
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
	limit := document.TimeAllowance(len(body))
	limited, cancel := context.WithTimeout(ctx, limit)
	defer cancel()
	killed := make(chan struct{})
	stop := context.AfterFunc(limited, func() {
		_ = instance.Kill() // it fails only when the instance is gone already
		close(killed)
	})
	doc, err := readFile(limited, instance, body)
	if !stop() {
		<-killed
		return nil, cmp.Or(ctx.Err(), fmt.Errorf("the PDF took longer than %v to read", limit))
	}
	_ = instance.Kill() // after a fault the instance cannot be trusted to close itself
	return doc, err
}

// explain puts an error of PDFium into a user's words.
func explain(err error) error {
	// An error has a code before its cause, and a fault has a stack trace after it.
	cause, _, _ := strings.Cut(err.Error(), "\n")
	cause = strings.TrimLeft(cause, "0123456789: ")
	switch {
	case errors.Is(err, pdferrors.ErrPassword), errors.Is(err, pdferrors.ErrSecurity):
		return errors.New("the PDF is encrypted")
	case errors.Is(err, pdferrors.ErrFormat), errors.Is(err, pdferrors.ErrFile), errors.Is(err, pdferrors.ErrPage):
		return fmt.Errorf("the PDF is broken: %s", cause)
	}
	// PDFium stops in the same way for both.
	return fmt.Errorf("the PDF is broken, or needs over %d MiB of memory: %s", pdfMemory<<16>>20, cause)
}
