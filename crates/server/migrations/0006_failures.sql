-- How each submission failed whose latest result neither solves its problem nor is SE. It changes with the judgements.
CREATE TABLE failures (
    submission   TEXT PRIMARY KEY REFERENCES submissions (id),
    problem      TEXT NOT NULL,
    student      TEXT NOT NULL,     -- empty without a code
    submitted_at BIGINT NOT NULL,
    failure      TEXT               -- JSON; NULL until the server has read a report from before this migration
);

INSERT INTO failures
SELECT submission, problem, student, submitted_at, NULL FROM judgements WHERE is_latest = 1 AND solved = 0 AND tier > 0;

CREATE INDEX failures_by_problem ON failures (problem);
CREATE INDEX failures_unread ON failures (submission) WHERE failure IS NULL;
