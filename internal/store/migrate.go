package store

import (
	"cmp"
	"context"
	"crypto/rand"
	"fmt"
	"strings"
	"time"

	"github.com/thresh/thresh/internal/model/reason"
)

// migrations[i] brings a store from format i to format i+1. A released step never changes: add a
// step, and stores of the format before it to crawler/testdata.
var migrations = []func(*Tx){createFormat1, upgradeToFormat2}

func createFormat1(t *Tx) {
	t.script(schema1)
	for _, statement := range t.dialect.searchIndex {
		t.exec(statement)
	}
	t.Set("id", cmp.Or(t.Get("id"), rand.Text()))
}

func upgradeToFormat2(t *Tx) {
	t.script(schema2)
	if t.dialect == &postgresDialect {
		t.exec(`ALTER TABLE terms ADD size INTEGER GENERATED ALWAYS AS (` + termCount + `) STORED`)
		t.exec(`ALTER TABLE links ALTER list SET STORAGE EXTERNAL`) // it is compressed already
		t.prepareForSideBySide()
	}
	t.setNumber("last.change", t.LastPage())
	for _, table := range []string{"urls", "pages", "hosts"} {
		t.recodeReasons(table)
	}
	// A writer of format 1 does not look at the format again, but stops when the settings change.
	// So one that was frozen all this while can write nothing more.
	if settings := t.Get("settings"); settings != "" {
		t.Set("settings", settings+" ")
	}
}

func (t *Tx) script(statements string) {
	for statement := range strings.SplitSeq(t.dialect.types.Replace(statements), ";\n") {
		t.exec(statement)
	}
}

// recodeReasons turns the sentences of format 1 into codes.
func (t *Tx) recodeReasons(table string) {
	sentences := column[string](t, `SELECT DISTINCT reason FROM `+table+` WHERE reason <> ''`)
	if len(sentences) == 0 {
		return
	}
	codes := table + "_codes"
	t.exec(`CREATE TABLE ` + codes + ` (sentence TEXT, code TEXT)`)
	for _, sentence := range sentences {
		t.exec(`INSERT INTO `+codes+` VALUES (?, ?)`, sentence, string(reason.FromFormat1(sentence)))
	}
	t.exec(`UPDATE ` + table + ` SET reason = code FROM ` + codes + ` WHERE reason = sentence`)
	t.exec(`DROP TABLE ` + codes)
}

// format returns the store's format, which is 0 for an empty one.
func (t *Tx) format() int { return int(t.number("schema")) }

// IsFormat1 reports whether the store is read as it was left by the first release.
func (t *Tx) IsFormat1() bool { return t.format() == 1 }

func (s *Store) refuseNewer(format int) error {
	if format > len(migrations) {
		return fmt.Errorf("%s has schema version %d and this thresh reads up to %d: %w", s, format, len(migrations), ErrNewer)
	}
	return nil
}

// survey is what can be seen of a store before its format is known.
type survey struct {
	format int
	midRun bool   // some run has not ended well, or not yet
	pulse  string // changes with each batch that any writer commits
}

func (t *Tx) survey() survey {
	if one[int](t, t.dialect.hasMeta) == 0 {
		return survey{}
	}
	t.loadMeta()
	if t.format() == 0 || t.format() >= len(migrations) {
		return survey{format: t.format()}
	}
	leases := column[int64](t, `SELECT expires FROM workers ORDER BY id`)
	return survey{
		format: t.format(),
		midRun: len(leases) > 0 || !t.IsSettled(),
		pulse:  fmt.Sprint(leases, t.Edition(), t.LastURL()),
	}
}

// pulseGap is longer than a live worker ever takes between two batches.
const pulseGap = 3 * time.Second

// prepare checks that the store is there and can be read, and for a writer creates or migrates it.
func (s *Store) prepare(ctx context.Context, o Options) error {
	var found survey
	err := s.transact(ctx, reading, func(t *Tx) error {
		found = t.survey()
		return s.refuseNewer(found.format)
	})
	switch {
	case err != nil:
		return err
	case found.format == 0 && !o.Create:
		return fmt.Errorf("%w in %s", ErrMissing, s)
	case found.format == len(migrations) || !o.Write:
		return nil
	}
	// On SQLite the writer's lock shows that no other is at work. On PostgreSQL a killed worker
	// leaves its lease behind, so only watching can tell it from a live one.
	if s.Shared() && found.midRun {
		select {
		case <-time.After(pulseGap):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	err = s.transact(ctx, Alone, func(t *Tx) error { return s.migrate(t, found) })
	if isNameTaken(err) {
		return fmt.Errorf("%w. Another application uses this schema: create one for thresh, and name it with ?search_path=NAME in store.db", err)
	}
	return err
}

func (s *Store) migrate(t *Tx, before survey) error {
	now := t.survey()
	if now.format >= len(migrations) {
		return s.refuseNewer(now.format) // another worker has come first
	}
	if now != before {
		return fmt.Errorf("%s has store format %d, and an older thresh is writing to it. "+
			"Stop that one or let it finish, and run this again", s, now.format)
	}
	for _, step := range migrations[now.format:] {
		step(t)
	}
	t.setNumber("schema", int64(len(migrations)))
	t.saveMeta()
	return nil
}
