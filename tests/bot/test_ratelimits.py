from bot.app import create_bot


async def test_idle_rate_limits_are_swept_but_not_at_every_new_channel(club, tmp_path):
    http = create_bot(tmp_path / "unused.db").http
    with club.backstage():
        for channel in range(300):
            http.get_ratelimit(f"old:{channel}")
    for wait, kept in ((280, 301), (30, 302), (40, 3)):
        await club.env.advance_time(wait)
        with club.backstage():
            http.get_ratelimit(f"new:{wait}")
        assert len(http._buckets) == kept
