-- The content that games were started with, kept once however many use it.
CREATE TABLE editions (
    digest  TEXT PRIMARY KEY,
    content TEXT NOT NULL
) STRICT;

CREATE TABLE tables (
    id            INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id      INTEGER NOT NULL,
    channel_id    INTEGER NOT NULL,
    game          TEXT NOT NULL,
    rules_version INTEGER NOT NULL,
    edition       TEXT NOT NULL REFERENCES editions,
    options       TEXT NOT NULL,
    host_id       INTEGER,
    seed          TEXT NOT NULL,
    status        TEXT NOT NULL,
    invite_only   INTEGER NOT NULL,
    invited       TEXT NOT NULL,
    salt          TEXT NOT NULL,
    epoch         INTEGER NOT NULL,
    moves         INTEGER NOT NULL,
    snapshot      TEXT
) STRICT;
CREATE UNIQUE INDEX one_live_table_per_channel ON tables (channel_id)
    WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_channel ON tables (channel_id, id);

-- The only link between a seat and a person.
CREATE TABLE seats (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    user_id   INTEGER,
    name      TEXT NOT NULL,
    last_move INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

-- Append-only. Entry 0 is the set-up, which has no seat and no action.
CREATE TABLE log (
    table_id       INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    at             INTEGER NOT NULL,
    seat           INTEGER,
    action         TEXT,
    events         TEXT NOT NULL,
    interaction_id INTEGER UNIQUE,
    PRIMARY KEY (table_id, number)
) STRICT;

-- The outbox: each public message as it should now read. See bot/store/posts.py.
CREATE TABLE posts (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id   INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    nonce      TEXT NOT NULL,
    story      TEXT NOT NULL,
    scene      TEXT,
    decision   INTEGER,
    prompt     TEXT,
    ping       TEXT NOT NULL,
    message_id INTEGER,
    revision   INTEGER NOT NULL DEFAULT 1,
    delivered  INTEGER NOT NULL DEFAULT 0
) STRICT;
CREATE INDEX posts_by_table ON posts (table_id);
CREATE INDEX posts_to_deliver ON posts (table_id) WHERE delivered < revision;

CREATE TABLE servers (
    guild_id INTEGER PRIMARY KEY,
    settings TEXT NOT NULL
) STRICT;
