"""Cards, companies and locations: packed for controls, listed in selects, and parsed."""

import re
from collections.abc import Iterable

from bot.handlers.autocomplete import Suggestions, suggest
from bot.messages.amounts import looks_like_amount, read_amount
from bot.messages.controls import Option
from bot.messages.matching import folded, matching, pick
from bot.movie_maker.context import TableContext
from engine.core import Refused
from engine.core.phrases import phrase
from engine.core.words import brief, count, listed, money
from engine.movie_maker import Edition, Goods
from engine.movie_maker.edition import Part
from engine.movie_maker.holdings import describe, itemise
from engine.movie_maker.state import NOTHING, ONE_LOCATION
from engine.movie_maker.worth import face_value
from renders.movie_maker.cards import summary

_LOCATION_BITS = 7
_LOCATIONS_LISTED = 8
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_LOCATIONS = re.compile(rf"(?:(\d\d?)|({'|'.join(_NUMBERS)}))? ?(?:locations?(?: units?)?|locs?)")
_SEPARATOR = re.compile(r"[+&;]|,(?!\d)|(?<!\d),| and ")


def pack(edition: Edition, goods: Goods) -> int:
    """Goods as one integer, so that a `custom_id` can carry them and no state is stored."""
    held = {*goods.cards, *goods.companies}
    things = (*edition.cards, *edition.companies)
    bits = sum(1 << index for index, thing in enumerate(things) if thing in held)
    return bits << _LOCATION_BITS | goods.locations


def unpack(edition: Edition, packed: int) -> Goods:
    bits, locations = divmod(abs(packed), 1 << _LOCATION_BITS)
    cards = tuple(card for index, card in enumerate(edition.cards) if bits >> index & 1)
    bits >>= len(edition.cards)
    companies = tuple(
        company for index, company in enumerate(edition.companies) if bits >> index & 1
    )
    return Goods(cards, companies, locations)


def pack_card(edition: Edition, card: str) -> int:
    return pack(edition, Goods(cards=(card,)))


def chosen_card(table: TableContext, packed: int) -> str:
    """The card that a button carries or, if `packed` is 0, the one chosen in a select."""
    chosen = unpack(table.view.edition, packed or sum(table.ctx.selected_numbers))
    return next(iter(chosen.cards), "")


def detail(edition: Edition, item: Goods) -> str:
    """What one card, company or location is good for."""
    if item.cards:
        return summary(edition, item.cards[0])
    if item.companies:
        return f"company, adds {brief(edition.prices.company_bonus)} to each of its owner's films"
    return "a film needs one or more"


def short_detail(edition: Edition, item: Goods) -> str:
    """As `detail`, with no more than a decision turns on."""
    if not item.cards:
        return detail(edition, item)
    card = edition.cards[item.cards[0]]
    best = max(card.worth.values())
    if card.genre:
        return f"{brief(best)} {card.billing} story, {count(card.genre.locations, 'location')}"
    if card.part is Part.DIRECTOR:
        return f"director, adds {brief(best)}"
    genres = (genre.name for genre in edition.genres if card.worth[genre.id] == best)
    return f"{card.part}, best in {listed(genres, 'or')}"


def with_card_kinds(edition: Edition, goods: Goods, cash: int = 0) -> str:
    """Like `describe`, with the kind of each card."""
    cards = (edition.cards[card] for card in goods.cards)
    names = [
        f"{card.name} ({f'{card.billing} story' if card.genre else card.part})" for card in cards
    ]
    return listed([*names, *itemise(edition, Goods((), goods.companies, goods.locations), cash)])


