"""A short summary of what has changed since a player's last turn."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.railway_1825.context import TableContext
from bot.railway_1825.narration import narrate
from bot.store import Entry
from bot.tables.history import events_of
from engine.core.words import count, listed, money
from engine.railway_1825 import events as ev
from engine.railway_1825.hexes import hex_of

_MAJOR_EVENTS = ev.PhaseBegan | ev.Scrapped | ev.BankBroke | ev.Closed | ev.Resigned | ev.BandOpened
_MOST_HEXES = 10


async def since_last_turn(table: TableContext) -> list[str]:
    assert table.seat is not None
    since = table.row.members[table.seat].last_move
    moves = [move async for move in table.ctx.services.history.latest_moves(table.row, since)]
    return await asyncio.to_thread(_lines, table, moves[::-1])


def _lines(table: TableContext, moves: Sequence[Entry]) -> list[str]:
    events = events_of(table.session, moves)
    major = narrate(table, [event for event in events if isinstance(event, _MAJOR_EVENTS)])
    return [
        f"- {line}"
        for line in (*major, *_money_lines(table, events), *_company_lines(table, events))
    ]


def _money_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[str]:
    income, prices, traded = 0, dict[str, int](), dict[int, Counter[str]]()
    for event in events:
        match event:
            case ev.Paid(dividends=dividends):
                income += dividends[table.seat or 0]
            case ev.PrivatesPaid(table.seat, amount):
                income += amount
            case ev.PriceMoved(company, before):
                prices.setdefault(company, before)
            case ev.SharesBought(seat, company, percent):
                traded.setdefault(seat, Counter())[company] += percent
            case ev.SharesSold(seat, company, percent):
                traded.setdefault(seat, Counter())[company] -= percent
            case _:
                pass
    if income:
        yield f"You received {money(income)}."
    for seat, changes in traded.items():
        if net := [f"{percent:+}% {name}" for name, percent in changes.items() if percent]:
            yield f"{table.name(seat)}: {', '.join(net)}."
    now = table.view.position.companies
    if moved := [
        f"{name} {money(was)} → {money(now[name].price)}"
        for name, was in prices.items()
        if was != now[name].price
    ]:
        yield f"Prices: {', '.join(moved)}."


def _company_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[str]:
    company_changes = {
        (type(event), event.company): event
        for event in events
        if isinstance(event, ev.Floated | ev.DirectorChanged)
    }
    yield from narrate(table, list(company_changes.values()))
    if bought := [
        f"{event.company} {event.train}" for event in events if isinstance(event, ev.TrainBought)
    ]:
        yield f"Trains bought: {', '.join(bought)}."
    if tokens := [event for event in events if isinstance(event, ev.TokenPlaced)]:
        yield (
            f"Tokens: {', '.join(f'{event.company} on {hex_of(event.city)}' for event in tokens)}."
        )
    if hexes := list(
        dict.fromkeys(event.hex for event in events if isinstance(event, ev.TileLaid))
    ):
        others = [count(len(hexes) - _MOST_HEXES, "other")] if hexes[_MOST_HEXES:] else []
        yield f"Tiles on {listed([*hexes[-_MOST_HEXES:], *others])}."
