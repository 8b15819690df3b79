"""Who holds what: certificates, directors, flotation and a player's worth."""

from typing import Literal

from engine.core import Seat
from engine.railway_1825.events import (
    BandOpened,
    DirectorChanged,
    Floated,
    PrivateBought,
    SharesBought,
    Started,
)
from engine.railway_1825.play import Play
from engine.railway_1825.state import Company, View

FLOAT_PERCENT = 60


def certificates(view: View, seat: Seat) -> int:
    """How many count against the limit."""
    player, setup = view.position.players[seat], view.setup
    total = len(player.privates)
    for name, percent in player.shares.items():
        company = view.position.companies[name]
        if company.price > setup.edition.exempt_price:
            total += percent // setup.charters[name].share - (company.director == seat)
    return total


def scores(view: View) -> tuple[int, ...]:
    companies = view.position.companies
    return tuple(
        player.cash
        + sum(view.setup.privates[name].value for name in player.privates)
        + sum(companies[name].price * percent // 10 for name, percent in player.shares.items())
        for player in view.position.players
    )


def to_float(major: Company) -> int:
    """The percentage that must yet be sold."""
    return FLOAT_PERCENT - (100 - major.unsold)


def cost(company: Company, source: Literal["unsold", "pool"], percent: int) -> int:
    return (company.par if source == "unsold" else company.price) * percent // 10


def take_private(play: Play, seat: Seat, name: str) -> None:
    position, price = play.position, play.setup.privates[name].value
    player = position.players[seat]
    play.update_player(seat, cash=player.cash - price, privates=(*player.privates, name))
    play.update(
        undealt=tuple(other for other in position.undealt if other != name),
        returned=tuple(other for other in position.returned if other != name),
    )
    play.tell(PrivateBought(seat, name, price))


def found(play: Play, seat: Seat, name: str, par: int) -> None:
    play.update(companies={**play.position.companies, name: Company(par, par, seat)})
    play.tell(Started(seat, name, par))
    take(play, seat, name, "unsold", 2 * play.setup.charters[name].share)


def take(
    play: Play, seat: Seat, name: str, source: Literal["unsold", "pool"], percent: int
) -> None:
    company = play.position.companies[name]
    price = cost(company, source, percent)
    _change_holding(play, seat, name, percent, -price)
    play.tell(SharesBought(seat, name, percent, source, price))
    if source == "pool":
        play.update_company(name, pool=company.pool - percent)
    else:
        capital = price if play.setup.charters[name].minor else 0
        play.update_company(name, unsold=company.unsold - percent, cash=company.cash + capital)
        _float_if_ready(play, name)
        if company.unsold == percent:
            open_band_after(play, name)
    _elect(play, name)


def give_up(play: Play, seat: Seat, name: str, percent: int, proceeds: int) -> None:
    _change_holding(play, seat, name, -percent, proceeds)
    play.update_company(name, pool=play.position.companies[name].pool + percent)
    _elect(play, name)


def open_band_after(play: Play, name: str) -> None:
    following, bands = play.setup.band[name] + 1, play.setup.bands
    if play.position.open_bands == following < len(bands):
        play.update(open_bands=following + 1)
        play.tell(BandOpened(tuple(bands[following])))


def _change_holding(play: Play, seat: Seat, name: str, percent: int, cash: int) -> None:
    player = play.position.players[seat]
    shares = {**player.shares, name: player.holding(name) + percent}
    if not shares[name]:
        del shares[name]
    play.update_player(seat, cash=player.cash + cash, shares=shares)


def _float_if_ready(play: Play, name: str) -> None:
    company, train = play.position.companies[name], play.setup.charters[name].train
    if name in play.position.active:
        return
    if train is None and to_float(company) <= 0:
        play.update_company(name, cash=10 * company.par)
    elif train is not None and (left := company.cash - play.setup.trains[train].price) >= 0:
        play.update_company(name, cash=left, trains=(train,), own_train=train)
    else:
        return
    play.update(active=(*play.position.active, name))
    play.tell(Floated(name, play.position.companies[name].cash))


def _elect(play: Play, name: str) -> None:
    position = play.position
    director = position.companies[name].director
    # `max` keeps the first of equals: the director, and then those who follow in order of play.
    seats = position.round_from(position.priority if director is None else director)
    largest = max(seats, key=lambda seat: position.players[seat].holding(name))
    enough = position.players[largest].holding(name) >= 2 * play.setup.charters[name].share
    if (elected := largest if enough else None) != director:
        play.update_company(name, director=elected)
        play.tell(DirectorChanged(name, elected))
