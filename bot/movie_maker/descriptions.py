"""All that the board and a hand show, in words for a screen reader. These are plain text."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.game import Words
from bot.messages.text import unmarked
from bot.movie_maker import summaries, topics
from engine.core import Seat
from engine.core.words import brief, count, listed
from engine.movie_maker import Edition, View, holdings
from engine.movie_maker import events as ev
from engine.movie_maker.edition import MOST_ROLLS, Part, SquareKind
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Over, Producer, ToBuy, ToGiveUp
from engine.movie_maker.worth import film_value, income, worth
from renders.movie_maker import draw_board, draw_hand
from renders.picture import Passage, Picture

_ROLLS = range(2, 13)


def board(view: View, names: Sequence[str]) -> Picture:
    """The board as it stands, to go under the standings, which have everyone's money."""
    seat = view.position.turn if view.seat is None else view.seat
    passages = (
        Passage("On the board", [*_places(view, names), _stock(view)]),
        _within_a_roll(view, names, seat, with_rules=True),
        _cards_in_question(view),
        Passage("Every square in order", _track(view, names)),
    )
    return replace(draw_board(view, names), description=passages)


def past_board(view: View, names: Sequence[str], events: Sequence[ev.Event]) -> Picture:
    """The board after a roll, to go under the lines that tell of it."""
    lines = [*_places(view, names, with_money=True), _stock(view)]
    passages = (Passage("After this roll", lines), _cards_in_question(view))
    return replace(draw_board(view, names, events), description=passages)


def hand(view: View, words: Words, seat: Seat) -> Picture:
    edition, producer = view.edition, view.position.producers[seat]
    films = [
        f"{words.written(film.title) or edition.cards[film.story].name} is worth "
        f"{brief(film_value(edition, film))}{', with its Oscar' if film.oscar else ''}."
        for film in producer.films
        if film.oscar or film.pledged  # the text has the rest
    ]
    passages = (
        Passage("Cards", list(_cards(edition, producer))),
        Passage("Also held", [_other_goods(producer), *films]),
    )
    picture = draw_hand(edition, producer, words.names, words.written)
    return replace(picture, description=passages)


def at_a_glance(view: View, words: Words, events: Sequence[ev.Event]) -> list[Passage]:
    """For My move: what a decision may turn on, and a sighted player takes from the board."""
    position, names = view.position, words.names
    if view.seat is None or view.me.out:
        return [Passage("On the board", [*_places(view, names), _stock(view)])]
    edition, me = view.edition, view.me
    own = [
        _money(view, me),
        *[f"Your films pay {brief(income(edition, me))} a lap."] * bool(me.showing),
        _held_in_brief(edition, me),
        summaries.needs_text(view, me.seat),
        _stock(view),
    ]
    rivals = [_rival(view, names, one) for one in position.after(me.seat) if not one.out]
    rolls = [
        f"You rolled {sum(event.dice)} and landed on {_square(view, names, event.square)}."
        for event in events
        if isinstance(event, ev.Rolled) and event.seat == me.seat
    ]
    return [
        Passage("Your latest rolls", rolls[-MOST_ROLLS:]),
        _cards_in_question(view),
        Passage("Your studio", own),
        *[_within_a_roll(view, names, me.seat)] * (position.turn == me.seat),
        Passage("Rivals", rivals),
    ]


def card_in_full(edition: Edition, card_id: str) -> str:
    """A card's name, kind, worth in each genre, and face value."""
    card = edition.cards[card_id]
    face, best = f"Face value {brief(card.face)}.", brief(max(card.worth.values()))
    if card.genre:
        needs = count(card.genre.locations, "location")
        return f"{card.name}: {card.billing} story, worth {best}, needs {needs}. {face}"
    if len(set(card.worth.values())) == 1:
        return f"{card.name}: {card.part}, adds {best} to any film. {face}"
    genres = defaultdict(list)
    for genre in sorted(edition.genres, key=lambda genre: -card.worth[genre.id]):
        genres[card.worth[genre.id]].append(genre.name)
    adds = "; ".join(f"{brief(amount)} in {listed(some, 'or')}" for amount, some in genres.items())
    return f"{card.name}: {card.part}, adds {adds}. {face}"


def _cards(edition: Edition, producer: Producer) -> Iterator[str]:
    parts = holdings.by_part(edition, producer.goods)
    yield from (card_in_full(edition, card) for held in parts.values() for card in held)
    if lacking := [part for part, held in parts.items() if not held]:
        yield f"No {listed(lacking, 'or')}."


def _held_in_brief(edition: Edition, producer: Producer) -> str:
    """Each story, which decides what everything else is worth, and how many of the rest."""
    parts = holdings.by_part(edition, producer.goods)
    stories = [f"1 {edition.genre(card).name} story" for card in parts[Part.STORY]]
    people = [count(len(held), part) for part, held in parts.items() if held and part != Part.STORY]
    return f"Cards: {listed([*stories, *people] or ['none'])}. {_other_goods(producer)}"


