package store

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	databaseFile = "thresh.db"
	lockFile     = "writer.lock"
)

// fileNames lists what a SQLite store may have in its folder, at one time or another.
var fileNames = []string{databaseFile, databaseFile + "-wal", databaseFile + "-shm", databaseFile + "-journal", lockFile}

// Remove deletes the SQLite store in dir, if there is one, and no other file.
func Remove(dir string) error {
	for _, name := range fileNames {
		if err := os.Remove(filepath.Join(dir, name)); err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	return nil
}

// IsItsFile reports whether writing to path would harm a store: the one in dir, which need not exist
// yet, or the one that path lies in. Links are followed.
func IsItsFile(dir, path string) bool {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	folder := filepath.Dir(path)
	if slices.Contains(fileNames, strings.ToLower(filepath.Base(path))) {
		_, err := os.Stat(filepath.Join(folder, databaseFile))
		return err == nil || isSamePath(folder, dir)
	}
	return slices.ContainsFunc(fileNames, func(name string) bool { return isSamePath(path, filepath.Join(dir, name)) })
}

func isSamePath(a, b string) bool {
	first, errA := os.Stat(a)
	second, errB := os.Stat(b)
	if errA == nil && errB == nil {
		return os.SameFile(first, second)
	}
	a, errA = filepath.Abs(a)
	b, errB = filepath.Abs(b)
	return errA == nil && errB == nil && a == b
}
