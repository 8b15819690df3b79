"""Lights, Camera, Action! behind the interface that all games share."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Self

from pydantic import JsonValue, TypeAdapter

from engine.core import Chance, Decision, Outcome, Refused, Rules, Seat, Step
from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca import fights, legality, production, renaming, story
from engine.lca.state import THE_SET, Film, State, View
from engine.lca.take import Take

_FILMS = TypeAdapter(Film)
# An export from before a film had these must still match its replay.
_PUBLISHED_ONCE_USED = ("renamed", "latest_posts", "in_scene", "yet_to_post")


class LightsCameraAction(Rules[State, do.Action, ev.Event, View]):
    """Seat 0 starts as the GM. Any other seat may come and go, so their number does not matter."""

    game = "lca"
    version = 1
    seats = legality.SEATS

    states = TypeAdapter(State)
    actions = TypeAdapter(do.Action)
    events = TypeAdapter(tuple[ev.Event, ...])

    @classmethod
    def load(cls, edition: JsonValue, options: Mapping[str, str]) -> Self:
        return cls()

    def pinned(self) -> tuple[JsonValue, dict[str, str]]:
        return {}, {}

    def start(self, players: int, chance: Chance) -> Step[State, ev.Event]:
        if players not in self.seats:
            raise Refused("A film has room for {most} people.", most=self.seats[-1])
        return Step(State(Film(), chance), (ev.Opened(gm=0),))

    def apply(self, state: State, seat: Seat, action: do.Action) -> Step[State, ev.Event]:
        view = self.view(state, seat)
        legality.check(view, action)
        take = Take(state)
        _perform(take, view, seat, action)
        fights.settle(take)
        return take.step()

    def view(self, state: State, seat: Seat | None) -> View:
        if seat is None or not 0 <= seat < self.seats[-1]:
            return View(state.film)
        return View(
            state.film, seat, tuple(roll for roller, roll in state.secret if roller == seat)
        )

    def decisions(self, view: View) -> list[Decision]:
        film = view.film
        if film.ended:
            return []
        # Silence only passes the spotlight on. It never counts as a missed deadline.
        main = Decision(THE_SET, film.spotlight, lapses=True)
        if fight := film.fight:
            main = Decision(
                fight.id, tuple(dict.fromkeys(map(film.player_of, fight.acting))) or (film.gm,)
            )
        calls = (
            Decision(call.id, (film.player_of(call.attempt.character),)) for call in film.calls
        )
        return [main, *calls]

    def check(self, view: View, action: do.Action) -> None:
        legality.check(view, action)

    def legal(self, view: View, decision: int | None = None) -> list[do.Action]:
        return [
            action for action in legality.candidates(view, decision) if self.allows(view, action)
        ]

    def default(self, view: View, decision: int) -> do.Action:
        film, fight = view.film, view.film.fight
        if decision == THE_SET:
            return do.Pass()
        if fight is None or decision != fight.id:
            return do.Answer(decision)
        if fight.acting:
            return do.Turn(
                tuple(one for one in fight.acting if film.player_of(one) == view.seat), "done"
            )
        blow = fight.blows[0]
        harm = fights.resulting_harm(film[blow.defender], fights.likely_harm(blow))
        return do.Rule(blow.defender, harm)

    def resignation(self) -> do.Action:
        return do.Resign()

    def reveals(self, events: Sequence[ev.Event]) -> bool:
        rolls = ev.Checked | ev.RolledInSecret | ev.Opposed | ev.FameChecked | ev.Attacked
        return any(
            isinstance(event, rolls)
            or (isinstance(event, ev.RoundBegan) and event.rolls)
            or (isinstance(event, ev.Harmed) and event.rounds)
            for event in events
        )

    def may_have_secrets(self, public: View, seat: Seat) -> bool:
        return False  # secret rolls are not shown to anyone who takes a seat over

    def rounds(self, view: View) -> float:
        return len(view.film.scenes)

    def in_play(self, view: View) -> list[Seat]:
        return [seat for seat in range(self.seats[-1]) if seat not in view.film.left]

    def scores(self, view: View) -> tuple[int, ...]:
        return ()

    def outcome(self, view: View) -> Outcome | None:
        return Outcome((), ()) if view.film.ended else None

    def publish(self, state: State) -> JsonValue:
        film, new = state.film, Film()
        unused = {one for one in _PUBLISHED_ONCE_USED if getattr(film, one) == getattr(new, one)}
        published: JsonValue = _FILMS.dump_python(film, mode="json", exclude=unused)
        return published

    def spectate(self, published: JsonValue) -> View:
        return View(_FILMS.validate_python(published))


def _perform(take: Take, view: View, seat: Seat, action: do.Action) -> None:
    match action:
        case do.Title(title):
            take.film = replace(take.film, title=title)
            take.tell(ev.Titled(title))
        case do.Scene():
            production.new_scene(take, action)
        case do.Narrate(words):
            take.tell(ev.Narrated(words))
        case do.Say():
            story.say(take, seat, action)
        case do.Pass():
            story.let_pass(take, seat)
        case do.Spotlight():
            story.point_spotlight(take, action)
        case do.Cast():
            production.cast(take, action)
        case do.Support():
            production.support(take, action)
        case do.Drop(character):
            production.drop(take, character)
        case do.Rename():
            renaming.rename(take, action)
        case do.HandOver(to):
            production.hand_over(take, to)
        case do.Correct():
            production.correct(take, action)
        case do.Check():
            production.check(take, seat, action)
        case do.CallFor():
            production.call_for(take, action)
        case do.Answer(call) | do.CallOff(call):
            production.close_call(take, call, roll=isinstance(action, do.Answer))
        case do.Oppose():
            production.oppose(take, action)
        case do.FameCheck(character):
            production.fame_check(take, character)
        case do.StartFight():
            fights.start(take, action)
        case do.EndFight():
            fights.end(take)
        case do.Goal():
            fights.state_goal(take, legality.fight_in(view), action)
        case do.Attack():
            fights.attack(take, legality.fight_in(view), action)
        case do.Turn():
            fights.take_turn(take, legality.fight_in(view), action)
        case do.Rule():
            fights.rule(take, action)
        case do.Wrap():
            production.wrap(take, action)
        case do.Resign():
            production.resign(take, seat)
