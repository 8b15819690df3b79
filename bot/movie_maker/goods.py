"""Cards, companies and locations: packed for controls, listed in selects, and parsed."""

import re
from collections.abc import Iterable
from functools import lru_cache

from bot.handlers.autocomplete import Suggestions, suggest
from bot.messages.amounts import looks_like_amount
from bot.messages.controls import Option
from bot.messages.matching import as_typed, folded, matching, pick
from bot.movie_maker.context import TableContext, TableView
from engine.core import Refused
from engine.core.money import brief, money
from engine.core.phrases import ENGLISH, Language, Template, Text, either, joined, listed, phrase
from engine.movie_maker import Edition, Goods
from engine.movie_maker.edition import Part
from engine.movie_maker.names import (
    PARTS,
    billing,
    card_name,
    describe,
    genre_name,
    itemise,
    locations,
)
from engine.movie_maker.state import NOTHING, ONE_LOCATION
from engine.movie_maker.worth import face_value
from renders.movie_maker.cards import summary

_LOCATION_BITS = 7
_LOCATIONS_LISTED = 8
_NUMBERS = {"a": 1, "one": 1, "two": 2, "three": 3, "four": 4}
_LOCATIONS = re.compile(rf"(?:(\d\d?)|({'|'.join(_NUMBERS)}))? ?(?:locations?(?: units?)?|locs?)")
_SEPARATOR = r"[+&;]|,(?!\d)|(?<!\d),| and "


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


def detail(edition: Edition, item: Goods) -> Text:
    """What one card, company or location is good for."""
    if item.cards:
        return summary(edition, item.cards[0])
    if item.companies:
        return phrase(
            "company, adds {sum} to each of its owner's films",
            sum=brief(edition.prices.company_bonus),
        )
    # Translators: said of a location.
    return phrase("a film needs one or more")


def short_detail(edition: Edition, item: Goods) -> Text:
    """As `detail`, with no more than a decision turns on."""
    if not item.cards:
        return detail(edition, item)
    card = edition.cards[item.cards[0]]
    best = max(card.worth.values())
    if card.genre:
        return phrase(
            "{worth} {genre} story, {locations}",
            worth=brief(best),
            genre=billing(card),
            locations=locations(card.genre.locations),
        )
    if card.part is Part.DIRECTOR:
        return phrase("director, adds {sum}", sum=brief(best))
    genres = (genre_name(genre) for genre in edition.genres if card.worth[genre.id] == best)
    return phrase("{kind}, best in {genres}", kind=PARTS[card.part], genres=either(genres))


def with_card_kinds(edition: Edition, goods: Goods, cash: int = 0) -> Text:
    """Like `describe`, with the kind of each card."""
    names = [
        phrase("{card} ({genre} story)", card=card_name(card), genre=billing(card))
        if card.genre
        else phrase("{card} ({kind})", card=card_name(card), kind=PARTS[card.part])
        for card in (edition.cards[card] for card in goods.cards)
    ]
    return listed([*names, *itemise(edition, Goods((), goods.companies, goods.locations), cash)])


