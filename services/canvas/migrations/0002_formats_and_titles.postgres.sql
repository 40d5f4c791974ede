-- A room's title is provisional while it equals `provisional_title`, so a rename by any release
-- ends that. Version 0.1.0 calls a room that nobody has named 'Untitled'.
ALTER TABLE canvas_rooms ADD COLUMN provisional_title TEXT NOT NULL DEFAULT 'Untitled';

-- A room's `format` is the lowest stored format that holds its whole history, so it never falls.
-- Changes and snapshots have the format that the room had once they were written.
ALTER TABLE canvas_rooms ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE canvas_changes ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE canvas_snapshots ADD COLUMN format BIGINT NOT NULL DEFAULT 1;

-- Version 0.1.0 checks no format, and would drop the fields that it does not know. Every write to
-- a room's contents adds a change, so refusing that rolls the whole write back.
CREATE FUNCTION canvas_guard_format() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.format < (SELECT format FROM canvas_rooms WHERE id = NEW.room_id) THEN
        RAISE EXCEPTION 'the room is stored in a newer format: upgrade this replica';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER canvas_changes_guard_format BEFORE INSERT ON canvas_changes
FOR EACH ROW EXECUTE FUNCTION canvas_guard_format();
