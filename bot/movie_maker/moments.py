"""The moments that decided a game: what the winner gained and kept, and what challengers lost."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import takewhile
from typing import NamedTuple

from bot.movie_maker.recap import Recap, Sentence
from engine.core import Seat
from engine.core.phrases import Template
from engine.movie_maker import events as ev
from engine.movie_maker.casts import best_cast
from engine.movie_maker.edition import Edition, Part, SquareKind
from engine.movie_maker.race import next_film
from engine.movie_maker.state import Debt, Film, Goods, one_card
from engine.movie_maker.worth import film_value, goods_in, loan, worth
from renders.movie_maker import icons

MOST_MOMENTS = 3

_CHARGES = {
    SquareKind.BAD_PUBLICITY: Template("Bad publicity cost {player} {amount}."),
    SquareKind.BAD_WEATHER: Template("The rain cost {player} {amount}."),
    SquareKind.COMPANY: Template("{player} paid {other} {amount} in rent."),
}
# By the kind of card that was lacking; None is a location.
_NEAR_MISSES = {
    None: Template("{player} ended one location short of a winning film."),
    Part.STORY: Template("{player} ended one story short of a winning film."),
    Part.DIRECTOR: Template("{player} ended one director short of a winning film."),
    Part.MALE_STAR: Template("{player} ended one star short of a winning film."),
    Part.FEMALE_STAR: Template("{player} ended one star short of a winning film."),
}


class Moment(NamedTuple):
    weight: int  # roughly what it did to a final score
    icon: icons.Drawing  # which also tells one kind of moment from another
    sentence: Sentence


def moments(recap: Recap, winners: Collection[Seat]) -> list[Moment]:
    """The weightiest, with the winner's before the rivals'. With no winners, anybody's."""
    seats = range(len(recap.scores))
    found = [moment for seat in winners or seats for moment in _gains(recap, seat)]
    found += (moment for seat in winners for moment in _comeback(recap, seat))
    rivals = [seat for seat in seats if seat not in winners]
    second = max((recap.scores[seat] for seat in rivals), default=0)
    for seat in rivals:
        # A loss decided nothing unless its producer would otherwise have come second at least.
        behind = second - recap.scores[seat] if winners else 0
        found += (moment for moment in _losses(recap, seat) if moment.weight >= behind)
        found += _near_miss(recap, seat) if winners else ()
    left = dict.fromkeys(found, 1)
    chosen: list[Moment] = []
    while left and len(chosen) < MOST_MOMENTS:
        chosen.append(best := max(left, key=lambda moment: moment.weight // left[moment]))
        # A second moment of one kind must be far weightier, or a story could be three flops.
        left = {
            moment: discount * 3 if moment.icon is best.icon else discount
            for moment, discount in left.items()
            if moment != best
        }
    return sorted(chosen, key=found.index)


def flop_told(edition: Edition, flop: ev.Flopped) -> Sentence:
    said = Template("{film} flopped, costing {player} {amount}.")
    return Sentence(said, film_value(edition, flop.film), flop.film, player=flop.seat)


def charge_told(seat: Seat, debt: Debt) -> Sentence | None:
    """None for a small charge, and for rent that went to the bank as its owner had resigned."""
    if debt.cause not in _CHARGES or (debt.cause is SquareKind.COMPANY and debt.creditor is None):
        return None
    return Sentence(_CHARGES[debt.cause], debt.amount, player=seat, other=debt.creditor)


def _gains(recap: Recap, seat: Seat) -> Iterator[Moment]:
    """A producer's films together and their companies together, as the final score counts them."""
    producer = recap.view.position.producers[seat]
    films, companies = producer.showing, producer.goods.companies
    if not films:
        return
    score = worth(recap.view.edition, producer)
    takings = sum(
        paid.amount
        for paid in recap.every(ev.Received)
        if (paid.seat, paid.cause) == (seat, SquareKind.BOX_OFFICE)
    )
    if films[1:] and takings:
        said = Template(
            "{player} had {count} film worth {amount}, plus {takings} in takings.",
            "{player} had {count} films worth {amount}, plus {takings} in takings.",
        )
    elif films[1:]:
        said = Template(
            "{player} had {count} film worth {amount}.",
            "{player} had {count} films worth {amount}.",
        )
    elif takings:
        said = Template("{player} premiered {film}, worth {amount}, and had {takings} in takings.")
    else:
        said = Template("{player} premiered {film}, worth {amount}.")
    sentence = Sentence(said, score.films, films[0], player=seat, count=len(films), takings=takings)
    yield Moment(score.films + takings, icons.reel, sentence)
    if companies:
        said = Template("{player} gained {amount} from owning {thing}.")
        if companies[1:]:
            said = Template(
                "{player} gained {amount} from {count} company.",
                "{player} gained {amount} from {count} companies.",
            )
        sentence = Sentence(
            said, score.companies, thing=companies[0], player=seat, count=len(companies)
        )
        yield Moment(score.companies, icons.cinema, sentence)


def _comeback(recap: Recap, seat: Seat) -> Iterator[Moment]:
    """What a winner overcame: a rival's lead in films, a flop of their own, or both."""
    edition, behind, flop = recap.view.edition, 0, 0
    values: list[dict[str, int]] = [{} for _ in recap.scores]  # of each seat's films, by story
    # The films of the wrap are made all at once, so nobody leads by them.
    for event in takewhile(lambda event: not isinstance(event, ev.Wrapped), recap.events):
        match event:
            case ev.MadeFilm(owner, film) | ev.WonOscar(owner, film):
                values[owner][film.story] = film_value(edition, film)
            case ev.Flopped(owner, film):
                values[owner].pop(film.story, None)
                flop = max(flop, film_value(edition, film) if owner == seat else 0)
            case ev.WentOut(owner):
                values[owner].clear()
            case _:
                continue
        totals = [sum(films.values()) for films in values]
        behind = max(behind, max(totals) - totals[seat])
    if flop and behind > flop:
        said = Template("{player} survived a flop, and came from {amount} behind in films.")
    elif flop:
        said = Template("{player} won despite a {amount} flop.")
    elif behind:
        said = Template("{player} came from {amount} behind in films.")
    else:
        return
    # Somebody has to open first, so a lead in films counts for less than a loss.
    yield Moment(flop + behind // 2, icons.again, Sentence(said, max(flop, behind), player=seat))


def _near_miss(recap: Recap, seat: Seat) -> Iterator[Moment]:
    """A rival lacked one thing for a film, and even the poorest such thing would have won."""
    edition, rival = recap.view.edition, recap.view.position.producers[seat]
    planned = next_film(edition, rival.goods)
    if planned.lacking != 1:
        return
    part = next(iter(planned.parts_lacking), None)
    cards = [one_card(card.id) for card in edition.cards.values() if card.part is part]

    def score_with(film: Film, goods: Goods) -> int:
        left = goods - goods_in(edition, film)
        return worth(edition, replace(rival, goods=left, films=(*rival.films, film))).total

    hands = (rival.goods + thing for thing in cards or [Goods(locations=1)])
    scores = [score_with(film, hand) for hand in hands if (film := best_cast(edition, hand))]
    if min(scores, default=0) > (winning := max(recap.scores)):
        yield Moment(winning, icons.empty_chair, Sentence(_NEAR_MISSES[part], player=seat))


def _losses(recap: Recap, seat: Seat) -> Iterator[Moment]:
    edition, producer = recap.view.edition, recap.view.position.producers[seat]
    pledged = {film.cards: film for film in producer.films if film.pledged}
    for event in recap.events:
        match event:
            case ev.Flopped(owner) if owner == seat:
                sentence = flop_told(edition, event)
                yield Moment(sentence.number, icons.tomato, sentence)
            case ev.Borrowed(owner, film) if owner == seat and film.cards in pledged:
                said = Template("{player} pledged {film} to the bank, and never got it back.")
                sentence = Sentence(said, film=pledged.pop(film.cards), player=seat)
                yield Moment(loan(edition, film), icons.banknotes, sentence)
            case ev.Paid(payer, debt) if payer == seat and (charge := charge_told(seat, debt)):
                yield Moment(debt.amount, icons.newspaper, charge)
            case ev.WentOut(leaver, how) if leaver == seat:
                said = (
                    Template("{player} went bankrupt.")
                    if how == "bankrupt"
                    else Template("{player} resigned.")
                )
                # Leaving one producer standing decides the game outright.
                is_final = len(recap.view.position.playing) == 1
                weight = max(recap.scores) if is_final else edition.prices.starting_cash
                yield Moment(weight, icons.stage_door, Sentence(said, player=seat))
