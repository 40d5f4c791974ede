-- `format` is the lowest stored format that holds a session's conversation. A turn's covers its
-- input, its progress and the conversation that it started from.
--
-- Later releases compare formats themselves, and add one to `checked_writes` to say so. Version
-- 0.1.0 does neither, so these triggers stop it.
ALTER TABLE session_sessions ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE session_sessions ADD COLUMN checked_writes BIGINT NOT NULL DEFAULT 0;
ALTER TABLE session_turns ADD COLUMN format BIGINT NOT NULL DEFAULT 1;
ALTER TABLE session_turns ADD COLUMN checked_writes BIGINT NOT NULL DEFAULT 0;

CREATE TRIGGER session_turns_guard_start BEFORE INSERT ON session_turns
WHEN NEW.format < (SELECT format FROM session_sessions WHERE id = NEW.session_id)
BEGIN
    SELECT RAISE(ABORT, 'the session is stored in a newer format: upgrade this replica');
END;

CREATE TRIGGER session_sessions_guard_rewrite BEFORE UPDATE OF conversation ON session_sessions
WHEN OLD.format > 1 AND NEW.checked_writes = OLD.checked_writes
BEGIN
    SELECT RAISE(ABORT, 'the session is stored in a newer format: upgrade this replica');
END;

CREATE TRIGGER session_turns_guard_rewrite BEFORE UPDATE OF progress ON session_turns
WHEN OLD.format > 1 AND NEW.checked_writes = OLD.checked_writes
BEGIN
    SELECT RAISE(ABORT, 'the session is stored in a newer format: upgrade this replica');
END;

-- A claim is skipped, as if another replica had been quicker. An error would also keep the
-- replica from the turns that it may take over.
CREATE TRIGGER session_turns_guard_claim BEFORE UPDATE OF lease_token ON session_turns
WHEN OLD.format > 1 AND NEW.checked_writes = OLD.checked_writes AND NEW.lease_token IS NOT NULL
BEGIN
    SELECT RAISE(IGNORE);
END;
