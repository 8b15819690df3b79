"""Who holds what, and what is for sale: all that a stock turn is decided from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from engine.core import Seat
from engine.core.phrases import ENGLISH
from engine.core.words import listed, money
from engine.railway_1825 import View, rounds, shares
from engine.railway_1825.state import CompanyTurn, Over, StockTurn
from engine.railway_1825.steps import waiting
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825 import bank, ledger
from renders.railway_1825.ledger import MARGIN, SMALL

_ROW = 80
_UPPER, _LOWER = 25, 59  # the two lines of a row
_MIDDLE = 39
_TOKEN = 72
_PRICE_LEFT, _PLAYERS_LEFT = 92, 204
_PRICE = (_PRICE_LEFT + _PLAYERS_LEFT) // 2
_MARKET = 88  # the width of the unsold column, and of the pool's
_BOOKS = 216  # the width of the treasury, the trains and the last run


@dataclass(frozen=True, slots=True)
class _Table:
    """A position and the columns that it is set in. The page widens for a large table."""

    view: View
    names: Sequence[str]
    seats: Sequence[Seat]  # those with a column: a player who has resigned holds nothing
    to_play: Sequence[Seat]
    round_over: bool

    @property
    def title(self) -> str:
        if self.round_over:
            return f"End of {self.view.position.round}"
        return ledger.round_name(self.view)

    @property
    def turn(self) -> StockTurn | CompanyTurn | Over | None:
        return None if self.round_over else self.view.position.turn

    @property
    def width(self) -> int:
        players = max(len(self.seats) * 72, min(len(self.seats), 5) * 84)
        return max(ledger.WIDTH, _PLAYERS_LEFT + players + 2 * _MARKET + _BOOKS)

    @property
    def unsold(self) -> int:
        return self.width - _BOOKS - 2 * _MARKET

    @property
    def pool(self) -> int:
        return self.unsold + _MARKET

    @property
    def books(self) -> int:
        return self.pool + _MARKET + 12

    def columns(self) -> Iterator[tuple[Seat, int, int]]:
        """The players' seats, each with the left and right edges of its column."""
        wide = (self.unsold - _PLAYERS_LEFT) // len(self.seats)
        for number, seat in enumerate(self.seats):
            left = _PLAYERS_LEFT + number * wide
            yield seat, left, left + wide


class _Offer(NamedTuple):
    emblem: Image.Image
    price: str
    terms: str


def draw_holdings(view: View, names: Sequence[str], *, round_over: bool = False) -> Picture:
    position, wait = view.position, None if round_over else waiting(view)
    seats = position.round_from(position.seating[0])
    table = _Table(
        view, printable_names(ENGLISH, names), seats, wait.seats if wait else (), round_over
    )
    facts = ledger.bank_state(view), f"Phase {view.phase.name}"
    strips = [
        ledger.masthead(table.width, table.title, *facts),
        bank.gauge(view, table.width),
        *_players(table),
        *_companies(table),
        *_offers(table.width, "Privates for sale", _privates(view)),
        *_offers(table.width, "Companies that can be started", _foundings(view)),
        ledger.notes(table.width, _remarks(table), Ink.SAND),
    ]
    return ledger.page("holdings", strips, _alt(table))


def _players(table: _Table) -> Iterator[Canvas]:
    view, worth = table.view, shares.scores(table.view)
    edges = [table.width - MARGIN - offset for offset in (310, 140, 0)]
    captions = zip(("Cash", "Certificates", "Worth"), edges, strict=True)
    yield ledger.heading(table.width, "Players and their privates", *captions)
    for seat in view.position.seating:
        player = view.position.players[seat]
        strip = ledger.row(table.width, _ROW, Ink.GOLD if seat in table.to_play else Ink.PAPER)
        ledger.badge(strip, view, seat, MARGIN + 22, _MIDDLE, 44)
        _identify(strip, table, seat, right=edges[0] - 130)
        if not player.resigned:
            held, limit = shares.certificates(view, seat), view.position.certificate_limit
            full = Ink.CRIMSON if held >= limit else Ink.COAL
            strip.text(money(player.cash), edges[0], _MIDDLE, Face.BILL, 56, Ink.BLACK, "right")
            strip.text(f"{held} of {limit}", edges[1], _MIDDLE, Face.BILL, 44, full, "right")
            strip.text(money(worth[seat]), edges[2], _MIDDLE, Face.BILL, 44, Ink.COAL, "right")
        yield strip


