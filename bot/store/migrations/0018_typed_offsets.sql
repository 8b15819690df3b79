-- Release 0.1.0 stored a typed `GMT-5` as `Etc/GMT-5`, which IANA defines as five hours *ahead*.
-- Such a zone becomes the offset that was typed. No clock is 13 or 14 hours behind UTC, so whoever
-- gave `Etc/GMT-13` or `Etc/GMT-14` meant what IANA means.
UPDATE people SET preferences = json_set(
    preferences, '$.zone', printf('UTC%+03d:00', iif(hours < -12, -hours, hours))
)
FROM (
    SELECT user_id, CAST(substr(json_extract(preferences, '$.zone'), 8) AS INTEGER) AS hours
    FROM people WHERE json_extract(preferences, '$.zone') GLOB 'Etc/GMT[+-][1-9]*'
) AS typed
WHERE people.user_id = typed.user_id;
