"""A company's charter: its books, trains, tokens and shareholders, or how to start it."""

from collections.abc import Iterator, Sequence

from engine.core.phrases import ENGLISH
from engine.core.words import listed, money
from engine.railway_1825 import View, shares
from engine.railway_1825.hexes import hex_of
from renders.canvas import Canvas
from renders.lettering import Face, printable_names
from renders.palette import Ink
from renders.picture import Picture
from renders.props import dot
from renders.railway_1825 import ledger
from renders.railway_1825.ledger import MARGIN, SMALL, WIDTH
from renders.railway_1825.livery import ink_on

_Figures = dict[str, str]  # each by its caption


def draw_charter(view: View, company: str, names: Sequence[str]) -> Picture:
    charter, started = view.setup.charters[company], view.position.companies.get(company)
    names = printable_names(ENGLISH, names)
    if started is None:
        figures, story = _prospectus(view, company), list(_how_to_start(view, company))
        sections = [*_tokens(view, company)]
    elif started.closed:
        figures, sections = {}, []
        story = ["Closed: its price fell to £0, and its shares, trains and tokens left the game."]
    else:
        figures, story = _books(view, company), list(_management(view, company, names))
        sections = [
            *_trains(view, company),
            *_tokens(view, company),
            *_shareholders(view, company, names),
        ]
    strips = [_nameplate(view, company), _figures(figures), ledger.notes(WIDTH, story), *sections]
    facts = [f"{caption}: {figure}." for caption, figure in figures.items()]
    if started and not started.closed:
        holders = (f"{who} {percent}%" for who, percent, _ in _holders(view, company, names))
        facts += [f"Trains: {listed(started.trains)}.", f"Shares: {listed(holders)}."]
    alt = " ".join([f"The charter of the {charter.name} ({company}).", *story, *facts])
    return ledger.page(f"charter-{company.lower().replace('&', '')}", strips, alt)


def _nameplate(view: View, name: str) -> Canvas:
    charter = view.setup.charters[name]
    ink, middle = ink_on(charter.colour), (WIDTH + 160) / 2
    strip = Canvas.blank(WIDTH, 186, charter.colour)
    strip.fill(Ink.GOLD, 0, 180, WIDTH, 186)
    strip.put(dot(Ink.PAPER, 144), 92, 90)
    strip.put(ledger.emblem(view, name, 132), 92, 90)
    strip.lines(charter.name, middle, 66, Face.SHOW, 46, ink, WIDTH - 210)
    kind = "Minor" if charter.minor else "Major"
    homes = listed(_place(view, home) for home in charter.homes)
    strip.text(f"{kind} · Home: {homes}", middle, 148, Face.PLAIN, 27, ink, room=WIDTH - 210)
    return strip


def _place(view: View, city: str) -> str:
    hex_ = hex_of(city)
    return f"{view.setup.map.hexes[hex_].name} {hex_}".strip()


def _figures(figures: _Figures) -> Canvas:
    if not figures:
        return Canvas.blank(WIDTH, 0, Ink.PAPER)
    strip, pitch = Canvas.blank(WIDTH, 124, Ink.SAND), WIDTH / len(figures)
    for number, (caption, figure) in enumerate(figures.items()):
        strip.text(caption, (number + 0.5) * pitch, 28, Face.PLAIN, SMALL, Ink.COAL)
        strip.text(figure, (number + 0.5) * pitch, 80, Face.BILL, 68, Ink.BLACK)
    return strip


def _books(view: View, name: str) -> _Figures:
    company = view.position.companies[name]
    return {
        "Treasury": money(company.cash),
        "Price of 10%": money(company.price),
        "Par": money(company.par),
        "Last revenue": money(company.last_revenue),
    }


def _prospectus(view: View, name: str) -> _Figures:
    charter, pars = view.setup.charters[name], view.setup.pars(name)
    cost = money(ledger.cost_of_starting(view, name))
    if charter.train is None:
        return {"Par": money(pars[0]), "Director's 20%": cost, "Floats with": money(10 * pars[0])}
    return {
        "Par": f"{money(pars[0])} to {money(pars[-1])}",
        "Director's 40%": f"from {cost}",
        f"Its {charter.train} train": money(view.setup.trains[charter.train].price),
    }


def _how_to_start(view: View, name: str) -> Iterator[str]:
    setup, position = view.setup, view.position
    if (band := setup.band[name]) >= position.open_bands:
        yield f"Not started. It opens when {listed(setup.bands[band - 1], 'or')} has none unsold."
    elif position.undealt:
        yield "Not started. It opens when every private has been bought."
    else:
        yield "Not started. Anyone may start it in a stock round."
    if setup.charters[name].minor:
        yield "Its founder picks the par and pays four times that for 40%."
        yield "It keeps its share money, and floats once that buys its train."
    else:
        yield "Its founder buys the director's certificate for twice the par."
        yield f"It floats, and can operate, once {shares.FLOAT_PERCENT}% has been bought."