def _identify(strip: Canvas, table: _Table, seat: Seat, right: int) -> None:
    """A player's name, with their standing and their privates below it."""
    position, left = table.view.position, MARGIN + 58
    player, over = position.players[seat], isinstance(position.turn, Over)
    tags = [
        (word, ground)
        for word, ground, applies in (
            ("TO PLAY", Ink.CRIMSON, seat in table.to_play),
            ("PRIORITY", Ink.NAVY, seat == position.priority and not over),
            ("RESIGNED", Ink.SLATE, player.resigned),
        )
        if applies
    ]
    y = _UPPER - 2 if tags or player.privates else _MIDDLE
    strip.text(table.names[seat], left, y, Face.PLAIN, 32, Ink.BLACK, "left", right - left)
    for word, ground in tags:
        left = ledger.tag(strip, word, left, _LOWER, ground, 27)
    if privates := ", ".join(player.privates):
        room = right - left
        strip.text(privates, left, _LOWER, Face.PLAIN, SMALL, Ink.COAL, "left", room, whole=True)


def _companies(table: _Table) -> Iterator[Canvas]:
    """The rows of the started companies, in the order in which they operate."""
    view = table.view
    operating = rounds.operating_order(view)
    unfloated = [name for name in ledger.by_price(view) if name not in operating]
    if operating or unfloated:
        yield _captions(table)
    for name in (*operating, *unfloated):
        strip = ledger.row(table.width, _ROW)
        _quotation(strip, table, name)
        _shareholders(strip, table, name)
        _market(strip, table, name)
        _books(strip, table, name)
        yield strip


def _captions(table: _Table) -> Canvas:
    strip = Canvas.blank(table.width, _ROW + 4, Ink.COAL)
    for seat, left, right in table.columns():
        ink = Ink.GOLD if seat in table.to_play else Ink.PAPER
        ledger.badge(strip, table.view, seat, (left + right) / 2, _UPPER - 2, 34)
        name = table.names[seat]
        strip.text(name, (left + right) / 2, _LOWER + 2, Face.BILL, 36, ink, room=right - left - 6)
    for x, upper, lower in (
        (_PRICE, "Price", "of 10%"),
        (table.unsold + _MARKET / 2, "Unsold", "cost"),
        (table.pool + _MARKET / 2, "Pool", "cost"),
    ):
        strip.text(upper, x, _UPPER, Face.PLAIN, SMALL, Ink.PAPER, room=_MARKET - 4)
        strip.text(lower, x, _LOWER, Face.PLAIN, SMALL, Ink.SILVER)
    strip.text("Treasury", table.books, _UPPER, Face.PLAIN, SMALL, Ink.PAPER, "left")
    strip.text("trains", table.books, _LOWER, Face.PLAIN, SMALL, Ink.SILVER, "left")
    strip.text("Ran", table.width - MARGIN, _UPPER, Face.PLAIN, SMALL, Ink.PAPER, "right")
    return strip


def _quotation(strip: Canvas, table: _Table, name: str) -> None:
    view, turn = table.view, table.turn
    company = view.position.companies[name]
    price = money(company.price)
    if isinstance(turn, CompanyTurn) and turn.company == name:
        strip.fill(Ink.GOLD, 0, 0, _PLAYERS_LEFT, _ROW - 2)
    if company.price <= view.setup.edition.exempt_price:
        strip.fill(Ink.SKY, _PRICE_LEFT, 0, _PLAYERS_LEFT, _ROW - 2)
        price += "*"
    strip.put(ledger.emblem(view, name, _TOKEN), _PRICE_LEFT / 2 + 2, _MIDDLE)
    strip.text(price, _PRICE, _UPPER, Face.BILL, 46, Ink.BLACK)
    strip.text(f"par {company.par}", _PRICE, _LOWER + 1, Face.PLAIN, SMALL, Ink.SLATE)


