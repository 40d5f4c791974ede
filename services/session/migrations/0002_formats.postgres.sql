-- `format` is the lowest stored format that holds a session's conversation. A turn's covers its
-- input, its progress and the conversation that it started from.
--
-- Later releases compare formats themselves, and add one to `checked_writes` to say so. Version
-- 0.1.0 does neither, so these triggers stop it.
ALTER TABLE session_sessions ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE session_sessions ADD COLUMN checked_writes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE session_turns ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE session_turns ADD COLUMN checked_writes BIGINT NOT NULL DEFAULT 0;

CREATE FUNCTION session_guard_start() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.format < (SELECT format FROM session_sessions WHERE id = NEW.session_id) THEN
        RAISE EXCEPTION 'the session is stored in a newer format: upgrade this replica';
    END IF;
    RETURN NEW;
END $$;

CREATE TRIGGER session_turns_guard_start BEFORE INSERT ON session_turns
FOR EACH ROW EXECUTE FUNCTION session_guard_start();

CREATE FUNCTION session_refuse_write() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RAISE EXCEPTION 'the session is stored in a newer format: upgrade this replica';
END $$;

CREATE TRIGGER session_sessions_guard_rewrite BEFORE UPDATE OF conversation ON session_sessions
FOR EACH ROW WHEN (OLD.format > 1 AND NEW.checked_writes = OLD.checked_writes)
EXECUTE FUNCTION session_refuse_write();

CREATE TRIGGER session_turns_guard_rewrite BEFORE UPDATE OF progress ON session_turns
FOR EACH ROW WHEN (OLD.format > 1 AND NEW.checked_writes = OLD.checked_writes)
EXECUTE FUNCTION session_refuse_write();

CREATE FUNCTION session_skip_write() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    RETURN NULL;
END $$;

-- A claim is skipped, as if another replica had been quicker. An error would also keep the
-- replica from the turns that it may take over.
CREATE TRIGGER session_turns_guard_claim BEFORE UPDATE OF lease_token ON session_turns
FOR EACH ROW WHEN (
    OLD.format > 1 AND NEW.checked_writes = OLD.checked_writes AND NEW.lease_token IS NOT NULL
)
EXECUTE FUNCTION session_skip_write();
