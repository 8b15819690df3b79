-- Who has erased their data lately, so that a restore can do it again. See bot/store/erasures.py.
CREATE TABLE erasures (
    digest TEXT PRIMARY KEY,
    at     INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- Servers that the bot is no longer in, and when that was noticed.
CREATE TABLE removed_servers (
    guild_id INTEGER PRIMARY KEY,
    at       INTEGER NOT NULL
) STRICT;

-- The bot that runs this database. Only its absence from a server is a removal.
CREATE TABLE owner (
    id     INTEGER PRIMARY KEY CHECK (id = 1),
    bot_id INTEGER NOT NULL
) STRICT;

-- The rest is for `backlot status` and `backlot health`. They are other processes, so these times
-- are the machine's own, and no game depends on them.
CREATE TABLE heartbeat (
    id           INTEGER PRIMARY KEY CHECK (id = 1),
    saved_at     INTEGER NOT NULL DEFAULT 0,
    connected_at INTEGER NOT NULL DEFAULT 0,
    delivered_at INTEGER NOT NULL DEFAULT 0,
    servers      INTEGER
) STRICT;
INSERT INTO heartbeat (id) VALUES (1);

CREATE TABLE faults (
    id      INTEGER PRIMARY KEY,
    at      INTEGER NOT NULL,
    summary TEXT NOT NULL
) STRICT;

-- Since when a post has been waiting. Triggers keep it, because many statements raise a revision.
ALTER TABLE posts ADD COLUMN due_since INTEGER;
UPDATE posts SET due_since = strftime('%s') WHERE delivered < revision;

CREATE TRIGGER post_added AFTER INSERT ON posts BEGIN
    UPDATE posts SET due_since = strftime('%s') WHERE id = new.id;
END;

CREATE TRIGGER post_revised AFTER UPDATE OF revision ON posts
WHEN old.delivered >= old.revision BEGIN
    UPDATE posts SET due_since = strftime('%s') WHERE id = new.id;
END;

CREATE TRIGGER post_delivered AFTER UPDATE OF delivered ON posts BEGIN
    UPDATE heartbeat SET delivered_at = strftime('%s');
END;

-- A post with no prompt is deleted when it is delivered. One that goes with its table is not,
-- and nor is one that is joined to an unsent post before it.
CREATE TRIGGER post_delivered_and_dropped AFTER DELETE ON posts
WHEN EXISTS (SELECT 1 FROM tables WHERE id = old.table_id) AND NOT EXISTS (
    SELECT 1 FROM posts WHERE table_id = old.table_id AND delivered < revision
    AND message_id IS NULL AND NOT is_result AND id < old.id
) BEGIN
    UPDATE heartbeat SET delivered_at = strftime('%s');
END;
