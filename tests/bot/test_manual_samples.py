"""The manual's samples that need a running bot."""

from bot.store import Member, Status
from tests.bot.casting.driver import CastingDriver
from tests.made_up_language import MadeUp, in_english
from tests.test_manual import sample


async def test_the_sample_of_a_change_starts_a_game(server):
    exec(sample("architecture.md"), names := {})
    members = [Member(person.id, person.name) for person in server.people]
    await names["start_game"](server.bot.services, server.guild.id, server.channel.id, members)
    assert (await server.table()).status is Status.PLAYING


async def test_the_sample_of_a_prompt_is_in_its_readers_language(server):
    exec(sample("adding-a-game.md"), names := {})
    await CastingDriver(server).start()
    loaded = (await server.loaded()).read_in(MadeUp())
    prompt = names["prompt"](loaded.table_view(None), *loaded.decisions())
    ((button,),) = prompt.rows
    assert button.label != in_english(button.label) == "2 right"
    assert button.custom_id.startswith("casting.bet:")
