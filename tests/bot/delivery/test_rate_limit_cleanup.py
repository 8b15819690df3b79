"""Removing discord.py's idle rate limit buckets."""

from bot.app import create_bot


async def test_idle_rate_limit_buckets_are_removed_but_not_at_every_new_channel(server, tmp_path):
    http = create_bot(tmp_path / "unused.db").http
    with server.bot_scope():
        for channel in range(300):
            http.get_ratelimit(f"old:{channel}")
    for wait, kept in ((280, 301), (30, 302), (40, 3)):
        await server.env.advance_time(wait)
        with server.bot_scope():
            http.get_ratelimit(f"new:{wait}")
        assert len(http._buckets) == kept
