-- A copy is a practice table that began from a position of a real one, and goes with it.
ALTER TABLE tables ADD COLUMN copy_of INTEGER REFERENCES tables ON DELETE CASCADE;
ALTER TABLE tables ADD COLUMN first_state TEXT;
CREATE INDEX copies ON tables (copy_of) WHERE copy_of NOTNULL;

DROP INDEX practice_tables;
CREATE UNIQUE INDEX practice_tables ON tables (creator_id, game, coalesce(copy_of, 0))
    WHERE practice NOTNULL;
