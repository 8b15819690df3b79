"""What shares and positions are worth, on average over a few forecasts."""

from math import ceil, exp
from statistics import fmean

from engine.railway_1825 import actions as do
from engine.railway_1825 import moves, shares
from engine.railway_1825.magnate.forecast import Forecast, Intent, Scenario
from engine.railway_1825.magnate.outlook import Earnings
from engine.railway_1825.play import Play
from engine.railway_1825.state import Over, View

# Who gets which train can turn on a few pounds, so no one forecast is trusted.
_SCENARIOS = (Scenario(0.3, 25), Scenario(0.2, 45), Scenario(0.4, 10))
_RIVALRY = 0.7  # a pound for the rivals, against one of its own
_CLOSE_RACE = 0.1  # a rival this share of worth behind the best matters about a third as much
_RIVALS_FORESIGHT = 0.5  # the chance that a rival sells a share before it falls


def after(view: View, *actions: do.Action) -> View:
    """The view after legal actions, and before any step that they force."""
    assert view.seat is not None
    play = Play(view.setup, view.position)
    for action in actions:
        moves.perform(play, view.seat, action)
    return View(view.setup, play.position, view.seat)


class Judge:
    """Compares what may come of one position, by the seat's expected lead over its rivals."""

    def __init__(self, view: View) -> None:
        # Track is measured once, so that buying a train now or later is judged in the same way.
        self._earnings = {name: Earnings.of(view, name) for name in view.setup.charters}
        self._forecasts = [Forecast(view, self._earnings, scenario) for scenario in _SCENARIOS]
        # The game's length is held fixed, or a guess about its last round would swamp the rest.
        self._scenarios = [
            scenario._replace(rounds=forecast.rounds)
            for scenario, forecast in zip(_SCENARIOS, self._forecasts, strict=True)
        ]
        self.rounds = fmean(forecast.rounds for forecast in self._forecasts)
        self._weights = _weights(view, _worths(view, self._forecasts[0]))

    def lead(self, view: View, intent: Intent | None = None) -> float:
        if isinstance(view.position.turn, Over):
            return self._weighed(list(map(float, shares.scores(view))))
        forecasts = (
            Forecast(view, self._earnings, scenario, intent) for scenario in self._scenarios
        )
        return fmean(self._weighed(_worths(view, forecast)) for forecast in forecasts)

    def share_value(self, company: str, view: View | None = None) -> float:
        """All that 10% will bring in, from the position being judged or from another."""
        forecasts = (
            [Forecast(view, self._earnings, one) for one in self._scenarios]
            if view
            else self._forecasts
        )
        return fmean(_share_value(forecast, company, 0, 1) for forecast in forecasts)

    def _weighed(self, worths: list[float]) -> float:
        return sum(weight * worth for weight, worth in zip(self._weights, worths, strict=True))


def _weights(view: View, worths: list[float]) -> list[float]:
    """How much each seat's worth matters. Of the rivals, the strongest matter most."""
    playing = view.position.round_from(view.position.priority)
    rivals = [seat for seat in playing if seat != view.seat]
    best = max(1, *(worths[seat] for seat in rivals))
    threats = {seat: exp((worths[seat] / best - 1) / _CLOSE_RACE) for seat in rivals}
    scale = _RIVALRY / sum(threats.values())
    return [
        1 if seat == view.seat else -scale * threats.get(seat, 0) for seat in range(len(worths))
    ]


def _worths(view: View, forecast: Forecast) -> list[float]:
    """The forecast worth of the players at the end of the game, by seat."""
    values: dict[tuple[str, int, bool], float] = {}

    def value(seat: int, company: str, played: int) -> float:
        key = company, played, seat == view.seat
        if key not in values:
            foresight = 1 if seat == view.seat else _RIVALS_FORESIGHT
            values[key] = _share_value(forecast, company, played, foresight)
        return values[key]

    privates = view.setup.privates
    incomes = forecast.rounds - bool(view.position.operating_round)
    worths = [
        player.cash
        + sum(privates[name].value + privates[name].income * incomes for name in player.privates)
        + sum(value(seat, name, 0) * percent / 10 for name, percent in player.shares.items())
        for seat, player in enumerate(view.position.players)
    ]
    for seat, name, percent, price, played in forecast.market.bought:
        # Nobody is held to a purchase that would lose them money.
        worths[seat] += max(value(seat, name, played) * percent / 10 - price, 0)
    return worths


def _share_value(forecast: Forecast, company: str, since: int, foresight: float) -> float:
    """What 10% brings in after some rounds: kept or, with foresight, sold at its best."""
    outlook, last = forecast.outlooks[company], ceil(forecast.rounds)
    prices, earned, sold = outlook.prices, 0.0, 0.0
    for played in range(since, last):
        if played > since and played in forecast.stock_rounds:
            sold = max(sold, earned + prices[played - 1])
        earned += outlook.dividends[played]
    unplayed = last - forecast.rounds
    rise = prices[last - 1] - prices[max(last - 2, 0)]
    kept = earned + prices[last - 1] - unplayed * (outlook.dividends[last - 1] + rise)
    return kept + foresight * max(sold - kept, 0)
