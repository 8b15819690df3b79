"""What has changed for one player since they last acted, in six lines at most."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby
from typing import Any, NamedTuple

from bot.game.accounts import Accounts, Holding
from bot.store import Entry
from bot.tables.loaded_table import LoadedTable, events_of
from bot.tables.log.history import History
from engine.core import Seat
from engine.core.phrases import Template, Text, joined, listed, phrase, plural, sentences

_MOST_THINGS = 8
_MOST_NEWS = 3


class _Lead(NamedTuple):
    """The wordings of who leads. `{players}` never includes the reader."""

    taken: Template
    taken_with_score: Template
    kept_with_score: Template


_OWN_LEAD = _Lead(
    Template("👑 You now lead."),
    Template("👑 You now lead, on {best}."),
    Template("👑 You lead, on {best}."),
)
_SHARED_LEAD = _Lead(
    Template("👑 You now share the lead with {players}."),
    Template("👑 You now share the lead with {players}, on {best}."),
    Template("👑 You share the lead with {players}, on {best}."),
)
_OTHERS_LEAD = _Lead(
    Template("👑 {players} now leads.", "👑 {players} now lead."),
    Template(
        "👑 {players} now leads, {best} to your {own}.",
        "👑 {players} now lead, {best} to your {own}.",
    ),
    Template(
        "👑 {players} leads, {best} to your {own}.", "👑 {players} lead, {best} to your {own}."
    ),
)


class Detail(Enum):
    """How much a digest says, so that it does not repeat what is shown beside it."""

    FULL = auto()  # the player's cash and the leader's score, even if they are as they were
    CHANGES = auto()
    TOTALS = auto()  # only changes to cash and the lead, under moves that are told in full


@dataclass(frozen=True, slots=True)
class Since:
    """The moves that stand from a player's last act on. That counts, for it may have paid them."""

    moves: Sequence[Entry]
    acted: bool
    undone: bool  # a later move of theirs has been taken back


async def since_last_act(history: History, loaded: LoadedTable, seat: Seat) -> Since:
    """What has happened since a seat's last tap, which may have made several moves."""
    member, moves, acted = loaded.table.members[seat], list[Entry](), False
    async for move in history.latest_moves(loaded.table, after=member.seated_at):
        moves.append(move)
        if acted := move.seat == seat and move.interaction_id is not None:
            break
    own = (move.number for move in moves if move.seat == seat and move.made_by == "person")
    return Since(moves[::-1], acted, member.last_move > max(own, default=member.seated_at))


async def since_last_tap(history: History, loaded: LoadedTable) -> Since:
    """As `since_last_act`, for a practice table, where one person makes the taps of any seat."""
    moves: list[Entry] = []
    async for move in history.latest_moves(loaded.table):
        moves.append(move)
        if move.interaction_id is not None:
            return Since(moves[::-1], acted=True, undone=False)
    return Since(moves[::-1], acted=False, undone=False)


async def digest(
    history: History, loaded: LoadedTable, seat: Seat, since: Since, detail: Detail
) -> list[str]:
    """Empty for a game that keeps no accounts."""
    if (parts := loaded.game.accounts) is None:
        return []
    before = loaded.state
    if since.moves:
        before = (await history.state_at(loaded, since.moves[0].number - 1)).state
    lines = _lines(loaded, parts, seat, loaded.rules.view(before, seat), since, detail)
    return await asyncio.to_thread(list, map(loaded.say, lines))


