-- Teachers and assistants. A row is never deleted.
CREATE TABLE staff (
    id          TEXT PRIMARY KEY,
    name        TEXT NOT NULL,
    signature   TEXT NOT NULL UNIQUE,   -- the name, with a number if another had it first
    role        TEXT NOT NULL CHECK (role IN ('teacher', 'assistant')),
    code_hash   TEXT UNIQUE,            -- NULL for one who signs in from a course platform
    outside_key TEXT UNIQUE,            -- who they are on that platform
    added_at    BIGINT NOT NULL,
    revoked_at  BIGINT
);

-- Before there were staff, only the operator could change anything.
ALTER TABLE roster_changes ADD COLUMN made_by TEXT NOT NULL DEFAULT 'Operator';
