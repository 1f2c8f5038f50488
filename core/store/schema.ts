const RECORDS = `
-- A file that changes is read again under a new id, unless this cache wrote the change.
CREATE TABLE record_files (
  id          INTEGER PRIMARY KEY AUTOINCREMENT,
  path        TEXT NOT NULL UNIQUE,
  stamp       TEXT NOT NULL,
  latest      TEXT NOT NULL,     -- the greatest id in it
  damaged     INTEGER NOT NULL,  -- how many of its lines cannot be read
  written_in  TEXT               -- the folder in which this cache made it
) STRICT;

CREATE TABLE records (
  row   INTEGER PRIMARY KEY AUTOINCREMENT,
  file  INTEGER NOT NULL,
  id    TEXT NOT NULL,
  kind  TEXT NOT NULL,
  key   TEXT NOT NULL,
  data  ANY NOT NULL  -- JSON, shrunk if it is long
) STRICT;
CREATE INDEX records_by_key ON records (kind, key);
CREATE INDEX records_by_file ON records (file);
`

const NOTES = `
-- Each note that was read.
CREATE TABLE notes (
  id       INTEGER PRIMARY KEY,
  path     TEXT NOT NULL UNIQUE,
  version  INTEGER NOT NULL,  -- of the code that read it
  stamp    TEXT,              -- the file's size, times and inode, once they can be trusted
  sha256   TEXT NOT NULL,
  concept  TEXT               -- its canonical_id
) STRICT;

-- Notes with neighbouring ids are stored together, which is smaller and far quicker to load.
CREATE TABLE note_packs (
  pack   INTEGER PRIMARY KEY,
  facts  BLOB NOT NULL,  -- each one's Note by its path, shrunk
  study  BLOB NOT NULL   -- likewise the NoteStudy of each that has one
) STRICT;

-- The rest share the note's id. Search filters by these.
CREATE TABLE note_labels (
  id       INTEGER PRIMARY KEY,
  type     TEXT NOT NULL,
  domain   TEXT,
  sources  TEXT NOT NULL,
  names    TEXT NOT NULL
) STRICT;

-- For search's snippets, of the notes that are too long to parse again for one.
CREATE TABLE note_prose (
  id     INTEGER PRIMARY KEY,
  prose  BLOB NOT NULL  -- shrunk
) STRICT;

-- Words arrive already cut and folded, between spaces.
CREATE VIRTUAL TABLE note_words USING fts5 (
  title, aliases, body,
  content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"
);

CREATE TRIGGER forget_note AFTER DELETE ON notes BEGIN
  DELETE FROM note_labels WHERE id = old.id;
  DELETE FROM note_prose WHERE id = old.id;
  DELETE FROM note_words WHERE rowid = old.id;
END;
`

const PASSAGES = `
-- Each source and note whose passages are here, as source:ID or note:PATH.
CREATE TABLE indexed (
  owner     TEXT PRIMARY KEY,
  revision  TEXT NOT NULL
) STRICT;

-- Each page or section of a source, which is to search what a note is.
CREATE TABLE places (
  id      INTEGER PRIMARY KEY,
  owner   TEXT NOT NULL REFERENCES indexed ON DELETE CASCADE,
  source  TEXT NOT NULL,
  place   INTEGER NOT NULL,
  path    TEXT NOT NULL,
  label   TEXT NOT NULL,
  prose   BLOB NOT NULL  -- shrunk
) STRICT;
CREATE INDEX places_by_owner ON places (owner, place);

CREATE VIRTUAL TABLE place_words USING fts5 (
  heading, body,
  content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"
);

CREATE TRIGGER forget_place AFTER DELETE ON places BEGIN
  DELETE FROM place_words WHERE rowid = old.id;
END;

CREATE TABLE passages (
  id       INTEGER PRIMARY KEY,
  owner    TEXT NOT NULL REFERENCES indexed ON DELETE CASCADE,
  source   TEXT,           -- null in a note
  model    TEXT NOT NULL,  -- the one for its language
  hash     TEXT NOT NULL,  -- of the model and what it reads, cut short
  vector   INTEGER,        -- null until the model has read it
  details  BLOB NOT NULL   -- a Passage, shrunk
) STRICT;
CREATE INDEX passages_by_owner ON passages (owner);
CREATE INDEX passages_by_hash ON passages (hash);
CREATE INDEX passages_by_vector ON passages (vector);
CREATE INDEX passages_by_model ON passages (model, vector, source);

-- Only stems.
CREATE VIRTUAL TABLE passage_words USING fts5 (
  heading, body, stressed,
  content = '', contentless_delete = 1, tokenize = "ascii tokenchars '+#'"
);

CREATE TRIGGER forget_passage AFTER DELETE ON passages BEGIN
  DELETE FROM passage_words WHERE rowid = old.id;
END;

-- They outlast their passages, so a source that is corrected or read again costs only what changed.
CREATE TABLE vectors (
  id      INTEGER PRIMARY KEY,
  hash    TEXT NOT NULL UNIQUE,
  model   TEXT NOT NULL,
  vector  BLOB NOT NULL
) STRICT;
`

