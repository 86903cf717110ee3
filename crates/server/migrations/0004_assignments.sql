-- What marks are worked out from. None is stored, so a new deadline or penalty holds at once.

-- The tries that could not be judged, which do not count against a limit.
ALTER TABLE grades ADD COLUMN unjudged BIGINT NOT NULL DEFAULT 0;
UPDATE grades SET unjudged = (
    SELECT count(*) FROM judgements
    WHERE is_latest = 1 AND judgements.student = grades.student AND judgements.problem = grades.problem AND tier = 0
);

-- JSON: the time and the share of each try that earned more than all before it. The server fills in the NULLs.
ALTER TABLE grades ADD COLUMN improvements TEXT;

CREATE INDEX submissions_by_problem ON submissions (problem, submitted_at);

-- What staff have done. A row never changes, and a later one overrules an earlier.
CREATE TABLE changes (
    number  BIGINT PRIMARY KEY,     -- from 1
    made_at BIGINT NOT NULL,
    made_by TEXT NOT NULL,
    student TEXT NOT NULL,          -- empty if it is about no one student
    adjusts BIGINT NOT NULL,        -- 1 if marks depend on it
    change  TEXT NOT NULL           -- JSON
);

CREATE INDEX changes_by_student ON changes (student, number);
CREATE INDEX changes_that_adjust ON changes (number) WHERE adjusts = 1;
