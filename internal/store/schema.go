package store

import "strings"

// migrations[i] brings a store from version i to version i+1. A released step never changes: add
// a step, and a store of the version before it to crawler/testdata.
var migrations = []func(*dialect) []string{
	func(d *dialect) []string {
		return append(strings.Split(d.types.Replace(schema1), ";\n"), d.searchIndex...)
	},
}

// Times are Unix milliseconds. The Go types in this package explain the columns.
const schema1 = `
CREATE TABLE meta (name TEXT PRIMARY KEY, value TEXT NOT NULL);

CREATE TABLE urls (
	id ID, hash BLOB NOT NULL UNIQUE, url TEXT NOT NULL, host BIGINT NOT NULL, found_on BIGINT NOT NULL,
	depth INTEGER NOT NULL, kind INTEGER NOT NULL, hops INTEGER NOT NULL, due BOOLEAN NOT NULL,
	state TEXT NOT NULL, rule INTEGER NOT NULL, reason TEXT NOT NULL, status INTEGER NOT NULL, target TEXT NOT NULL,
	attempts INTEGER NOT NULL, etag TEXT NOT NULL, modified TEXT NOT NULL, fetched_at BIGINT NOT NULL);
CREATE INDEX urls_queue ON urls (host, depth, id) WHERE due;
CREATE INDEX urls_skipped ON urls (host, rule) WHERE rule > 0;
CREATE TABLE strikes (url_id ID, crashes INTEGER NOT NULL);
CREATE TABLE variants (hash BLOB PRIMARY KEY, url_id BIGINT NOT NULL);
CREATE TABLE roots (id ID, url TEXT NOT NULL, typed BOOLEAN NOT NULL);

CREATE TABLE hosts (
	id ID, name TEXT NOT NULL, pending BOOLEAN NOT NULL, owner BIGINT NOT NULL DEFAULT 0,
	resume_at BIGINT NOT NULL DEFAULT 0, pause INTEGER NOT NULL DEFAULT 0, reason TEXT NOT NULL DEFAULT '',
	memory TEXT NOT NULL DEFAULT '{}');
CREATE INDEX hosts_waiting ON hosts (owner, resume_at) WHERE pending;
CREATE TABLE workers (id ID, name TEXT NOT NULL, started BIGINT NOT NULL, expires BIGINT NOT NULL, fetched BIGINT NOT NULL);

CREATE TABLE pages (
	id ID, url_id BIGINT NOT NULL UNIQUE, body BLOB NOT NULL, format TEXT NOT NULL, content_type TEXT NOT NULL,
	pinned BOOLEAN NOT NULL, title TEXT NOT NULL, canonical TEXT NOT NULL, words INTEGER NOT NULL,
	digest BLOB NOT NULL, sketch BLOB NOT NULL,
	duplicate BOOLEAN NOT NULL, other BIGINT NOT NULL, other_url TEXT NOT NULL, method TEXT NOT NULL,
	reason TEXT NOT NULL, contested BOOLEAN NOT NULL,
	similarity DOUBLE PRECISION NOT NULL, jaccard DOUBLE PRECISION NOT NULL, fuzzy_hamming DOUBLE PRECISION NOT NULL);
CREATE INDEX pages_copies ON pages (other) WHERE duplicate;
CREATE TABLE texts (id ID, blocks BLOB NOT NULL);
CREATE TABLE bodies (hash BLOB PRIMARY KEY, uses INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE unsettled (page ID, sketch BLOB NOT NULL)`
