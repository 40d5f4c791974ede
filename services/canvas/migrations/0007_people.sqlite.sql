-- Everyone who has signed in, as their token last described them. Either text may be empty.
CREATE TABLE canvas_people (
    id TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    email TEXT NOT NULL,
    -- In lower case, since SQLite knows the case of ASCII letters only.
    folded_name TEXT NOT NULL,
    recorded_at BIGINT NOT NULL
);
CREATE INDEX canvas_people_by_email ON canvas_people (email);
CREATE INDEX canvas_people_by_name ON canvas_people (folded_name);

-- 1 while `member` is an email address that nobody has signed in with.
ALTER TABLE canvas_members ADD COLUMN invited BIGINT NOT NULL DEFAULT 0;
