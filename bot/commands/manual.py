"""The `/help` and `/rules` commands."""

from collections.abc import Iterator, Mapping

from discord import app_commands

from bot.game import AnyCommand, AnyGame
from bot.ui.anchor import NOWHERE
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.controls import Option, Reply, Select
from bot.ui.routes import Routes
from bot.ui.text import paragraphs
from bot.ui.visit import Interaction, Visit, slash
from engine.core.words import listed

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


async def _game(visit: Visit, named: str | None) -> tuple[AnyGame, Mapping[str, str]]:
    """The game named, or the channel's, or else the main one; and its topics."""
    shelf = visit.bot.shelf
    async with visit.bot.store.transaction() as db:
        table = await db.tables.latest_in(visit.channel_id)
        if table and named in (None, table.game):
            game = shelf.games[table.game]
            return game, game.topics(await shelf.rules(db, table))
    game = shelf.games.get(named or "") or next(iter(shelf.games.values()))
    return game, game.topics(game.rules.load(game.edition(), {}))


def commands(titles: list[app_commands.Choice[str]]) -> Iterator[AnyCommand]:
    for name, does, callback in (
        ("help", "what it does, and its commands", _help),
        ("rules", "the rules of a game, a topic at a time", _rules),
    ):
        app_commands.describe(game="Which game, if not this channel's")(callback)
        declare = app_commands.command(name=name, description=f"Backlot: {does}")
        yield declare(app_commands.choices(game=titles)(callback))


@slash
async def _help(visit: Visit, game: str | None = None) -> Reply:
    shown, _ = await _game(visit, game)
    others = [one.title for one in visit.bot.shelf.games.values() if one is not shown]
    also = f"-# I also run {listed(others)}: see `/help game:`." if others else ""
    return Reply(
        paragraphs(_HELP, f"**{shown.title}**\n{shown.help}", f"-# {shown.credit}\n{also}")
    )


async def _topics(interaction: Interaction, typed: str) -> Suggestions:
    _, topics = await _game(Visit(interaction), interaction.namespace.game)
    return suggest(typed, {title: title for title in topics})


@app_commands.describe(topic="What you want to know about")
@app_commands.autocomplete(topic=_topics)
@slash
async def _rules(visit: Visit, topic: Typed | None = None, game: str | None = None) -> Reply:
    return await _page(visit, game, topic)


@routes.add("rules.topic")
async def turn_to(visit: Visit) -> Reply:
    game, _, topic = "".join(visit.chosen).partition(":")
    return await _page(visit, game, topic)


async def _page(visit: Visit, named: str | None, typed: str | None) -> Reply:
    game, topics = await _game(visit, named)
    title = pick(typed, {one: one for one in topics}, "a topic") if typed else next(iter(topics))
    options = tuple(Option(one, f"{game.id}:{one}", selected=one == title) for one in topics)
    others = Select("Another topic…", turn_to.at(NOWHERE), options)
    return Reply(f"### {game.title}: {title}\n{topics[title]}", [(others,)])
