-- A live game's state after the log entry of that number, as JSON compressed by zlib.
CREATE TABLE checkpoints (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    state    BLOB NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT;

-- How many pages of `/game log` the log fills, and the characters on the last, as a JSON pair.
-- It is JSON's null until it has been counted.
ALTER TABLE tables ADD COLUMN log_size TEXT NOT NULL DEFAULT 'null';

-- `undid` was a count of the moves that still stood. It becomes the log number of the last of them,
-- which can be found without reading the whole log.
WITH entries AS (
    SELECT table_id, number, action,
        min(back_to) OVER (PARTITION BY table_id ORDER BY number DESC) AS back_to
    FROM log WHERE table_id IN (SELECT table_id FROM seats WHERE undid > 0)
), standing AS MATERIALIZED (
    SELECT table_id, number, row_number() OVER (PARTITION BY table_id ORDER BY number) AS place
    FROM entries WHERE action IS NOT NULL AND (back_to IS NULL OR back_to >= number)
)
UPDATE seats SET undid = coalesce(
    (SELECT number FROM standing WHERE standing.table_id = seats.table_id AND place = undid), -1
) WHERE undid > 0;
