"""Casting, as the shared table sees it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from pydantic import JsonValue

from bot.casting import agents, director, looking, narration, pictures, prompts
from bot.casting.table import Stage, group
from bot.casting.topics import TOPICS
from bot.game import Game, Setting, Words
from bot.ui.controls import Prompt
from data.casting import default_edition, default_edition_text, portrait, read_edition
from engine.casting import Casting, Scripted, View
from engine.casting.actions import Action
from engine.casting.events import Event, Revealed
from engine.casting.words import dollars
from engine.core import Decision, Unreadable
from engine.core.export import AnyRules
from engine.core.match import RandomPlayer
from renders.casting import draw_credits
from renders.lettering import printable
from renders.picture import Picture

# A question, the answers, the placement and the bets. Writing and placing count double.
_WAITS_A_ROUND = 6


class CastingGame(Game[Action, Event, View]):
    rules = Casting
    title = "Casting"
    blurb = "Seven faces, one question. Answer as your face would, and hope the Director can tell."
    goal = (
        "🤫 Each round you secretly speak for one of seven faces, and answer a question as they "
        "would.\n"
        "🎬 The Director guesses who said what. You both earn if they recognise you.\n"
        "🏆 Bet on how many they got right. When everyone has directed, the most money wins."
    )
    credit = (
        "Casting is by Romaric Galonnier, published by Blue Cocker. This is an unofficial fan "
        "version, with its own questions and with portraits made from Open Peeps."
    )
    help = (
        "`/casting face` `answer` `bet` as an agent\n"
        "`/casting ask` `place` `box` as the Director\n"
        "`/casting lineup` `reveal` `money` look around"
    )
    settings = (
        Setting(
            "director",
            "First Director",
            {"random": "Or name whoever last went to the cinema."}
            | {str(n): f"Player {n} in the lobby's list." for n in range(1, Casting.seats.stop)},
        ),
    )
    commands = (group,)
    routes = (*agents.routes, *director.routes, *looking.routes)

    def __init__(self) -> None:
        self.players = {"scripted": lambda rules, random: Scripted(random), "random": RandomPlayer}
        self.pictures = pictures.BY_NAME

    def edition(self) -> JsonValue:
        return default_edition().model_dump(mode="json")

    def edition_text(self) -> str:
        return default_edition_text()

    def read_edition(self, text: str) -> JsonValue:
        edition = read_edition(text)
        for tile in edition.tiles:
            portrait(tile.actress.portrait)
            portrait(tile.actor.portrait)
        for number, card in enumerate(edition.cards):
            if not all(printable(question, "") for question in card):
                raise Unreadable(f"edition: cards.{number}: no font here can draw it")
        return edition.model_dump(mode="json")

    def usual_waits(self, rules: AnyRules, players: int) -> int:
        return _WAITS_A_ROUND * players

    def describe(self, view: View, default: Action) -> str:
        return narration.DEFAULTS[view.position.phase]

    def score(self, points: int) -> str:
        return dollars(points)

    def topics(self, rules: AnyRules) -> Mapping[str, str]:
        return TOPICS

    def narrate(self, stage: Stage, events: Sequence[Event]) -> list[str]:
        return narration.narrate(stage, events)

    def prompt(self, stage: Stage, decision: Decision) -> Prompt:
        return prompts.prompt(stage, decision)

    def summary(self, stage: Stage) -> str:
        return looking.standing(stage)

    def aside(self, before: View, action: Action, after: View) -> str | None:
        return agents.aside(action, after)

    def illustrated(self, events: Sequence[Event]) -> bool:
        return pictures.illustrated(events)

    def illustrate(self, view: View, words: Words, events: Sequence[Event]) -> list[Picture]:
        return pictures.illustrate(view, words, events)

    def finale(self, view: View, words: Words, scores: Sequence[Sequence[int]]) -> list[Picture]:
        return [draw_credits(view, words.names)]

    def tally(self, events: Iterable[Event]) -> Counter[str]:
        reveals = [event.reveal for event in events if isinstance(event, Revealed)]
        return Counter(
            rounds=len(reveals),
            answers=sum(reveal.answers for reveal in reveals),
            recognised=sum(reveal.correct for reveal in reveals),
            exact_bets=sum(bool(one.prize) for reveal in reveals for one in reveal.contracts),
        )
