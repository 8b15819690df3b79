-- A table whose computers or standing orders have moves still to make. Each start goes on with them.
ALTER TABLE tables ADD COLUMN thinking INTEGER NOT NULL DEFAULT 0;
CREATE INDEX tables_thinking ON tables (id) WHERE thinking;