def _management(view: View, name: str, names: Sequence[str]) -> Iterator[str]:
    position = view.position
    company = position.companies[name]
    if company.director is not None:
        yield f"Director: {names[company.director]}."
    elif view.setup.charters[name].minor and view.setup.minors_need_a_director:
        yield "In receivership: it does nothing until it has a director."
    else:
        yield f"In receivership: {names[position.operator(name)]} runs it, and it pays nothing out."
    if name not in position.active:
        short = ledger.short_of_floating(view, name)
        yield f"Not floated: {short}% more must be bought from the unsold shares."
    if company.price <= view.setup.edition.exempt_price:
        yield "At this price its shares are outside the certificate limit."


def _trains(view: View, name: str) -> Iterator[Canvas]:
    """The charter's rows of trains, with an empty berth for each that the company has room for."""
    company, limit = view.position.companies[name], view.phase.train_limit
    owned = len(company.trains)
    title = f"Trains: {owned}, with no limit" if limit is None else f"Trains: {owned} of {limit}"
    if company.own_train:
        title += f". Its own {company.own_train} cannot be sold"
    yield ledger.heading(WIDTH, title)
    berths = max(owned, limit or 1)
    strip, pitch = ledger.row(WIDTH, 108), (WIDTH - 2 * MARGIN + 12) // max(berths, 4)
    for berth in range(berths):
        left, right = MARGIN + berth * pitch, MARGIN + (berth + 1) * pitch - 12
        strip.fill(Ink.NAVY if berth < owned else Ink.SAND, left, 14, right, 92, 12)
        if berth < owned:
            train = company.trains[berth]
            strip.text(train, (left + right) / 2, 53, Face.BILL, 64, Ink.WHITE, room=pitch - 20)
        else:
            strip.text("empty", (left + right) / 2, 53, Face.PLAIN, SMALL, Ink.SLATE)
    yield strip


def _tokens(view: View, name: str) -> Iterator[Canvas]:
    """The charter's rows of tokens. A token stays there, over its cost, until it is placed."""
    costs, placed = view.setup.charters[name].token_costs, view.position.board.tokens_of(name)
    yield ledger.heading(WIDTH, f"Tokens: {len(placed)} placed, {len(costs) - len(placed)} left")
    strip, pitch = ledger.row(WIDTH, 144), (WIDTH - 2 * MARGIN) // max(len(costs), 5)
    for number, cost in enumerate(costs):
        x = MARGIN + (number + 0.5) * pitch
        if number < len(placed):
            hex_ = hex_of(placed[number])
            strip.put(dot(Ink.SAND, 84), x, 54)
            strip.text(hex_, x, 54, Face.BILL, 42, Ink.COAL)
            caption = view.setup.map.hexes[hex_].name or "placed"
        else:
            strip.put(ledger.emblem(view, name, 84), x, 54)
            caption = money(cost) if cost else "free"
        strip.text(caption, x, 118, Face.BILL, 36, Ink.BLACK, room=pitch - 12)
    yield strip


def _holders(view: View, name: str, names: Sequence[str]) -> list[tuple[str, int, Ink]]:
    """Who holds a company's shares, how many, and in what ink to show them."""
    position, company = view.position, view.position.companies[name]
    held = {seat: position.players[seat].holding(name) for seat in position.seating}
    seats = sorted(held, key=lambda seat: (seat != company.director, -held[seat]))
    holders = [
        *((names[seat], held[seat], Ink.NAVY) for seat in seats),
        ("Unsold", company.unsold, Ink.SILVER),
        ("Pool", company.pool, Ink.SILVER),
    ]
    return [(who, percent, ink) for who, percent, ink in holders if percent]


def _shareholders(view: View, name: str, names: Sequence[str]) -> Iterator[Canvas]:
    yield ledger.heading(WIDTH, "Shareholders")
    directed = view.position.companies[name].director is not None
    for number, (who, percent, ink) in enumerate(_holders(view, name, names)):
        strip = ledger.row(WIDTH, 58)
        strip.text(who, MARGIN, 28, Face.PLAIN, 30, Ink.BLACK, "left", 370)
        strip.text(f"{percent}%", 480, 28, Face.BILL, 44, Ink.BLACK, "right")
        for tenth in range(percent // 10):
            strip.fill(ink, 500 + tenth * 38, 10, 534 + tenth * 38, 46, 5)
        if directed and number == 0:
            strip.put(ledger.star(26), 517, 28)
        yield strip
