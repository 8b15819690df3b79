from tests.bot.lca.short_film import shoot_a_film


async def test_a_whole_film_is_in_its_audiences_language(server, made_up):
    made_up.allow(*await shoot_a_film(server))
    assert server.last().attachments[0].filename == "credits.png"
