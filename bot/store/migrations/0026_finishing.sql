-- Finishing a game by agreement: when each player may next propose it, and which games ended so.
ALTER TABLE seats ADD COLUMN may_propose_in REAL NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN may_propose_at INTEGER;
ALTER TABLE result_headers ADD COLUMN agreed INTEGER NOT NULL DEFAULT 0;
