package outfile

import "os"

// hold has nothing to do, since Windows neither removes nor renames a file that is open.
func hold(*os.File) {}

func removeUnlessHeld(path string) { _ = os.Remove(path) }

// Publish closes the file, and has rename put it in its place.
func (p Part) Publish(rename func() error) error {
	if err := p.Close(); err != nil {
		return err
	}
	return rename()
}
