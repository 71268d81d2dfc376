//go:build !windows

package outfile

import (
	"errors"
	"os"
	"syscall"
)

// hold locks the descriptor that writes, since on SMB a lock bars all others. A file system without
// locks refuses that of removeUnlessHeld too.
func hold(file *os.File) { _ = syscall.Flock(int(file.Fd()), syscall.LOCK_EX) }

func removeUnlessHeld(path string) {
	file, err := os.Open(path)
	if err != nil {
		return
	}
	defer file.Close()
	if syscall.Flock(int(file.Fd()), syscall.LOCK_SH|syscall.LOCK_NB) == nil {
		_ = os.Remove(path)
	}
}

// Publish has rename put the file in its place while it is still held, and closes it.
func (p Part) Publish(rename func() error) error { return errors.Join(rename(), p.Close()) }
