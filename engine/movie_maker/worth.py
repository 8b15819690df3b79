"""What things are worth: films, goods and whole studios."""

from dataclasses import dataclass

from engine.movie_maker.edition import Edition
from engine.movie_maker.state import Film, Goods, Producer


def film_value(edition: Edition, film: Film) -> int:
    """The completion value, with the Oscar and without the companies."""
    genre = edition.genre(film.story).id
    cast = sum(edition.cards[card].worth[genre] for card in film.cards)
    return cast + edition.prices.oscar * film.oscar


def pay_per_lap(edition: Edition, owner: Producer, film: Film) -> int:
    bonus = edition.prices.company_bonus * len(owner.goods.companies)
    return (film_value(edition, film) + bonus) // 10


def income(edition: Edition, producer: Producer) -> int:
    return sum(pay_per_lap(edition, producer, film) for film in producer.showing)


def loan(edition: Edition, film: Film) -> int:
    return film_value(edition, film) // 2


def repayment(edition: Edition, film: Film) -> int:
    return loan(edition, film) + edition.prices.loan_fee


def face_value(edition: Edition, goods: Goods) -> int:
    prices = edition.prices
    value = prices.company * len(goods.companies) + prices.location * goods.locations
    for card in goods.cards:
        value += edition.cards[card].face
    return value


def bank_price(edition: Edition, goods: Goods) -> int:
    return face_value(edition, goods) // 2


def goods_in(edition: Edition, film: Film) -> Goods:
    return Goods(cards=film.cards, locations=edition.genre(film.story).locations)


@dataclass(frozen=True, slots=True)
class Worth:
    films: int
    companies: int
    cards: int
    locations: int
    cash: int

    @property
    def total(self) -> int:
        return self.films + self.companies + self.cards + self.locations + self.cash


def worth(edition: Edition, producer: Producer) -> Worth:
    """The producer's score if it were counted as things stand."""
    prices, goods, films = edition.prices, producer.goods, producer.showing
    per_company = prices.company_bonus * len(films) if films else prices.company
    return Worth(
        films=sum(film_value(edition, film) for film in films),
        companies=per_company * len(goods.companies),
        cards=face_value(edition, Goods(cards=goods.cards)),
        locations=prices.location * goods.locations,
        cash=producer.cash,
    )


def leaders(edition: Edition, producers: list[Producer]) -> list[Producer]:
    """The richest of these producers: more than one if they tie."""
    totals = [worth(edition, producer).total for producer in producers]
    return [one for one, total in zip(producers, totals, strict=True) if total == max(totals)]
