-- A deleted comment keeps its row, without its text, so that streams learn of it and a repeated
-- request does not bring it back.
CREATE TABLE canvas_comments (
    id TEXT COLLATE "C" PRIMARY KEY,
    room_id TEXT COLLATE "C" NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    number BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    -- The id of the thread's first comment, which may be this one.
    thread TEXT COLLATE "C" NOT NULL,
    author TEXT NOT NULL,
    body TEXT NOT NULL,
    -- What the thread is about. `subject_kind` is a charrette.canvas.v1.SubjectKind.
    subject TEXT NOT NULL,
    subject_kind BIGINT NOT NULL,
    subject_name TEXT NOT NULL,
    -- Empty while the thread is open.
    resolved_by TEXT NOT NULL,
    deleted BIGINT NOT NULL,
    created_at BIGINT NOT NULL,
    -- Zero if it was never edited.
    edited_at BIGINT NOT NULL,
    -- Of the request that added it. Both are empty if it had no id.
    request_id TEXT NOT NULL,
    request_digest BYTEA NOT NULL,
    UNIQUE (room_id, number)
);
CREATE INDEX canvas_comments_by_revision ON canvas_comments (room_id, revision);
CREATE INDEX canvas_comments_by_thread ON canvas_comments (thread);
CREATE UNIQUE INDEX canvas_comments_by_request ON canvas_comments (room_id, author, request_id)
    WHERE request_id <> '';

-- The highest `revision` of the room's comments.
ALTER TABLE canvas_rooms ADD COLUMN comment_revision BIGINT NOT NULL DEFAULT 0;

-- Edges now leave marks too, so logs are indexed again.
UPDATE canvas_rooms SET marked_version = 0 WHERE marked_version > 0;