def _other_goods(producer: Producer) -> str:
    goods, charity = producer.goods, producer.charity_cards
    sentences = [f"Locations: {goods.locations or 'none'}."]
    sentences += [f"Companies: {listed(goods.companies)}."] * bool(goods.companies)
    return " ".join([*sentences, *[f"Charity cards: {charity}."] * bool(charity)])


def _cards_in_question(view: View) -> Passage:
    """The cards that are for sale, at auction, offered to or asked of the reader, or to be lost."""
    position = view.position
    cards = [card for auction in position.auctions for card in auction.lot.cards]
    if isinstance(position.question, ToBuy):
        cards[:0] = position.question.goods.cards
    if isinstance(position.question, ToGiveUp) and position.turn == view.seat:
        cards[:0] = position.question.cards
    for offer in position.offers:
        cards += (offer.give + offer.get).cards if offer.recipient == view.seat else ()
    lines = [card_in_full(view.edition, card) for card in dict.fromkeys(cards)]
    return Passage("Cards at stake", lines)


def _places(view: View, names: Sequence[str], *, with_money: bool = False) -> Iterator[str]:
    for producer in view.position.playing:
        square = f"square {producer.square + 1}, {view.edition.board[producer.square].name}"
        sentences = [f"{names[producer.seat]} is on {square}."]
        sentences += [_money(view, producer)] * with_money
        sentences += [_other_goods(producer), _next_film(view, producer)]
        if oscars := sum(film.oscar for film in producer.showing):
            sentences.append(f"Oscars: {oscars}.")
        yield " ".join(sentences)


def _rival(view: View, names: Sequence[str], producer: Producer) -> str:
    return f"{names[producer.seat]}: {_money(view, producer)} {_next_film(view, producer)}"


def _money(view: View, producer: Producer) -> str:
    total, films = worth(view.edition, producer).total, count(len(producer.showing), "film")
    return f"Worth {brief(total)}, with {brief(producer.cash)} cash and {films}."


def _next_film(view: View, producer: Producer) -> str:
    if isinstance(view.position.question, Over):
        return ""
    film = next_film(view.edition, holdings.usable(view.position, producer.seat))
    if not film.lacking:
        return f"Can make a {brief(film.least_worth)} film."
    if film.story is None:  # so its worth would only be that of the poorest film in the box
        return f"Needs {summaries.lacking(film)} for a film."
    return f"Needs {summaries.lacking(film)} for a film of {brief(film.least_worth)} or more."


def _stock(view: View) -> str:
    cards, locations = view.position.cards_left, view.position.locations_left
    return f"The bank has {count(cards, 'card')} and {count(locations, 'location')} left."


def _within_a_roll(
    view: View, names: Sequence[str], seat: Seat, *, with_rules: bool = False
) -> Passage:
    """The squares that two dice can reach, each once, with the totals that land on it."""
    edition, producer = view.edition, view.position.producers[seat]
    totals, kinds = defaultdict(list), {}
    for total in () if producer.out or isinstance(view.position.question, Over) else _ROLLS:
        number = (producer.square + total) % len(edition.board)
        totals[name := _square(view, names, number)].append(str(total))
        kinds[name] = edition.board[number].kind
    rules = topics.square_rules(edition) if with_rules else {}
    lines = [
        f"Roll {listed(rolls, 'or')}: "
        + (unmarked(rules[kinds[name]]) if _has_rule(kinds[name], rules) else f"{name}.")
        for name, rolls in totals.items()
    ]
    if lines and (to_go := len(edition.board) - producer.square) <= _ROLLS[-1]:
        lines.append(f"A roll of {max(to_go, _ROLLS[0])} or more reaches {edition.board[0].name}.")
    heading = "Within your roll" if seat == view.seat else f"Within a roll for {names[seat]}"
    return Passage(heading, lines)


def _has_rule(kind: SquareKind, rules: dict[SquareKind, str]) -> bool:
    """Whether the rule says more than the square's own amount does."""
    return kind in rules and kind not in (SquareKind.BEARER, SquareKind.LOCATIONS)


def _track(view: View, names: Sequence[str]) -> list[str]:
    squares = range(len(view.edition.board))
    return [f"{number + 1}, {_square(view, names, number)}." for number in squares]


def _square(view: View, names: Sequence[str], number: int) -> str:
    square, position = view.edition.board[number], view.position
    match square.kind:
        case SquareKind.COMPANY if owner := position.owner(square.name):
            whose = "your" if owner.seat == view.seat else f"{names[owner.seat]}'s"
            return f"{square.name}, {whose} company"
        case SquareKind.COMPANY if square.name in position.box.companies:
            return f"{square.name}, a closed company"
        case SquareKind.COMPANY:
            return f"{square.name}, a company for sale"
        case SquareKind.BEARER:
            return f"{square.name}, {brief(square.amount)}"
        case SquareKind.LOCATIONS:
            return f"Locations, {square.amount} for sale"
        case _:
            return square.name
