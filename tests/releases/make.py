"""Save this version's data for later versions to test against: python -m tests.releases.make

Run it once for each release that changes a format. A folder that has been released is never remade.
"""

import asyncio
import tempfile
from importlib.metadata import version
from pathlib import Path
from random import Random

import simcord

from bot.app import create_bot
from bot.registry import GAMES
from bot.store import files
from tests.bot.casting.driver import CastingDriver
from tests.bot.commands.test_server_editions import upload
from tests.bot.following.test_following import follow
from tests.bot.lca.test_films import gm, make_actor, open_film
from tests.bot.railway_1825.driver import RailwayDriver
from tests.bot.railway_1825.test_planning import plan
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import SimServer, press, private
from tests.releases.surface import surface


async def play(server, moves):
    loaded = await server.loaded()
    player = next(iter(loaded.game.computers.players.values()))(loaded.rules, Random(1))
    await server.play_as(player.choose, moves)


async def start_movie_maker(server):
    await server.start(3, variant="short")
    await play(server, 60)
    await server.slash(server.cleo, "orders", preset="auto-roll")
    await server.slash(server.cleo, "notify", zone="Europe/London", quiet="23-7")


async def start_casting(server):
    casting = await CastingDriver(server).start()
    await casting.ask(server.ann)
    await casting.answer(server.bob, "Only on Tuesdays")


async def start_lca(server):
    await make_actor(server, server.ann, "Ada Vane")
    await open_film(server, "Harbour Lights", {server.ann: "Captain Storm"})
    await gm(server, "support", name="Thug", kind="goons", count=2, fame=1)
    await gm(server, "fight start")


async def start_railway(server):
    railway = await RailwayDriver(server).start(2, units="3")
    await play(server, 40)
    while await railway.step() != "build":
        await play(server, 1)
    panel = await railway.panel(await server.awaited_player())
    await (await panel.press(panel.labels[0])).press("1")


async def add_what_hangs_on_games(server):
    """An edition, long turns, a queued plan, notes, a season and a place in the queue."""
    await new_channel(server, "long-turns")
    await upload(server)
    await server.start(3, turns="long", deals="fair", edition="Rich")
    await play(server, 25)

    await new_channel(server, "plans")
    railway = await RailwayDriver(server).start(3, units="2")
    while (await railway.position()).round != "SR2":
        await play(server, 1)
    awaited = await server.awaited_player()
    planner = next(person for person in server.people if person is not awaited)
    await (await (await plan(railway, planner)).press("My stock turn")).press("Queue")
    await server.slash(server.ann, "game notes", add="Watch Bob's trains")

    await new_channel(server, "season")
    await (await Cup(server).open(4)).start()
    await server.slash(server.dev, "game find", game="casting")


async def add_what_each_person_has(server):
    """A follow, a vote at a table in French, a practice game and a language."""
    await follow(server, server.dev)
    await new_channel(server, "vote")
    await server.start(3, language="fr")
    await server.play_one_round()
    await server.slash(server.ann, "game finish")
    await server.slash(server.cleo, "practice", game="movie-maker")
    await server.slash(server.bob, "notify", language="de")


async def new_channel(server, name):
    server.channel = server.guild.create_text_channel(name)
    await server.env.settle()


OPENINGS = {
    "movie-maker": start_movie_maker,
    "casting": start_casting,
    "lca": start_lca,
    "1825": start_railway,
}


async def make(folder, scratch):
    bot = create_bot(scratch)
    async with simcord.run(bot) as env:
        server = SimServer(env, scratch)
        for game in GAMES:
            await new_channel(server, f"{game}-over")
            await OPENINGS[game](server)
            if GAMES[game].computers.players:
                await play(server, 5000)
            else:
                await press(server.mod, private(await server.slash(server.mod, "mod end")), "End")
            (folder / f"{game}-over.json").write_bytes(await export(server))
        for game in GAMES:
            await new_channel(server, game)
            await OPENINGS[game](server)
            (folder / f"{game}-playing.json").write_bytes(await export(server))
        await add_what_hangs_on_games(server)
        await add_what_each_person_has(server)
        await bot.close()
    files.copy(scratch, folder / "backlot.db")
    (folder / "surface.txt").write_text("\n".join(sorted(surface())) + "\n", encoding="utf-8")


async def export(server):
    return await private(await server.slash(server.mod, "game export")).attachments[0].read()


if __name__ == "__main__":
    kept = Path(__file__).parent / version("backlot")
    kept.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(make(kept, Path(temporary) / "backlot.db"))
