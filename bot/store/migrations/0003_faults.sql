-- The CRC-32 of the snapshot, since SQLite does not notice damage inside a value.
ALTER TABLE tables ADD COLUMN checksum INTEGER;

-- A table whose channel refuses us. `retry_at` is null if only a person or a change on the server
-- can mend it.
CREATE TABLE stoppages (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    cause    TEXT NOT NULL,
    refusals INTEGER NOT NULL,
    retry_at INTEGER,
    told     INTEGER NOT NULL
) STRICT;