def options(
    table: TableView, goods: Goods, chosen: Goods = NOTHING, *, half: bool = False
) -> list[Option]:
    """A select option for each item. Each location gets its own, so that several can be picked."""
    edition = table.view.edition
    by_kind = sorted(goods.cards, key=lambda card: list(Part).index(edition.cards[card].part))
    items = Goods(tuple(by_kind), goods.companies, min(goods.locations, _LOCATIONS_LISTED))
    menu, number = [], 0
    for item in items.singly():
        number += item.locations
        name = (
            table.say("Location {number}", number=number)
            if item.locations
            else table.say(describe(edition, item))
        )
        price = brief(face_value(edition, item) // (2 if half else 1))
        menu.append(
            Option(
                f"{name} · {table.say(price)}",
                str(number if item.locations else pack(edition, item)),
                table.say(detail(edition, item)),
                selected=number <= chosen.locations if item.locations else item in chosen,
            )
        )
    return menu


def from_selected(edition: Edition, values: Iterable[int]) -> Goods:
    """The goods that these values of `options` stand for."""
    items = (unpack(edition, value) for value in values)
    return sum((ONE_LOCATION if item.locations else item for item in items), NOTHING)


def with_face_value(edition: Edition, goods: Goods, cash: int = 0) -> Text:
    """The goods and cash that one party hands over, with the goods' face value."""
    if not goods:
        return joined("", ["**", describe(edition, goods, cash), "**"])
    things, face = with_card_kinds(edition, goods), brief(face_value(edition, goods))
    if cash > 0:
        return phrase(
            "**{goods}**, face {face}, and **{cash}**", goods=things, face=face, cash=money(cash)
        )
    return phrase("**{goods}**, face {face}", goods=things, face=face)


def read_bundle(table: TableContext, typed: str, held: Goods) -> tuple[Goods, int]:
    """Goods and cash typed as, say, `Turk Logan + 2 locations + 100k`."""
    goods, cash = NOTHING, 0
    for piece in _split_items(table, typed):
        if looks_like_amount(piece):
            cash += table.ctx.read_amount(piece)
        elif folded(piece) not in ("nothing", "none", folded(table.say("nothing"))):
            goods += _read_item(table, piece, held)
    return goods, cash


def read_goods(table: TableContext, typed: str, held: Goods) -> Goods:
    goods, cash = read_bundle(table, typed, held)
    if cash:
        raise Refused("Name cards, companies or locations here, not money.")
    return goods


def suggest_bundle(
    table: TableView, goods: Goods, typed: str, *, several: bool = True
) -> Suggestions:
    """Complete the last thing typed, keeping the text before its `+`."""
    before, _, last = typed.rpartition("+") if several else ("", "", typed)
    before = f"{before.strip()} + " if before.strip() else ""
    edition, labels = table.view.edition, {}
    if several and looks_like_amount(last):
        labels[before + last.strip()] = before + last.strip()
    for item in Goods(goods.cards, goods.companies).singly():
        if folded(name := table.say(describe(edition, item))) not in folded(before):
            labels[before + name] = f"{before}{name} ({table.say(detail(edition, item))})"
    for units in range(1, min(goods.locations, 4 if several else 1) + 1):
        label = before + table.say(locations(units))
        labels[label] = label
    return suggest(last, labels)


@lru_cache(maxsize=8)
def _items(edition: Edition) -> dict[Text, Goods]:
    """Each card and company, by its name."""
    cards = {card_name(card): Goods(cards=(card.id,)) for card in edition.cards.values()}
    companies = Goods(companies=edition.companies).singly()
    return cards | {describe(edition, company): company for company in companies}


def _split_items(table: TableView, typed: str) -> list[str]:
    """Split at plus signs, commas and "and", unless they are part of a title."""
    own_and = re.escape(table.say("and", context="typed between two things"))
    separator = re.compile(f"{_SEPARATOR}| {own_and} ")
    typed = typed.replace(" & ", " and ")
    for name, item in _items(table.view.edition).items():
        for title in {say(name).replace(" & ", " and ") for say in (table.say, ENGLISH)}:
            if item.cards and separator.search(title):
                typed = re.sub(re.escape(title), item.cards[0], typed, flags=re.IGNORECASE)
    typed = re.sub(r"\([^)]*\)?", "", typed)  # a suggestion's explanation
    return [piece.strip() for piece in separator.split(typed) if piece.strip()]


def _read_locations(typed: str, say: Language) -> int | None:
    """How many locations are meant, if that is what was typed."""
    if found := _LOCATIONS.fullmatch(folded(typed)):
        return int(found[1] or _NUMBERS.get(found[2], 1))
    number = re.search(r"\d\d?", typed)
    nouns = (folded(say(locations(count)).replace(str(count), "")) for count in (1, 2, 5))
    if folded(typed.replace(number[0], "", 1) if number else typed) in nouns:
        return int(number[0]) if number else 1
    return None


def _read_item(table: TableView, typed: str, held: Goods) -> Goods:
    edition = table.view.edition
    if (count := _read_locations(typed, table.say)) is not None:
        return Goods(locations=count)
    if typed in edition.cards:
        return Goods(cards=(typed,))
    named = as_typed(typed, _items(edition), table.say)
    # Part of a name means the thing that is held, if that settles it.
    matches = [named[name] for name in matching(typed, named) if named[name] in held]
    unknown = Template("{typed} is not a card, a company, a number of locations or an amount.")
    return matches[0] if len(matches) == 1 else pick(typed, named, unknown)
