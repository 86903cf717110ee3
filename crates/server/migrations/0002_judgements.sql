-- Keeps submissions, judgements and jobs apart. The server then moves the old rows, since it must compress them.

DROP INDEX submissions_queued;
DROP INDEX submissions_running;
DROP INDEX submissions_pending;
DROP INDEX submissions_by_student;
ALTER TABLE submissions RENAME TO unmoved_submissions;
INSERT INTO settings VALUES ('has unmoved submissions', '');

-- What was sent. A row never changes.
CREATE TABLE submissions (
    id           TEXT PRIMARY KEY,
    problem      TEXT NOT NULL,
    student      TEXT REFERENCES students (id),
    language     TEXT NOT NULL,
    idempotency  TEXT UNIQUE,
    submitted_at BIGINT NOT NULL,
    body         BYTEA NOT NULL     -- deflated JSON
);

CREATE INDEX submissions_by_time ON submissions (submitted_at);
CREATE INDEX submissions_by_student ON submissions (student, submitted_at);

-- Every result that a submission has had.
CREATE TABLE judgements (
    submission   TEXT NOT NULL REFERENCES submissions (id),
    number       BIGINT NOT NULL,   -- from 1
    is_latest    BIGINT NOT NULL,
    judged_at    BIGINT NOT NULL,

    -- Copied from the submission and the report, for the indexes.
    problem      TEXT NOT NULL,
    student      TEXT NOT NULL,     -- empty without a code
    submitted_at BIGINT NOT NULL,
    version      TEXT NOT NULL,     -- the problem's fingerprint; empty if it could not be judged
    points       DOUBLE PRECISION NOT NULL,
    tier         BIGINT NOT NULL,
    passed       BIGINT NOT NULL,
    solved       BIGINT NOT NULL,
    disputed     BIGINT NOT NULL,

    brief        TEXT NOT NULL,     -- JSON
    report       BYTEA NOT NULL,    -- deflated JSON, which refers to previews
    PRIMARY KEY (submission, number)
);

CREATE INDEX judgements_by_rank ON judgements (student, problem, points, tier, passed, submitted_at) WHERE is_latest = 1;
CREATE INDEX judgements_by_version ON judgements (problem, version) WHERE is_latest = 1;
CREATE INDEX judgements_disputed ON judgements (submitted_at) WHERE is_latest = 1 AND disputed = 1;

-- The parts of cases' inputs and answers that reports show, each stored once.
CREATE TABLE previews (
    hash    TEXT PRIMARY KEY,
    preview TEXT NOT NULL           -- JSON
);

-- What each student's submissions to a problem add up to. It changes with them, in the same transaction.
CREATE TABLE grades (
    student  TEXT NOT NULL,         -- empty without a code
    problem  TEXT NOT NULL,
    tries    BIGINT NOT NULL,
    solved   BIGINT NOT NULL DEFAULT 0,
    disputed BIGINT NOT NULL DEFAULT 0,
    best     TEXT,                  -- JSON: the brief of the best judgement
    PRIMARY KEY (student, problem)
);

-- What came through Judge0's API.
CREATE TABLE runs (
    id           TEXT PRIMARY KEY,
    submitted_at BIGINT NOT NULL,
    finished_at  BIGINT,
    request      TEXT NOT NULL,     -- JSON
    result       TEXT               -- JSON
);

-- The queue. A job is deleted in the transaction that stores its result.
CREATE TABLE jobs (
    id          TEXT PRIMARY KEY,   -- that of its submission or run
    problem     TEXT,               -- NULL for a run
    language    TEXT NOT NULL,
    owner       TEXT NOT NULL,      -- whose share of the workers it uses
    shared      BIGINT NOT NULL,    -- 1 if the owner stands for many people, and may run several at once
    turn        BIGINT NOT NULL,    -- the lowest goes first
    attempts    BIGINT NOT NULL DEFAULT 0,
    ticket      TEXT,               -- known only to the worker that holds it; NULL while it is queued
    seen_at     BIGINT,             -- when that worker last gave a sign of life
    cases_done  BIGINT NOT NULL DEFAULT 0,
    cases_total BIGINT NOT NULL DEFAULT 0
);

-- Rejudging has an index of its own, so that no query for a student's work reads through it.
CREATE INDEX jobs_queued ON jobs (turn) WHERE ticket IS NULL AND owner <> 'rejudge';
CREATE INDEX jobs_to_rejudge ON jobs (turn) WHERE ticket IS NULL AND owner = 'rejudge';
CREATE INDEX jobs_running ON jobs (owner, seen_at) WHERE ticket IS NOT NULL;
CREATE INDEX jobs_by_owner ON jobs (owner, turn) WHERE owner <> 'rejudge';

INSERT INTO runs SELECT id, submitted_at, judged_at, body, result FROM unmoved_submissions WHERE problem IS NULL;
INSERT INTO jobs (id, problem, language, owner, shared, turn)
SELECT id, problem, language, owner, shared, turn FROM unmoved_submissions WHERE state <> 'done';
DELETE FROM unmoved_submissions WHERE problem IS NULL;
