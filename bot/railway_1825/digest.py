"""What has changed for one player of 1825: their payments, their holdings and the big events."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.game.accounts import Accounts, Holding
from bot.railway_1825.context import TableView
from engine.core import Seat
from engine.core.money import money
from engine.core.phrases import Text, phrase
from engine.railway_1825 import View
from engine.railway_1825 import events as ev

DIVIDENDS = phrase("dividends", context="why cash changed")
PRIVATE_INCOME = phrase("income from privates", context="why cash changed")
SALES = phrase("sales", context="why cash changed")
PURCHASES = phrase("purchases", context="why cash changed")


def payments(event: ev.Event, seat: Seat) -> Iterator[tuple[Text, int]]:
    match event:
        case ev.Paid(dividends=dividends):
            yield DIVIDENDS, dividends[seat]
        case ev.PrivatesPaid(owner, amount) if owner == seat:
            yield PRIVATE_INCOME, amount
        case ev.SharesSold(owner, price=price) | ev.PrivateSold(owner, price=price) if (
            owner == seat
        ):
            yield SALES, price
        case ev.SharesBought(owner, price=price) | ev.PrivateBought(owner, price=price) if (
            owner == seat
        ):
            yield PURCHASES, -price
        case _:
            pass


def _holdings(view: View, seat: Seat) -> Counter[Holding]:
    player, companies = view.position.players[seat], view.position.companies
    held = Counter({_shares(name): part for name, part in player.shares.items()})
    # Translators: an item in a list of what a player has gained or lost.
    held.update(
        Holding.unique(phrase("the private {company}", company=name)) for name in player.privates
    )
    held.update(
        # Translators: an item in a list of what a player has gained or lost.
        Holding.unique(phrase("control of {company}", company=name))
        for name, one in companies.items()
        if one.director == seat
    )
    return held


def _shares(company: str) -> Holding:
    return Holding(
        company, lambda part: phrase("{percent}% of {company}", percent=part, company=company)
    )


def _news(table: TableView, seat: Seat, events: Sequence[ev.Event]) -> Iterator[Text]:
    own = table.view.position.players[seat].shares
    for event in events:
        match event:
            case ev.Floated(company) if company in own:
                yield phrase("🚂 {company} has floated.", company=company)
            case ev.PhaseBegan(phase):
                yield phrase("🚂 Phase {phase} has begun.", phase=phase)
            case ev.Scrapped(train):
                yield phrase("🚂 The {train}-trains are scrapped.", train=train)
            case ev.BankBroke():
                yield phrase("🏦 The bank has run out, so the end is near.")
            case _:
                pass


ACCOUNTS: Accounts[ev.Event, View] = Accounts(
    lambda view: [player.cash for player in view.position.players],
    payments,
    _holdings,
    _news,
    money=money,
    treasuries=lambda view: {name: one.cash for name, one in view.position.companies.items()},
)
