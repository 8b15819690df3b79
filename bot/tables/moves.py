"""Putting actions to the rules, and logging and announcing what happens."""

import asyncio
from collections.abc import Sequence
from typing import Any

from bot.game import PictureSpec
from bot.game.parts import Turn
from bot.store import MadeBy, Status
from bot.store.checkpoints import Checkpoint
from bot.tables import table_options
from bot.tables.change import Change
from bot.tables.log import narration
from bot.tables.log.replay import CHECKPOINT_EVERY
from bot.tables.session import Session
from engine.core import Chance, Refused, Seat


async def deal(change: Change, salt: str, interaction_id: int | None) -> None:
    """Set the game up from its seed and a salt."""
    await asyncio.to_thread(_deal, change, salt, interaction_id)


async def play(
    change: Change, seat: Seat, action: Any, made_by: MadeBy, interaction_id: int | None = None
) -> None:
    await asyncio.to_thread(apply, change, seat, action, made_by, interaction_id)


async def take_default(change: Change, seat: Seat, decision: int) -> None:
    """Do what the rules do for an absent player, until the decision awaits them no more.

    A long turn is played to its end, and so is their next if it follows at once.
    """
    turn = change.session.long_turn()
    whole_turn = turn and turn.decision == decision
    while change.session.awaits(seat, decision):
        await play(change, seat, await default(change.session, seat, decision), "default")
        if whole_turn and (turn := change.session.long_turn()):
            decision = turn.decision


async def default(session: Session, seat: Seat, decision: int) -> Any:
    return await asyncio.to_thread(session.rules.default, session.view(seat), decision)


async def resign(change: Change, seat: Seat, heir: Seat | None = None) -> None:
    """Take a seat out of play for a player who has gone. A GM first hands over to the heir."""
    session = change.session
    if not (session.table.live and seat in session.in_play()):
        return
    gm = session.game.gm
    if gm and heir is not None and heir != seat and gm.seat(session.view()) == seat:
        await play(change, seat, gm.hand_over(heir), "table")
    await play(change, seat, session.rules.resignation(), "table")


async def resigning_ends_game(session: Session, seat: Seat) -> bool:
    rules = session.rules
    step = await asyncio.to_thread(rules.apply, session.state, seat, rules.resignation())
    return rules.outcome(rules.view(step.state, None)) is not None


def apply(
    change: Change, seat: Seat, action: Any, made_by: MadeBy, interaction_id: int | None = None
) -> None:
    """As `play`, for a caller that is already off the event loop."""
    rules, before = change.session.rules, change.session
    state, events = rules.apply(before.state, seat, action)
    # A secret choice can be changed, so its button stays live and may be tapped twice.
    if made_by == "person" and not events and state == before.state:
        raise Refused("That is what you had chosen already, and it stands.")
    change.update_session(state=state)
    if rules.outcome(change.session.view()):
        change.update(status=Status.FINISHED)
    _record(
        change,
        events,
        before.long_turn(),
        seat=seat,
        action=rules.actions.dump_json(action).decode(),
        made_by=made_by,
        interaction_id=interaction_id,
    )
    number, member = change.table.moves, change.table.members[seat]
    last_move = number if made_by == "person" else member.last_move
    change.update_seat(seat, last_move=last_move, orders_held=member.orders_held and not events)
    if number % CHECKPOINT_EVERY == 0:
        change.checkpoints.append(Checkpoint.of(number, rules.states.dump_json(state)))
    make_secret_follow_ups(change)


def make_secret_follow_ups(change: Change) -> None:
    """Make the unseen moves that the rules ask for, each of which may call for another."""
    if follow_up := change.session.rules.secret_follow_up(change.session.state):
        apply(change, *follow_up, "table")


def picture_spec(session: Session, events: Sequence[Any] = ()) -> PictureSpec:
    rules, pictures = session.rules, session.game.pictures
    return {
        "position": rules.publish(session.state),
        "events": rules.events.dump_python(tuple(events), mode="json"),
        "fleeting": bool(pictures.fleeting and pictures.fleeting(events)),
        "stays": bool(pictures.stays and pictures.stays(events)),
    }


def _deal(change: Change, salt: str, interaction_id: int | None) -> None:
    table = change.table
    state, events = change.session.rules.start(len(table.members), Chance.seeded(table.seed, salt))
    change.update(status=Status.PLAYING, salt=salt)
    change.update_session(state=state)
    _record(change, events, change.session.long_turn(), interaction_id=interaction_id)


def _record(change: Change, events: tuple[Any, ...], turn: Turn | None, **fields: Any) -> None:
    session = change.session
    lines = narration.move_lines(session, events, fields.get("seat"), fields.get("made_by"))
    change.log(lines, events=session.rules.events.dump_json(events).decode(), **fields)
    wanted = session.game.pictures.wanted_for(session.view(), events)
    turn_id = turn.id if turn and table_options.is_gathered(change.table) else None
    change.announcements.add(lines, [picture_spec(session, events)] if wanted else [], turn_id)
