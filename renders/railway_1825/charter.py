"""A company's charter: its books, trains, tokens and shareholders, or how to start it."""

from collections.abc import Iterator, Sequence

from engine.core.money import money
from engine.core.phrases import (
    Language,
    Phrase,
    Text,
    either,
    joined,
    listed,
    percentage,
    phrase,
    sentences,
)
from engine.railway_1825 import View, shares
from engine.railway_1825.hexes import hex_of
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825 import ledger
from renders.railway_1825.fitting import Line, put_lines
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH
from renders.railway_1825.livery import ink_on
from renders.railway_1825.wording import (
    labelled,
    span,
)

_Figures = list[tuple[Phrase, Text]]  # each after its caption

_PAR = phrase("Par", context="of a company")


def draw_charter(say: Language, view: View, company: str, names: Sequence[str]) -> Picture:
    charter, started = view.setup.charters[company], view.position.companies.get(company)
    names = printable_names(say, names)
    if started is None:
        figures, story = _prospectus(view, company), list(_how_to_start(view, company))
        sections = [*_tokens(say, view, company)]
    elif started.closed:
        figures, sections = [], []
        story = [
            phrase(
                "Closed: its price fell to {zero}, "
                "and its shares, trains and tokens left the game.",
                zero=money(0),
            )
        ]
    else:
        figures, story = _books(view, company), list(_management(view, company, names))
        sections = [
            *_trains(say, view, company),
            *_tokens(say, view, company),
            *_shareholders(say, view, company, names),
        ]
    strips = [
        _nameplate(say, view, company),
        _figures(say, figures),
        ledger.notes(WIDTH, map(say, story)),
        *sections,
    ]
    facts = [labelled(caption, figure) for caption, figure in figures]
    if started and not started.closed:
        holders = _holders(say, view, company, names)
        holdings = listed(joined(" ", [who, percentage(held)]) for who, held, _ in holders)
        facts += [
            phrase("Trains: {trains}.", trains=listed(started.trains)),
            phrase("Shares: {holdings}.", holdings=holdings),
        ]
    subject = phrase("The charter of the {name} ({company}).", name=charter.name, company=company)
    alt = say(sentences(subject, *story, *facts))
    return ledger.page(f"charter-{company.lower().replace('&', '')}", strips, alt)


def _nameplate(say: Language, view: View, name: str) -> Canvas:
    charter = view.setup.charters[name]
    ink, middle = ink_on(charter.colour), (WIDTH + 160) / 2
    strip = Canvas.blank(WIDTH, 186, charter.colour)
    strip.fill(Ink.GOLD, 0, 180, WIDTH, 186)
    strip.put(dot(Ink.PAPER, 144), 92, 90)
    strip.put(ledger.emblem(view, name, 132), 92, 90)
    strip.lines(charter.name, middle, 66, Face.SHOW, 46, ink, WIDTH - 210)
    homes = listed(_place(view, home) for home in charter.homes)
    if charter.minor:
        kind = say("Minor · Home: {places}", places=homes)
    else:
        kind = say("Major · Home: {places}", places=homes)
    put_lines(strip, 27, Line(kind, middle, 148, ink, WIDTH - 210))
    return strip


def _place(view: View, city: str) -> str:
    hex_ = hex_of(city)
    return f"{view.setup.map.hexes[hex_].name} {hex_}".strip()


def _figures(say: Language, figures: _Figures) -> Canvas:
    if not figures:
        return Canvas.blank(WIDTH, 0, Ink.PAPER)
    strip, pitch = Canvas.blank(WIDTH, 124, Ink.SAND), WIDTH / len(figures)
    room, captions = int(pitch) - 16, []
    for number, (caption, figure) in enumerate(figures):
        x = (number + 0.5) * pitch
        captions.append(Line(say(caption), x, 28, Ink.COAL, room))
        strip.text(say(figure), x, 80, Face.BILL, 68, Ink.BLACK, room=room - 30, whole=True)
    put_lines(strip, SMALL, *captions)
    return strip


def _books(view: View, name: str) -> _Figures:
    company = view.position.companies[name]
    return [
        (phrase("Treasury"), money(company.cash)),
        (phrase("Price of 10%"), money(company.price)),
        (_PAR, money(company.par)),
        (phrase("Last revenue"), money(company.last_revenue)),
    ]


def _prospectus(view: View, name: str) -> _Figures:
    charter, pars = view.setup.charters[name], view.setup.pars(name)
    cost = money(ledger.cost_of_starting(view, name))
    # Translators: the caption over the price of the director's certificate.
    certificate = phrase("Director's {percent}%", percent=2 * charter.share)
    if charter.train is None:
        # Translators: the caption over the money that a company gets when it floats.
        capital = phrase("Floats with")
        return [(_PAR, money(pars[0])), (certificate, cost), (capital, money(10 * pars[0]))]
    train = view.setup.trains[charter.train]
    return [
        (_PAR, span(money(pars[0]), money(pars[-1]))),
        (certificate, phrase("from {price}", context="or more", price=cost)),
        (phrase("Its {train} train", train=charter.train), money(train.price)),
    ]


