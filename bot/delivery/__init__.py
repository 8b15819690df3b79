"""Getting the posts that tables have queued into Discord, with their pictures."""
