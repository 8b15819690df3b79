-- Every erasure that this database has had, and no longer only each person's latest. Once no backup
-- could undo one, its digest becomes '' and its stamp alone stays. See bot/store/erasures.py.
ALTER TABLE erasures RENAME TO latest_erasures;
CREATE TABLE erasures (
    digest TEXT NOT NULL,
    at     INTEGER NOT NULL,
    PRIMARY KEY (digest, at)
) STRICT, WITHOUT ROWID;
INSERT INTO erasures SELECT digest, at FROM latest_erasures;
DROP TABLE latest_erasures;

-- After a rollback, release 0.2.0 applies only the erasures whose stamps are later than all that
-- its copy of the database knows. So no stamp is below this one, whatever the clock says.
CREATE TABLE first_stamp (at INTEGER NOT NULL) STRICT;
INSERT INTO first_stamp
SELECT coalesce(max(at) + 1, 0) FROM (SELECT at FROM pulse UNION ALL SELECT at FROM erasures);

-- Erasures that have begun and are not finished.
CREATE TABLE erasure_requests (
    user_id  INTEGER PRIMARY KEY,
    known_as TEXT NOT NULL,
    tables   TEXT NOT NULL
) STRICT;

-- The files in which the list of erasures has been kept, so that a copy finds them from anywhere.
CREATE TABLE erasure_lists (path BLOB PRIMARY KEY) STRICT, WITHOUT ROWID;

-- What tells this database's backups from another's, and a deletion from a loss.
CREATE TABLE identity (
    id            INTEGER PRIMARY KEY CHECK (id = 1),
    token         TEXT NOT NULL,
    upgraded      INTEGER NOT NULL, -- it is older than its token, so some of its backups have none
    deleted_games INTEGER NOT NULL  -- by the daily pass
) STRICT;
INSERT INTO identity SELECT 1, hex(randomblob(16)), user_version > 0, 0 FROM pragma_user_version;
