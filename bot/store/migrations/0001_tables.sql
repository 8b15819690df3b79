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
    snapshot      TEXT,
    house         TEXT NOT NULL,
    halt          TEXT,
    held          INTEGER NOT NULL,
    attended      REAL NOT NULL,
    vote          TEXT,
    former        TEXT NOT NULL
) STRICT;
CREATE UNIQUE INDEX one_live_table_per_channel ON tables (channel_id)
    WHERE status IN ('lobby', 'playing');
CREATE INDEX tables_by_guild ON tables (guild_id, status);
CREATE INDEX tables_by_channel ON tables (channel_id, id);

CREATE TABLE seats (
    table_id  INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat      INTEGER NOT NULL,
    user_id   INTEGER,
    name      TEXT NOT NULL,
    last_move INTEGER NOT NULL,
    computer  TEXT,
    open      INTEGER NOT NULL,
    orders    TEXT,
    misses    INTEGER NOT NULL,
    undid     INTEGER NOT NULL,
    asked     INTEGER NOT NULL,
    PRIMARY KEY (table_id, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX seats_by_user ON seats (user_id);

-- Append-only, and names nobody. An entry is a move (the first, with no seat, is the set-up), or a
-- note. A note with `back_to` takes back every move after the entry of that number.
CREATE TABLE log (
    table_id       INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number         INTEGER NOT NULL,
    at             INTEGER NOT NULL,
    seat           INTEGER,
    action         TEXT,
    events         TEXT,
    agent          TEXT,
    note           TEXT,
    back_to        INTEGER,
    interaction_id INTEGER UNIQUE,
    PRIMARY KEY (table_id, number)
) STRICT;

-- The people whom a note's {0}, {1}, ... stand for, kept apart so that they can be erased.
CREATE TABLE noted (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    place    INTEGER NOT NULL,
    user_id  INTEGER,
    name     TEXT NOT NULL,
    PRIMARY KEY (table_id, number, place)
) STRICT, WITHOUT ROWID;
CREATE INDEX noted_by_user ON noted (user_id);

-- What people wrote in a game. The log and the snapshot hold only its number.
CREATE TABLE texts (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number   INTEGER NOT NULL,
    user_id  INTEGER,
    text     TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) STRICT, WITHOUT ROWID;
CREATE INDEX texts_by_user ON texts (user_id);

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
    about      INTEGER,
    dm         INTEGER,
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

-- One row for each person whom a decision awaits, and one for each table's idleness.
CREATE TABLE timers (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    decision INTEGER NOT NULL,
    seat     INTEGER NOT NULL,
    since    INTEGER NOT NULL,
    step     TEXT NOT NULL,
    due      INTEGER,
    PRIMARY KEY (table_id, decision, seat)
) STRICT, WITHOUT ROWID;
CREATE INDEX timers_by_due ON timers (due) WHERE due IS NOT NULL;

-- The last moment at which the bot is known to have been up.
CREATE TABLE pulse (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    at INTEGER NOT NULL
) STRICT;

CREATE TABLE people (
    user_id     INTEGER PRIMARY KEY,
    preferences TEXT NOT NULL
) STRICT;

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    game     TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    played   INTEGER NOT NULL,
    won      INTEGER NOT NULL,
    best     INTEGER NOT NULL,
    rated    INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    PRIMARY KEY (guild_id, game, user_id)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_user ON ratings (user_id);

-- What a person keeps on a server from one game to the next, such as an actor.
CREATE TABLE keepsakes (
    id       INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    kind     TEXT NOT NULL,
    content  TEXT NOT NULL
) STRICT;
CREATE INDEX keepsakes_by_user ON keepsakes (user_id, guild_id, kind);
