-- A text that has a message to itself remembers it, so that the message can follow a correction.
ALTER TABLE texts ADD COLUMN channel_id INTEGER;
ALTER TABLE texts ADD COLUMN message_id INTEGER;

ALTER TABLE posts ADD COLUMN quotes INTEGER;
CREATE INDEX posts_by_text ON posts (table_id, quotes) WHERE quotes NOTNULL;
