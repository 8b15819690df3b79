"""Who holds what, and what is for sale: all that a stock turn is decided from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image

from engine.core import Seat
from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    Template,
    Text,
    either,
    joined,
    listed,
    percentage,
    phrase,
    plural,
    sentences,
)
from engine.railway_1825 import View, rounds, shares
from engine.railway_1825.state import CompanyTurn, Over, StockTurn
from engine.railway_1825.steps import waiting
from renders.canvas import Canvas
from renders.lettering import Face, printable_names, width
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825 import bank, ledger
from renders.railway_1825.fitting import Line, put_lines
from renders.railway_1825.ledger import MARGIN, SMALL
from renders.railway_1825.wording import (
    bank_state,
    end_of_round,
    phase_name,
    present_round,
)

_ROW = 80
_UPPER, _LOWER = 25, 59  # the two lines of a row
_MIDDLE = 39
_TOKEN = 72
_TAG = 27
_PRICE_LEFT, _PLAYERS_LEFT = 92, 204
_PRICE = (_PRICE_LEFT + _PLAYERS_LEFT) // 2
_MARKET = 88  # the width of the unsold column, and of the pool's
_BOOKS = 216  # the width of the treasury, the trains and the last run
# Translators: the caption of a very narrow column, of what each company last earned.
_RAN = phrase("Ran")
_TRADING = Template("{company} {price}, {unsold}% unsold, {pool}% in the pool.")
_IN_RECEIVERSHIP = Template(
    "{company} {price}, {unsold}% unsold, {pool}% in the pool, in receivership."
)


@dataclass(frozen=True, slots=True)
class _Table:
    """A position and the columns that it is set in. The page widens for a large table."""

    say: Language
    view: View
    names: Sequence[str]
    seats: Sequence[Seat]  # those with a column: a player who has resigned holds nothing
    to_play: Sequence[Seat]
    round_over: bool

    @property
    def title(self) -> Phrase:
        return end_of_round(self.view) if self.round_over else present_round(self.view)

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
    price: Phrase
    terms: Phrase


def draw_holdings(
    say: Language, view: View, names: Sequence[str], *, round_over: bool = False
) -> Picture:
    position, wait = view.position, None if round_over else waiting(view)
    seats = position.round_from(position.seating[0])
    table = _Table(
        say, view, printable_names(say, names), seats, wait.seats if wait else (), round_over
    )
    facts = say(bank_state(view)), say(phase_name(view))
    strips = [
        ledger.masthead(table.width, say(table.title), *facts),
        bank.gauge(say, view, table.width),
        *_players(table),
        *_companies(table),
        *_offers(table, say("Privates for sale"), _privates(view)),
        *_offers(table, say("Companies that can be started"), _foundings(view)),
        ledger.notes(table.width, map(say, _remarks(table)), Ink.SAND),
    ]
    return ledger.page("holdings", strips, say(sentences(*_alt(table))))


def _players(table: _Table) -> Iterator[Canvas]:
    say, view, worth = table.say, table.view, shares.scores(table.view)
    edges = [table.width - MARGIN - offset for offset in (310, 140, 0)]
    captions = say("Cash"), say("Certificates"), say("Worth", context="of players")
    columns = zip(captions, edges, strict=True)
    yield ledger.heading(table.width, say("Players and their privates"), *columns)
    for seat in view.position.seating:
        player = view.position.players[seat]
        strip = ledger.row(table.width, _ROW, Ink.GOLD if seat in table.to_play else Ink.PAPER)
        ledger.badge(strip, view, seat, MARGIN + 22, _MIDDLE, 44)
        _identify(strip, table, seat, right=edges[0] - 130)
        if not player.resigned:
            held, limit = shares.certificates(view, seat), view.position.certificate_limit
            full = Ink.CRIMSON if held >= limit else Ink.COAL
            certificates = say("{held} of {limit}", held=held, limit=limit)
            for text, right, size, ink in (
                (say(money(player.cash)), edges[0], 56, Ink.BLACK),
                (certificates, edges[1], 44, full),
                (say(money(worth[seat])), edges[2], 44, Ink.COAL),
            ):
                strip.text(text, right, _MIDDLE, Face.BILL, size, ink, "right", 128, whole=True)
        yield strip


def _identify(strip: Canvas, table: _Table, seat: Seat, right: int) -> None:
    """A player's name, with their standing and their privates below it."""
    position, left = table.view.position, MARGIN + 58
    player, over = position.players[seat], isinstance(position.turn, Over)
    tags = [
        (table.say(word), ground)
        for word, ground, applies in (
            (phrase("TO PLAY"), Ink.CRIMSON, seat in table.to_play),
            (phrase("PRIORITY"), Ink.NAVY, seat == position.priority and not over),
            (phrase("RESIGNED"), Ink.SLATE, player.resigned),
        )
        if applies
    ]
    privates = ", ".join(player.privates)
    y, name = _UPPER - 2 if tags or privates else _MIDDLE, table.names[seat]
    tagged = sum(ledger.tag_width(word, _TAG) for word, _ in tags)
    if tags and tagged + width(privates, Face.BILL, SMALL) > right - left:
        word, ground = tags.pop(0)  # to go beside the name
        room = right - left - ledger.tag_width(word, _TAG) - 20
        taken = strip.text(name, left, y, Face.PLAIN, 32, Ink.BLACK, "left", room)
        ledger.tag(strip, word, left + taken + 12, y, ground, _TAG)
    else:
        strip.text(name, left, y, Face.PLAIN, 32, Ink.BLACK, "left", right - left)
    for word, ground in tags:
        left = ledger.tag(strip, word, left, _LOWER, ground, _TAG)
    if privates:
        put_lines(strip, SMALL, Line(privates, left, _LOWER, Ink.COAL, right - left, "left"))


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
    say, right = table.say, table.width - MARGIN
    # Translators: under "Unsold" and "Pool", for the price of one certificate from there.
    cost = say("cost", context="of a share")
    # Translators: under "Price".
    of_ten = say("of 10%")
    lines = [
        Line(say("Treasury"), table.books, _UPPER, Ink.PAPER, 112, "left"),
        Line(say("trains"), table.books, _LOWER, Ink.SILVER, right - table.books, "left"),
        Line(say(_RAN), right, _UPPER, Ink.PAPER, right - table.books - 120, "right"),
    ]
    for x, room, upper, lower in (
        (_PRICE, _PLAYERS_LEFT - _PRICE_LEFT, say("Price", context="of a share"), of_ten),
        (table.unsold + _MARKET / 2, _MARKET - 4, say("Unsold", context="shares"), cost),
        (table.pool + _MARKET / 2, _MARKET - 4, say("Pool", context="of shares"), cost),
    ):
        lines += Line(upper, x, _UPPER, Ink.PAPER, room), Line(lower, x, _LOWER, Ink.SILVER, room)
    put_lines(strip, SMALL, *lines)
    return strip