def options(
    edition: Edition, goods: Goods, chosen: Goods = NOTHING, *, half: bool = False
) -> list[Option]:
    """A select option for each item. Each location gets its own, so that several can be picked."""
    by_kind = sorted(goods.cards, key=lambda card: list(Part).index(edition.cards[card].part))
    items = Goods(tuple(by_kind), goods.companies, min(goods.locations, _LOCATIONS_LISTED))
    menu, locations = [], 0
    for item in items.singly():
        locations += item.locations
        name = f"Location {locations}" if item.locations else describe(edition, item)
        price = brief(face_value(edition, item) // (2 if half else 1))
        menu.append(
            Option(
                f"{name} · {price}",
                str(locations if item.locations else pack(edition, item)),
                detail(edition, item),
                selected=locations <= chosen.locations if item.locations else item in chosen,
            )
        )
    return menu


def from_selected(edition: Edition, values: Iterable[int]) -> Goods:
    """The goods that these values of `options` stand for."""
    items = (unpack(edition, value) for value in values)
    return sum((ONE_LOCATION if item.locations else item for item in items), NOTHING)


def with_face_value(edition: Edition, goods: Goods, cash: int = 0) -> str:
    """The goods and cash that one party hands over, with the goods' face value."""
    if not goods:
        return f"**{with_card_kinds(edition, goods, cash)}**"
    extra = f", and **{money(cash)}**" if cash > 0 else ""
    return f"**{with_card_kinds(edition, goods)}**, face {brief(face_value(edition, goods))}{extra}"


def read_bundle(edition: Edition, typed: str, held: Goods, locale: str = "") -> tuple[Goods, int]:
    """Goods and cash typed as, say, `Turk Logan + 2 locations + 100k`."""
    goods, cash = NOTHING, 0
    for piece in _split_items(edition, typed):
        if looks_like_amount(piece):
            cash += read_amount(piece, locale)
        elif folded(piece) not in ("nothing", "none"):
            goods += _read_item(edition, piece, held)
    return goods, cash


def read_goods(edition: Edition, typed: str, held: Goods) -> Goods:
    goods, cash = read_bundle(edition, typed, held)
    if cash:
        raise Refused("Name cards, companies or locations here, not money.")
    return goods


def suggest_bundle(
    edition: Edition, goods: Goods, typed: str, *, several: bool = True
) -> Suggestions:
    """Complete the last thing typed, keeping the text before its `+`."""
    before, _, last = typed.rpartition("+") if several else ("", "", typed)
    before = f"{before.strip()} + " if before.strip() else ""
    labels = {}
    if several and looks_like_amount(last):
        labels[before + last.strip()] = before + last.strip()
    for item in Goods(goods.cards, goods.companies).singly():
        if folded(name := describe(edition, item)) not in folded(before):
            labels[before + name] = f"{before}{name} ({detail(edition, item)})"
    for units in range(1, min(goods.locations, 4 if several else 1) + 1):
        labels[before + count(units, "location")] = before + count(units, "location")
    return suggest(last, labels)


def _split_items(edition: Edition, typed: str) -> list[str]:
    """Split at plus signs, commas and "and", unless they are part of a title."""
    typed = typed.replace(" & ", " and ")
    for card in edition.cards.values():
        if _SEPARATOR.search(name := card.name.replace(" & ", " and ")):
            typed = re.sub(re.escape(name), card.id, typed, flags=re.IGNORECASE)
    typed = re.sub(r"\([^)]*\)?", "", typed)  # a suggestion's explanation
    return [piece.strip() for piece in _SEPARATOR.split(typed) if piece.strip()]


def _read_item(edition: Edition, typed: str, held: Goods) -> Goods:
    if found := _LOCATIONS.fullmatch(folded(typed)):
        return Goods(locations=int(found[1] or _NUMBERS.get(found[2], 1)))
    if typed in edition.cards:
        return Goods(cards=(typed,))
    everything = Goods(tuple(edition.cards), edition.companies)
    named = {describe(edition, item): item for item in everything.singly()}
    # Part of a name means the thing that is held, if that settles it.
    matches = [named[name] for name in matching(typed, named) if named[name] in held]
    unknown = phrase("{typed} is not a card, a company, a number of locations or an amount.")
    return matches[0] if len(matches) == 1 else pick(typed, named, unknown)
