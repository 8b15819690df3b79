"""Movie Maker behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from typing import Self

from pydantic import JsonValue, TypeAdapter

from engine.core import Chance, Decision, Outcome, Refused, Rules, Seat, Step
from engine.movie_maker import actions as do
from engine.movie_maker import (
    auctions,
    debts,
    defaults,
    films,
    legality,
    promised_cash,
    questions,
    squares,
    supply,
    trades,
    turns,
)
from engine.movie_maker.edition import Edition
from engine.movie_maker.events import (
    AuctionEnded,
    AuctionWon,
    Event,
    Outbid,
    Raised,
    Reshuffled,
    Rolled,
)
from engine.movie_maker.play import Play
from engine.movie_maker.state import Options, Over, Position, State, UnderAuction, View, own
from engine.movie_maker.worth import leaders, worth

_POSITIONS = TypeAdapter(Position)


class MovieMaker(Rules[State, do.Action, Event, View]):
    game = "movie-maker"
    version = 2
    seats = range(2, 7)

    states = TypeAdapter(State)
    actions = TypeAdapter(do.Action)
    events = TypeAdapter(tuple[Event, ...])

    def __init__(self, edition: Edition, options: Options | None = None) -> None:
        self.edition = edition
        self.options = options or Options()
        self._on_the_table: dict[int, Edition] = {}

    def edition_for(self, producers: int) -> Edition:
        """The edition as it is on a table of so many."""
        if producers not in self._on_the_table:
            edition = supply.on_the_table(self.edition, self.options, producers)
            self._on_the_table[producers] = edition
        return self._on_the_table[producers]

    @classmethod
    def load(cls, edition: JsonValue, options: Mapping[str, str]) -> Self:
        return cls(Edition.read(edition), Options.read(options))

    def pinned(self) -> tuple[JsonValue, dict[str, str]]:
        return self.edition.model_dump(mode="json"), self.options.model_dump()

    def start(self, players: int, chance: Chance) -> Step[State, Event]:
        if players not in self.seats:
            raise Refused(
                "Movie Maker is for {fewest} to {most} players.",
                fewest=self.seats[0],
                most=self.seats[-1],
            )
        edition = self.edition_for(players)
        return turns.set_up(edition, self.options, players, chance, self.version).step()

    def apply(self, state: State, seat: Seat, action: do.Action) -> Step[State, Event]:
        legality.check(view := self.view(state, seat), action)
        play = Play(view.edition, self.options, state, self.version)
        _perform(play, seat, action)
        turns.settle(play)
        return play.step()

    def view(self, state: State, seat: Seat | None) -> View:
        producers = len(state.position.producers)
        edition = self.edition_for(producers)
        if seat is None or not 0 <= seat < producers:
            return View(edition, self.options, state.position)
        return View(edition, self.options, state.position, seat, own(state.maximums, seat))

    def decisions(self, view: View) -> list[Decision]:
        position = view.position
        if isinstance(position.question, Over):
            return []
        decisions: list[Decision] = []
        if not (held_up := isinstance(position.question, UnderAuction)):
            decisions.append(Decision(position.question_id, (position.turn,)))
        for auction in position.auctions:
            decision = Decision(auction.id, auctions.awaited(self.edition, position, auction))
            # A drawn card's auction then stands in for the turn's question.
            decisions.insert(0 if held_up and auction.for_bank else len(decisions), decision)
        for offer in position.offers:
            seats = () if offer.accepted else (offer.recipient,)
            decisions.append(Decision(offer.id, seats, lapses=True))
        return decisions

    def check(self, view: View, action: do.Action) -> None:
        legality.check(view, action)

    def legal(self, view: View, decision: int | None = None) -> list[do.Action]:
        return legality.legal(view, decision)

    def candidates(self, view: View, decision: int | None = None) -> list[legality.Kind]:
        return legality.candidates(view, decision)

    def default(self, view: View, decision: int) -> do.Action:
        return defaults.default(view, decision)

    def resignation(self) -> do.Action:
        return do.Resign()

    def reveals(self, events: Sequence[Event]) -> bool:
        # A public bid tests the leader's maximum, and an auction's end tells of the sealed ones.
        kinds = Rolled | Reshuffled | Raised | Outbid | AuctionWon | AuctionEnded
        return any(isinstance(event, kinds) for event in events)

    def may_have_secrets(self, public: View, seat: Seat) -> bool:
        return auctions.may_have_bid(public, seat)

    def secret_follow_up(self, state: State) -> tuple[Seat, do.Action] | None:
        for bid in state.maximums:
            if lower := promised_cash.lowered_bid(self.view(state, bid.seat)):
                return bid.seat, lower
        return None

    def rounds(self, view: View) -> float:
        return view.position.turn_number / len(view.position.producers)

    def in_play(self, view: View) -> list[Seat]:
        return [producer.seat for producer in view.position.playing]

    def scores(self, view: View) -> tuple[int, ...]:
        return tuple(worth(self.edition, one).total for one in view.position.producers)

    def outcome(self, view: View) -> Outcome | None:
        position = view.position
        if not isinstance(position.question, Over):
            return None
        return Outcome(
            winners=tuple(winner.seat for winner in leaders(self.edition, position.playing)),
            scores=self.scores(view),
        )

    def publish(self, state: State) -> JsonValue:
        published: JsonValue = _POSITIONS.dump_python(state.position, mode="json")
        return published

    def spectate(self, published: JsonValue) -> View:
        position = _POSITIONS.validate_python(published)
        return View(self.edition_for(len(position.producers)), self.options, position)


class MovieMakerV1(MovieMaker):
    """Version 1 of the rulings, for games begun under it.

    A charge cancels all of a producer's bids, and a sealed auction tells only who won.
    """

    version = 1


def _perform(play: Play, seat: Seat, action: do.Action) -> None:
    match action:
        case do.Roll():
            squares.roll(play)
        case do.Bid():
            auctions.bid(play, seat, action)
        case do.Pass():
            auctions.pass_(play, seat, action)
        case do.Decline():
            questions.decline(play)
        case do.Buy():
            questions.buy(play, action)
        case do.Retake(pay):
            questions.retake(play, pay=pay)
        case do.GiveUp(card):
            questions.give_up(play, card)
        case do.PlaceOscar(story):
            questions.place_oscar(play, films.film_of(play[seat], story))
        case do.PutUp():
            auctions.put_up(play, seat, action)
        case do.Propose():
            trades.propose(play, seat, action)
        case do.Accept():
            trades.accept(play, action)
        case do.Reject():
            trades.reject(play, action)
        case do.Withdraw(offer):
            trades.end(play, play.position.offer(offer), "withdrawn")
        case do.MakeFilm():
            films.make(play, seat, films.cast(action))
        case do.NameFilm():
            films.name(play, seat, action)
        case do.Sell(goods):
            debts.sell(play, seat, goods)
        case do.Borrow(story):
            films.borrow(play, seat, films.film_of(play[seat], story))
        case do.Repay(story):
            films.repay(play, seat, films.film_of(play[seat], story))
        case do.Resign():
            debts.resign(play, seat)