def _lines(
    loaded: LoadedTable,
    parts: Accounts[Any, Any],
    seat: Seat,
    before: Any,
    since: Since,
    detail: Detail,
) -> Iterator[Text]:
    view = loaded.view(seat)
    defaulted = any(move.seat == seat and move.made_by == "default" for move in since.moves)
    notes = [phrase("↩️ Your last move was taken back.")] * since.undone
    if notes := notes + [phrase("⏰ I had to move for you, by default.")] * defaulted:
        yield sentences(*notes)
    reasons = _reasons(parts, seat, events_of(loaded, since.moves))
    old, new = (parts.money(parts.cash(seen)[seat]) for seen in (before, view))
    if reasons or detail is Detail.FULL:
        line = (
            phrase("💰 {old} → **{new}**: {sums}.", old=old, new=new, sums=joined(", ", reasons))
            if reasons
            else phrase("💰 You still have **{cash}**.", cash=new)
        )
        yield sentences(line, parts.free_cash_in_words(view, seat))
    if detail is not Detail.TOTALS:
        yield from _things_and_news(loaded, parts, seat, before, since)
    if loaded.table.live and (
        detail is Detail.FULL or _leaders(loaded, before) != _leaders(loaded, view)
    ):
        yield _lead_line(loaded, parts, seat, before, detail)


def _things_and_news(
    loaded: LoadedTable, parts: Accounts[Any, Any], seat: Seat, before: Any, since: Since
) -> Iterator[Text]:
    table = loaded.table_view(seat)
    had, has = parts.holdings(before, seat), parts.holdings(table.view, seat)
    if gained := has - had:
        yield phrase("➕ You gained {things}.", things=_things(gained))
    if lost := had - has:
        yield phrase("➖ You no longer have {things}.", things=_things(lost))
    news = [
        sentence
        for then, moves in groupby(since.moves, lambda move: loaded.table.as_of(move.number))
        for sentence in parts.news(replace(table, row=then), seat, events_of(loaded, moves))
    ]
    chosen = (move for move in since.moves if move.seat == seat and move.made_by != "table")
    own = [loaded.action_of(move) for move in chosen]
    if news := [*news, *parts.private_news(before, own, table.view)]:
        yield sentences(*news[-_MOST_NEWS:])


def _reasons(parts: Accounts[Any, Any], seat: Seat, events: Sequence[Any]) -> list[Text]:
    """What has changed a seat's cash, as a list of sums."""
    sums: Counter[Text] = Counter()
    for event in events:
        for why, amount in parts.payments(event, seat):
            sums[why] += amount
    return [_reason(parts, why, amount) for why, amount in sums.most_common() if amount]


def _reason(parts: Accounts[Any, Any], why: Text, amount: int) -> Text:
    signed = joined("", ["+" if amount > 0 else "−", parts.money(abs(amount))])
    # Translators: an item of a list, such as "+£60k sales". The reason is a label.
    return phrase("{sum} {reason}", sum=signed, reason=why)


def _things(holdings: Counter[Holding]) -> Text:
    named = [holding.counted(number) for holding, number in holdings.items()]
    if len(named) > _MOST_THINGS:
        rest = len(named) - _MOST_THINGS + 1
        # Translators: the last item of a list of what a player has gained or lost.
        named[-rest:] = [plural("{count} more thing", "{count} more things", rest)]
    return listed(named)


def _lead_line(
    loaded: LoadedTable, parts: Accounts[Any, Any], seat: Seat, before: Any, detail: Detail
) -> Text:
    rules, view = loaded.rules, loaded.view(seat)
    scores, leaders = rules.scores(view), _leaders(loaded, view)
    best, own = parts.money(scores[leaders[0]]), parts.money(scores[seat])
    if len(leaders) == len(rules.in_play(view)) > 1:
        return phrase("👑 All are level, with a score of {best}.", best=best)
    others = [loaded.table_view().name(one) for one in leaders if one != seat]
    lead = _OTHERS_LEAD if seat not in leaders else _SHARED_LEAD if others else _OWN_LEAD
    wording = lead.taken
    if detail is Detail.FULL:
        is_kept = leaders == _leaders(loaded, before)
        wording = lead.kept_with_score if is_kept else lead.taken_with_score
    return wording(count=len(others), players=listed(others), best=best, own=own)


def _leaders(loaded: LoadedTable, view: Any) -> list[Seat]:
    scores, playing = loaded.rules.scores(view), loaded.rules.in_play(view)
    best = max(scores[seat] for seat in playing)
    return [seat for seat in playing if scores[seat] == best]
