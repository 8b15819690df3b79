-- A table's row holds its snapshot, so reading every row of a large server is slow. With these
-- indexes, no list or search does.
CREATE INDEX live_tables ON tables (guild_id, id, status, channel_id, game, name, halt)
    WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_in_brief ON tables (id, status, guild_id, game, season_id);
CREATE INDEX lobbies ON tables (id) WHERE status = 'lobby';
CREATE INDEX tables_by_creator ON tables (creator_id);
CREATE INDEX tables_by_guests ON tables (invited) WHERE invited != '[]';

-- These hold all that is counted about somebody who has played thousands of games.
DROP INDEX seats_by_user;
CREATE INDEX seats_by_user ON seats (user_id, name);
DROP INDEX results_by_user;
CREATE INDEX results_by_user ON results (user_id, table_id, counts, place, won, score);
CREATE INDEX replaced_entrants ON entrants (former) WHERE former != '[]';

-- The time of the last log entry of a game that was played and is over. Only the triggers write it.
ALTER TABLE tables ADD COLUMN ended_at INTEGER;
UPDATE tables
SET ended_at = (SELECT at FROM log WHERE table_id = tables.id ORDER BY number DESC LIMIT 1)
WHERE status = 'finished' OR status = 'stopped' AND snapshot NOTNULL;
CREATE INDEX past_tables ON tables (guild_id, ended_at, id, game, season_id, channel_id)
    WHERE ended_at NOTNULL;

CREATE TRIGGER table_ends AFTER UPDATE OF status ON tables
WHEN new.status != old.status
    AND (new.status = 'finished' OR new.status = 'stopped' AND new.snapshot NOTNULL)
BEGIN
    UPDATE tables
    SET ended_at = (SELECT at FROM log WHERE table_id = new.id ORDER BY number DESC LIMIT 1)
    WHERE id = new.id;
END;

CREATE TRIGGER past_log_grows AFTER INSERT ON log
BEGIN
    UPDATE tables SET ended_at = new.at
    WHERE id = new.table_id AND (status = 'finished' OR status = 'stopped' AND snapshot NOTNULL);
END;
