-- A move that a player is putting together in private. It is good only for the decision and the
-- epoch that it was begun in.
CREATE TABLE drafts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat     INTEGER NOT NULL,
    epoch    INTEGER NOT NULL,
    decision INTEGER NOT NULL,
    content  TEXT NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
