-- Course platforms, which launch by LTI 1.3 and are sent grades.

CREATE TABLE lti_platforms (
    id           TEXT PRIMARY KEY,
    issuer       TEXT NOT NULL,
    client_id    TEXT NOT NULL,
    registration TEXT NOT NULL,     -- JSON: its name and addresses
    UNIQUE (issuer, client_id)
);

-- Each lets one platform register itself.
CREATE TABLE lti_invitations (
    secret     TEXT PRIMARY KEY,
    origins    TEXT NOT NULL,       -- where that platform is, with spaces between
    expires_at BIGINT NOT NULL
);

-- The courses from which staff have launched.
CREATE TABLE lti_courses (
    id           TEXT PRIMARY KEY,
    platform     TEXT NOT NULL REFERENCES lti_platforms (id) ON DELETE CASCADE,
    deployment   TEXT NOT NULL,
    context      TEXT NOT NULL,
    title        TEXT NOT NULL,
    asked_by     TEXT NOT NULL,
    asked_at     BIGINT NOT NULL,
    connected_by TEXT,              -- NULL until a teacher connects it
    UNIQUE (platform, deployment, context)
);

-- Who each of a platform's learners is on the roster. Undoing a change to the roster may delete that student.
CREATE TABLE lti_accounts (
    student    TEXT PRIMARY KEY,
    issuer     TEXT NOT NULL,
    subject    TEXT NOT NULL,
    label      TEXT NOT NULL,       -- what the platform called them
    matched_by TEXT NOT NULL,       -- empty if the launch added the student
    UNIQUE (issuer, subject)
);

-- Who has launched from which course.
CREATE TABLE lti_members (
    student TEXT NOT NULL REFERENCES lti_accounts (student) ON DELETE CASCADE,
    course  TEXT NOT NULL REFERENCES lti_courses (id) ON DELETE CASCADE,
    PRIMARY KEY (student, course)
);

CREATE TABLE lti_tokens (
    hash       TEXT PRIMARY KEY,
    student    TEXT NOT NULL,
    course     TEXT NOT NULL,
    code       TEXT NOT NULL,       -- the student's at the launch; the token works only while they have it
    expires_at BIGINT NOT NULL,
    FOREIGN KEY (student, course) REFERENCES lti_members (student, course) ON DELETE CASCADE
);

CREATE INDEX lti_tokens_by_student ON lti_tokens (student, expires_at);

-- What links lead to. A platform gets only the id, since students can read what it sends in a launch.
CREATE TABLE lti_targets (
    id     TEXT PRIMARY KEY,
    target TEXT NOT NULL UNIQUE     -- JSON
);

-- The columns of a course's gradebook that launches have named.
CREATE TABLE lti_line_items (
    id      TEXT PRIMARY KEY,
    course  TEXT NOT NULL REFERENCES lti_courses (id) ON DELETE CASCADE,
    address TEXT NOT NULL,
    title   TEXT NOT NULL,
    target  TEXT NOT NULL,          -- JSON
    UNIQUE (course, address)
);

-- The students whose marks may have changed since their scores were worked out.
CREATE TABLE lti_changes (
    student TEXT PRIMARY KEY,
    times   BIGINT NOT NULL
);

-- The newest score of each student in each column, and the queue of those that are still to be sent.
CREATE TABLE lti_scores (
    student   TEXT NOT NULL REFERENCES lti_accounts (student) ON DELETE CASCADE,
    line_item TEXT NOT NULL REFERENCES lti_line_items (id) ON DELETE CASCADE,
    score     TEXT NOT NULL,        -- JSON
    state     TEXT NOT NULL CHECK (state IN ('waiting', 'sent', 'abandoned')),
    attempts  BIGINT NOT NULL,
    due_at    BIGINT NOT NULL,      -- it is not sent before this
    error     TEXT,                 -- why the last attempt failed
    PRIMARY KEY (student, line_item)
);

CREATE INDEX lti_scores_by_line_item ON lti_scores (line_item, state);
CREATE INDEX lti_scores_waiting ON lti_scores (due_at) WHERE state = 'waiting';
