-- Copied from a placing's table and header, so that two people's thousands of games together are
-- added up from one index.
ALTER TABLE results ADD COLUMN guild_id INTEGER;
ALTER TABLE results ADD COLUMN game TEXT;
ALTER TABLE results ADD COLUMN record_score INTEGER; -- if it can be compared with other games'
UPDATE results SET (guild_id, game) = (SELECT guild_id, game FROM tables WHERE id = table_id),
    record_score = (
        SELECT iif(sets_records, score, NULL) FROM result_headers WHERE table_id = results.table_id
    );
DROP INDEX results_by_user;
CREATE INDEX results_by_user
    ON results (user_id, guild_id, game, table_id, counts, place, won, record_score);
