-- People who are looking for a game.
CREATE TABLE queue (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id   INTEGER NOT NULL,
    game       TEXT NOT NULL,
    pace       TEXT NOT NULL,
    user_id    INTEGER NOT NULL,
    name       TEXT NOT NULL,
    channel_id INTEGER NOT NULL,
    fewest     INTEGER NOT NULL,
    leads      INTEGER NOT NULL,
    expires    INTEGER NOT NULL,
    table_name TEXT,
    UNIQUE (guild_id, game, pace, user_id)
) STRICT;
CREATE INDEX queue_by_user ON queue (user_id);

-- The role that a new lobby's message pings.
ALTER TABLE posts ADD COLUMN ping_role INTEGER;
