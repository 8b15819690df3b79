"""All that the board and a hand show, in words for a screen reader. These are plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TypeAlias

from bot.game import Words
from bot.messages.text import unmarked
from bot.movie_maker import summaries, topics
from engine.core import Seat
from engine.core.money import brief
from engine.core.phrases import (
    Language,
    Template,
    Text,
    either,
    joined,
    listed,
    phrase,
    plural,
    sentences,
)
from engine.movie_maker import Edition, View, holdings
from engine.movie_maker import events as ev
from engine.movie_maker.edition import MOST_ROLLS, Part, SquareKind
from engine.movie_maker.names import PARTS, billing, card_name, genre_name, locations, square_name
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Film, Over, Producer, ToBuy, ToGiveUp
from engine.movie_maker.worth import film_value, income, worth
from renders.movie_maker import draw_board, draw_hand
from renders.picture import Passage, Picture

_Unsaid: TypeAlias = tuple[Text, Sequence[Text]]  # a passage's heading and its lines

_ROLLS = range(2, 13)
_PEOPLE = {
    Part.DIRECTOR: Template("{count} director", "{count} directors"),
    Part.MALE_STAR: Template("{count} male star", "{count} male stars"),
    Part.FEMALE_STAR: Template("{count} female star", "{count} female stars"),
}


def board(view: View, words: Words) -> Picture:
    """The board as it stands, to go under the standings, which have everyone's money."""
    names, seat = words.names, view.position.turn if view.seat is None else view.seat
    passages = _said(
        words.say,
        _on_the_board(view, names),
        _within_a_roll(view, words, seat, with_rules=True),
        _cards_in_question(view),
        (phrase("Every square in order"), _track(view, names)),
    )
    return replace(draw_board(words.say, view, names), description=passages)


