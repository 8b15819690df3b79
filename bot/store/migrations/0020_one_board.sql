-- A long turn's message has one board, where it used to show its boards one edit at a time.
ALTER TABLE posts ADD COLUMN grows INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE posts ADD COLUMN pictures_due INTEGER NOT NULL DEFAULT TRUE;

UPDATE posts SET
    grows = prompt_id NOTNULL,
    pictures_due = message_id IS NULL OR pictures_shown < coalesce(json_array_length(pictures), 0)
WHERE pictures_shown NOTNULL;

-- Such a message keeps its last board, which later rolls go on from, and its other pictures.
UPDATE posts SET pictures = (
    SELECT json_group_array(json(iif(stays, spec, json_set(spec, '$.running', json('true')))))
    FROM (
        SELECT value AS spec, json_extract(value, '$.stays') AS stays FROM json_each(posts.pictures)
        WHERE json_extract(value, '$.stays') OR key = (
            SELECT max(key) FROM json_each(posts.pictures) WHERE json_extract(value, '$.stays') IS NOT 1
        )
        ORDER BY stays IS 1, key
    )
) WHERE pictures_shown NOTNULL AND pictures NOTNULL;

UPDATE posts SET pictures = replace(replace(pictures, '"stays": ', '"alone": '), '"stays":', '"alone":');

ALTER TABLE posts DROP COLUMN pictures_shown;
