package render

import (
	"errors"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

const (
	profilePrefix = "thresh-browser-"
	lockName      = "thresh.lock"
)

// profile is the temporary folder of one browser process. It is locked while in use, so that a
// later run can tell those that a killed one has left.
type profile struct {
	folder string
	lock   *flock.Flock
}

func newProfile() (*profile, error) {
	folder, err := os.MkdirTemp("", profilePrefix)
	if err != nil {
		return nil, err
	}
	p := &profile{folder: folder, lock: flock.New(filepath.Join(folder, lockName))}
	if err := p.lock.Lock(); err != nil {
		return nil, errors.Join(err, os.RemoveAll(folder))
	}
	return p, nil
}

// remove tries for a while, since the browser's helpers may write for a moment after it has ended.
func (p *profile) remove() {
	const tries, pause = 20, 50 * time.Millisecond
	_ = p.lock.Close() // It ends with this process at the latest.
	if socket, err := os.Readlink(filepath.Join(p.folder, "SingletonSocket")); err == nil {
		removeSocket(socket)
	}
	for range tries {
		if os.RemoveAll(p.folder) == nil {
			return
		}
		time.Sleep(pause)
	}
}

// removeSocket removes the folder that a killed browser leaves beside its profile, if that is all it holds.
func removeSocket(socket string) {
	folder := filepath.Dir(socket)
	for _, path := range []string{filepath.Join(folder, "SingletonSocket"), filepath.Join(folder, "SingletonCookie"), folder} {
		_ = os.Remove(path) // A browser that ended well has removed it.
	}
}

func removeStaleProfiles() {
	// One that a browser has not begun to fill may be about to be locked.
	filled, _ := filepath.Glob(filepath.Join(os.TempDir(), profilePrefix+"*", "Default")) // The pattern is valid.
	for _, path := range filled {
		folder := filepath.Dir(path)
		p := &profile{folder: folder, lock: flock.New(filepath.Join(folder, lockName))}
		if isFree, _ := p.lock.TryLock(); isFree { // Another user's cannot be locked.
			p.remove()
		}
	}
}
