-- What was left of a player's time when their turn was interrupted, as JSON.
ALTER TABLE seats ADD COLUMN saved_clock TEXT;

-- The log number at which a newcomer took the seat over, or else 0.
ALTER TABLE seats ADD COLUMN seated_at INTEGER NOT NULL DEFAULT 0;

-- The log number at which its latest stand-in began.
ALTER TABLE seats ADD COLUMN stood_in_at INTEGER NOT NULL DEFAULT 0;

-- Each time that the timers were put back, and by how much, for an undo to do likewise.
CREATE TABLE downtimes (
    ended_at INTEGER NOT NULL,
    seconds  INTEGER NOT NULL
) STRICT;
