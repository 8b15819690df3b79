CREATE TABLE seasons (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    name       TEXT NOT NULL,
    game       TEXT NOT NULL,
    host_id    INTEGER,
    plan       TEXT NOT NULL,
    seed       TEXT NOT NULL,
    salt       TEXT NOT NULL,
    stage      TEXT NOT NULL,
    round      INTEGER NOT NULL,
    deadline   INTEGER,
    timed_at   INTEGER NOT NULL,
    warned     INTEGER NOT NULL,
    ended_at   INTEGER,
    problem    TEXT,
    message_id INTEGER,
    nonce      TEXT NOT NULL,
    revision   INTEGER NOT NULL,
    shown      INTEGER NOT NULL
) STRICT;
CREATE INDEX seasons_by_guild ON seasons (guild_id);

-- Draws and results name an entrant by number, so that a person can be erased or replaced.
CREATE TABLE entrants (
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    number    INTEGER NOT NULL,
    user_id   INTEGER,
    name      TEXT NOT NULL,
    withdrawn INTEGER NOT NULL,
    PRIMARY KEY (season_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_user ON entrants (user_id);

-- A table of a round, from its draw on. It outlives its game, which retention may delete.
CREATE TABLE season_tables (
    season_id  INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    round      INTEGER NOT NULL,
    number     INTEGER NOT NULL,
    entrants   TEXT NOT NULL,
    channel_id INTEGER,
    table_id   INTEGER,
    places     TEXT,
    PRIMARY KEY (season_id, round, number)
) STRICT, WITHOUT ROWID;

-- What a season has yet to announce.
CREATE TABLE season_posts (
    id        INTEGER PRIMARY KEY,
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    nonce     TEXT NOT NULL,
    text      TEXT NOT NULL
) STRICT;

ALTER TABLE tables ADD COLUMN season_id INTEGER REFERENCES seasons ON DELETE SET NULL;
CREATE INDEX tables_by_season ON tables (season_id) WHERE season_id IS NOT NULL;
