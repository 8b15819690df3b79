"""The `/help` and `/rules` commands."""

from collections.abc import Mapping

from discord import app_commands

from bot.game import AnyGame
from bot.ui.anchor import Anchor
from bot.ui.choices import Suggestions, pick, suggest
from bot.ui.controls import Option, Reply, Select
from bot.ui.routes import Routes
from bot.ui.text import paragraphs
from bot.ui.visit import Interaction, Visit, slash

routes = Routes()

_HELP = """\
**Backlot** runs tabletop games over hours or days. It pings you when it is your move, and the \
buttons under that message are all that you need.

**Any game**
`/game status` what you missed, and your live buttons
`/game new` `join` `leave` `options` `start` `cancel` the lobby
`/game undo` `log` `export` `resign` `wake`
`/mygames` all your games, those that need you first
`/notify` pings or DMs, quiet hours, and absences
`/rules` `/stats` `/privacy`
`/mod` `/setup` for moderators
-# ⚙️ marks a move by standing orders, 🤖 by the computer, ⏰ by default."""


async def _game_here(visit: Visit) -> tuple[AnyGame, Mapping[str, str]]:
    """The channel's game and its topics, or else the main game's."""
    shelf = visit.bot.shelf
    async with visit.bot.store.transaction() as db:
        if table := await db.tables.latest_in(visit.channel_id):
            game = shelf.games[table.game]
            return game, game.topics(await shelf.rules(db, table))
    game = next(iter(shelf.games.values()))
    return game, game.topics(game.rules.load(game.edition(), {}))


@app_commands.command(name="help", description="Backlot: what it does, and its commands")
@slash
async def help_(visit: Visit) -> Reply:
    game, _ = await _game_here(visit)
    return Reply(paragraphs(_HELP, f"**{game.title}**\n{game.help}", f"-# {game.credit}"))


async def _topics(interaction: Interaction, typed: str) -> Suggestions:
    _, topics = await _game_here(Visit(interaction))
    return suggest(typed, {title: title for title in topics})


@app_commands.command(description="Backlot: the rules of the game, a topic at a time")
@app_commands.describe(topic="What you want to know about")
@app_commands.autocomplete(topic=_topics)
@slash
async def rules(visit: Visit, topic: str | None = None) -> Reply:
    return await _page(visit, topic)


@routes.add("rules.topic")
async def turn_to(visit: Visit) -> Reply:
    return await _page(visit, "".join(visit.chosen))


async def _page(visit: Visit, typed: str | None) -> Reply:
    game, topics = await _game_here(visit)
    title = pick(typed, {one: one for one in topics}, "a topic") if typed else next(iter(topics))
    options = tuple(Option(one, one, selected=one == title) for one in topics)
    others = Select("Another topic…", turn_to.at(Anchor(0, 0)), options)
    return Reply(f"### {game.title}: {title}\n{topics[title]}", [(others,)])
