"""What has changed since a player's last turn, in a few lines however long that was."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.railway_1825.narration import narrate
from bot.railway_1825.table import Sitting
from bot.tables import history
from engine.core.words import count, listed, money
from engine.railway_1825 import events as ev
from engine.railway_1825.hexes import hex_of

_HEADLINES = ev.PhaseBegan | ev.Scrapped | ev.BankBroke | ev.Closed | ev.Resigned | ev.BandOpened
_MOST_HEXES = 10


async def since_last_turn(at: Sitting) -> list[str]:
    assert at.seat is not None
    async with at.visit.bot.store.transaction() as db:
        entries = await db.log.entries(at.table.id, at.table.members[at.seat].last_move + 1)
    events = [
        event for move in history.standing(entries) for event in history.events_of(at.session, move)
    ]
    headlines = narrate(at, [event for event in events if isinstance(event, _HEADLINES)])
    return [f"- {line}" for line in (*headlines, *_money(at, events), *_companies(at, events))]


def _money(at: Sitting, events: Sequence[ev.Event]) -> Iterator[str]:
    income, prices, traded = 0, dict[str, int](), dict[int, Counter[str]]()
    for event in events:
        match event:
            case ev.Paid(dividends=dividends):
                income += dividends[at.seat or 0]
            case ev.PrivatesPaid(at.seat, amount):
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
            yield f"{at.name(seat)}: {', '.join(net)}."
    now = at.view.position.companies
    if moved := [
        f"{name} {money(was)} → {money(now[name].price)}"
        for name, was in prices.items()
        if was != now[name].price
    ]:
        yield f"Prices: {', '.join(moved)}."


def _companies(at: Sitting, events: Sequence[ev.Event]) -> Iterator[str]:
    boardroom = {
        (type(event), event.company): event
        for event in events
        if isinstance(event, ev.Floated | ev.DirectorChanged)
    }
    yield from narrate(at, list(boardroom.values()))
    if bought := [f"{e.company} {e.train}" for e in events if isinstance(e, ev.TrainBought)]:
        yield f"Trains bought: {', '.join(bought)}."
    if tokens := [e for e in events if isinstance(e, ev.TokenPlaced)]:
        yield f"Tokens: {', '.join(f'{e.company} on {hex_of(e.city)}' for e in tokens)}."
    if hexes := list(dict.fromkeys(e.hex for e in events if isinstance(e, ev.TileLaid))):
        others = [count(len(hexes) - _MOST_HEXES, "other")] if hexes[_MOST_HEXES:] else []
        yield f"Tiles on {listed([*hexes[-_MOST_HEXES:], *others])}."
