-- Where each seat of a finished game came, and each person who had left it, whose `seat` is null.
-- A game from before this format gets its rows when they are first wanted.
CREATE TABLE results (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  INTEGER,
    place    INTEGER NOT NULL,
    score    INTEGER,
    won      INTEGER NOT NULL,
    seat     INTEGER,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX results_by_user ON results (user_id);

-- The post takes a game's standings to the server's results channel.
ALTER TABLE posts ADD COLUMN is_result INTEGER NOT NULL DEFAULT 0;
