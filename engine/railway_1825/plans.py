"""A queued turn: prepared in advance, and played when it comes if what it rests on still holds."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Literal, Self, TypeAlias

from pydantic import Field

from engine.core import Refused, Seat
from engine.core.money import money
from engine.core.phrases import Text, listed, phrase, plural
from engine.railway_1825 import actions as do
from engine.railway_1825 import earnings, legality, shares, stock
from engine.railway_1825.events import Ran
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.lookout import Lookout
from engine.railway_1825.next_turns import company_of, directed
from engine.railway_1825.state import CompanyTurn, Over, Position, View
from engine.railway_1825.turns import Sketch


@dataclass(frozen=True, slots=True)
class CompanyBasis:
    """What a company's turn rests on, beyond its steps being legal."""

    phase: int
    bank_broken: bool
    trains: tuple[str, ...]
    tiles: tuple[tuple[str, str | None], ...]  # each hex for a tile or token, and the tile it had
    revenue: int | None  # None if nothing could run
    sellers_trains: tuple[tuple[str, tuple[str, ...]], ...] = ()
    awaits_answer: bool = False  # it stops for another player, and its own player then goes on
    ends_game: bool = False
    train_types: tuple[str, ...] = ()  # that had come into play
    type: Literal["company"] = "company"

    @classmethod
    def of(cls, view: View, sketch: Sketch) -> Self:
        position = view.position
        tiles = tuple((hex_, _tile_on(view, hex_)) for hex_ in _hexes_built_on(sketch.actions))
        runs = any(isinstance(action, do.Run) for action in sketch.actions)
        revenue = earned(sketch) if runs else None
        return cls(
            position.phase,
            position.bank_broken,
            view.company.trains,
            tiles,
            revenue,
            tuple((name, position.companies[name].trains) for name in _sellers(sketch.actions)),
            awaits_answer=sketch.complete and not _ends_game(sketch),
            ends_game=_ends_game(sketch),
            train_types=_train_types(view),
        )

    def has_come_about(self, view: View) -> bool:
        """Whether the same types of train have come into play."""
        return {*self.train_types} <= {*_train_types(view)}

    def check_before(self, view: View, actions: Sequence[do.Action]) -> None:
        if built := [hex_ for hex_, tile in self.tiles if _tile_on(view, hex_) != tile]:
            raise Refused(
                plural(
                    "{hexes} has been built on.",
                    "{hexes} have been built on.",
                    len(built),
                    hexes=listed(built),
                )
            )
        if view.position.phase != self.phase:
            raise Refused("Phase {phase} has begun.", phase=view.phase.name)
        for name, trains in ((view.turn.company, self.trains), *self.sellers_trains):
            company = view.position.companies.get(name)  # a seller in a copy may not exist here
            if company is None or sorted(company.trains) != sorted(trains):
                raise Refused("{company}'s trains have changed.", company=name)
        if view.position.bank_broken and not self.bank_broken:
            raise Refused("The bank has run out, so this is the company's last turn.")

    def check(self, view: View, sketch: Sketch, *, is_whole: bool) -> None:
        """More revenue is welcome, unless it raises a question that the plan does not answer."""
        if self.revenue is None and sketch.step == "run":
            raise Refused("It can now run, so there is a dividend to decide.")
        if sketch.step in ("dividend", "trains") and (now := earned(sketch)) < (self.revenue or 0):
            raise Refused(
                "The run now earns {revenue}, not {planned}.",
                revenue=money(now),
                planned=money(self.revenue or 0),
            )
        if _ends_game(sketch) and not self.ends_game:
            raise Refused("Its dividend would now end the game.")
        if is_whole and self.awaits_answer and not sketch.complete:
            raise Refused("Nobody else has to answer now, so there is more of the turn to decide.")


