-- The timers that ran for a move's seat when it was made, as JSON, for an undo to put back.
ALTER TABLE log ADD COLUMN timers TEXT;

-- Since its player's undo, a seat's standing orders wait for them to move.
ALTER TABLE seats ADD COLUMN orders_held INTEGER NOT NULL DEFAULT 0;

-- When a seat was last reminded, warned and timed out in its present absence, or else 0.
ALTER TABLE seats ADD COLUMN reminded_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN warned_at INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN missed_at INTEGER NOT NULL DEFAULT 0;
