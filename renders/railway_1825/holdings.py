"""Who holds what, and what is for sale: all that a stock turn is decided from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from engine.core import Seat
from engine.core.words import listed, money
from engine.railway_1825 import View, rounds, shares
from engine.railway_1825.state import StockTurn
from engine.railway_1825.steps import waiting
from renders.canvas import Canvas
from renders.lettering import Face
from renders.palette import Ink
from renders.picture import Picture
from renders.railway_1825 import ledger
from renders.railway_1825.ledger import MARGIN, SMALL

_ROW = 80
_UPPER, _LOWER = 25, 59  # the two lines of a row
_MIDDLE = 39
_PLAYERS_LEFT = 200
_MARKET = 88  # the width of the unsold column, and of the pool's
_BOOKS = 216  # the width of the treasury, the trains and the last run


@dataclass(frozen=True, slots=True)
class _Table:
    """A position and the columns that it is set in. The page widens for a large table."""

    view: View
    names: Sequence[str]
    seats: Sequence[Seat]  # those with a column: a player who has resigned holds nothing
    to_play: Sequence[Seat]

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
        """Each player's seat, and the left and right of their column."""
        wide = (self.unsold - _PLAYERS_LEFT) // len(self.seats)
        for number, seat in enumerate(self.seats):
            left = _PLAYERS_LEFT + number * wide
            yield seat, left, left + wide


