"""The `/help` and `/rules` commands."""

import asyncio
from collections.abc import Mapping

from discord import app_commands

from bot.commands import game_numbers
from bot.game import AnyGame
from bot.handlers.autocomplete import Suggestions, autocomplete, suggest
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import CommandDecorator, Typed
from bot.messages.controls import Option, Panel, Part, Reply, Select
from bot.messages.custom_ids import NO_TABLE
from bot.messages.matching import as_typed, pick
from bot.store import Table
from bot.tables.buttons import learn_button
from engine.core.phrases import ENGLISH, Phrase, Template, Text, lines, listed, phrase

routes = Routes()
command = CommandDecorator("Backlot")

_LEARN_BY_READING = phrase("1. **Learn.** `/rules` tells how to play.")
_LEARN_BY_PRACTICE = phrase(
    "1. **Learn.** `/practice` teaches you in a private game, and `/rules` has the details."
)
_HELP = phrase(
    """\
**Any game**
`/game status` what has changed for you here
`/game new` `/game join` `/game leave` `/game options` `/game start` `/game cancel` the lobby
`/game undo` `/game log` `/game notes` `/game export` `/game wake` during a game
`/game resign` `/game finish` leave a game, or agree to end it early
`/notify` pings or DMs, quiet hours, absences, and words for a screen reader
`/game history` `/game replay` `/game review` `/stats` past games and ratings
`/season join` `/season standings` `/season withdraw` seasons
`/privacy` your data, and where to report a problem
`/mod games` `/mod edition list` `/season new` `/setup` for moderators
-# ⚙️ marks a move by standing orders, 🤖 by the computer, ⏰ for somebody who did not answer."""
)
_WHICH_GAME = "Which game, if not this channel's"


@command("help", "what it does, and its commands", game=_WHICH_GAME)
async def help_command(ctx: Context, game: str | None = None) -> Panel:
    shown, _ = await _game(ctx, game)
    offered = await ctx.services.offered.on(ctx.interaction.guild_id)
    others = [f"**{other.title}**" for other in offered.values() if other is not shown]
    also = (
        ctx.say("-# I also run {games}: see `/help game:`.", games=listed(others)) if others else ""
    )
    own = f"**{shown.title}**\n{ctx.say(shown.manual.commands)}"
    first = Part(ctx.say(_first_steps(_LEARN_BY_READING)))
    if shown.id in offered and ctx.services.practice.offers(shown):
        learn = learn_button(ctx.say, NO_TABLE, game_numbers.game_number(ctx, shown.id))
        first = Part(ctx.say(_first_steps(_LEARN_BY_PRACTICE)), [(learn,)])
    return Panel(
        [first, Part(own), Part(ctx.say(_HELP)), Part(f"-# {ctx.say(shown.manual.credit)}\n{also}")]
    )


def _first_steps(learn: Text) -> Text:
    return lines(
        phrase("**Backlot** runs tabletop games over hours or days."),
        learn,
        phrase(
            "2. **Join.** `/games` has tables with free seats, and `/game find` finds you players."
        ),
        phrase(
            "3. **Play.** I ping you when it is your move, and the buttons there are all that you "
            "need. `/mygames` has every move that awaits you."
        ),
    )


@autocomplete
async def _suggest_topics(ctx: Context, typed: str) -> Suggestions:
    _, topics = await _topics(ctx, ctx.interaction.namespace.game)
    return suggest(typed, {ENGLISH(title): ctx.say(title) for title in topics})


@command(
    "rules",
    "the rules of a game, a topic at a time",
    topic="What you want to know about",
    game=_WHICH_GAME,
)
@app_commands.autocomplete(topic=_suggest_topics)
async def rules_command(ctx: Context, topic: Typed | None = None, game: str | None = None) -> Reply:
    return await _page(ctx, game, topic)


@routes.add("rules.topic")
async def choose_topic(ctx: Context) -> Reply:
    game, _, topic = "".join(ctx.selected).partition(":")
    return await _page(ctx, game, topic)


async def _page(ctx: Context, game_id: str | None, typed: str | None) -> Reply:
    game, topics = await _topics(ctx, game_id)
    shown = next(iter(topics))
    if typed:
        titles = as_typed(typed, {title: title for title in topics}, ctx.say)
        shown = pick(typed, titles, Template("{typed} is not a topic."))
    options = tuple(
        Option(ctx.say(title), f"{game.id}:{ENGLISH(title)}", selected=title == shown)
        for title in topics
    )
    others = Select(ctx.say("Another topic…"), choose_topic.custom_id(NO_TABLE), options)
    heading = ctx.say("{label}: {value}", label=game.title, value=shown)
    return Reply(f"### {heading}\n{ctx.say(topics[shown])}", [(others,)])


async def _game(
    ctx: Context, game_id: str | None, *, even_if_dropped: bool = False
) -> tuple[AnyGame, Table | None]:
    """The game named, or the channel's, or else the default; and its table here, if any."""
    offered, guild_id = ctx.services.offered, ctx.interaction.guild_id
    table = await ctx.services.lookup.latest_in(ctx.channel_id)
    is_meant = table and game_id in (None, table.game)
    if table and is_meant and (table.live or table.game in await offered.on(guild_id)):
        return ctx.services.games[table.game], table
    if even_if_dropped and (named := ctx.services.games.get(game_id or "")):
        return named, None
    return await offered.choose(guild_id, game_id), None


async def _topics(ctx: Context, game_id: str | None) -> tuple[AnyGame, Mapping[Phrase, Text]]:
    # A season or a table elsewhere may still be playing a game that the server no longer offers.
    game, table = await _game(ctx, game_id, even_if_dropped=True)
    if table:
        rules = await ctx.services.loader.rules(table)
    else:
        _, edition = await ctx.services.editions.for_new_game(ctx.interaction.guild_id or 0, game)
        rules = await asyncio.to_thread(lambda: game.rules.load(edition or game.edition(), {}))
    return game, await asyncio.to_thread(game.manual.topics, rules)
