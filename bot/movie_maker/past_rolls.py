"""Opening the board of any roll that has been made, in private."""

import asyncio
import re
from collections.abc import Sequence
from dataclasses import replace

from bot.handlers.autocomplete import Suggestions, autocomplete, suggest_named
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import MOST_OPTIONS, Button, Option, Reply, Row, Select
from bot.messages.text import quoted
from bot.movie_maker import descriptions
from bot.movie_maker.context import TableContext, TableView, as_spectator
from bot.store import Entry
from engine.core import Refused
from engine.core.phrases import Text, joined
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.names import card_name, square_name

routes = Routes()


@routes.add("mm.past-roll")
async def show_roll(ctx: Context, entry_number: int) -> Reply:
    """Show the roll that was selected, or has this number in the log, or with 0 the latest.

    A control names a roll by its log entry, since an undo gives its place to another roll.
    """
    table = await as_spectator(ctx)
    rolls = await _rolls(table)
    wanted = next(iter(ctx.selected_numbers), entry_number) or rolls[-1].number
    for number, roll in enumerate(rolls, start=1):
        if roll.number == wanted:
            return await _reply(table, rolls, number)
    raise Refused("That roll was taken back. `/board roll:` lists those that stand.")


def button(table: TableView) -> Button:
    return Button(table.say("Past rolls"), show_roll.custom_id(table.ref(), 0))


async def show_typed_roll(ctx: Context, typed: str) -> Reply:
    """Show a roll by its place in the game. An edited suggestion begins with that too."""
    table = await as_spectator(ctx)
    rolls = await _rolls(table)
    found = re.match(r"\s*#?([0-9]{1,6})\b", typed)
    if not (found and 1 <= int(found[1]) <= len(rolls)):
        raise Refused(
            "{typed} is not a roll. Give a number from 1 to {most}.",
            typed=quoted(typed),
            most=len(rolls),
        )
    return await _reply(table, rolls, int(found[1]))


@autocomplete
async def suggest_rolls(ctx: Context, typed: str) -> Suggestions:
    table = await as_spectator(ctx)
    newest_first = reversed(list(enumerate(await _rolls(table), start=1)))
    labels = ((str(number), _label(table, number, roll)) for number, roll in newest_first)
    return await asyncio.to_thread(lambda: suggest_named(typed, dict(labels), table.say))


async def _rolls(table: TableContext) -> list[Entry]:
    if not (rolls := await table.ctx.services.history.standing_moves(table.loaded, do.Roll())):
        raise Refused("Nobody has rolled yet.")
    return rolls


async def _reply(table: TableContext, rolls: Sequence[Entry], number: int) -> Reply:
    loaded, history, roll = table.loaded, table.ctx.services.history, rolls[number - 1]
    view = loaded.rules.view((await history.state_at(loaded, roll.number)).state, None)
    words = replace(table.words, names=table.row.as_of(roll.number).names)
    picture = await asyncio.to_thread(descriptions.past_board, view, words, loaded.events_of(roll))
    (lines,) = await history.narrate(loaded, [roll])
    text = "\n".join(
        [table.say("**Roll {number} of {total}**", number=number, total=len(rolls)), *lines]
    )
    return Reply(text, _controls(table, rolls, number), [picture])


def _controls(table: TableContext, rolls: Sequence[Entry], shown: int) -> list[Row]:
    """A menu of the rolls nearest to the one shown, and a step each way."""
    first = max(1, min(shown - MOST_OPTIONS // 2, len(rolls) - MOST_OPTIONS + 1))
    nearby = list(enumerate(rolls, start=1))[first - 1 :][:MOST_OPTIONS]
    options = tuple(
        Option(table.say(_label(table, number, roll)), str(roll.number), selected=number == shown)
        for number, roll in reversed(nearby)
    )

    menu = Select(table.say("Choose a roll…"), show_roll.custom_id(table.ref(), 0), options)
    steps = tuple(
        Button(label, show_roll.custom_id(table.ref(), rolls[number - 1].number))
        for label, number in ((table.say("Earlier"), shown - 1), (table.say("Later"), shown + 1))
        if 1 <= number <= len(rolls)
    )
    return [(menu,), steps] if steps else [(menu,)]


def _label(table: TableContext, number: int, entry: Entry) -> Text:
    """A roll's place in the game, who made it, and the card drawn or else the square."""
    edition, events = table.view.edition, table.loaded.events_of(entry)
    roll = next(event for event in events if isinstance(event, ev.Rolled))
    cards = (card_name(edition.cards[event.card]) for event in events if isinstance(event, ev.Drew))
    name = table.row.as_of(entry.number).names[roll.seat]
    place = next(cards, square_name(edition.board[roll.square]))
    return joined(" · ", [f"{number}. {name}", place])
