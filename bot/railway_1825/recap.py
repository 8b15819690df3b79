"""A short summary of what has changed since a player's last turn."""

import asyncio
from collections import Counter
from collections.abc import Iterator, Sequence

from bot.railway_1825 import digest
from bot.railway_1825.context import TableContext
from bot.railway_1825.formatting import place_name
from bot.railway_1825.narration import narrate
from bot.railway_1825.pictures import built_on
from bot.store import Entry
from bot.tables.log.digest import since_last_act
from bot.tables.log.history import events_of
from engine.core.phrases import Text
from engine.core.words import count, listed, money
from engine.railway_1825 import events as ev

_MAJOR_EVENTS = (
    ev.PhaseBegan
    | ev.Scrapped
    | ev.BankBroke
    | ev.Closed
    | ev.Resigned
    | ev.BandOpened
    | ev.Discarded
)
_MOST_HEXES = 6


async def since_last_turn(table: TableContext) -> list[str]:
    """The recap's lines. They include the player's last move, which can set off income and more."""
    assert table.seat is not None
    since = await since_last_act(table.ctx.services.history, table.loaded, table.seat)
    return await asyncio.to_thread(_lines, table, since.moves)


def _lines(table: TableContext, moves: Sequence[Entry]) -> list[str]:
    events = events_of(table.loaded, moves)
    major = narrate(table, [event for event in events if isinstance(event, _MAJOR_EVENTS)])
    # The player's cash is last, because a long recap loses its beginning.
    lines = (
        *major,
        *_market_lines(table, events),
        *_company_lines(table, events),
        *_cash_lines(table, events),
    )
    return [f"- {line}" for line in lines]


def _cash_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[str]:
    """Everything that changed the player's cash, so that the figures add up."""
    assert table.seat is not None
    sums: Counter[Text] = Counter()
    for event in events:
        sums.update(dict(digest.payments(event, table.seat)))
    income = sums[digest.DIVIDENDS] + sums[digest.PRIVATE_INCOME]
    sales, spent = sums[digest.SALES], -sums[digest.PURCHASES]
    amounts = {"received": income, "sold for": sales, "spent": spent}
    if changes := [f"{verb} {money(amount)}" for verb, amount in amounts.items() if amount]:
        cash = table.view.position.players[table.seat].cash
        before = cash - income - sales + spent
        yield f"You {listed(changes)}. Your cash: {money(before)} → {money(cash)}."


def _market_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[str]:
    prices, traded = dict[str, int](), dict[int, Counter[str]]()
    for event in events:
        match event:
            case ev.PriceMoved(company, before):
                prices.setdefault(company, before)
            case ev.SharesBought(seat, company, percent):
                traded.setdefault(seat, Counter())[company] += percent
            case ev.SharesSold(seat, company, percent):
                traded.setdefault(seat, Counter())[company] -= percent
            case _:
                pass
    for seat, changes in traded.items():
        if net := [f"{percent:+}% {name}" for name, percent in changes.items() if percent]:
            yield f"{table.name(seat)}: {', '.join(net)}."
    yield from (
        f"{table.name(event.seat)} {'bought' if isinstance(event, ev.PrivateBought) else 'sold'} "
        f"the private {event.private}."
        for event in events
        if isinstance(event, ev.PrivateBought | ev.PrivateSold)
    )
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
        placed = (f"{event.company} on {place_name(table.view, event.city)}" for event in tokens)
        yield f"Tokens: {', '.join(placed)}."
    if hexes := list(dict.fromkeys(built_on(events))):
        others = [count(len(hexes) - _MOST_HEXES, "other")] if hexes[_MOST_HEXES:] else []
        latest = [place_name(table.view, hex_) for hex_ in hexes[-_MOST_HEXES:]]
        yield f"Tiles on {listed([*latest, *others])}."