@dataclass(frozen=True, slots=True)
class StockBasis:
    """What a stock turn rests on, beyond its steps being legal."""

    lookout: Lookout
    affordable: tuple[str, ...]
    cost: int  # less what its sales bring
    directing: tuple[str, ...]  # afterwards
    with_trains: tuple[str, ...] = ()  # the companies that had one
    # Of each company that it trades in, the director afterwards.
    directors: tuple[tuple[str, Seat | None], ...] = ()
    # Of a company whose unsold share it buys, which costs par whatever it is worth.
    prices: tuple[tuple[str, int], ...] = ()
    # What it left for more of the company that it buys. It may have counted on dividends for that.
    reserve: int = 0
    phase: int | None = None  # release 0.2.0 did not store it
    train_types: tuple[str, ...] = ()  # that had come into play
    # Each rival who had sold a company that it trades in, with what they kept.
    dumps: tuple[tuple[Seat, str, int], ...] = ()
    type: Literal["stock"] = "stock"

    @classmethod
    def of(cls, view: View, sketch: Sketch) -> Self:
        after = sketch.view.position
        trades = [action for action in sketch.actions if isinstance(action, do.Buy | do.Sell)]
        at_par = [trade.company for trade in trades if trade == do.Buy(trade.company, "unsold")]
        dumps = (
            (seller, name, view.position.players[seller].holding(name))
            for seller, name in view.stock_turn.sold
            if seller != view.seat and name in {trade.company for trade in trades}
        )
        return cls(
            Lookout.of(view),
            _affordable(view),
            _cost(view, sketch),
            tuple(directed(after, view.seat)),
            _with_trains(view),
            tuple((trade.company, after.companies[trade.company].director) for trade in trades),
            tuple((name, after.companies[name].price) for name in at_par),
            _reserve(sketch),
            view.position.phase,
            _train_types(view),
            tuple(dumps),
        )

    def has_come_about(self, view: View) -> bool:
        """Whether the phase, the trains, and rivals' sales of what it trades have got as far.

        A turn from a copy may be the answer to something that the real game never did.
        """
        traded, players = {name for name, _ in self.directors}, view.position.players
        return (
            self.phase in (None, view.position.phase)
            and traded & {*self.with_trains} == traded & {*_with_trains(view)}
            and traded & {*self.lookout.sales} == traded & {*Lookout.of(view).sales}
            and all(players[seller].holding(name) <= kept for seller, name, kept in self.dumps)
            and {*self.train_types} <= {*_train_types(view)}
        )

    def check_before(self, view: View, actions: Sequence[do.Action]) -> None:
        """A pass rests on the whole market, and a trade on the companies that it concerns."""
        if actions:
            bought = [action.company for action in actions if isinstance(action, do.Buy)]
            sold = [action.company for action in actions if isinstance(action, do.Sell)]
            news = self.lookout.sale(view, bought + sold) or self.lookout.threat(view, but=bought)
            if stripped := {*bought} & {*self.with_trains} - {*_with_trains(view)}:
                news = phrase("{company} no longer has a train.", company=min(stripped))
        else:
            new = [name for name in _affordable(view) if name not in self.affordable]
            on_offer = phrase("You can now buy {companies}.", companies=listed(new))
            news = self.lookout.news(view) or (on_offer if new else None)
        if news:
            raise Refused(news)

    def check(self, view: View, sketch: Sketch, *, is_whole: bool) -> None:
        if not is_whole:
            return
        if (worse := _cost(view, sketch) - self.cost) > 0:
            raise Refused(
                "Prices have moved: it would leave you {amount} less.", amount=money(worse)
            )
        kept = directed(sketch.view.position, view.seat)
        if lost := [name for name in self.directing if name not in kept]:
            raise Refused(
                "You would no longer direct {companies} after it.", companies=listed(lost)
            )
        others = {*view.position.active} - {*directed(view.position, view.seat), *self.directing}
        if gained := [name for name in kept if name in others]:
            raise Refused(
                "It would now make you the director of {companies}.", companies=listed(gained)
            )
        companies = sketch.view.position.companies
        for name, director in self.directors:
            if companies[name].director != director:
                raise Refused(
                    "{company}'s director would not be the one that you planned for.", company=name
                )
        for name, price in self.prices:
            if companies[name].price < price:
                raise Refused(
                    "{company}'s price has fallen to {price}.",
                    company=name,
                    price=money(companies[name].price),
                )
        if (left := _cash(sketch.view)) < self.reserve:
            raise Refused(
                "Less has come in than you expected. It would leave you {cash}, "
                "which buys fewer further shares of that company.",
                cash=money(left),
            )


