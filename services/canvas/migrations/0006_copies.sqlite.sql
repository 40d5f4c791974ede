-- The room that this one is a copy of, or empty. It is no reference: a copy outlives its original.
ALTER TABLE canvas_rooms ADD COLUMN copied_from TEXT NOT NULL DEFAULT '';
ALTER TABLE canvas_rooms ADD COLUMN copied_version INTEGER NOT NULL DEFAULT 0;
CREATE INDEX canvas_rooms_by_original ON canvas_rooms (copied_from, id) WHERE copied_from <> '';

-- `body` is the charrette.canvas.v1.Room that the change at `version` adopted. The next merge from
-- that room starts from it. Older rows stay, since an undo or a restore can go back to them.
CREATE TABLE canvas_adopted (
    room_id TEXT NOT NULL REFERENCES canvas_rooms (id) ON DELETE CASCADE,
    version INTEGER NOT NULL,
    from_id TEXT NOT NULL,
    body BLOB NOT NULL,
    PRIMARY KEY (room_id, version)
);
