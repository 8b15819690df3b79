-- Servers' own editions. `text` is the file as it was uploaded, and `content` what was read from it.
CREATE TABLE server_editions (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    name     TEXT NOT NULL,
    text     TEXT NOT NULL,
    content  TEXT NOT NULL,
    PRIMARY KEY (guild_id, game, name)
) STRICT;

-- What new lobbies start with: an upload, a host's file or the bundled edition.
CREATE TABLE default_editions (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (guild_id, game)
) STRICT;

-- When a lobby last chose it, so that retention spares one whose table is about to be saved.
ALTER TABLE editions ADD COLUMN chosen_at INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_by_edition ON tables (edition);
