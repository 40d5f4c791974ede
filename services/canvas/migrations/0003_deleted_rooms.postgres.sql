-- The session service deletes a room's sessions only when the room is listed here. A room that is
-- merely absent may be in a file that was lost, or newer than a backup that was restored.
CREATE TABLE canvas_deleted_rooms (id TEXT COLLATE "C" PRIMARY KEY);

-- A trigger, so that version 0.1.0's deletes are recorded too, during a rolling upgrade.
CREATE FUNCTION canvas_record_delete() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO canvas_deleted_rooms (id) VALUES (OLD.id) ON CONFLICT DO NOTHING;
    RETURN NULL;
END $$;

CREATE TRIGGER canvas_rooms_record_delete AFTER DELETE ON canvas_rooms
FOR EACH ROW EXECUTE FUNCTION canvas_record_delete();
