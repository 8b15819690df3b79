"""`backlot bench days`: Movie Maker on the calendar, with long turns and with Routine."""

from collections.abc import Callable, Iterator

from bot.bench.scoring import share_of_win
from bot.game.simulation import MANUAL, Totals, simulate
from bot.registry import COMMAND_LINES, GAMES
from data.movie_maker import default_edition
from engine.core import Match, Player
from engine.movie_maker import Greedy, MovieMaker, Options, View, holdings
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import lowest_reserve
from engine.movie_maker.edition import Part
from engine.movie_maker.orders import routine
from engine.movie_maker.state import ToRoll, one_card

_GAME = GAMES[MovieMaker.game]
_PLAYERS = 4
_TURNS_A_LAP = 6 * _PLAYERS
_HIGHEST_RESERVE = 20  # steps


def days(games: int = 2000) -> dict[str, float]:
    figures = {"games": float(games)}
    for name, options, pace in (
        ("printed", Options(), MANUAL),
        ("routine", Options(), "routine"),
        ("long", Options(turns="long"), MANUAL),
    ):
        figures |= {f"{name}_{key}": value for key, value in _on_calendar(options, pace, games)}
    figures["one_routine_win_percent"] = _win_percent(games, Greedy, own_routine=True)
    figures["seller_against_greedy_win_percent"] = _win_percent(games, Seller)
    figures["seller_against_routine_win_percent"] = _win_percent(games, Seller, others_routine=True)
    return {name: round(value, 3) for name, value in figures.items()}


class Seller:
    """A `Greedy` who, once a lap, auctions each spare at every reserve down to its face value."""

    def __init__(self) -> None:
        self._tried: dict[tuple[int, str], int] = {}  # the last reserve, by lap and card

    def choose(self, view: View, decision: int) -> do.Action:
        position, step = view.position, view.edition.prices.bid_step
        to_roll = decision == position.question_id and isinstance(position.question, ToRoll)
        if to_roll and not holdings.lots(position, view.me.seat):
            for card in _spares(view):
                key, lot = (position.turn_number // _TURNS_A_LAP, card), one_card(card)
                reserve = self._tried.get(key, _HIGHEST_RESERVE * step + step) - step
                if reserve >= max(view.edition.cards[card].face, lowest_reserve(view, lot)):
                    self._tried[key] = reserve
                    return do.PutUp(lot, reserve)
        return Greedy().choose(view, decision)


def _spares(view: View) -> Iterator[str]:
    held = holdings.by_part(view.edition, view.me.goods)
    for part in Part:
        yield from sorted(held[part], key=lambda card: -view.edition.cards[card].face)[1:]


def _on_calendar(options: Options, pace: str, games: int) -> Iterator[tuple[str, float]]:
    rules, places = MovieMaker(default_edition(), options), [0.0] * _PLAYERS
    totals = Totals(COMMAND_LINES[_GAME.id], _PLAYERS)
    for number in range(games):
        seed = f"calendar:{number}"
        match, played = simulate(_GAME, rules, ["greedy"] * _PLAYERS, [pace] * _PLAYERS, seed)
        totals.add(match, played)
        first = Match(rules, _PLAYERS, seed).state.position.turn
        for place in range(_PLAYERS):
            places[place] += share_of_win(match, (first + place) % _PLAYERS)
    yield from totals.means().items()
    for place, wins in enumerate(places, 1):
        yield f"place_{place}_win_percent", 100 * wins / games


def _win_percent(
    games: int,
    player: Callable[[], Player[View, do.Action]],
    *,
    own_routine: bool = False,
    others_routine: bool = False,
) -> float:
    """How often a player beats three `Greedy`, moving one seat on in each game.

    Everyone answers at once, so that a seller can try as many reserves as they like.
    """
    rules, wins = MovieMaker(default_edition()), 0.0
    for number in range(games):
        own, match = number % _PLAYERS, Match(rules, _PLAYERS, f"calendar:{number}")
        players = [player() if seat == own else Greedy() for seat in range(_PLAYERS)]
        ordered = (s for s in range(_PLAYERS) if (own_routine if s == own else others_routine))
        match.play_out(players, orders=dict.fromkeys(ordered, routine(rules.edition)))
        wins += share_of_win(match, own)
    return 100 * wins / games
