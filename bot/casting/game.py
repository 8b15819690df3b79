"""Casting: what a table needs to play it."""

from pydantic import JsonValue

from bot.casting import agents, info_commands, narration, prompts
from bot.casting.context import TableView
from bot.casting.digest import ACCOUNTS
from bot.casting.edition_check import read_and_check
from bot.casting.lesson import LESSON
from bot.casting.pictures import PICTURES
from bot.casting.topics import TOPICS
from bot.game import Formats, Game, Length, Manual, Setting
from bot.game.parts import Computers, EditionFormat, Highlights, Scoring, Wording
from bot.game.practice import Practice
from data.casting import default_edition, default_edition_text
from engine.casting import Casting, Scripted, View
from engine.casting import events as ev
from engine.casting.actions import Action
from engine.casting.events import Event
from engine.casting.names import dollars
from engine.core.match import RandomPlayer
from engine.core.phrases import Text, phrase


class CastingGame(Game[Action, Event, View]):
    rules = Casting
    title = "Casting"
    manual = Manual(
        blurb=phrase(
            "Seven faces, one question. Answer as your face would, and hope the Director can tell."
        ),
        goal=phrase(
            "🤫 Each round you secretly speak for one of seven faces, and answer a question "
            "as they would.\n"
            "🎬 The Director guesses who said what. You both earn if they recognise you.\n"
            "🏆 Bet on how many they got right. When everyone has directed, the most money wins."
        ),
        commands=phrase(
            "`/casting face` `/casting answer` `/casting bet` as an agent\n"
            "`/casting ask` `/casting place` `/casting box` as the Director\n"
            "`/casting lineup` `/casting reveal` `/casting money` look around"
        ),
        credit=phrase(
            "Casting is by Romaric Galonnier, published by Blue Cocker. This is an unofficial fan "
            "version, with its own questions and with portraits made from Open Peeps."
        ),
        topics=lambda rules: TOPICS,
        by_purpose={
            "board": ["/casting lineup"],
            "holdings": ["/casting face", "/casting money"],
            "answer": ["/casting answer"],
        },
    )
    pictures = PICTURES
    accounts = ACCOUNTS
    settings = (
        Setting(
            "director",
            phrase("First Director"),
            {"random": phrase("Or name whoever last went to the cinema.")}
            | {
                str(n): phrase("Player {number} in the lobby's list.", number=n)
                for n in range(1, Casting.seats.stop)
            },
            names={"random": phrase("random", context="of who goes first")},
        ),
    )
    formats = Formats(length=Length())
    edition_format = EditionFormat(default_edition_text, read_and_check)
    scoring = Scoring(dollars, lambda view: [view.position.director, *view.position.to_direct])
    computers = Computers(
        {"scripted": lambda _, random: Scripted(random), "random": RandomPlayer},
        practice=Practice(lesson=LESSON),
    )
    wording = Wording(
        receipt=lambda before, action, after: agents.receipt(action, after),
        highlights=Highlights(
            lambda event: isinstance(event, ev.Revealed),
            phrase("I will DM you how each round comes out, and the result."),
        ),
    )

    narrate = staticmethod(narration.narrate)
    prompt = staticmethod(prompts.prompt)
    summary = staticmethod(info_commands.summary)

    def edition(self) -> JsonValue:
        return default_edition().model_dump(mode="json")

    def describe_decision(self, table: TableView, decision: int) -> Text:
        return prompts.decision_in_words(table)

    def describe_default(self, view: View, default: Action) -> Text:
        return narration.DEFAULT_MOVES[view.position.phase]
