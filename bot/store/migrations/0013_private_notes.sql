-- What a player keeps to themselves until the game ends: their notes, and the turns that they are
-- trying out. It goes by person and not by seat, so that whoever takes a seat over sees none of it.
CREATE TABLE private_notes (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    content  TEXT NOT NULL,
    PRIMARY KEY (table_id, user_id, kind)
) STRICT, WITHOUT ROWID;

CREATE INDEX private_notes_by_user ON private_notes (user_id);
