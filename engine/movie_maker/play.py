"""The working copy of a state while one move is played out."""

from engine.core import Seat, Step
from engine.core.frozen import copy_with
from engine.movie_maker.edition import Edition
from engine.movie_maker.events import Event
from engine.movie_maker.state import Goods, Options, Producer, Question, State, View, own


class Play:
    """Rebinds frozen values and never changes one, so the state that it began from is safe."""

    __slots__ = (
        "chance",
        "deck",
        "edition",
        "events",
        "maximums",
        "options",
        "position",
        "version",
    )

    def __init__(self, edition: Edition, options: Options, state: State, version: int) -> None:
        self.version = version  # of the rulings
        self.edition = edition
        self.options = options
        self.position = state.position
        self.deck = state.deck
        self.maximums = state.maximums
        self.chance = state.chance
        self.events: list[Event] = []

    def step(self) -> Step[State, Event]:
        return Step(State(self.position, self.deck, self.maximums, self.chance), tuple(self.events))

    def view(self, seat: Seat) -> View:
        return View(self.edition, self.options, self.position, seat, own(self.maximums, seat))

    def __getitem__(self, seat: Seat) -> Producer:
        return self.position.producers[seat]

    def put(self, producer: Producer) -> None:
        producers = list(self.position.producers)
        producers[producer.seat] = producer
        self.position = copy_with(self.position, producers=tuple(producers))

    def tell(self, event: Event) -> None:
        self.events.append(event)

    def new_id(self) -> int:
        self.position = copy_with(self.position, last_id=self.position.last_id + 1)
        return self.position.last_id

    def ask(self, question: Question) -> None:
        number = self.position.last_id + 1
        self.position = copy_with(
            self.position, question=question, question_id=number, last_id=number
        )

    def resolved(self) -> None:
        self.position = copy_with(self.position, question=None)

    def pay(self, payer: Seat | None, payee: Seat | None, amount: int) -> None:
        """Move cash. None is the bank, which never runs out."""
        if payer is not None:
            self.put(copy_with(self[payer], cash=self[payer].cash - amount))
        if payee is not None:
            self.put(copy_with(self[payee], cash=self[payee].cash + amount))

    def give(self, seat: Seat, goods: Goods) -> None:
        self.put(copy_with(self[seat], goods=self[seat].goods + goods))

    def take(self, seat: Seat, goods: Goods) -> None:
        self.put(copy_with(self[seat], goods=self[seat].goods - goods))

    def deny(self, seat: Seat, goods: Goods) -> None:
        denied = dict.fromkeys(self[seat].denied + goods.cards)
        self.put(copy_with(self[seat], denied=tuple(denied)))

    def box(self, goods: Goods) -> None:
        self.position = copy_with(self.position, box=self.position.box + goods)

    def restock(self, locations: int = 0, oscars: int = 0) -> None:
        self.position = copy_with(
            self.position,
            locations_left=self.position.locations_left + locations,
            oscars_left=self.position.oscars_left + oscars,
        )

    def surrender(self, seat: Seat, goods: Goods) -> None:
        """Hand goods to the bank, which boxes cards and companies and sells locations again."""
        self.take(seat, goods)
        self.box(Goods(goods.cards, goods.companies))
        self.restock(locations=goods.locations)

    def draw(self, count: int = 1) -> tuple[str, ...]:
        cards, self.deck = self.deck[:count], self.deck[count:]
        self.position = copy_with(self.position, cards_left=len(self.deck))
        return cards

    def shuffle_deck(self, cards: tuple[str, ...]) -> None:
        self.deck, self.chance = self.chance.shuffled("deck", cards)
        self.position = copy_with(self.position, cards_left=len(self.deck))
