-- A rule is explained to a player only the first time or two that it meets them.
ALTER TABLE seats ADD COLUMN explained TEXT NOT NULL DEFAULT '';