def _how_to_start(view: View, name: str) -> Iterator[Phrase]:
    setup, position = view.setup, view.position
    if (band := setup.band[name]) >= position.open_bands:
        before = either(setup.bands[band - 1])
        yield phrase("Not started. It opens when {any_of} has none unsold.", any_of=before)
    elif position.undealt:
        yield phrase("Not started. It opens when every private has been bought.")
    else:
        yield phrase("Not started. Anyone may start it in a stock round.")
    if setup.charters[name].minor:
        yield phrase("Its founder picks the par and pays four times that for 40%.")
        yield phrase("It keeps its share money, and floats once that buys its train.")
    else:
        yield phrase("Its founder buys the director's certificate for twice the par.")
        yield phrase(
            "It floats, and can operate, once {percent}% has been bought.",
            percent=shares.FLOAT_PERCENT,
        )


def _management(view: View, name: str, names: Sequence[str]) -> Iterator[Phrase]:
    position = view.position
    company = position.companies[name]
    if company.director is not None:
        yield phrase("Director: {player}.", context="of a company", player=names[company.director])
    elif view.setup.charters[name].minor and view.setup.minors_need_a_director:
        yield phrase("In receivership: it does nothing until it has a director.")
    else:
        receiver = names[position.operator(name)]
        yield phrase("In receivership: {player} runs it, and it pays nothing out.", player=receiver)
    if name not in position.active:
        short = ledger.short_of_floating(view, name)
        yield phrase(
            "Not floated: {percent}% more must be bought from the unsold shares.", percent=short
        )
    if company.price <= view.setup.edition.exempt_price:
        yield phrase("At this price its shares are outside the certificate limit.")


def _trains(say: Language, view: View, name: str) -> Iterator[Canvas]:
    """The charter's rows of trains, with an empty berth for each that the company has room for."""
    company, limit = view.position.companies[name], view.phase.train_limit
    owned, own = len(company.trains), company.own_train
    if limit is None:
        title = phrase("Trains: {owned}, with no limit", owned=owned)
    else:
        title = phrase("Trains: {owned} of {limit}", owned=owned, limit=limit)
    kept = own and phrase("Its own {train} cannot be sold", train=own)
    yield ledger.heading(WIDTH, say(joined(" · ", [title, kept])))
    berths = max(owned, limit or 1)
    strip, pitch = ledger.row(WIDTH, 108), (WIDTH - 2 * MARGIN + 12) // max(berths, 4)
    for berth in range(berths):
        left, right = MARGIN + berth * pitch, MARGIN + (berth + 1) * pitch - 12
        strip.fill(Ink.NAVY if berth < owned else Ink.SAND, left, 14, right, 92, 12)
        if berth < owned:
            train = company.trains[berth]
            strip.text(train, (left + right) / 2, 53, Face.BILL, 64, Ink.WHITE, room=pitch - 20)
        else:
            empty = say("empty", context="a place for a train")
            put_lines(strip, SMALL, Line(empty, (left + right) / 2, 53, Ink.SLATE, pitch - 24))
    yield strip


def _tokens(say: Language, view: View, name: str) -> Iterator[Canvas]:
    """The charter's rows of tokens. A token stays there, over its cost, until it is placed."""
    costs, placed = view.setup.charters[name].token_costs, view.position.board.tokens_of(name)
    left = len(costs) - len(placed)
    yield ledger.heading(
        WIDTH, say("Tokens: {placed} placed, {left} left", placed=len(placed), left=left)
    )
    strip, pitch = ledger.row(WIDTH, 144), (WIDTH - 2 * MARGIN) // max(len(costs), 5)
    for number, cost in enumerate(costs):
        x = MARGIN + (number + 0.5) * pitch
        if number < len(placed):
            hex_ = hex_of(placed[number])
            strip.put(dot(Ink.SAND, 84), x, 54)
            strip.text(hex_, x, 54, Face.BILL, 42, Ink.COAL)
            caption = view.setup.map.hexes[hex_].name or say("placed", context="of a token")
        else:
            strip.put(ledger.emblem(view, name, 84), x, 54)
            caption = say(money(cost)) if cost else say("free", context="of cost")
        strip.text(caption, x, 118, Face.BILL, 36, Ink.BLACK, room=pitch - 12)
    yield strip


def _holders(
    say: Language, view: View, name: str, names: Sequence[str]
) -> list[tuple[str, int, Ink]]:
    """Who holds a company's shares, how many, and in what ink to show them."""
    position, company = view.position, view.position.companies[name]
    held = {seat: position.players[seat].holding(name) for seat in position.seating}
    seats = sorted(held, key=lambda seat: (seat != company.director, -held[seat]))
    holders = [
        *((names[seat], held[seat], Ink.NAVY) for seat in seats),
        (say("Unsold", context="shares"), company.unsold, Ink.SILVER),
        (say("Pool", context="of shares"), company.pool, Ink.SILVER),
    ]
    return [(who, holding, ink) for who, holding, ink in holders if holding]


def _shareholders(say: Language, view: View, name: str, names: Sequence[str]) -> Iterator[Canvas]:
    yield ledger.heading(WIDTH, say("Shareholders"))
    directed = view.position.companies[name].director is not None
    for number, (who, held, ink) in enumerate(_holders(say, view, name, names)):
        strip = ledger.row(WIDTH, 58)
        strip.text(who, MARGIN, 28, Face.PLAIN, 30, Ink.BLACK, "left", 370)
        strip.text(say(percentage(held)), 480, 28, Face.BILL, 44, Ink.BLACK, "right")
        for tenth in range(held // 10):
            strip.fill(ink, 500 + tenth * 38, 10, 534 + tenth * 38, 46, 5)
        if directed and number == 0:
            strip.put(ledger.star(26), 517, 28)
        yield strip
