package outfile

import (
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// Part is a hidden file that is not whole yet. The system holds it for as long as it is open, so
// [RemoveAbandoned] can tell it from one that a killed process has left.
type Part struct{ *os.File }

var partName = regexp.MustCompile(`^\.thresh-[A-Z2-7]{26,}\.part$`)

// CreatePart starts a hidden file in a folder.
func CreatePart(folder string, mode os.FileMode) (Part, error) {
	for {
		file, err := os.OpenFile(filepath.Join(folder, ".thresh-"+rand.Text()+".part"), os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
		if err != nil {
			return Part{}, err
		}
		hold(file)
		if _, err := os.Lstat(file.Name()); !errors.Is(err, fs.ErrNotExist) {
			return Part{file}, nil
		}
		_ = file.Close() // It was taken for abandoned just before it was held.
	}
}

// Discard removes the file unless it was published.
func (p Part) Discard() {
	_ = p.Close() // Publish may have.
	_ = os.Remove(p.Name())
}

// RemoveAbandoned removes the parts in a folder that no process is writing, as far as it may.
func RemoveAbandoned(folder string) {
	entries, _ := os.ReadDir(folder) // A folder can take files without being readable.
	for _, entry := range entries {
		if entry.Type().IsRegular() && partName.MatchString(entry.Name()) {
			removeUnlessHeld(filepath.Join(folder, entry.Name()))
		}
	}
}
