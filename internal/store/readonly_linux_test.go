package store

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"syscall"
	"testing"

	"github.com/thresh/thresh/internal/testkit"
)

// forbidWriting makes a temporary folder read-only for the rest of the test.
func forbidWriting(t *testing.T, dir string) {
	files, err := filepath.Glob(filepath.Join(dir, "*"))
	check(t, err)
	for _, file := range files {
		check(t, os.Chmod(file, 0o444))
	}
	check(t, os.Chmod(dir, 0o555))
	t.Cleanup(func() { check(t, os.Chmod(dir, 0o755)) })

	// Permissions do not bind root, so this one thread uses files as nobody.
	if os.Geteuid() == 0 {
		const nobody = 65534
		check(t, os.Chmod(filepath.Dir(dir), 0o755))
		runtime.LockOSThread()
		check(t, syscall.Setfsuid(nobody))
		t.Cleanup(func() {
			check(t, syscall.Setfsuid(0))
			runtime.UnlockOSThread()
		})
	}
	if os.WriteFile(filepath.Join(dir, "probe"), nil, 0o600) == nil {
		testkit.Skip(t, "this system cannot make a folder read-only")
	}
}

func TestAReadOnlyFolder(t *testing.T) {
	for _, c := range []struct {
		name   string
		format int
		killed bool   // its last commits are still in the log
		lost   string // a file that was not copied with the others
		fault  string
	}{
		{"after a clean end", 3, false, "", ""},
		{"after a kill", 3, true, "", ""},
		{"a log without its index", 3, true, "thresh.db-shm", "did not end cleanly"},
		{"format 1", 1, false, "", "Copy it to a place where you can write"},
		{"format 2 after a kill", 2, true, "", "Copy it to a place where you can write"},
	} {
		t.Run(c.name, func(t *testing.T) {
			o := Options{Dir: t.TempDir(), Write: true, Create: true}
			writer, _ := openAtFormat(t, o, c.format)
			if !c.killed {
				check(t, writer.Close())
			}
			dir := t.TempDir()
			check(t, os.CopyFS(dir, os.DirFS(o.Dir)))
			if c.lost != "" {
				check(t, os.Remove(filepath.Join(dir, c.lost)))
			}
			forbidWriting(t, dir)

			s, err := Open(t.Context(), Options{Dir: dir})
			if c.fault != "" {
				if err == nil || !strings.Contains(err.Error(), c.fault) {
					t.Errorf("got %v", err)
				}
				return
			}
			check(t, err)
			defer s.Close()
			check(t, s.Read(t.Context(), func(tx *Tx) error {
				if faults := tx.Verify(); tx.format() != c.format || len(tx.Workers.All()) != 1 || len(faults) > 0 {
					t.Errorf("got format %d, %d workers and the faults %v", tx.format(), len(tx.Workers.All()), faults)
				}
				return nil
			}))
		})
	}
}
