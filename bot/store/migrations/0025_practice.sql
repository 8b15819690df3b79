-- A practice table belongs to its creator. It has no server and no channel, so both are 0.
ALTER TABLE tables ADD COLUMN practice TEXT;
CREATE UNIQUE INDEX practice_tables ON tables (creator_id, game) WHERE practice NOTNULL;

DROP INDEX one_live_table_per_channel;
CREATE UNIQUE INDEX one_live_table_per_channel ON tables (channel_id)
    WHERE status IN ('lobby', 'playing') AND practice IS NULL;
