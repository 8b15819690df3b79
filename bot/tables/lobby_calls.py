"""Calling people to a lobby: its guests, and its creator when it can start or is about to close."""

from collections.abc import Iterable

from bot.messages.controls import Button
from bot.store import Status
from bot.tables.announcements import Call
from bot.tables.buttons import LOBBY_PROMPT, TableButton
from bot.tables.change import Change
from bot.tables.session import Session
from engine.core.words import count


def invite(change: Change, user_ids: Iterable[int]) -> None:
    words = f"you are invited to play {change.session.game.title}"
    for user_id in user_ids:
        if change.table.seat_of(user_id) is None and user_id != change.user_id:
            _call(change, user_id, words, "press **Join** to take a seat.")


def tell_host_if_ready(change: Change) -> None:
    """Once when there are enough players, and once more when nobody else can join."""
    table, before = change.table, change.before
    if table.status is not Status.LOBBY or change.user_id in (None, table.host_id):
        return
    if _readiness(change.session) > _readiness(before):
        players = count(len(table.members), "player")
        more = "" if _is_complete(change.session) else ", or wait for more"
        _call(change, table.host_id, f"{players}, ready to start", f"press **Start**{more}.")


def warn_of_closing(change: Change, at: int) -> None:
    text = f"nobody has done anything here for days. It closes <t:{at}:R> unless somebody does."
    _call(change, change.table.host_id, "the lobby is about to close", text)


def _readiness(session: Session) -> int:
    members = session.table.members
    enough = len(members) in session.rules.table_sizes() and any(one.person for one in members)
    return enough + (enough and _is_complete(session))


def _is_complete(session: Session) -> bool:
    table = session.table
    all_came = all(table.seat_of(user_id) is not None for user_id in table.invited)
    return len(table.members) >= session.rules.table_sizes()[-1] or (table.invite_only and all_came)


def _call(change: Change, user_id: int | None, words: str, text: str) -> None:
    ref = change.session.ref
    buttons = (Button("Join", TableButton.JOIN.custom_id(ref), "success"),)
    start = (Button("Start", TableButton.START.custom_id(ref), "primary"),)
    if user_id:
        own = (*buttons, *start) if user_id == change.table.host_id else buttons
        change.announcements.call(Call(user_id, LOBBY_PROMPT, words, text, buttons=own))
