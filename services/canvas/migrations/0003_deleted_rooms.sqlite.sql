-- The session service deletes a room's sessions only when the room is listed here. A room that is
-- merely absent may be in a file that was lost, or newer than a backup that was restored.
CREATE TABLE canvas_deleted_rooms (id TEXT NOT NULL PRIMARY KEY) WITHOUT ROWID;

-- A trigger, so that version 0.1.0's deletes are recorded too, during a rolling upgrade.
CREATE TRIGGER canvas_rooms_record_delete AFTER DELETE ON canvas_rooms
BEGIN
    INSERT OR IGNORE INTO canvas_deleted_rooms (id) VALUES (OLD.id);
END;
