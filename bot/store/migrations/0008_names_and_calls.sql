-- Empty for a table from before this format, which is named after its id.
ALTER TABLE tables ADD COLUMN name TEXT NOT NULL DEFAULT '';

-- What a message that calls somebody begins with, and whether it is sent without a notification.
ALTER TABLE posts ADD COLUMN headline TEXT NOT NULL DEFAULT '';
ALTER TABLE posts ADD COLUMN silent INTEGER NOT NULL DEFAULT 0;

-- Some rolls now take fewer lines, so each log's pages are counted again.
UPDATE tables SET log_size = 'null';
