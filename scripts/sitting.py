"""Draw the manual's pictures of a sitting, from SimCord's preview at a phone's width.

Run with `python3 run.py --with "simcord[preview],linkify-it-py<2.1" python -m scripts.sitting`.
It uses the system's
Chromium, or else the one from `playwright install chromium`.
"""

import asyncio
from functools import partialmethod
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import simcord
from playwright.async_api import BrowserType

from bot.app import create_bot
from tests.bot.commands.test_my_move import play_others
from tests.bot.demo.browser import CHROMIUM
from tests.bot.sim_server import SimServer, labels, press, private

PICTURES = Path(__file__).parent.parent / "docs" / "pictures"
PHONE = 390, 1200


async def sitting(server):
    ann, random = server.ann, Random(1)

    async def save(name, message):
        async with server.env.preview(server.channel, viewers=[ann]) as page:
            await page.screenshot(PICTURES / f"sitting-{name}.png", target=message, viewport=PHONE)

    other = server.guild.create_text_channel("casting")
    for channel, game, name in (
        (server.channel, "movie-maker", "Night Owls"),
        (other, "casting", "Quiet Foxes"),
    ):
        await server.mod.slash(channel, "game new", game=game, name=name)
        for person in server.people:
            await person.slash(channel, "game join")
    for channel in (server.channel, other):
        await server.mod.slash(channel, "game start")
    while (position := (await server.loaded()).state.position).turn or position.turn_number < 7:
        await play_others(server, server.channel, position.turn, random)

    await save("call", server.last())
    panel = private(await server.slash(ann, "mygames"))
    await save("games", panel)
    await press(ann, panel, "My move")
    await save("my-move", panel)
    while any(label.startswith("Bid £") for label in labels(panel)):
        await press(ann, panel, "Bid £")
    await press(ann, panel, "Roll on")
    await save("rolled", panel)


async def main():
    # SimCord has no setting for which browser to launch.
    BrowserType.launch = partialmethod(BrowserType.launch, executable_path=CHROMIUM)
    with TemporaryDirectory() as folder:
        database = Path(folder) / "sitting.db"
        bot = create_bot(database, seeds=lambda: "a fixed seed")
        try:
            async with simcord.run(bot) as env:
                env.backend.bot_user.name = "Backlot"
                server = SimServer(env, database)
                await env.settle()
                await sitting(server)
        finally:
            await bot.close()


if __name__ == "__main__":
    asyncio.run(main())
