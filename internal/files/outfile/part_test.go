package outfile

import (
	"os"
	"path/filepath"
	"testing"
)

func TestOnlyAbandonedPartsAreRemoved(t *testing.T) {
	check := func(err error) {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
	}
	dir := t.TempDir()
	live, err := Create(filepath.Join(dir, "live"))
	check(err)
	killed, err := CreatePart(dir, 0o666)
	check(err)
	check(killed.Close())
	mine := filepath.Join(dir, ".thresh-notes.part")
	check(os.WriteFile(mine, nil, 0o666))

	next, err := Create(filepath.Join(dir, "next"))
	check(err)
	check(next.Commit())
	check(live.Commit())
	if hidden, _ := filepath.Glob(filepath.Join(dir, ".*")); len(hidden) != 1 || hidden[0] != mine {
		t.Errorf("left %q", hidden)
	}
}
