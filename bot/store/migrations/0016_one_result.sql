-- What a result says of the game as a whole. `id` is the order in which ratings took the results.
CREATE TABLE result_headers (
    id           INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id     INTEGER NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    unrated      TEXT,
    sets_records INTEGER NOT NULL,
    stopped      INTEGER NOT NULL
) STRICT;

-- The fields of `Placing`, in bot/store/results.py.
ALTER TABLE results ADD COLUMN name TEXT NOT NULL DEFAULT '';
ALTER TABLE results ADD COLUMN status TEXT NOT NULL DEFAULT 'finished';
ALTER TABLE results ADD COLUMN corrected_from INTEGER;
ALTER TABLE results ADD COLUMN is_person INTEGER NOT NULL DEFAULT 1;
ALTER TABLE results ADD COLUMN counts INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN behind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE results ADD COLUMN mu REAL;
ALTER TABLE results ADD COLUMN sigma REAL;

-- Each of `former` was a seat and a hash. It becomes a `FormerPlayer`, in bot/store/tables.py.
UPDATE tables SET former = (
    SELECT json_group_array(json_object(
        'seat', json_extract(value, '$[0]'), 'user_hash', json_extract(value, '$[1]'),
        'user_id', NULL, 'name', '', 'left_at', 0
    )) FROM json_each(former)
);

-- What moderators with a stake in the game have done to it, as JSON.
ALTER TABLE tables ADD COLUMN recusals TEXT NOT NULL DEFAULT '{}';

-- At a season's table, the number of the entry that the seat plays for.
ALTER TABLE seats ADD COLUMN entrant INTEGER;

-- The entrant has moderated against a rival, and so cannot win the season.
ALTER TABLE entrants ADD COLUMN recused INTEGER NOT NULL DEFAULT 0;

-- Those who held the entry before a substitute, as JSON.
ALTER TABLE entrants ADD COLUMN former TEXT NOT NULL DEFAULT '[]';

-- The days that moderators who could win the season have added to this round.
ALTER TABLE seasons ADD COLUMN own_extension INTEGER NOT NULL DEFAULT 0;

-- The entrants who won there. Where the game is no longer kept, only a lone first is known to have.
ALTER TABLE season_tables ADD COLUMN winners TEXT NOT NULL DEFAULT '[]';
UPDATE season_tables SET winners = (
    SELECT json_array(json_extract(entrants, fullkey)) FROM json_each(places) WHERE value = 1
) WHERE (SELECT count(*) FROM json_each(places) WHERE value = 1) = 1;

-- The rest takes the games' rules, so the bot does it at its next start, and empties these two.
-- See bot/tables/results/upgrade.py.
CREATE TABLE tables_to_upgrade (
    table_id INTEGER PRIMARY KEY REFERENCES tables ON DELETE CASCADE
) STRICT;
INSERT INTO tables_to_upgrade SELECT id FROM tables WHERE snapshot IS NOT NULL;

CREATE TABLE ratings_to_upgrade (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    PRIMARY KEY (guild_id, game)
) STRICT, WITHOUT ROWID;
INSERT INTO ratings_to_upgrade SELECT guild_id, game FROM ratings
UNION SELECT guild_id, game FROM tables WHERE snapshot IS NOT NULL;
