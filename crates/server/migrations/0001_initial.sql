-- For SQLite and Postgres alike. Times are milliseconds since 1970.

CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE students (
    id   TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    code TEXT UNIQUE                -- NULL once the student is taken off the roster
);

CREATE TABLE problems (
    id       TEXT PRIMARY KEY,
    manifest TEXT NOT NULL          -- the hash of the blob that describes it
);

-- Problems' files and language packs, for workers on other machines.
CREATE TABLE blobs (
    sha256   TEXT PRIMARY KEY,
    contents BYTEA NOT NULL
);

CREATE TABLE wanted_packs (
    sha256 TEXT PRIMARY KEY
);

-- The record and the queue in one, so that each change of state is one atomic statement.
CREATE TABLE submissions (
    id           TEXT PRIMARY KEY,
    problem      TEXT,              -- NULL for a run through Judge0's API
    student      TEXT REFERENCES students (id),
    language     TEXT NOT NULL,
    idempotency  TEXT UNIQUE,
    submitted_at BIGINT NOT NULL,

    state        TEXT NOT NULL DEFAULT 'queued' CHECK (state IN ('queued', 'running', 'done')),
    owner        TEXT NOT NULL,     -- whose share of the workers it uses
    shared       BIGINT NOT NULL,   -- 1 if the owner stands for many people, and may run several at once
    turn         BIGINT NOT NULL,   -- the lowest goes first
    attempts     BIGINT NOT NULL DEFAULT 0,
    ticket       TEXT,              -- known only to the worker that holds it
    seen_at      BIGINT,            -- when that worker last gave a sign of life
    cases_done   BIGINT NOT NULL DEFAULT 0,
    cases_total  BIGINT NOT NULL DEFAULT 0,

    times_judged BIGINT NOT NULL DEFAULT 0,
    judged_at    BIGINT,
    disputed     BIGINT NOT NULL DEFAULT 0,
    standing     TEXT,              -- JSON: the result in brief
    body         TEXT NOT NULL,     -- JSON: what was sent
    result       TEXT               -- JSON: the result in full
);

CREATE INDEX submissions_queued ON submissions (turn, owner, shared) WHERE state = 'queued';
CREATE INDEX submissions_running ON submissions (owner, seen_at) WHERE state = 'running';
CREATE INDEX submissions_pending ON submissions (owner, turn) WHERE state <> 'done';
CREATE INDEX submissions_by_student ON submissions (student, submitted_at) WHERE student IS NOT NULL;
