-- For a long turn's message, how many of its pictures have been shown. NULL for any other post.
ALTER TABLE posts ADD COLUMN pictures_shown INTEGER;