Basis: TypeAlias = Annotated[CompanyBasis | StockBasis, Field(discriminator="type")]


@dataclass(frozen=True, slots=True)
class Steps:
    """The steps of a turn that has not come yet."""

    company: str | None  # None for a stock turn
    round: str  # in which it is to come
    actions: tuple[do.Action, ...] = ()
    best_run: bool = False  # its routes were the best, so they stand for the best on the day
    sellers: tuple[tuple[str, Seat], ...] = ()  # each company offered money, and who operated it

    @classmethod
    def of(cls, view: View, actions: Sequence[do.Action]) -> Self:
        """Record these actions as steps, from a view that `next_turn` gave."""
        kept = tuple(action for action in actions if action != do.EndTurn())
        sellers = tuple((name, view.position.operator(name)) for name in _sellers(kept))
        return cls(company_of(view), view.position.round, kept, _runs_best(view, kept), sellers)

    @property
    def turn(self) -> tuple[str | None, str]:
        """The company and the round that the steps are for."""
        return self.company, self.round

    def is_past(self, position: Position) -> bool:
        """Whether the plan's round has ended, or its company has operated in that round."""
        if self.round != position.round:
            return _in_order(self.round) < (position.stock_round, position.operating_round)
        turn = position.turn
        return isinstance(turn, CompanyTurn) and self.company not in (turn.company, *turn.waiting)

    def take(self, sketch: Sketch, action: do.Action) -> Sketch:
        """The engine takes a step that leaves no choice, so one of these may be past already."""
        match action:
            case do.EndBuild() if sketch.step != "build":
                return sketch
            case do.ChooseHome() if sketch.step != "home":
                return sketch
            case do.Run() if self.best_run and sketch.step in ("build", "run"):
                return sketch.skipping_to(do.Run(earnings.best_routes(sketch.view).routes))
            case do.Run() if self.best_run:
                return sketch
            case do.OfferForTrain(seller):
                self._check_seller(sketch.view, seller)
                return sketch.skipping_to(action)
            case _:
                return sketch.skipping_to(action)

    def _check_seller(self, view: View, seller: str) -> None:
        """A price is meant for the player who had the seller when it was named."""
        if seller not in view.position.companies:  # after an undo; the rules refuse the offer
            return
        planned, now = dict(self.sellers).get(seller), view.position.operator(seller)
        if planned is None and now != view.seat:  # release 0.2.0 did not store who it was
            raise Refused(
                "{company} is another player's, and may have changed hands.", company=seller
            )
        if planned not in (None, now):
            raise Refused("{company} has changed hands.", company=seller)


