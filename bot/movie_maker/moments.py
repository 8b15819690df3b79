"""The moments that decided a game: what the winner gained and kept, and what challengers lost."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from typing import NamedTuple

from bot.movie_maker.recap import Recap, Sentence
from engine.core import Seat
from engine.movie_maker import events as ev
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.state import Film, Goods
from engine.movie_maker.worth import film_value, loan
from renders.movie_maker import icons

MOST_MOMENTS = 3

_CHARGES = {
    SquareKind.BAD_PUBLICITY: "Bad publicity cost {player} {amount}.",
    SquareKind.BAD_WEATHER: "The rain cost {player} {amount}.",
    SquareKind.COMPANY: "{player} paid {other} {amount} in rent.",
}


class Moment(NamedTuple):
    at: int  # its event's place in the game
    weight: int  # roughly what it did to a final score
    icon: icons.Drawing  # which also tells one kind of moment from another
    sentence: Sentence


def moments(recap: Recap, winners: Collection[Seat]) -> list[Moment]:
    """The weightiest, in the order in which they happened. With no winners, anybody's."""
    seats = range(len(recap.scores))
    left = [moment for seat in winners or seats for moment in _gains(recap, seat)]
    rivals = [seat for seat in seats if seat not in winners]
    second = max((recap.scores[seat] for seat in rivals), default=0)
    for seat in rivals:
        # A loss decided nothing unless its producer would otherwise have come second at least.
        behind = second - recap.scores[seat] if winners else 0
        left += (moment for moment in _losses(recap, seat) if moment.weight >= behind)
    chosen: list[Moment] = []
    while left and len(chosen) < MOST_MOMENTS:
        chosen.append(best := max(left, key=lambda moment: moment.weight))
        # A second moment of one kind must be far weightier, or every story is three premieres.
        left = [
            moment._replace(weight=moment.weight // 3) if moment.icon is best.icon else moment
            for moment in left
            if moment.at != best.at
        ]
    return sorted(chosen, key=lambda moment: moment.at)


def _gains(recap: Recap, seat: Seat) -> Iterator[Moment]:
    """Only what still counted at the end."""
    edition, producer = recap.view.edition, recap.view.position.producers[seat]
    kept = {film.cards: film for film in producer.showing}
    for at, event in enumerate(recap.events):
        match event:
            case ev.MadeFilm(maker, film) if maker == seat and film.cards in kept:
                value = film_value(edition, kept[film.cards])
                said = "{player} premiered {film}, worth {amount}."
                yield Moment(
                    at, value, icons.reel, Sentence(said, value, kept[film.cards], player=seat)
                )
                yield from _key_signing(recap, seat, kept[film.cards], at)
            case ev.WonOscar(winner, film) if winner == seat and film.cards in kept:
                said = "{player} won an Oscar for {film}."
                sentence = Sentence(said, film=kept[film.cards], player=seat)
                yield Moment(at, edition.prices.oscar, icons.oscar, sentence)
            case ev.Received(payee, amount, SquareKind.BOX_OFFICE) if payee == seat:
                said = "{player} took {amount} at the Box Office in one lap."
                # Every lap pays, so no one of them is much of a turning point.
                yield Moment(at, amount // 4, icons.ticket, Sentence(said, amount, player=seat))
    yield from _takeovers(recap, seat)


def _takeovers(recap: Recap, seat: Seat) -> Iterator[Moment]:
    producer = recap.view.position.producers[seat]
    bonus = recap.view.edition.prices.company_bonus * len(producer.showing)
    for company in producer.goods.companies if bonus else ():
        if (at := _last_acquired(recap, seat, Goods(companies=(company,)))) is not None:
            said = "{player} took over {thing}, a company worth {amount} in the end."
            yield Moment(at, bonus, icons.cinema, Sentence(said, bonus, thing=company, player=seat))


def _key_signing(recap: Recap, seat: Seat, film: Film, made_at: int) -> Iterator[Moment]:
    """The last of a film's cards to be won at auction or in a deal."""
    edition, found = recap.view.edition, []
    for card in film.cards:
        if (at := _last_acquired(recap, seat, Goods((card,)), made_at)) is None:
            continue
        sentence = Sentence("", film=film, thing=edition.cards[card].name, player=seat)
        match recap.events[at]:
            case ev.AuctionWon(price=price):
                said = "{player} won {thing} at auction for {amount}, and went on to make {film}."
                if card == film.story:
                    said = "{player} won the rights to {film} at auction, for {amount}."
                sentence = replace(sentence, template=said, number=price)
            case ev.DealClosed(offer):
                said = "{player} signed {thing} for {film}, in a deal with {other}."
                if card == film.story:
                    said = "{player} got the rights to {film} in a deal with {other}."
                other = offer.recipient if offer.maker == seat else offer.maker
                sentence = replace(sentence, template=said, other=other)
            case _:
                continue
        found.append(Moment(at, film_value(edition, film) // 3, icons.megaphone, sentence))
    yield from sorted(found, key=lambda moment: moment.at)[-1:]


def _last_acquired(recap: Recap, seat: Seat, item: Goods, before: int | None = None) -> int | None:
    """The place of the event that last brought a producer a card or a company."""
    for at, event in reversed(list(enumerate(recap.events[:before]))):
        match event:
            case ev.Bought(buyer, goods) if buyer == seat and item in goods:
                return at
            case ev.AuctionWon(auction, buyer) if buyer == seat and item in auction.lot:
                return at
            case ev.DealClosed(offer) if (offer.maker == seat and item in offer.get) or (
                offer.recipient == seat and item in offer.give
            ):
                return at
    return None


def _losses(recap: Recap, seat: Seat) -> Iterator[Moment]:
    edition, producer = recap.view.edition, recap.view.position.producers[seat]
    pledged = {film.cards: film for film in producer.films if film.pledged}
    for at, event in reversed(list(enumerate(recap.events))):
        match event:
            case ev.Flopped(owner, film) if owner == seat:
                value, said = (
                    film_value(edition, film),
                    "{film} flopped, costing {player} {amount}.",
                )
                yield Moment(at, value, icons.tomato, Sentence(said, value, film, player=seat))
            case ev.Borrowed(owner, film) if owner == seat and film.cards in pledged:
                said = "{player} pledged {film} to the bank, and never got it back."
                sentence = Sentence(said, film=pledged.pop(film.cards), player=seat)
                yield Moment(at, loan(edition, film), icons.banknotes, sentence)
            case ev.Paid(payer, debt) if payer == seat and debt.cause in _CHARGES:
                # Rent goes to the bank if its owner has resigned meanwhile.
                if debt.cause is not SquareKind.COMPANY or debt.creditor is not None:
                    said = _CHARGES[debt.cause]
                    sentence = Sentence(said, debt.amount, player=seat, other=debt.creditor)
                    yield Moment(at, debt.amount, icons.newspaper, sentence)
            case ev.WentOut(leaver, how) if leaver == seat:
                said = "{player} went bankrupt." if how == "bankrupt" else "{player} resigned."
                # Leaving one producer standing decides the game outright.
                is_final = len(recap.view.position.playing) == 1
                weight = max(recap.scores) if is_final else edition.prices.starting_cash
                yield Moment(at, weight, icons.stage_door, Sentence(said, player=seat))
