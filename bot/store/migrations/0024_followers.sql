-- The spectators who are sent a table's highlights, each with the last log entry that they have
-- been brought up to. No message is stored: it is written from the log when it is sent.
CREATE TABLE followers (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    user_id  INTEGER NOT NULL,
    told     INTEGER NOT NULL,
    PRIMARY KEY (table_id, user_id)
) STRICT, WITHOUT ROWID;

CREATE INDEX followers_by_user ON followers (user_id);
