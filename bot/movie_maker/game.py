"""Movie Maker, as the shared table sees it."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from pydantic import JsonValue, TypeAdapter

from bot.game import Game, Setting, Words
from bot.movie_maker import (
    advice,
    auctions,
    bank,
    bench,
    editions,
    films,
    hand,
    narration,
    offers,
    orders,
    peers,
    pictures,
    prompts,
    trades,
    turn,
)
from bot.movie_maker.table import Stage
from bot.movie_maker.topics import topics
from bot.ui.controls import Prompt
from data.movie_maker import default_edition, default_edition_text
from engine.core import Decision
from engine.core.match import RandomPlayer
from engine.core.words import money
from engine.movie_maker import Greedy, MovieMaker, Strong, View
from engine.movie_maker import events as ev
from engine.movie_maker.actions import Action
from engine.movie_maker.orders import Orders
from renders.movie_maker import prepare_boards
from renders.picture import Picture

_PARTS: tuple[Any, ...] = (turn, auctions, trades, offers, films, bank, hand, orders)
_WAITS_A_CARD = 3.3  # from `backlot simulate`
_TALLIED = {
    "rolls": ev.Rolled,
    "auctions": ev.AuctionOpened,
    "trades": ev.DealClosed,
    "films": ev.MadeFilm,
}


class MovieMakerGame(Game[Action, ev.Event, View]):
    rules = MovieMaker
    title = "Movie Maker"
    blurb = "Buy stories and stars, make films, and be the richest producer when the cards run out."
    goal = (
        "🎲 Roll and buy your way to a story, a director, two stars and some locations.\n"
        "🎬 Together they make a film, which is worth millions and pays you on every lap.\n"
        "🏆 When the cards run out, the richest producer wins."
    )
    credit = (
        "Movie Maker was published by Parker / Palitoy in 1968. This is an unofficial fan version."
    )
    help = (
        "`/roll` `/buy` `/choose` your turn\n"
        "`/auction` `/bid` `/pass` auctions\n"
        "`/trade` `/offer` deals\n"
        "`/film` make a film\n"
        "`/sell` `/borrow` `/repay` the bank\n"
        "`/hand` `/board` look around\n"
        "`/orders` let me roll, buy and bid for you"
    )
    settings = (
        Setting(
            "variant",
            "Length",
            {
                "standard": "Once through the deck.",
                "short": "Everyone starts with some cards.",
                "extended": "Discarded cards come round once more.",
            },
        ),
        Setting(
            "auction",
            "Auctions",
            {
                "sealed": "One secret bid each: best for slow play.",
                "open": "Public rising bids: best when all are online.",
            },
        ),
    )
    stand_in = "strong"
    orders = TypeAdapter(Orders)
    commands = tuple(command for part in _PARTS for command in part.commands)
    routes = tuple(route for part in _PARTS for route in part.routes)

    def __init__(self) -> None:
        self.players = {
            "greedy": lambda rules, random: Greedy(),
            "strong": lambda rules, random: Strong(),
            "random": RandomPlayer,
        }
        self.presets = orders.PRESETS
        self.benchmarks = {"render": bench.render, "strong": bench.strong, "peers": peers.compare}
        self.pictures = pictures.BY_NAME

    def edition(self) -> JsonValue:
        return default_edition().model_dump(mode="json")

    def edition_text(self) -> str:
        return default_edition_text()

    def read_edition(self, text: str) -> JsonValue:
        return editions.tried_out(text).model_dump(mode="json")

    def usual_waits(self, rules: Any, players: int) -> int:
        cards: int = len(rules.edition.cards)
        drawn: dict[str, float] = {
            "short": cards - players * rules.edition.short_deal,
            "extended": cards * 1.25,
        }
        return round(_WAITS_A_CARD * drawn.get(rules.options.variant, cards))

    def describe(self, view: View, default: Action) -> str:
        return narration.default_in_words(view, default)

    def score(self, points: int) -> str:
        return money(points)

    def topics(self, rules: Any) -> Mapping[str, str]:
        return topics(rules.edition)

    def narrate(self, stage: Stage, events: Sequence[ev.Event]) -> list[str]:
        return narration.narrate(stage, events)

    def prompt(self, stage: Stage, decision: Decision) -> Prompt:
        return prompts.prompt(stage, decision)

    def summary(self, stage: Stage) -> str:
        return advice.standing(stage)

    def aside(self, before: View, action: Action, after: View) -> str | None:
        return auctions.aside(before, action, after)

    def illustrated(self, events: Sequence[ev.Event]) -> bool:
        return pictures.illustrated(events)

    def illustrate(self, view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
        return pictures.illustrate(view, words.names, events)

    def rehearse(self) -> None:
        prepare_boards(default_edition(), self.rules.seats)

    def finale(self, view: View, words: Words, scores: Sequence[Sequence[int]]) -> list[Picture]:
        return pictures.finale(view, words.names, scores)

    def tally(self, events: Iterable[ev.Event]) -> Counter[str]:
        counts = Counter(dict.fromkeys([*_TALLIED, "bankruptcies"], 0))
        for event in events:
            counts.update(name for name, kind in _TALLIED.items() if isinstance(event, kind))
            counts["bankruptcies"] += isinstance(event, ev.WentOut) and event.how == "bankrupt"
        return counts
