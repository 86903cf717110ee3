-- What keeps grades and the roster safe from slips.

-- Empty where the roster does not say.
ALTER TABLE students ADD COLUMN email TEXT NOT NULL DEFAULT '';
ALTER TABLE students ADD COLUMN section TEXT NOT NULL DEFAULT '';

-- A former id has a row of its own. Submissions keep the id that they were sent under, so a rename can be undone.
ALTER TABLE problems ADD COLUMN renamed_to TEXT;

-- Every change to the roster, with what it takes to undo it.
CREATE TABLE roster_changes (
    number      BIGINT PRIMARY KEY, -- from 1
    made_at     BIGINT NOT NULL,
    description TEXT NOT NULL,
    edits       BYTEA NOT NULL      -- deflated JSON: each student before and after
);

-- Submissions that kept their result because their latest rejudge gave SE.
CREATE TABLE failed_rejudges (
    submission TEXT PRIMARY KEY REFERENCES submissions (id),
    problem    TEXT NOT NULL,
    cause      TEXT NOT NULL
);
