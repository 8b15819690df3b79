"""Keep what this version stores, for every later one to open: python -m tests.releases.make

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
from tests.bot.casting.crew import Crew
from tests.bot.club import Club, press, private
from tests.bot.lca.test_films import gm, make_actor, open_film
from tests.bot.railway_1825.line import Line
from tests.releases.surface import surface


async def play(club, moves):
    session = await club.session()
    player = next(iter(session.game.players.values()))(session.rules, Random(1))
    await club.play_as(player.choose, moves)


async def movie_maker(club):
    await club.start(3, variant="short")
    await play(club, 60)
    await club.slash(club.cleo, "orders", preset="auto-roll")
    await club.slash(club.cleo, "notify", zone="Europe/London", quiet="23-7")


async def casting(club):
    crew = await Crew(club).start()
    await crew.ask(club.ann)
    await crew.answer(club.bob, "Only on Tuesdays")


async def lca(club):
    await make_actor(club, club.ann, "Ada Vane")
    await open_film(club, "Harbour Lights", {club.ann: "Captain Storm"})
    await gm(club, "support", name="Thug", kind="goons", count=2, fame=1)
    await gm(club, "fight start")


async def railway(club):
    line = await Line(club).open(2, units="3")
    await play(club, 40)
    while await line.step() != "build":
        await play(club, 1)
    panel = await line.panel(await club.awaited())
    await (await panel.press(panel.labels[0])).press("1")


OPENINGS = {"movie-maker": movie_maker, "casting": casting, "lca": lca, "1825": railway}


async def make(folder, scratch):
    bot = create_bot(scratch)
    async with simcord.run(bot) as env:
        club = Club(env, scratch)
        for game in GAMES:
            club.channel = club.guild.create_text_channel(f"{game}-over")
            await env.settle()
            await OPENINGS[game](club)
            if GAMES[game].players:
                await play(club, 5000)
            else:
                await press(club.mod, private(await club.slash(club.mod, "mod end")), "End")
            (folder / f"{game}-over.json").write_bytes(await export(club))
        for game in GAMES:
            club.channel = club.guild.create_text_channel(game)
            await env.settle()
            await OPENINGS[game](club)
            (folder / f"{game}-playing.json").write_bytes(await export(club))
        await bot.close()
    files.copy(scratch, folder / "backlot.db")
    (folder / "surface.txt").write_text("\n".join(sorted(surface())) + "\n", encoding="utf-8")


async def export(club):
    return await private(await club.slash(club.mod, "game export")).attachments[0].read()


if __name__ == "__main__":
    kept = Path(__file__).parent / version("backlot")
    kept.mkdir()
    with tempfile.TemporaryDirectory() as temporary:
        asyncio.run(make(kept, Path(temporary) / "backlot.db"))