@dataclass(frozen=True, slots=True)
class TurnPlan:
    steps: Steps
    basis: Basis
    held: Text = ""  # why it is not to be played
    told_at: int | None = None  # the decision at which its turn came
    is_from_copy: bool = False  # it rests on a line of play that the real game may never take

    @classmethod
    def of(cls, view: View, actions: Sequence[do.Action]) -> Self:
        """Plan a turn from a view that `next_turn` gave. Raises `Refused` if it could not end."""
        steps = Steps.of(view, Sketch.of(view, actions).finished().actions)
        sketch = Sketch.of(view, steps.actions)
        basis = StockBasis if steps.company is None else CompanyBasis
        return cls(steps, basis.of(view, sketch))

    def turn(self, view: View) -> do.Turn:
        """The move, now that its turn has come; or `Refused` with what has changed."""
        if self.held:
            raise Refused(self.held)
        actions, sketch = self.steps.actions, Sketch(view)
        if not self.is_from_copy:
            self.basis.check_before(view, actions)
        elif not self._is_as_in_copy(view):  # a reason would tell of a change that never happened
            raise Refused("The game has not gone as it did in your copy.")
        for action in actions:
            self.basis.check(view, sketch, is_whole=False)
            sketch = self.steps.take(sketch, action)
        self.basis.check(view, sketch, is_whole=True)
        turn = sketch.finished().turn
        if do.EndBuild() in turn.actions and do.EndBuild() not in actions:
            raise Refused("It can now build where it could not, so there is that to decide.")
        return turn

    def _is_as_in_copy(self, view: View) -> bool:
        try:
            self.basis.check_before(view, self.steps.actions)
        except Refused:
            return False
        return self.basis.has_come_about(view)


def _in_order(round_: str) -> tuple[int, int]:
    """
    >>> _in_order("SR10"), _in_order("OR9.2")
    ((10, 0), (9, 2))
    """
    stock_round, _, operating_round = round_[2:].partition(".")
    return int(stock_round), int(operating_round or 0)


def _train_types(view: View) -> tuple[str, ...]:
    owned = (train for company in view.position.companies.values() for train in company.trains)
    return tuple(sorted({*owned, *view.position.pool_trains}))


def _hexes_built_on(actions: Sequence[do.Action]) -> list[str]:
    laid = (action.hex for action in actions if isinstance(action, do.Lay))
    cities = (action.city for action in actions if isinstance(action, do.PlaceToken))
    return list(dict.fromkeys([*laid, *map(hex_of, cities)]))


def _sellers(actions: Sequence[do.Action]) -> list[str]:
    offers = (action for action in actions if isinstance(action, do.OfferForTrain))
    return list(dict.fromkeys(offer.seller for offer in offers))


def _ends_game(sketch: Sketch) -> bool:
    return isinstance(sketch.view.position.turn, Over)


def _tile_on(view: View, hex_: str) -> str | None:
    return next((laid.tile for laid in view.position.board.tiles if laid.hex == hex_), None)


def earned(sketch: Sketch) -> int:
    return sum(sum(event.revenues) for event in sketch.events if isinstance(event, Ran))


def _runs_best(view: View, actions: Sequence[do.Action]) -> bool:
    for number, action in enumerate(actions):
        if isinstance(action, do.Run):
            before = Sketch.of(view, actions[:number]).view
            return sum(earnings.revenues(before, action)) >= earnings.best_routes(before).revenue
    return False


def _affordable(view: View) -> tuple[str, ...]:
    allowed = (one for one in stock.purchases(view) if legality.allowed(view, one))
    names = (one.private if isinstance(one, do.BuyPrivate) else one.company for one in allowed)
    return tuple(dict.fromkeys(names))


def _with_trains(view: View) -> tuple[str, ...]:
    return tuple(name for name, company in view.position.companies.items() if company.trains)


def _cost(view: View, sketch: Sketch) -> int:
    return _cash(view) - _cash(sketch.view)


def _cash(view: View) -> int:
    assert view.seat is not None
    return view.position.players[view.seat].cash


def _reserve(sketch: Sketch) -> int:
    """The cost of the further shares that could be afforded, to float or take what was bought."""
    view, spent = sketch.view, 0
    for name in (one.company for one in sketch.actions if isinstance(one, do.Start | do.Buy)):
        company, share = view.position.companies[name], view.setup.charters[name].share
        unsold = [shares.cost(company, "unsold", share)] * (company.unsold // share)
        pooled = [shares.cost(company, "pool", share)] * (company.pool // share)
        for price in sorted(unsold + pooled):
            if spent + price <= _cash(view):
                spent += price
    return spent
