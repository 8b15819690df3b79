"""Station tokens: the free ones at home, and one more each turn."""

from engine.core import Refused
from engine.core.phrases import either, listed
from engine.railway_1825 import actions as do
from engine.railway_1825.events import TokenPlaced
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.play import Play, without
from engine.railway_1825.receivership import check_affordable, check_not_idle
from engine.railway_1825.state import Board, Token, View
from engine.railway_1825.survey import surveyed


def candidates(view: View) -> list[do.PlaceToken]:
    if view.turn.tokened or next_cost(view) is None:
        return []
    survey = surveyed(view)
    stops = survey.network(view.turn.company).stops
    return [do.PlaceToken(stop) for stop in stops if survey.free_slots(stop) > 0]


def next_cost(view: View) -> int | None:
    """The price of the operating company's next token, if it has one left."""
    placed = len(view.position.board.tokens_of(view.turn.company))
    costs = view.charter.token_costs
    return costs[placed] if placed < len(costs) else None


def check_token(view: View, action: do.PlaceToken) -> None:
    company, city, survey = view.turn.company, action.city, surveyed(view)
    board, hex_ = survey.board, hex_of(city)
    check_not_idle(view)
    if view.turn.tokened:
        raise Refused("A company may place only one token a turn.")
    if (cost := next_cost(view)) is None:
        raise Refused("{company} has no tokens left.", company=company)
    if not survey.has_stop(city) or survey.stop(city).kind != "city":
        raise Refused("A token goes in a city.")
    if hex_ in map(hex_of, board.tokens_of(company)):
        raise Refused(
            "A company may have only one token in a hex, and {company} has one there.",
            company=company,
        )
    if city not in survey.network(company).stops:
        raise Refused("A token goes in a city that {company}'s track reaches.", company=company)
    if not survey.free_slots(city):
        raise Refused("{city} has no free slot.", city=city)
    for kept, cities in (
        ([home for home in board.homes if home.city == city], [city]),
        ([home for home in board.homes if hex_of(home.city) == hex_], survey.layouts[hex_].cities),
    ):
        if sum(map(survey.free_slots, cities)) <= len(kept):
            owners = listed(home.company for home in kept)
            raise Refused("That slot is kept for the home token of {companies}.", companies=owners)
    check_affordable(view, cost, _with_token(board, company, city))


def place_token(play: Play, action: do.PlaceToken) -> None:
    company, cost = play.view.turn.company, next_cost(play.view) or 0
    play.spend(cost)
    play.update(board=_with_token(play.position.board, company, action.city))
    play.update_turn(tokened=True)
    play.tell(TokenPlaced(company, action.city, cost))


def home_choices(view: View) -> list[do.ChooseHome]:
    company = view.turn.choosing_home[0]
    home = view.position.board.homes_of(company)[0]
    return [do.ChooseHome(city) for city in _home_cities(view, company, home)]


def check_home(view: View, action: do.ChooseHome) -> None:
    if action not in (choices := home_choices(view)):
        raise Refused(
            "{company}'s home token goes in {cities}.",
            company=view.turn.choosing_home[0],
            cities=either(choice.city for choice in choices),
        )


def choose_home(play: Play, action: do.ChooseHome) -> None:
    company, *others = play.view.turn.choosing_home
    _settle(play, company, play.position.board.homes_of(company)[0], action.city)
    play.update_turn(choosing_home=tuple(others))


def place_homes(play: Play, company: str) -> None:
    """Put down each home token that can go down, or ask where if there is a choice."""
    for home in play.position.board.homes_of(company):
        cities, choosing = _home_cities(play.view, company, home), play.view.turn.choosing_home
        if len(cities) == 1:
            _settle(play, company, home, cities[0])
        elif cities and company not in choosing:
            play.update_turn(choosing_home=(*choosing, company))


def _home_cities(view: View, company: str, home: str) -> list[str]:
    if not view.setup.charters[company].minor:
        return [home]
    survey = surveyed(view)
    layout = survey.layouts[hex_of(home)]
    cities = [home] if home in layout.stops else layout.cities
    return [city for city in cities if city in layout.onward and survey.free_slots(city)]


def _settle(play: Play, company: str, home: str, city: str) -> None:
    board = _with_token(play.position.board, company, city)
    play.update(board=board._replace(homes=without(board.homes, Token(company, home))))
    play.tell(TokenPlaced(company, city, 0))


def _with_token(board: Board, company: str, city: str) -> Board:
    return board._replace(tokens=(*board.tokens, Token(company, city)))