def draw_holdings(view: View, names: Sequence[str]) -> Picture:
    position, wait = view.position, waiting(view)
    seats = position.round_from(position.seating[0])
    table = _Table(view, ledger.printed(names), seats, wait.seats if wait else ())
    facts = ledger.bank_state(view), f"Phase {view.phase.name}"
    strips = [
        ledger.masthead(table.width, ledger.round_name(view), *facts),
        *_players(table),
        *_companies(table),
        *_unstarted(table),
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
    player = position.players[seat]
    tags = [
        (word, ground)
        for word, ground, applies in (
            ("TO PLAY", Ink.CRIMSON, seat in table.to_play),
            ("PRIORITY", Ink.NAVY, seat == position.priority),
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
    view = table.view
    operating = rounds.operating_order(view)
    unfloated = [name for name in ledger.by_price(view) if name not in operating]
    if operating or unfloated:
        yield _captions(table)
    for name in (*operating, *unfloated):
        strip = ledger.row(table.width, _ROW)
        _quotation(strip, view, name)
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
        (144, "Price", "of 10%"),
        (table.unsold + _MARKET / 2, "Unsold", "cost"),
        (table.pool + _MARKET / 2, "Pool", "cost"),
    ):
        strip.text(upper, x, _UPPER, Face.PLAIN, SMALL, Ink.PAPER, room=_MARKET - 4)
        strip.text(lower, x, _LOWER, Face.PLAIN, SMALL, Ink.SILVER)
    strip.text("Treasury", table.books, _UPPER, Face.PLAIN, SMALL, Ink.PAPER, "left")
    strip.text("trains", table.books, _LOWER, Face.PLAIN, SMALL, Ink.SILVER, "left")
    strip.text("Ran", table.width - MARGIN, _UPPER, Face.PLAIN, SMALL, Ink.PAPER, "right")
    return strip


def _quotation(strip: Canvas, view: View, name: str) -> None:
    company = view.position.companies[name]
    strip.put(ledger.emblem(view, name, 72), MARGIN + 30, _MIDDLE)
    strip.text(money(company.price), 144, _UPPER, Face.BILL, 46, Ink.BLACK)
    strip.text(f"par {company.par}", 144, _LOWER + 1, Face.PLAIN, SMALL, Ink.SLATE)


def _shareholders(strip: Canvas, table: _Table, name: str) -> None:
    position = table.view.position
    for seat, left, right in table.columns():
        x, held = (left + right) // 2, position.players[seat].holding(name)
        ground = Ink.WHITE if seat in table.to_play else Ink.PAPER
        strip.fill(ground, left, 0, right, _ROW - 2)
        strip.fill(Ink.SAND, left, 0, left + 2, _ROW)
        if position.companies[name].director == seat:
            half = min((right - left) // 2 - 4, 46)
            strip.fill(Ink.NAVY, x - half + 1, 4, x + half + 1, _ROW - 6, 8)
            strip.text(f"{held}%", x + 1, _UPPER + 3, Face.BILL, 44, Ink.WHITE, room=2 * half - 6)
            strip.put(ledger.star(24), x + 1, _LOWER)
        elif held:
            strip.text(f"{held}%", x + 1, _MIDDLE, Face.BILL, 44, Ink.BLACK)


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
        trains = " ".join(company.trains)
        strip.text(trains, left, _LOWER, Face.BILL, 32, Ink.BLACK, "left", right - left, whole=True)
    else:
        for train in company.trains:
            left = ledger.tag(strip, train, left, _LOWER - 1, Ink.COAL, 30)


def _unstarted(table: _Table) -> Iterator[Canvas]:
    """The companies that can be started now, two abreast."""
    view, startable = table.view, _startable(table.view)
    if startable:
        yield ledger.heading(table.width, "Can be started, by buying the director's certificate")
    half = table.width // 2
    for first in range(0, len(startable), 2):
        strip = ledger.row(table.width, _ROW)
        for left, name in zip((0, half), startable[first : first + 2], strict=False):
            charter, par = view.setup.charters[name], view.setup.pars(name)[0]
            least = "from " if charter.minor else ""
            offer = f"{2 * charter.share}% {least or 'for '}{money(par * charter.share // 5)}"
            terms = f"par {least}{money(par)}" + (f", {charter.train} train" if least else "")
            strip.put(ledger.emblem(view, name, 72), left + MARGIN + 30, _MIDDLE)
            strip.text(offer, left + 100, _UPPER - 2, Face.PLAIN, 30, Ink.BLACK, "left")
            strip.text(terms, left + 100, _LOWER, Face.PLAIN, SMALL, Ink.SLATE, "left")
        yield strip


def _startable(view: View) -> list[str]:
    position = view.position
    bands = () if position.undealt else view.setup.bands[: position.open_bands]
    return [name for band in bands for name in band if name not in position.companies]


def _remarks(table: _Table) -> Iterator[str]:
    view, position = table.view, table.view.position
    yield from _for_sale(view)
    for name in (trading := ledger.by_price(view)):
        if position.companies[name].director is None:
            yield f"{name} has no director: it is in receivership."
    ceiling = view.setup.edition.exempt_price
    if exempt := [name for name in trading if position.companies[name].price <= ceiling]:
        yield f"Outside the certificate limit: {listed(exempt)}."
    if closed := [name for name in position.companies if name not in trading]:
        yield f"Closed: {listed(closed)}."
    if isinstance(turn := position.turn, StockTurn):
        sold = dict.fromkeys(name for seat, name in turn.sold if seat == turn.seat)
        if sold:
            yield f"{table.names[turn.seat]} sold {listed(sold)}, and cannot buy back this round."
    if trading:
        yield "★ marks the director. Ran is the last revenue."


def _for_sale(view: View) -> Iterator[str]:
    position, setup = view.position, view.setup
    offers = [
        f"{name} {money(setup.privates[name].value)} (pays {money(setup.privates[name].income)})"
        for name in position.undealt or position.returned
    ]
    if position.undealt:
        yield f"Privates for sale: {', then '.join(offers)}."
        yield f"{listed(setup.bands[0])} can be started when they are all sold."
        return
    if offers:
        yield f"Privates for sale: {listed(offers)}."
    if position.open_bands < len(setup.bands):
        latest, following = setup.bands[position.open_bands - 1 : position.open_bands + 1]
        yield f"Next to open: {listed(following)}, when {listed(latest, 'or')} has none unsold."


def _alt(table: _Table) -> str:
    """The most needed first, because Discord cuts alt text short at a large table."""
    view, position = table.view, table.view.position
    sentences = [f"{ledger.round_name(view)}, phase {view.phase.name}", ledger.bank_state(view)]
    sentences += [f"{table.names[seat]} to play" for seat in table.to_play]
    if startable := _startable(view):
        sentences.append(f"{listed(startable)} can be started")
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
        )
    return ". ".join(sentences) + "."
