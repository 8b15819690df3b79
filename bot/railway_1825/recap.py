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
from bot.tables.loaded_table import events_of
from bot.tables.log.digest import since_last_act
from engine.core.money import money
from engine.core.phrases import (
    Template,
    Text,
    joined,
    lines,
    listed,
    percentage,
    phrase,
    plural,
    sentences,
)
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
_PRIVATE_TRADES = {
    ev.PrivateBought: Template("{player} bought the private {private}."),
    ev.PrivateSold: Template("{player} sold the private {private}."),
}
_MOST_HEXES = 6

HEADING = phrase("**Since your last turn**")


async def since_last_turn(table: TableContext) -> list[str]:
    """The recap's lines. They include the player's last move, which can set off income and more."""
    assert table.seat is not None
    since = await since_last_act(table.ctx.services.history, table.loaded, table.seat)
    return await asyncio.to_thread(_lines, table, since.moves)


def _lines(table: TableContext, moves: Sequence[Entry]) -> list[str]:
    events = events_of(table.loaded, moves)
    major = narrate(table, [event for event in events if isinstance(event, _MAJOR_EVENTS)])
    # The player's cash is last, because a long recap loses its beginning.
    told = (
        *major,
        *_market_lines(table, events),
        *_company_lines(table, events),
        *_cash_lines(table, events),
    )
    return table.say(lines(*told)).splitlines()


def _cash_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[Text]:
    """Everything that changed the player's cash, so that the figures add up."""
    assert table.seat is not None
    sums: Counter[Text] = Counter()
    for event in events:
        sums.update(dict(digest.payments(event, table.seat)))
    income = sums[digest.DIVIDENDS] + sums[digest.PRIVATE_INCOME]
    sales, spent = sums[digest.SALES], -sums[digest.PURCHASES]
    amounts = (
        (income, phrase("You received {sum}.", sum=money(income))),
        (sales, phrase("You sold for {sum}.", sum=money(sales))),
        (spent, phrase("You spent {sum}.", sum=money(spent))),
    )
    if changes := [sentence for amount, sentence in amounts if amount]:
        cash = table.view.position.players[table.seat].cash
        before = cash - income - sales + spent
        yield sentences(
            *changes,
            phrase("Your cash: {before} → {after}.", before=money(before), after=money(cash)),
        )


def _market_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[Text]:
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
        if net := [_net_trade(name, percent) for name, percent in changes.items() if percent]:
            # Translators: {changes} is like "+10% GWR, -20% LNWR".
            yield phrase("{player}: {changes}.", player=table.name(seat), changes=joined(", ", net))
    for event in events:
        if isinstance(event, ev.PrivateBought | ev.PrivateSold):
            yield _PRIVATE_TRADES[type(event)](player=table.name(event.seat), private=event.private)
    now = table.view.position.companies
    if moved := [
        joined(" ", [name, money(was), "→", money(now[name].price)])
        for name, was in prices.items()
        if was != now[name].price
    ]:
        yield phrase("Prices: {changes}.", changes=joined(", ", moved))


def _company_lines(table: TableContext, events: Sequence[ev.Event]) -> Iterator[Text]:
    company_changes = {
        (type(event), event.company): event
        for event in events
        if isinstance(event, ev.Floated | ev.DirectorChanged)
    }
    yield from narrate(table, list(company_changes.values()))
    if bought := [
        f"{event.company} {event.train}" for event in events if isinstance(event, ev.TrainBought)
    ]:
        yield phrase("Trains bought: {trains}.", trains=joined(", ", bought))
    if placed := [
        # Translators: where a company has put a token, in a list.
        phrase(
            "{company} on {place}", company=event.company, place=place_name(table.view, event.city)
        )
        for event in events
        if isinstance(event, ev.TokenPlaced)
    ]:
        yield phrase("Tokens: {tokens}.", tokens=joined(", ", placed))
    if hexes := list(dict.fromkeys(built_on(events))):
        places = [place_name(table.view, hex_) for hex_ in hexes[-_MOST_HEXES:]]
        if earlier := len(hexes[:-_MOST_HEXES]):
            places.append(plural("{count} other", "{count} others", earlier, context="hexes"))
        yield phrase("Tiles on {places}.", places=listed(places))


def _net_trade(company: str, percent: int) -> Text:
    return joined("", ["+" if percent > 0 else "-", percentage(abs(percent)), " ", company])
