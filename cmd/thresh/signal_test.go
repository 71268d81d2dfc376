//go:build unix

package main

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"
)

func TestASignalEndsAWaitOnAPipe(t *testing.T) {
	t.Parallel()
	for name, args := range map[string][]string{"crawl": {"crawl", "--seeds"}, "import": {"import"}, "products": {"products"}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			path := filepath.Join(t.TempDir(), "pipe")
			if err := syscall.Mkfifo(path, 0o600); err != nil {
				t.Fatal(err)
			}
			p := start(t, append(args, path, "--data", t.TempDir())...)
			pipe, err := os.OpenFile(path, os.O_WRONLY, 0) // This returns once thresh has opened its end.
			if err != nil {
				t.Fatal(err)
			}
			defer pipe.Close()
			p.signal(syscall.SIGTERM)
			p.ends(130)
		})
	}
}