def past_board(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    """The board after a roll, to go under the lines that tell of it."""
    lines = [*_places(view, words.names, with_money=True), _stock(view)]
    passages = _said(words.say, (phrase("After this roll"), lines), _cards_in_question(view))
    return replace(draw_board(words.say, view, words.names, events), description=passages)


def hand(view: View, words: Words, seat: Seat) -> Picture:
    edition, producer = view.edition, view.position.producers[seat]
    # The text has the other films.
    films = [_film(edition, words, film) for film in producer.films if film.oscar or film.pledged]
    passages = _said(
        words.say,
        (phrase("Cards"), list(_cards(edition, producer))),
        (phrase("Also held"), [_other_goods(producer), *films]),
    )
    picture = draw_hand(words.say, edition, producer, words.names, words.written)
    return replace(picture, description=passages)


def at_a_glance(view: View, words: Words, events: Sequence[ev.Event]) -> list[Passage]:
    """For My move: what a decision may turn on, and a sighted player takes from the board."""
    position, names = view.position, words.names
    if view.seat is None or view.me.out:
        return list(_said(words.say, _on_the_board(view, names)))
    edition, me = view.edition, view.me
    own = [
        _money(view, me),
        *[phrase("Your films pay {pay} a lap.", pay=brief(income(edition, me)))] * bool(me.showing),
        _held_in_brief(edition, me),
        summaries.needs_text(view, me.seat),
        _stock(view),
    ]
    rivals = [_rival(view, names, one) for one in position.after(me.seat) if not one.out]
    rolls = [
        phrase(
            "You rolled {total} and landed on {square}.",
            total=sum(event.dice),
            square=_square(view, names, event.square),
        )
        for event in events
        if isinstance(event, ev.Rolled) and event.seat == me.seat
    ]
    passages = _said(
        words.say,
        (phrase("Your latest rolls"), rolls[-MOST_ROLLS:]),
        _cards_in_question(view),
        (phrase("Your studio"), own),
        *[_within_a_roll(view, words, me.seat)] * (position.turn == me.seat),
        (phrase("Rivals"), rivals),
    )
    return list(passages)


def card_in_full(edition: Edition, card_id: str) -> Text:
    """A card's name, kind, worth in each genre, and face value."""
    card = edition.cards[card_id]
    name, kind, face = card_name(card), PARTS[card.part], brief(card.face)
    best = brief(max(card.worth.values()))
    if card.genre:
        needs = locations(card.genre.locations)
        return phrase(
            "{card}: {genre} story, worth {worth}, needs {locations}. Face value {face}.",
            card=name,
            genre=billing(card),
            worth=best,
            locations=needs,
            face=face,
        )
    if len(set(card.worth.values())) == 1:
        return phrase(
            "{card}: {kind}, adds {sum} to any film. Face value {face}.",
            card=name,
            kind=kind,
            sum=best,
            face=face,
        )
    genres = defaultdict(list)
    for genre in sorted(edition.genres, key=lambda genre: -card.worth[genre.id]):
        genres[card.worth[genre.id]].append(genre_name(genre))
    adds = (
        phrase("{sum} in {genres}", sum=brief(amount), genres=either(some))
        for amount, some in genres.items()
    )
    return phrase(
        "{card}: {kind}, adds {sums}. Face value {face}.",
        card=name,
        kind=kind,
        sums=joined("; ", adds),
        face=face,
    )


def _said(say: Language, *passages: _Unsaid) -> tuple[Passage, ...]:
    return tuple(Passage(say(heading), [*map(say, lines)]) for heading, lines in passages)


def _film(edition: Edition, words: Words, film: Film) -> Text:
    title = words.written(film.title) or card_name(edition.cards[film.story])
    value = brief(film_value(edition, film))
    if film.oscar:
        return phrase("{film} is worth {worth}, with its Oscar.", film=title, worth=value)
    return phrase("{film} is worth {worth}.", film=title, worth=value)


def _cards(edition: Edition, producer: Producer) -> Iterator[Text]:
    parts = holdings.by_part(edition, producer.goods)
    yield from (card_in_full(edition, card) for held in parts.values() for card in held)
    if lacking := [PARTS[part] for part, held in parts.items() if not held]:
        # Translators: the kinds of card that a hand lacks. "Missing: {kinds}." would do.
        yield phrase("No {kinds}.", kinds=either(lacking))


def _held_in_brief(edition: Edition, producer: Producer) -> Text:
    """Each story, which decides what everything else is worth, and how many of the rest."""
    parts = holdings.by_part(edition, producer.goods)
    held = [
        phrase("1 {genre} story", genre=genre_name(edition.genre(card)))
        for card in parts[Part.STORY]
    ]
    held += (counted(count=len(parts[part])) for part, counted in _PEOPLE.items() if parts[part])
    cards = phrase("Cards: {cards}.", cards=listed(held)) if held else phrase("Cards: none.")
    return sentences(cards, _other_goods(producer))


def _other_goods(producer: Producer) -> Text:
    goods, charity = producer.goods, producer.charity_cards
    return sentences(
        phrase("Locations: {number}.", number=goods.locations)
        if goods.locations
        else phrase("Locations: none."),
        phrase("Companies: {companies}.", companies=listed(goods.companies))
        if goods.companies
        else None,
        phrase("Charity cards: {number}.", number=charity) if charity else None,
    )


def _cards_in_question(view: View) -> _Unsaid:
    """The cards that are for sale, at auction, offered to or asked of the reader, or to be lost."""
    position = view.position
    cards = [card for auction in position.auctions for card in auction.lot.cards]
    if isinstance(position.question, ToBuy):
        cards[:0] = position.question.goods.cards
    if isinstance(position.question, ToGiveUp) and position.turn == view.seat:
        cards[:0] = position.question.cards
    for offer in position.offers:
        cards += (offer.give + offer.get).cards if offer.recipient == view.seat else ()
    return phrase("Cards at stake"), [
        card_in_full(view.edition, card) for card in dict.fromkeys(cards)
    ]


def _on_the_board(view: View, names: Sequence[str]) -> _Unsaid:
    return phrase("On the board"), [*_places(view, names), _stock(view)]


def _places(view: View, names: Sequence[str], *, with_money: bool = False) -> Iterator[Text]:
    for producer in view.position.playing:
        square = square_name(view.edition.board[producer.square])
        oscars = sum(film.oscar for film in producer.showing)
        yield sentences(
            phrase(
                "{player} is on square {number}, {square}.",
                player=names[producer.seat],
                number=producer.square + 1,
                square=square,
            ),
            _money(view, producer) if with_money else None,
            _other_goods(producer),
            _next_film(view, producer),
            phrase("Oscars: {number}.", number=oscars) if oscars else None,
        )


def _rival(view: View, names: Sequence[str], producer: Producer) -> Text:
    status = sentences(_money(view, producer), _next_film(view, producer))
    return phrase("{player}: {status}", player=names[producer.seat], status=status)


def _money(view: View, producer: Producer) -> Text:
    return plural(
        "Worth {worth}, with {cash} cash and {count} film.",
        "Worth {worth}, with {cash} cash and {count} films.",
        len(producer.showing),
        worth=brief(worth(view.edition, producer).total),
        cash=brief(producer.cash),
    )


def _next_film(view: View, producer: Producer) -> Text:
    if isinstance(view.position.question, Over):
        return ""
    film = next_film(view.edition, holdings.usable(view.position, producer.seat))
    if not film.lacking:
        return phrase("Can make a {worth} film.", worth=brief(film.least_worth))
    if film.story is None:  # so its worth would only be that of the poorest film in the box
        return phrase("Needs {lacking} for a film.", lacking=summaries.lacking(film))
    return phrase(
        "Needs {lacking} for a film of {worth} or more.",
        lacking=summaries.lacking(film),
        worth=brief(film.least_worth),
    )


def _stock(view: View) -> Text:
    return plural(
        "The bank has {count} card and {locations} left.",
        "The bank has {count} cards and {locations} left.",
        view.position.cards_left,
        locations=locations(view.position.locations_left),
    )


def _within_a_roll(view: View, words: Words, seat: Seat, *, with_rules: bool = False) -> _Unsaid:
    """The squares that two dice can reach, each once, with the totals that land on it."""
    edition, producer, names = view.edition, view.position.producers[seat], words.names
    totals, kinds = defaultdict(list), {}
    for total in () if producer.out or isinstance(view.position.question, Over) else _ROLLS:
        number = (producer.square + total) % len(edition.board)
        totals[name := _square(view, names, number)].append(total)
        kinds[name] = edition.board[number].kind
    rules = topics.square_rules(edition) if with_rules else {}
    lines = [
        phrase(
            "Roll {totals}: {rule}",
            totals=either(rolls),
            rule=unmarked(words.say(rules[kinds[name]])),
        )
        if _has_rule(kinds[name], rules)
        else phrase("Roll {totals}: {square}.", totals=either(rolls), square=name)
        for name, rolls in totals.items()
    ]
    if lines and (to_go := len(edition.board) - producer.square) <= _ROLLS[-1]:
        lines.append(
            phrase(
                "A roll of {number} or more reaches {square}.",
                number=max(to_go, _ROLLS[0]),
                square=square_name(edition.board[0]),
            )
        )
    heading = (
        phrase("Within your roll")
        if seat == view.seat
        else phrase("Within a roll for {player}", player=names[seat])
    )
    return heading, lines


def _has_rule(kind: SquareKind, rules: dict[SquareKind, Text]) -> bool:
    """Whether the rule says more than the square's own amount does."""
    return kind in rules and kind not in (SquareKind.BEARER, SquareKind.LOCATIONS)


def _track(view: View, names: Sequence[str]) -> list[Text]:
    return [
        phrase("{number}, {square}.", number=number + 1, square=_square(view, names, number))
        for number in range(len(view.edition.board))
    ]


def _square(view: View, names: Sequence[str], number: int) -> Text:
    square, position = view.edition.board[number], view.position
    match square.kind:
        case SquareKind.COMPANY if owner := position.owner(square.name):
            if owner.seat == view.seat:
                return phrase("{company}, your company", company=square.name)
            return phrase(
                "{company}, {player}'s company", company=square.name, player=names[owner.seat]
            )
        case SquareKind.COMPANY if square.name in position.box.companies:
            return phrase("{company}, a closed company", company=square.name)
        case SquareKind.COMPANY:
            return phrase("{company}, a company for sale", company=square.name)
        case SquareKind.BEARER:
            return joined(", ", [square_name(square), brief(square.amount)])
        case SquareKind.LOCATIONS:
            return phrase("Locations, {number} for sale", number=square.amount)
        case _:
            return square_name(square)
