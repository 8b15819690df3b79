"""Putting actions to the rules, and logging and announcing what happens."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from bot.game import PictureSpec
from bot.store import Entry, MadeBy, Status
from bot.store.checkpoints import Checkpoint
from bot.tables import table_options
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import narration
from bot.tables.log.replay import CHECKPOINT_EVERY
from bot.tables.posts import placeholders
from bot.tables.posts.announcements import Call
from bot.tables.posts.stories import ASIDE
from engine.core import Chance, Refused, Seat, Step


async def deal(change: Change, salt: str, interaction_id: int | None) -> None:
    """Set the game up from its seed and a salt."""
    await asyncio.to_thread(_deal, change, salt, interaction_id)


async def play(
    change: Change, seat: Seat, action: Any, made_by: MadeBy, interaction_id: int | None = None
) -> None:
    step = await change.think(partial(change.loaded.rules.apply, change.loaded.state, seat, action))
    await asyncio.to_thread(_take, change, step, seat, action, made_by, interaction_id)


async def take_default(change: Change, seat: Seat, decision: int) -> None:
    """Do what the rules do for an absent player, until the decision awaits them no more.

    A long turn is played to its end, and so is their next if it follows at once.
    """
    turn = change.loaded.long_turn()
    whole_turn = turn and turn.decision == decision
    while change.loaded.awaits(seat, decision):
        await play(change, seat, await default(change, seat, decision), "default")
        if whole_turn and (turn := change.loaded.long_turn()):
            decision = turn.decision


async def default(change: Change, seat: Seat, decision: int) -> Any:
    loaded = change.loaded
    return await change.think(partial(loaded.rules.default, loaded.view(seat), decision))


async def resign(change: Change, seat: Seat, heir: Seat | None = None) -> None:
    """Take a seat out of play for a player who has gone. A GM first hands over to the heir."""
    loaded = change.loaded
    if not (loaded.table.live and seat in loaded.in_play()):
        return
    gm = loaded.game.gm
    if gm and heir is not None and heir != seat and gm.seat(loaded.view()) == seat:
        await play(change, seat, gm.hand_over(heir), "table")
    await play(change, seat, loaded.rules.resignation(), "table")


async def resigning_ends_game(loaded: LoadedTable, seat: Seat) -> bool:
    rules = loaded.rules
    step = await asyncio.to_thread(rules.apply, loaded.state, seat, rules.resignation())
    return rules.outcome(rules.view(step.state, None)) is not None


def apply(
    change: Change, seat: Seat, action: Any, made_by: MadeBy, interaction_id: int | None = None
) -> None:
    """As `play`, for a caller that is already off the event loop."""
    step = change.loaded.rules.apply(change.loaded.state, seat, action)
    _take(change, step, seat, action, made_by, interaction_id)


def _take(
    change: Change,
    step: Step[Any, Any],
    seat: Seat,
    action: Any,
    made_by: MadeBy,
    interaction_id: int | None,
) -> None:
    """Take the step that the rules made of an action."""
    rules, before = change.loaded.rules, change.loaded
    state, events = step
    # A secret choice can be changed, so its button stays live and may be tapped twice.
    if made_by == "person" and not events and state == before.state:
        raise Refused("That is what you had chosen already, and it stands.")
    change.loaded = replace(change.loaded, state=state)
    if rules.outcome(change.loaded.view()):
        change.table = replace(change.table, status=Status.FINISHED)
    entry = replace(change.next_entry(), seat=seat, made_by=made_by, interaction_id=interaction_id)
    entry = replace(entry, action=rules.actions.dump_json(action).decode())
    _record(change, events, _turn_id(before, seat, events), entry)
    number, member = change.table.moves, change.table.members[seat]
    last_move = number if made_by == "person" else member.last_move
    orders_held = member.orders_held and not events
    change.set_member(seat, replace(member, last_move=last_move, orders_held=orders_held))
    if number % CHECKPOINT_EVERY == 0:
        change.checkpoints.append(Checkpoint.of(number, rules.states.dump_json(state)))
    make_secret_follow_ups(change)


def make_secret_follow_ups(change: Change) -> None:
    """Make the unseen moves that the rules ask for, each of which may call for another."""
    if follow_up := change.loaded.rules.secret_follow_up(change.loaded.state):
        apply(change, *follow_up, "table")


def picture_spec(loaded: LoadedTable, events: Sequence[Any] = ()) -> PictureSpec:
    rules, pictures = loaded.rules, loaded.game.pictures
    is_running = pictures.running(loaded.view(), events)
    return {
        "position": rules.publish(loaded.state),
        "events": rules.events.dump_python(tuple(events), mode="json"),
        "fleeting": bool(not is_running and pictures.fleeting and pictures.fleeting(events)),
        "alone": pictures.alone(events),
        "running": is_running,
    }


def _deal(change: Change, salt: str, interaction_id: int | None) -> None:
    table = change.table
    state, events = change.loaded.rules.start(len(table.members), Chance.seeded(table.seed, salt))
    change.table = replace(change.table, status=Status.PLAYING, salt=salt)
    change.loaded = replace(change.loaded, state=state)
    entry = replace(change.next_entry(), interaction_id=interaction_id)
    _record(change, events, _turn_id(change.loaded, None, events), entry)


def _turn_id(before: LoadedTable, seat: Seat | None, events: Sequence[Any]) -> str | None:
    """The long turn whose message tells of a move, if each has one."""
    if not table_options.is_gathered(before.table):
        return None
    if seat is not None and before.game.turns.is_aside(before.view(), seat, events):
        return ASIDE
    return turn.id if (turn := before.long_turn()) else None


def _record(change: Change, events: tuple[Any, ...], turn_id: str | None, entry: Entry) -> None:
    loaded = change.loaded
    story = loaded.game.writing.storytelling
    quotes = story.post_in(events) if story else None  # which `Posts.requote` replaces whole
    told = placeholders.for_texts(loaded, but=quotes)
    lines = narration.move_lines(told, events, entry.seat, entry.made_by)
    change.log(lines, replace(entry, events=loaded.rules.events.dump_json(events).decode()))
    change.announcements.add(lines, _picture_specs(loaded, events, turn_id), turn_id, quotes)
    _call_those_concerned(change, events)


def _call_those_concerned(change: Change, events: Sequence[Any]) -> None:
    for seat, words, text in change.loaded.game.wording.news(events):
        if (user_id := change.table.members[seat].person) and user_id != change.user_id:
            change.announcements.call(Call(user_id, None, words, text, is_news=True))


def _picture_specs(
    loaded: LoadedTable, events: Sequence[Any], turn_id: str | None
) -> list[PictureSpec]:
    """A move that wants no picture still updates the running one, which a long turn always has."""
    pictures, view = loaded.game.pictures, loaded.view()
    if pictures.wanted_for(view, events):
        return [picture_spec(loaded, events)]
    if events and pictures.running(view, events):
        return [{**picture_spec(loaded, events), "only_updates": turn_id in (None, ASIDE)}]
    return []