const CLAIMS = `
-- What the claims model made of a claim and a premise.
CREATE TABLE entailments (
  hash         TEXT PRIMARY KEY,  -- of the model and both texts
  follows      REAL NOT NULL,
  contradicts  REAL NOT NULL
) STRICT, WITHOUT ROWID;
`

const SNAPSHOTS = `
-- The increment of each conversation that is being read.
CREATE TABLE snapshots (
  conversation  TEXT PRIMARY KEY,
  pages_served  INTEGER NOT NULL,
  details       TEXT NOT NULL
) STRICT;

CREATE TABLE snapshot_turns (
  conversation  TEXT NOT NULL REFERENCES snapshots ON DELETE CASCADE,
  position      INTEGER NOT NULL,
  speaker       TEXT NOT NULL,
  text          TEXT NOT NULL,
  PRIMARY KEY (conversation, position)
) STRICT;
`

const KEPT = `
-- What is slow to work out again after a start.
CREATE TABLE kept (
  name   TEXT PRIMARY KEY,
  stamp  TEXT NOT NULL,  -- of what it was worked out from, and by which version
  value  BLOB NOT NULL
) STRICT;
`

const GENERATED = `
-- What some neighbouring pages add to a generated file.
CREATE TABLE generated_rows (
  generator  TEXT NOT NULL,
  stamp      TEXT NOT NULL,  -- of the pages, and of the code
  pages      BLOB NOT NULL   -- shrunk
) STRICT;
`

/** A change to it needs no migration: the cache is then made anew. */
export const SCHEMA = RECORDS + NOTES + PASSAGES + CLAIMS + SNAPSHOTS + KEPT + GENERATED

/** What shrunk values often hold. Each is too short to gain much from its own repeats. */
export const COMMON_TEXT = [
  '"applied_by":"","applied_at":"","vault_id":"","approval_sha256":"","counts":{"create":',
  '"sources":[],"rounds":[{"source":"","round":1,"windows":[{"id":"w-p1-b0","served":true,',
  '"finished":true,"writes":[],"reason":null}],"resolved":[],"closing":["wiki/overview.md"],',
  '"retracts":[],"undoes":null,"family":"","notes":[],"staying":[],"events":[],"questions":[],',
  '{"cards":[{"block":"q-","stem":{"markdown":"What is meant by **","html":"What is meant by <b>"},',
  '"answer":{"markdown":"","html":""}}],"propositions":[]}',
  '{"path":"wiki/topics/.md","type":"source","source_id":"","format":"","pages":[],"isListed":true},',
  '{"path":"wiki/domains/general/concepts/.md","sha256":"","title":"","type":"concept","domain":"',
  '","aliases":[],"frontmatter":{"type":"concept","status":"published","managed_by":"pipeline",',
  '"canonical_id":"concept.","canonical_name":"","source_refs":[{"source":"","sections":[1]}]},',
  '"isUtf8":true,"links":[{"kind":"wikilink","target":"wiki/sources/files/.pdf","anchor":"page=',
  '","anchor":"section=","anchor":null,"start":0}],"headings":["Self-test"],"blockIds":["q-"],',
  '"citations":[{"start":0,"end":0,"id":"k","target":"wiki/sources/files/","unit":"section",',
  '"unit":"page","place":1,"label":"","quote":"","visual":false}],"footnotesUsed":["k"],',
  '"passages":[],"hasDiagram":false}',
].join('')
