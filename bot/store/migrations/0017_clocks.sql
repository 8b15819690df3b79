-- A live table's timers become one row: its clock as JSON, which only bot/tables/clocks reads, the
-- seats that it awaits, and when it next has something to do. The bot converts the old rows at its
-- next start, in bot/tables/clocks/upgrade.py.
ALTER TABLE timers RENAME TO timers_to_upgrade;
DROP INDEX timers_by_due;
CREATE TABLE timers (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE,
    clock    TEXT NOT NULL,
    awaited  TEXT NOT NULL,
    due      INTEGER
) STRICT;
CREATE INDEX timers_by_due ON timers (due) WHERE due IS NOT NULL;
-- A paused table had no timers, and still needs a clock for its season's round.
INSERT INTO timers SELECT id, '', '[]', NULL FROM tables WHERE status IN ('lobby', 'playing');

-- Where the machine's time leapt, or the bot was down: no time ran from `began` to `ended`.
DROP TABLE downtimes;
CREATE TABLE gaps (
    id    INTEGER PRIMARY KEY AUTOINCREMENT,
    began INTEGER NOT NULL,
    ended INTEGER NOT NULL
) STRICT;

ALTER TABLE log DROP COLUMN timers;
ALTER TABLE seats DROP COLUMN saved_clock;
ALTER TABLE seats DROP COLUMN reminded_at;
ALTER TABLE seats DROP COLUMN warned_at;

-- A season's table keeps its own time: the seconds of running time that its round allows.
ALTER TABLE tables ADD COLUMN time_limit INTEGER;
UPDATE tables SET time_limit = (
    SELECT json_extract(plan, '$.days') * 86400 FROM seasons
    WHERE seasons.id = season_id AND stage = 'playing'
) WHERE status IN ('lobby', 'playing');
ALTER TABLE seasons ADD COLUMN extra_days INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seasons DROP COLUMN timed_at;
ALTER TABLE seasons DROP COLUMN warned;

-- Tables and columns take the names that the code gives them.
ALTER TABLE stoppages RENAME TO blocked_channels;
ALTER TABLE keepsakes RENAME TO player_records;
DROP INDEX keepsakes_by_user;
CREATE INDEX player_records_by_user ON player_records (user_id, guild_id, kind);
ALTER TABLE pulse RENAME TO uptime;
ALTER TABLE posts RENAME COLUMN scene TO pictures;
ALTER TABLE posts RENAME COLUMN decision TO prompt_id;
ALTER TABLE posts RENAME COLUMN about TO reminds_of;
ALTER TABLE tables RENAME COLUMN house TO table_options;
ALTER TABLE tables RENAME COLUMN attended TO last_active_round;
ALTER TABLE seats RENAME COLUMN undid TO undid_to;
ALTER TABLE seats RENAME COLUMN asked TO asked_to_undo;
ALTER TABLE log RENAME COLUMN agent TO made_by;
ALTER TABLE tables RENAME COLUMN host_id TO creator_id;
ALTER TABLE seasons RENAME COLUMN host_id TO creator_id;
