"""Calling people to a lobby: its guests, and its creator when it can start or is about to close."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial

from bot.messages.controls import Button, Row
from bot.store import Status
from bot.store.posts import FULL, LOBBY, READY, TablePrompt
from bot.tables.buttons import TableButton
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies.lengths import format_line
from bot.tables.posts.announcements import Call, RolePing
from bot.tables.prompts.lobby import join_button, start_button
from engine.core.phrases import Language, Text, phrase

# Among a table's options: how ready its creator knows it to be, and was when last called.
_TOLD_READY, _CALLED_READY = "told-ready", "called-ready"
_PROMPTS = {1: READY, 2: FULL}  # by readiness


def invite(change: Change, user_ids: Iterable[int]) -> None:
    words = phrase("you are invited to play {game}", game=change.loaded.game.title)
    # Translators: this follows the guests' names and a comma.
    text = phrase("press **Join** to take a seat.")
    for user_id in user_ids:
        if change.table.seat_of(user_id) is None and user_id != change.user_id:
            _call(change, user_id, words, text)


def ping_role(change: Change, ping: RolePing | None) -> None:
    """For a new lobby, if anyone could take a seat in it."""
    table = change.table
    if not table.invite_only and table.season_id is None and not _is_complete(change.loaded):
        change.announcements.role_ping = ping


def call_matched(change: Change) -> None:
    """Those whom the queue has seated. They may have asked days ago, so no clock runs yet."""
    table = change.table
    words = phrase("your table for {game} is ready", game=change.loaded.game.title)
    if table.creator_id:
        # Translators: this follows the players' names and a comma.
        text = phrase(
            "`/game find` has matched you. {creator} presses **Start**. "
            "If you cannot play, press **Leave**.",
            creator=f"<@{table.creator_id}>",
        )
    else:
        # Translators: this follows the players' names and a comma.
        text = phrase(
            "`/game find` has matched you. Ask a moderator to press **Start**. "
            "If you cannot play, press **Leave**."
        )
    for user_id in table.people:
        _call(change, user_id, words, text)


def tell_creator_if_ready(change: Change) -> None:
    """Once when there are enough players, and once more when nobody else can join."""
    table = change.table
    if table.status is not Status.LOBBY or change.user_id is None:
        return
    level, told = _readiness(change.loaded), int(table.table_options.get(_TOLD_READY, 0))
    noted = {}
    # What the creator does themselves, they have seen. One player's coming and going is no news.
    if level > told or (level < told and (change.user_id == table.creator_id or not table.members)):
        noted[_TOLD_READY] = str(level)
    if level > told and table.creator_id and change.user_id != table.creator_id:
        noted[_CALLED_READY] = str(level)
        call = Call(
            table.creator_id,
            _PROMPTS[level],
            phrase("ready to start"),
            # Translators: this follows the name of the lobby's creator and a comma.
            phrase("press **Start** when everyone is in."),
            buttons=lambda say: (start_button(change.loaded.read_in(say)),),
            details=format_line(change.loaded),
        )
        change.announcements.call(call)
    if noted:
        change.table = replace(table, table_options={**table.table_options, **noted})


def standing_call(loaded: LoadedTable) -> TablePrompt | None:
    """The prompt of the last call to start, for as long as the game can start."""
    called = int(loaded.table.table_options.get(_CALLED_READY, 0))
    return _PROMPTS[called] if called and _readiness(loaded) else None


def without_calls(options: Mapping[str, str]) -> dict[str, str]:
    """A table's options for another lobby, whose creator has yet to be called."""
    return {key: value for key, value in options.items() if key not in (_TOLD_READY, _CALLED_READY)}


def warn_of_closing(change: Change) -> None:
    def keep(say: Language) -> Button:
        custom_id = TableButton.KEEP_OPEN.custom_id(change.loaded.ref)
        return Button(say("Keep it open"), custom_id, "primary")

    # Translators: this follows the name of the lobby's creator and a comma.
    text = phrase("nothing has happened here for days, so it closes after one more.")
    _call(change, change.table.creator_id, phrase("the lobby is about to close"), text, keep)


def _readiness(loaded: LoadedTable) -> int:
    members = loaded.table.members
    enough = len(members) in loaded.rules.table_sizes() and any(one.person for one in members)
    return enough + (enough and _is_complete(loaded))


def _is_complete(loaded: LoadedTable) -> bool:
    table = loaded.table
    all_came = all(table.seat_of(user_id) is not None for user_id in table.invited)
    return len(table.members) >= loaded.rules.table_sizes()[-1] or (table.invite_only and all_came)


def _call(
    change: Change,
    user_id: int | None,
    words: Text,
    text: Text,
    *makers: Callable[[Language], Button],
) -> None:
    if user_id is None:
        return
    if change.table.seat_of(user_id) is None:
        makers = (partial(join_button, ref=change.loaded.ref), *makers)

    def buttons(say: Language) -> Row:
        return tuple(make(say) for make in makers)

    change.announcements.call(Call(user_id, LOBBY, words, text, buttons=buttons))
