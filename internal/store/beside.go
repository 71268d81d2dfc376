package store

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strconv"
)

// Transactions that write [Beside] each other still share ids, bodies, counters and the change log.
// Ids come from sequences. The rest is written last and sent together with the commit, so that no lock
// on it is held while a worker computes or waits for the network.
// TestWorkersCommitSideBySide in package crawler proves that the outcome is that of one worker.

// IsAlone reports whether no other transaction writes meanwhile.
func (t *Tx) IsAlone() bool { return t.access == Alone }

type besideState struct {
	added  map[string]int64    // to each counter
	ids    map[counter][]int64 // that are drawn and not yet used
	draw   int                 // how many were drawn last
	bodies []bodyChange
}

// counter names the value that holds the greatest id in use, and the sequence that stays ahead of it.
type counter struct{ key, sequence string }

var (
	pageIDs = counter{key: "last.page", sequence: "page_ids"}
	urlIDs  = counter{key: "last.url", sequence: "url_ids"}
)

func (t *Tx) prepareForSideBySide() {
	for _, c := range []counter{pageIDs, urlIDs} {
		t.exec(fmt.Sprintf(`CREATE SEQUENCE %s START %d`, c.sequence, t.number(c.key)+1))
	}
	t.exec(`CREATE TABLE mail (id BIGSERIAL PRIMARY KEY, host BIGINT NOT NULL, letter BYTEA NOT NULL)`)
	t.exec(`CREATE INDEX mail_hosts ON mail (host)`)
}

func (t *Tx) newID(c counter) int64 {
	const fewest = 16
	if t.IsAlone() {
		return t.add(c.key, 1)
	}
	b := &t.beside
	if len(b.ids[c]) == 0 {
		b.draw = min(max(2*b.draw, fewest), chunkSize)
		b.ids[c] = column[int64](t, `SELECT nextval('`+c.sequence+`') FROM generate_series(1, CAST(? AS INTEGER))`, b.draw)
	}
	if t.Err() != nil {
		return 0
	}
	id := b.ids[c][0]
	b.ids[c] = b.ids[c][1:]
	t.setNumber(c.key, id)
	return id
}

// advanceSequences takes them past the ids that a transaction has counted out alone.
func (t *Tx) advanceSequences() {
	for _, c := range []counter{pageIDs, urlIDs} {
		if t.dialect == &postgresDialect && t.changed[c.key] {
			t.exec(`SELECT setval('`+c.sequence+`', ?)`, t.number(c.key))
		}
	}
}

type bodyChange struct {
	hash  [32]byte
	apply func()
}

func (t *Tx) changeBody(hash [32]byte, apply func()) {
	if t.IsAlone() {
		apply()
	} else {
		t.beside.bodies = append(t.beside.bodies, bodyChange{hash: hash, apply: apply})
	}
}

// finishBeside locks rows in one order, so that no two transactions wait for each other: bodies by their
// hash, and then the number of the last change. That lock also makes the log's order that of the commits.
func (t *Tx) finishBeside(logged []Change) {
	slices.SortStableFunc(t.beside.bodies, func(a, b bodyChange) int { return bytes.Compare(a.hash[:], b.hash[:]) })
	for _, body := range t.beside.bodies {
		body.apply()
	}
	const number = `CAST(meta.value AS BIGINT)`
	step := seqStep()
	t.exec(`UPDATE meta SET value = `+number+` + ? WHERE name = 'last.change'`, step*int64(len(logged)))
	for i, c := range logged {
		t.exec(`INSERT INTO changes VALUES ((SELECT `+number+` FROM meta WHERE name = 'last.change') - ?, ?, ?, ?)`,
			step*int64(len(logged)-1-i), c.urlID, c.Before.Content, c.Before.Original)
	}
	for _, key := range slices.Sorted(maps.Keys(t.changed)) {
		value, merged := t.meta[key], `excluded.value`
		added, isCounter := t.beside.added[key]
		switch {
		case isCounter:
			value = strconv.FormatInt(added, 10)
			merged = number + ` + CAST(excluded.value AS BIGINT)`
		case key == pageIDs.key, key == urlIDs.key:
			merged = `greatest(` + number + `, CAST(excluded.value AS BIGINT))`
		}
		t.exec(`INSERT INTO meta VALUES (?, ?) ON CONFLICT (name) DO UPDATE SET value = `+merged, key, value)
	}
}