def _quotation(strip: Canvas, table: _Table, name: str) -> None:
    say, view, turn = table.say, table.view, table.turn
    company = view.position.companies[name]
    price, room = say(money(company.price)), _PLAYERS_LEFT - _PRICE_LEFT - 4
    if isinstance(turn, CompanyTurn) and turn.company == name:
        strip.fill(Ink.GOLD, 0, 0, _PLAYERS_LEFT, _ROW - 2)
    if company.price <= view.setup.edition.exempt_price:
        strip.fill(Ink.SKY, _PRICE_LEFT, 0, _PLAYERS_LEFT, _ROW - 2)
        price += "*"
    strip.put(ledger.emblem(view, name, _TOKEN), _PRICE_LEFT / 2 + 2, _MIDDLE)
    strip.text(price, _PRICE, _UPPER, Face.BILL, 46, Ink.BLACK, room=room, whole=True)
    par = say("par {price}", price=company.par)
    put_lines(strip, SMALL, Line(par, _PRICE, _LOWER + 1, Ink.SLATE, room))


def _shareholders(strip: Canvas, table: _Table, name: str) -> None:
    position = table.view.position
    director = position.companies[name].director
    for seat, left, right in table.columns():
        x, held = (left + right) // 2 + 1, position.players[seat].holding(name)
        figure = table.say(percentage(held))
        if seat in table.to_play:
            strip.fill(Ink.WHITE, left, 0, right, _ROW - 2)
        strip.fill(Ink.SAND, left, 0, left + 2, _ROW)
        if seat == director:
            half = min((right - left) // 2 - 4, 46)
            strip.fill(Ink.NAVY, x - half, 4, x + half, _ROW - 6, 8)
            strip.text(
                figure, x, _UPPER + 3, Face.BILL, 44, Ink.WHITE, room=2 * half - 6, whole=True
            )
            strip.put(ledger.star(24), x, _LOWER)
        elif held:
            y = _UPPER - 2 if director is None else _MIDDLE
            strip.text(figure, x, y, Face.BILL, 44, Ink.BLACK, room=right - left - 6, whole=True)
    if director is None:
        strip.fill(Ink.CRIMSON, _PLAYERS_LEFT + 6, _LOWER - 14, table.unsold - 6, _ROW - 5, 6)
        middle = (_PLAYERS_LEFT + table.unsold) / 2
        state, room = table.say("in receivership"), table.unsold - _PLAYERS_LEFT - 24
        put_lines(strip, SMALL, Line(state, middle, _LOWER, Ink.WHITE, room))


def _market(strip: Canvas, table: _Table, name: str) -> None:
    company, share = table.view.position.companies[name], table.view.setup.charters[name].share
    say, room = table.say, _MARKET - 8
    for left, held, cost in (
        (table.unsold, company.unsold, shares.cost(company, "unsold", share)),
        (table.pool, company.pool, shares.cost(company, "pool", share)),
    ):
        strip.fill(Ink.SAND, left, 0, left + _MARKET - 2, _ROW - 2)
        strip.fill(Ink.PAPER, left, _ROW - 2, left + _MARKET, _ROW)
        if held:
            x = left + _MARKET // 2 - 1
            strip.text(
                say(percentage(held)), x, _UPPER, Face.BILL, 44, Ink.BLACK, room=room, whole=True
            )
            put_lines(strip, SMALL, Line(say(money(cost)), x, _LOWER + 1, Ink.BLACK, room))


def _books(strip: Canvas, table: _Table, name: str) -> None:
    say, view, left, right = table.say, table.view, table.books, table.width - MARGIN
    company = view.position.companies[name]
    if name not in view.position.active:
        needs = say("needs {percent}% more", percent=ledger.short_of_floating(view, name))
        ledger.tag(strip, say("NOT FLOATED"), left, _UPPER - 2, Ink.SLATE)
        put_lines(strip, SMALL, Line(needs, left, _LOWER, Ink.COAL, right - left + 12, "left"))
        return
    cash, ran = say(money(company.cash)), say(money(company.last_revenue))
    room = right - left - 8 - strip.text(cash, left, _UPPER - 2, Face.BILL, 40, Ink.BLACK, "left")
    strip.text(ran, right, _UPPER - 2, Face.BILL, 40, Ink.SLATE, "right", room, whole=True)
    if not company.trains:
        put_lines(
            strip, SMALL, Line(say("no train"), left, _LOWER, Ink.CRIMSON, right - left, "left")
        )
    elif sum(ledger.tag_width(train, 30) + 6 for train in company.trains) > table.width - left:
        trains = ", ".join(company.trains)
        strip.text(trains, left, _LOWER, Face.BILL, 32, Ink.BLACK, "left", right - left, whole=True)
    else:
        for train in company.trains:
            left = ledger.tag(strip, train, left, _LOWER - 1, Ink.COAL, 30)


def _offers(table: _Table, title: str, offers: Sequence[_Offer]) -> Iterator[Canvas]:
    """A section of things to buy, two abreast, unless there are none."""
    say, half = table.say, table.width // 2
    if offers:
        yield ledger.heading(table.width, title)
    for first in range(0, len(offers), 2):
        strip, prices, terms = ledger.row(table.width, _ROW), [], []
        for left, offer in zip((0, half), offers[first : first + 2], strict=False):
            x, room = left + _PRICE_LEFT + 8, half - _PRICE_LEFT - MARGIN
            strip.put(offer.emblem, left + _PRICE_LEFT / 2 + 2, _MIDDLE)
            prices.append(Line(say(offer.price), x, _UPPER - 2, Ink.BLACK, room, "left"))
            terms.append(Line(say(offer.terms), x, _LOWER, Ink.SLATE, room, "left"))
        put_lines(strip, 30, *prices)
        put_lines(strip, SMALL, *terms)
        yield strip


def _privates(view: View) -> list[_Offer]:
    offers, undealt = [], view.position.undealt
    for name in _with_the_bank(view):
        private, seal = view.setup.privates[name], Canvas(dot(Ink.SAND, _TOKEN).copy())
        seal.text(name, _TOKEN / 2, _TOKEN / 2, Face.BILL, 36, Ink.BLACK, room=_TOKEN - 10)
        price = money(private.value)
        if name in undealt[1:]:
            before = undealt[undealt.index(name) - 1]
            price = phrase("{price}, after {private}", price=price, private=before)
        income = phrase("pays {amount} income", amount=money(private.income))
        offers.append(_Offer(seal.image, price, income))
    return offers


def _foundings(view: View) -> list[_Offer]:
    offers = []
    for name in _startable(view):
        charter, par = view.setup.charters[name], money(view.setup.pars(name)[0])
        cost = money(ledger.cost_of_starting(view, name))
        if charter.train:
            price = phrase("40% from {price}", price=cost)
            terms = phrase("par {price} or more; {train} train", price=par, train=charter.train)
        else:
            price, terms = phrase("20% for {price}", price=cost), phrase("par {price}", price=par)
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


def _remarks(table: _Table) -> Iterator[Text]:
    view, position, bands = table.view, table.view.position, table.view.setup.bands
    trading, turn = ledger.by_price(view), table.turn
    if isinstance(turn, StockTurn) and (
        sold := dict.fromkeys(name for seat, name in turn.sold if seat == turn.seat)
    ):
        yield phrase(
            "{player} cannot buy back {companies} this round.",
            player=table.names[turn.seat],
            companies=either(sold),
        )
    if isinstance(turn, CompanyTurn):
        yield phrase("{company} is operating.", company=turn.company)
    if position.undealt:
        yield plural(
            "{companies} can be started when every private is sold.",
            "{companies} can be started when every private is sold.",
            len(bands[0]),
            companies=listed(bands[0]),
        )
    elif position.open_bands < len(bands) and not isinstance(turn, Over):
        latest, following = bands[position.open_bands - 1 : position.open_bands + 1]
        yield phrase(
            "Next to open: {companies}, when {any_of} has none unsold.",
            companies=listed(following),
            any_of=either(latest),
        )
    if closed := [name for name in position.companies if name not in trading]:
        yield phrase("Closed: {companies}.", companies=listed(closed))
    if trading:
        key = [phrase("★ director"), phrase("{caption}: last revenue", caption=_RAN)]
        if position.companies[trading[-1]].price <= view.setup.edition.exempt_price:
            key.append(phrase("* outside certificate limit"))
        yield joined(" · ", key)


def _alt(table: _Table) -> Iterator[Phrase]:
    """The most needed first, because Discord cuts alt text short at a large table."""
    view, position = table.view, table.view.position
    # Translators: as in "Stock round 2, phase 1. Bank £3,000."
    yield phrase(
        "{round}, phase {phase}. {bank}.",
        round=table.title,
        phase=view.phase.name,
        bank=bank_state(view),
    )
    if bank.is_near_breaking(view):
        yield bank.outlook(view)
    yield from (phrase("{player} to play.", player=table.names[seat]) for seat in table.to_play)
    if startable := _startable(view):
        yield plural(
            "{companies} can be started.",
            "{companies} can be started.",
            len(startable),
            companies=listed(startable),
        )
    if privates := _with_the_bank(view):
        yield phrase("The bank sells {privates}.", privates=listed(privates))
    for seat in sorted(table.seats, key=lambda seat: seat not in table.to_play):
        player = position.players[seat]
        held = (_holding(view, seat, name) for name in player.shares)
        owned = listed([money(player.cash), *held, *player.privates])
        yield phrase("{player} has {assets}.", player=table.names[seat], assets=owned)
    for name in ledger.by_price(view):
        company = position.companies[name]
        wording = _IN_RECEIVERSHIP if company.director is None else _TRADING
        yield wording(
            company=name, price=money(company.price), unsold=company.unsold, pool=company.pool
        )


def _holding(view: View, seat: Seat, name: str) -> Phrase:
    held = view.position.players[seat].holding(name)
    if view.position.companies[name].director == seat:
        return phrase("{percent}% {company} (director)", percent=held, company=name)
    return phrase("{percent}% {company}", percent=held, company=name)
