"""Rolling, and what each square does to the producer who lands on it."""

from engine.core.frozen import copy_with
from engine.movie_maker import debts, films, supply
from engine.movie_maker.charges import charge_at
from engine.movie_maker.edition import STARS, Part, Square, SquareKind
from engine.movie_maker.events import (
    Drew,
    Flopped,
    GivenLocation,
    Lost,
    Received,
    Rolled,
    SitsOut,
    Spared,
    TookCharityCard,
)
from engine.movie_maker.play import Play
from engine.movie_maker.state import (
    ONE_LOCATION,
    Goods,
    ToBuy,
    ToGiveUp,
    ToPlaceOscar,
    ToRetake,
    one_card,
    one_company,
)
from engine.movie_maker.worth import income


def roll(play: Play) -> None:
    mover, board = play[play.position.turn], play.edition.board
    dice, play.chance = play.chance.two_dice("dice")
    laps, square = divmod(mover.square + sum(dice), len(board))
    play.put(copy_with(mover, square=square))
    play.tell(Rolled(mover.seat, dice, mover.square, square))
    play.resolved()
    if laps and (takings := income(play.edition, mover)):
        _receive(play, takings, SquareKind.BOX_OFFICE)
    is_given = laps > 0 and supply.is_given_a_location(play.options, play.position, mover)
    if is_given:
        play.restock(locations=-1)
        play.give(mover.seat, ONE_LOCATION)
        play.tell(GivenLocation(mover.seat))
    if not _land(play, board[square]) and not (is_given and square == 0):
        play.tell(Spared(mover.seat, board[square].kind))


def sit_out(play: Play, turns: int, *, unaffordable: bool = False) -> None:
    mover = play[play.position.turn]
    play.put(copy_with(mover, turns_to_miss=mover.turns_to_miss + turns))
    play.tell(SitsOut(mover.seat, turns, unaffordable))


def lose(play: Play, goods: Goods) -> None:
    play.surrender(play.position.turn, goods)
    play.tell(Lost(play.position.turn, goods))


def _land(play: Play, square: Square) -> bool:
    """Apply the square or ask its question. False if it has no effect on this producer."""
    position, prices, cards = play.position, play.edition.prices, play.edition.cards
    mover, kind = play[position.turn], square.kind
    charge = charge_at(play.edition, position, mover, square)

    def held(*parts: Part) -> tuple[str, ...]:
        return tuple(card for card in mover.goods.cards if cards[card].part in parts)

    match kind:
        case SquareKind.BOX_OFFICE:
            return bool(mover.showing)
        case SquareKind.PRODUCTION_CARD:
            (card,) = play.draw()
            play.tell(Drew(mover.seat, card))
            play.ask(ToBuy(one_card(card), cards[card].face))
        case SquareKind.LOCATIONS if position.locations_left:
            units = min(square.amount, position.locations_left)
            play.ask(ToBuy(Goods(locations=units), prices.location))
        case SquareKind.COMPANY:
            return _visit_company(play, square.name, rent=charge)
        case SquareKind.OSCAR if position.oscars_left and any(not f.oscar for f in mover.showing):
            play.ask(ToPlaceOscar())
        case SquareKind.BEARER:
            _receive(play, square.amount, kind)
        case SquareKind.FLOP if mover.showing:
            films.scrap(play, mover.seat, mover.showing[-1])
            play.tell(Flopped(mover.seat, mover.showing[-1]))
        case SquareKind.STAR_TROUBLE:
            debts.charge(play, charge, kind)
            sit_out(play, 1)
        case SquareKind.STAR_WALKOUT if stars := held(*STARS):
            play.ask(ToGiveUp(stars))
        case SquareKind.RETAKE:
            play.ask(ToRetake(prices.retake))
        case SquareKind.DIRECTOR_LOSS if directors := held(Part.DIRECTOR):
            play.ask(ToGiveUp(directors))
        case SquareKind.CHARITY:
            play.put(copy_with(mover, charity_cards=mover.charity_cards + 1))
            debts.charge(play, charge, kind)
            play.tell(TookCharityCard(mover.seat))
        case SquareKind.PUBLICITY_BREAK if mover.charity_cards:
            play.put(copy_with(mover, charity_cards=mover.charity_cards - 1))
            _receive(play, prices.publicity_break, kind)
        case SquareKind.LICENCE_LOST if mover.goods.locations:
            lose(play, ONE_LOCATION)
        case SquareKind.BAD_PUBLICITY | SquareKind.BAD_WEATHER if charge:
            debts.charge(play, charge, kind)
        case _:
            return False
    return True


def _visit_company(play: Play, company: str, rent: int) -> bool:
    position, prices = play.position, play.edition.prices
    owner, mover = position.owner(company), play[position.turn]
    if company in position.box.companies or owner is mover:
        return False
    if owner is None:
        play.ask(ToBuy(one_company(company), prices.company))
    else:
        debts.charge(play, rent, SquareKind.COMPANY, owner.seat)
    return True


def _receive(play: Play, amount: int, cause: SquareKind) -> None:
    play.pay(None, play.position.turn, amount)
    play.tell(Received(play.position.turn, amount, cause))