def _shareholders(strip: Canvas, table: _Table, name: str) -> None:
    position = table.view.position
    director = position.companies[name].director
    for seat, left, right in table.columns():
        x, held = (left + right) // 2 + 1, position.players[seat].holding(name)
        if seat in table.to_play:
            strip.fill(Ink.WHITE, left, 0, right, _ROW - 2)
        strip.fill(Ink.SAND, left, 0, left + 2, _ROW)
        if seat == director:
            half = min((right - left) // 2 - 4, 46)
            strip.fill(Ink.NAVY, x - half, 4, x + half, _ROW - 6, 8)
            strip.text(f"{held}%", x, _UPPER + 3, Face.BILL, 44, Ink.WHITE, room=2 * half - 6)
            strip.put(ledger.star(24), x, _LOWER)
        elif held:
            y = _UPPER - 2 if director is None else _MIDDLE
            strip.text(f"{held}%", x, y, Face.BILL, 44, Ink.BLACK)
    if director is None:
        strip.fill(Ink.CRIMSON, _PLAYERS_LEFT + 6, _LOWER - 14, table.unsold - 6, _ROW - 5, 6)
        middle = (_PLAYERS_LEFT + table.unsold) / 2
        strip.text("in receivership", middle, _LOWER, Face.PLAIN, SMALL, Ink.WHITE)


def _market(strip: Canvas, table: _Table, name: str) -> None:
    company, share = table.view.position.companies[name], table.view.setup.charters[name].share
    for left, percent, cost in (
        (table.unsold, company.unsold, shares.cost(company, "unsold", share)),
        (table.pool, company.pool, shares.cost(company, "pool", share)),
    ):
        strip.fill(Ink.SAND, left, 0, left + _MARKET - 2, _ROW - 2)
        strip.fill(Ink.PAPER, left, _ROW - 2, left + _MARKET, _ROW)
        if percent:
            x = left + _MARKET // 2 - 1
            strip.text(f"{percent}%", x, _UPPER, Face.BILL, 44, Ink.BLACK)
            strip.text(money(cost), x, _LOWER + 1, Face.PLAIN, SMALL, Ink.BLACK, room=_MARKET - 8)


def _books(strip: Canvas, table: _Table, name: str) -> None:
    view, left, right = table.view, table.books, table.width - MARGIN
    company = view.position.companies[name]
    if name not in view.position.active:
        needs = f"needs {ledger.short_of_floating(view, name)}% more"
        ledger.tag(strip, "NOT FLOATED", left, _UPPER - 2, Ink.SLATE)
        strip.text(needs, left, _LOWER, Face.PLAIN, SMALL, Ink.COAL, "left", right - left + 12)
        return
    strip.text(money(company.cash), left, _UPPER - 2, Face.BILL, 40, Ink.BLACK, "left")
    strip.text(money(company.last_revenue), right, _UPPER - 2, Face.BILL, 40, Ink.SLATE, "right")
    if not company.trains:
        strip.text("no train", left, _LOWER, Face.PLAIN, SMALL, Ink.CRIMSON, "left")
    elif sum(ledger.tag_width(train, 30) + 6 for train in company.trains) > table.width - left:
        trains = ", ".join(company.trains)
        strip.text(trains, left, _LOWER, Face.BILL, 32, Ink.BLACK, "left", right - left, whole=True)
    else:
        for train in company.trains:
            left = ledger.tag(strip, train, left, _LOWER - 1, Ink.COAL, 30)


def _offers(width: int, title: str, offers: Sequence[_Offer]) -> Iterator[Canvas]:
    """A section of things to buy, two abreast, unless there are none."""
    if offers:
        yield ledger.heading(width, title)
    for first in range(0, len(offers), 2):
        strip = ledger.row(width, _ROW)
        for left, offer in zip((0, width // 2), offers[first : first + 2], strict=False):
            x, room = left + _PRICE_LEFT + 8, width // 2 - _PRICE_LEFT - MARGIN
            strip.put(offer.emblem, left + _PRICE_LEFT / 2 + 2, _MIDDLE)
            strip.text(offer.price, x, _UPPER - 2, Face.PLAIN, 30, Ink.BLACK, "left", room)
            strip.text(offer.terms, x, _LOWER, Face.PLAIN, SMALL, Ink.SLATE, "left", room)
        yield strip


def _privates(view: View) -> list[_Offer]:
    offers, undealt = [], view.position.undealt
    for name in _with_the_bank(view):
        private, seal = view.setup.privates[name], Canvas(dot(Ink.SAND, _TOKEN).copy())
        seal.text(name, _TOKEN / 2, _TOKEN / 2, Face.BILL, 36, Ink.BLACK, room=_TOKEN - 10)
        wait = f", after {undealt[undealt.index(name) - 1]}" if name in undealt[1:] else ""
        income = f"pays {money(private.income)} income"
        offers.append(_Offer(seal.image, f"{money(private.value)}{wait}", income))
    return offers


def _foundings(view: View) -> list[_Offer]:
    offers = []
    for name in _startable(view):
        charter, par = view.setup.charters[name], money(view.setup.pars(name)[0])
        cost = money(ledger.cost_of_starting(view, name))
        if charter.minor:
            price, terms = f"40% from {cost}", f"par {par} or more; {charter.train} train"
        else:
            price, terms = f"20% for {cost}", f"par {par}"
        offers.append(_Offer(ledger.emblem(view, name, _TOKEN), price, terms))
    return offers


def _with_the_bank(view: View) -> Sequence[str]:
    """The privates for sale. Those sold back wait until the undealt ones have gone."""
    position = view.position
    return () if isinstance(position.turn, Over) else position.undealt or position.returned


def _startable(view: View) -> list[str]:
    position = view.position
    if position.undealt or isinstance(position.turn, Over):
        return []
    bands = view.setup.bands[: position.open_bands]
    return [name for band in bands for name in band if name not in position.companies]


def _remarks(table: _Table) -> Iterator[str]:
    view, position, bands = table.view, table.view.position, table.view.setup.bands
    trading, turn = ledger.by_price(view), table.turn
    if isinstance(turn, StockTurn) and (
        sold := dict.fromkeys(name for seat, name in turn.sold if seat == turn.seat)
    ):
        yield f"{table.names[turn.seat]} cannot buy back {listed(sold, 'or')} this round."
    if isinstance(turn, CompanyTurn):
        yield f"{turn.company} is operating."
    if position.undealt:
        yield f"{listed(bands[0])} can be started when every private is sold."
    elif position.open_bands < len(bands) and not isinstance(turn, Over):
        latest, following = bands[position.open_bands - 1 : position.open_bands + 1]
        yield f"Next to open: {listed(following)}, when {listed(latest, 'or')} has none unsold."
    if closed := [name for name in position.companies if name not in trading]:
        yield f"Closed: {listed(closed)}."
    if trading:
        exempt = position.companies[trading[-1]].price <= view.setup.edition.exempt_price
        yield "★ director · Ran: last revenue" + " · * outside certificate limit" * exempt


def _alt(table: _Table) -> str:
    """The most needed first, because Discord cuts alt text short at a large table."""
    view, position = table.view, table.view.position
    sentences = [f"{table.title}, phase {view.phase.name}", ledger.bank_state(view)]
    if bank.is_near_breaking(view):
        sentences.append(bank.outlook(view).removesuffix("."))
    sentences += [f"{table.names[seat]} to play" for seat in table.to_play]
    if startable := _startable(view):
        sentences.append(f"{listed(startable)} can be started")
    if privates := _with_the_bank(view):
        sentences.append(f"The bank sells {listed(privates)}")
    for seat in sorted(table.seats, key=lambda seat: seat not in table.to_play):
        player = position.players[seat]
        held = [
            f"{percent}% {name}" + " (director)" * (position.companies[name].director == seat)
            for name, percent in player.shares.items()
        ]
        owned = listed([money(player.cash), *held, *player.privates])
        sentences.append(f"{table.names[seat]} has {owned}")
    for name in ledger.by_price(view):
        company = position.companies[name]
        sentences.append(
            f"{name} {money(company.price)}, {company.unsold}% unsold, {company.pool}% in the pool"
            + ", in receivership" * (company.director is None)
        )
    return ". ".join(sentences) + "."
