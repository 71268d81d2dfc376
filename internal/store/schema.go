package store

// Times are Unix milliseconds. The Go types in this package explain the columns.

// schema1 makes a store of format 1.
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

// schema2 adds what format 2 has.
const schema2 = `
ALTER TABLE pages ADD extractor INTEGER NOT NULL DEFAULT 1;
ALTER TABLE pages ADD recipe INTEGER NOT NULL DEFAULT 1;
ALTER TABLE pages ADD locale TEXT NOT NULL DEFAULT '';
ALTER TABLE pages ADD archive BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE pages ADD site BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pages ADD lot INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pages ADD other_titles TEXT NOT NULL DEFAULT '';
ALTER TABLE pages ADD look_alike BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE pages ADD rendered BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE pages ADD text_hash BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pages ADD facts_hash BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pages ADD other_url_id BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pages ADD candidates BIGINT NOT NULL DEFAULT 0;
UPDATE pages SET other_url_id = coalesce((SELECT url_id FROM pages o WHERE o.id = pages.other), 0) WHERE other <> 0;
CREATE INDEX pages_aliases ON pages (other_url_id) WHERE duplicate;
CREATE INDEX pages_sample ON pages (site, lot) WHERE words > 0;
CREATE INDEX pages_alike ON pages (other) WHERE look_alike;
ALTER TABLE unsettled ADD site BIGINT NOT NULL DEFAULT 0;
CREATE TABLE templates (id ID, blocks BLOB NOT NULL);
CREATE TABLE links (id ID, list BLOB NOT NULL);
CREATE TABLE changes (seq ID, url_id BIGINT NOT NULL, content BIGINT NOT NULL, original BIGINT NOT NULL);
INSERT INTO changes SELECT id, url_id, 0, 0 FROM pages WHERE words > 0`

// schema3 adds what format 3 has. An older thresh that was only frozen finds its columns gone, and can write no page.
const schema3 = `
ALTER TABLE pages RENAME contested TO stale;
ALTER TABLE pages RENAME lot TO sample_key;
ALTER TABLE strikes RENAME TO crashes;
ALTER TABLE urls ADD was_page BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE urls ADD unreadable BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE urls ADD misses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE urls ADD was_rendered BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE urls ADD missing TEXT NOT NULL DEFAULT '';
ALTER TABLE urls ADD turn INTEGER NOT NULL DEFAULT 0;
DROP INDEX urls_queue;
CREATE INDEX urls_queue ON urls (host, turn, depth, id) WHERE due;
UPDATE urls SET was_page = TRUE WHERE id IN (SELECT url_id FROM changes);
UPDATE urls SET was_rendered = TRUE WHERE id IN (SELECT url_id FROM pages WHERE rendered);
CREATE TABLE held (
	url_id ID, harm INTEGER NOT NULL, reason TEXT NOT NULL, target TEXT NOT NULL, signature BIGINT NOT NULL,
	original BIGINT NOT NULL, misses INTEGER NOT NULL, held_by TEXT NOT NULL, draft BLOB NOT NULL);
CREATE INDEX held_signatures ON held (signature, original);
CREATE TABLE checks (
	url_id ID, state TEXT NOT NULL, status INTEGER NOT NULL, reason TEXT NOT NULL, target TEXT NOT NULL, outdated BOOLEAN NOT NULL);
CREATE TABLE former (
	url_id BIGINT NOT NULL, content BIGINT NOT NULL, ended BIGINT NOT NULL, title TEXT NOT NULL, canonical TEXT NOT NULL,
	format TEXT NOT NULL, content_type TEXT NOT NULL, archive BOOLEAN NOT NULL, locale TEXT NOT NULL, blocks BLOB NOT NULL,
	PRIMARY KEY (url_id, content));
ALTER TABLE templates ADD marked BOOLEAN NOT NULL DEFAULT TRUE;
ALTER TABLE pages ADD markup_hash BIGINT NOT NULL DEFAULT 0;
ALTER TABLE pages ADD stemmer TEXT NOT NULL DEFAULT '';
CREATE INDEX pages_stemmer ON pages (stemmer);
ALTER TABLE pages ADD thin BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE pages ADD record BOOLEAN NOT NULL DEFAULT FALSE;
UPDATE pages SET record = TRUE, content_type = CASE format WHEN 'html' THEN 'text/html' ELSE 'text/plain' END || content_type
	WHERE content_type = '; charset=utf-8'`

// termCount counts the stems in a row of PostgreSQL's search index, which holds them between pairs of spaces.
const termCount = `(octet_length(words) - octet_length(replace(words, ' ', ''))) / 2 - 1`
