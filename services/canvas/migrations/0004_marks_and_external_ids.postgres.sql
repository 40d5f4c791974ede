-- An index of the log for undo: the last change in which `author` added or edited `element`, or
-- attached `edge` to it. `edge` is empty for the former.
CREATE TABLE canvas_marks (
    room_id TEXT COLLATE "C" NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    element TEXT COLLATE "C" NOT NULL,
    edge TEXT COLLATE "C" NOT NULL,
    author TEXT COLLATE "C" NOT NULL,
    version BIGINT NOT NULL,
    PRIMARY KEY (room_id, element, edge, author)
);

-- How far the log is indexed. What version 0.1.0 wrote, or still writes, is indexed later.
ALTER TABLE canvas_rooms ADD COLUMN marked_version BIGINT NOT NULL DEFAULT 0;

-- The unique index starts with the owner, and a member may list rooms of any owner.
CREATE INDEX canvas_rooms_by_any_external_id ON canvas_rooms (external_id, id)
    WHERE external_id <> '';
