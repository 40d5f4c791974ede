-- Times are milliseconds since the Unix epoch. Blobs are protobuf messages.

-- Leases and deadlines use this clock, so replicas need not agree on the time.
CREATE VIEW session_clock AS
    SELECT CAST(unixepoch('subsec') * 1000 AS INTEGER) AS now_ms;

CREATE TABLE session_sessions (
    id             TEXT PRIMARY KEY,
    room_id        TEXT NOT NULL,
    user_id        TEXT NOT NULL,
    title          TEXT NOT NULL,
    allow_edits    BIGINT NOT NULL,
    conversation   BLOB NOT NULL,
    request_id     TEXT,
    request_digest BLOB,
    created_at     BIGINT NOT NULL,
    updated_at     BIGINT NOT NULL
);
CREATE INDEX session_sessions_by_room ON session_sessions (room_id, user_id, id);
CREATE UNIQUE INDEX session_sessions_by_request ON session_sessions (room_id, user_id, request_id)
    WHERE request_id IS NOT NULL;

-- The key admits one turn at a time: two callers who both see turn n settled both insert n + 1.
CREATE TABLE session_turns (
    session_id     TEXT NOT NULL REFERENCES session_sessions (id) ON DELETE CASCADE,
    number         BIGINT NOT NULL,
    id             TEXT NOT NULL UNIQUE,
    user_id        TEXT NOT NULL,
    state          TEXT NOT NULL CHECK (state IN ('running', 'drawing', 'settled')),
    input          BLOB NOT NULL,
    progress       BLOB NOT NULL,
    reply          BLOB,
    traceparent    TEXT NOT NULL,
    request_id     TEXT,
    request_digest BLOB,
    deadline_at    BIGINT NOT NULL,
    -- Null once settled, and while a turn that was handed over waits for a replica.
    lease_token    TEXT,
    -- Null once settled.
    lease_until    BIGINT,
    resumes        BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (session_id, number)
);
CREATE INDEX session_turns_unsettled ON session_turns (user_id) WHERE state <> 'settled';
CREATE UNIQUE INDEX session_turns_by_request ON session_turns (session_id, request_id)
    WHERE request_id IS NOT NULL;
