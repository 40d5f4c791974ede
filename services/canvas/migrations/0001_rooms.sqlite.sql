-- Times are milliseconds since the Unix epoch. Bodies are protobuf messages.

CREATE TABLE canvas_rooms (
    id TEXT PRIMARY KEY,
    owner TEXT NOT NULL,
    title TEXT NOT NULL,
    external_id TEXT NOT NULL,
    version BIGINT NOT NULL,
    node_count BIGINT NOT NULL,
    edge_count BIGINT NOT NULL,
    -- What it costs to replay the log since the last snapshot.
    replay_cost BIGINT NOT NULL,
    -- Of the request that created the room. Both are empty if it had no id.
    request_id TEXT NOT NULL,
    request_digest BLOB NOT NULL,
    created_at BIGINT NOT NULL,
    updated_at BIGINT NOT NULL
);
CREATE UNIQUE INDEX canvas_rooms_by_external_id ON canvas_rooms (owner, external_id)
    WHERE external_id <> '';
CREATE UNIQUE INDEX canvas_rooms_by_request ON canvas_rooms (owner, request_id)
    WHERE request_id <> '';

-- The owner has a row too. `role` is a charrette.canvas.v1.MemberRole.
CREATE TABLE canvas_members (
    room_id TEXT NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    member TEXT NOT NULL,
    role BIGINT NOT NULL,
    PRIMARY KEY (room_id, member)
) WITHOUT ROWID;
CREATE INDEX canvas_members_by_member ON canvas_members (member, room_id);

-- `body` is a charrette.canvas.v1.Change. A room's versions run from 1 without a gap.
CREATE TABLE canvas_changes (
    room_id TEXT NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    id TEXT NOT NULL UNIQUE,
    body BLOB NOT NULL,
    PRIMARY KEY (room_id, version)
);

-- `body` is a charrette.canvas.v1.Room with only its version and contents.
CREATE TABLE canvas_snapshots (
    room_id TEXT NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    version BIGINT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (room_id, version)
);

-- The change that each request with an id made.
CREATE TABLE canvas_requests (
    room_id TEXT NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    author TEXT NOT NULL,
    request_id TEXT NOT NULL,
    digest BLOB NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (room_id, author, request_id)
) WITHOUT ROWID;

-- The receipt of each plan that was drawn. It outlives an undo.
CREATE TABLE canvas_plans (
    room_id TEXT NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    plan_id TEXT NOT NULL,
    version BIGINT NOT NULL,
    node_count BIGINT NOT NULL,
    edge_count BIGINT NOT NULL,
    edit_count BIGINT NOT NULL,
    PRIMARY KEY (room_id, plan_id)
) WITHOUT ROWID;
