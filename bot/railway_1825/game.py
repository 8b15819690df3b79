"""1825: what a table needs to play it."""

import math
from collections.abc import Mapping

from pydantic import JsonValue

from bot.game import Formats, Game, Length, Manual, Setting
from bot.game.formats import AT_LEISURE, OVER_DAYS, TONIGHT
from bot.game.parts import Computers, Highlights, OrderFormat, Scoring, Turn, Turns, Wording
from bot.game.practice import Copying, Practice
from bot.railway_1825 import carrying_back, hints, narration, prompts
from bot.railway_1825.context import TableView
from bot.railway_1825.digest import ACCOUNTS
from bot.railway_1825.draft import turn_at_deadline
from bot.railway_1825.kept_plans import ORDERS_JSON
from bot.railway_1825.lesson import LESSON
from bot.railway_1825.pictures import PICTURES
from bot.railway_1825.topics import topics
from data.railway_1825 import default_edition
from engine.core.money import money
from engine.core.phrases import Text, lines, phrase
from engine.railway_1825 import Financier, Magnate, Railway1825, Railway1825V1, View
from engine.railway_1825 import events as ev
from engine.railway_1825.actions import Move
from engine.railway_1825.events import Event
from engine.railway_1825.state import CompanyTurn

_UNITS = {
    "1": phrase("The South, for 2 to 5 players."),
    "2": phrase("The Midlands, for 2 to 4."),
    "3": phrase("The North, for 2."),
    "1+2": phrase("The South and the Midlands, for 3 to 7."),
    "2+3": phrase("The Midlands and the North, for 3 to 5."),
    "1+2+3": phrase("All of Britain, for 4 to 8, or 9 with an R kit."),
}
_KITS = {
    "R1": phrase("Wales, with the minors Cam and TV. Needs Unit 1."),
    "R2": phrase("The South West, with the minor S&DR. Needs Unit 1."),
    "R3": phrase("Norfolk, with the minor M&GN. Needs Unit 1."),
    "K1": phrase("More tiles. Not with D1."),
    "K2": phrase("Advanced trains. Needs K3, and Unit 1 or 2."),
    "K3": phrase("Phase 4, with 6- and 7-trains and grey tiles."),
    "K5": phrase("The minors FR and NS. Needs Unit 2."),
    "K6": phrase("Advanced tiles. Not with D1."),
    "K7": phrase("The minor LT&S. Needs Unit 1."),
    "D1": phrase("More tiles, in place of K1 and K6."),
    "U3+": phrase("Tank and U3 trains for Unit 3, which the sheet's numbers have already."),
    "DB1": phrase("Tiles 887 and 888 in place of 87 and 88. Needs Unit 1 or 3."),
    "DB2": phrase("SECR at {par}, and Ashford free. Needs Unit 1.", par=money(67)),
    "DB3": phrase("A revised Scotland. Needs Unit 3."),
}


def _size(rules: Railway1825, options: Mapping[str, str], players: int) -> float:
    """A game's relative length, from its companies and its bank. The powers fit the calendar."""
    companies, bank = len(rules.setup.charters), rules.setup.terms(players).bank
    return math.pow(companies, 0.4) * math.pow(bank, 0.25)


def _turn(view: View) -> Turn | None:
    position, turn = view.position, view.position.turn
    if not isinstance(turn, CompanyTurn):
        return None
    director = position.companies[turn.company].director
    name = f"{position.stock_round}.{position.operating_round} {turn.company}"
    offers = [position.decision] if turn.offer else []
    return None if director is None else Turn(director, name, position.decision, offers)


class Railway1825Game(Game[Move, Event, View]):
    rules = Railway1825
    older_rules = (Railway1825V1,)
    title = "1825"
    manual = Manual(
        blurb=phrase(
            "Invest in Britain's railways, build them, run their trains, and finish the richest."
        ),
        goal=phrase(
            "📈 Buy shares. Whoever holds the most of a company directs it.\n"
            "🚂 Directors lay track and run trains. Paying out the revenue raises the share "
            "price.\n"
            "🏆 When the bank runs out, the most in cash and shares wins."
        ),
        commands=lines(
            phrase("`/1825 turn` your turn, with buttons. Or type its steps:"),
            phrase("`/1825 buy` `/1825 sell` `/1825 pass` in a stock round"),
            phrase(
                "`/1825 lay` `/1825 token` `/1825 run` `/1825 pay` `/1825 withhold` `/1825 train` "
                "`/1825 offer`, then `/1825 done`; `/1825 back` takes one back"
            ),
            phrase("`/1825 lease` `/1825 answer` `/1825 discard` when they are called for"),
            phrase(
                "`/1825 map` `/1825 shares` `/1825 prices` `/1825 company` `/1825 supply` "
                "look around"
            ),
            phrase(
                "`/1825 history` revenue, worth and the bank. `map` and `shares` also look back"
            ),
            phrase("`/1825 plan` try out or queue a turn while you wait"),
            phrase("`/1825 orders` let me buy, pass, or run and pay for you"),
            phrase("`/1825 setup` the starting numbers, for any table"),
        ),
        credit=phrase(
            "1825 is by Francis Tresham. Its map, tiles and companies are as the 18xx.games "
            "project records them. This is an unofficial fan version."
        ),
        topics=lambda rules: topics(rules.setup),
        by_purpose={
            "board": ["/1825 map"],
            "holdings": ["/1825 shares", "/1825 company"],
            "orders": ["/1825 orders"],
            "move": ["/1825 turn"],
            "buy": ["/1825 buy"],
            "sell": ["/1825 sell"],
            "pass": ["/1825 pass"],
            "answer": ["/1825 answer"],
        },
    )
    pictures = PICTURES
    accounts = ACCOUNTS
    settings = (
        Setting("units", phrase("Units", context="boxes of 1825"), _UNITS),
        Setting("kits", phrase("Kits"), _KITS, several=True),
        Setting(
            "bank",
            phrase("Bank"),
            {
                "standard": phrase("One unit's."),
                "large": phrase("{bank}, for a longer game.", bank=money(10_000)),
                "summed": phrase("The units' banks added up."),
            },
            names={
                "standard": phrase("standard", context="size of the bank"),
                "large": phrase("large", context="size of the bank"),
                "summed": phrase("summed", context="size of the bank"),
            },
        ),
        Setting(
            "numbers",
            phrase("Numbers", context="which figures a game uses"),
            {
                "sheet": phrase(
                    "The reference sheet's banks, trains and limits, and the printed rules."
                ),
                "recorded": phrase("The banks, trains, limits and rules of 18xx.games."),
            },
            names={
                "sheet": phrase("sheet", context="which figures a game uses"),
                "recorded": phrase("recorded", context="which figures a game uses"),
            },
        ),
    )
    formats = Formats(
        (OVER_DAYS, TONIGHT, AT_LEISURE), Length(("units",), _size, seconds_a_move=45)
    )
    scoring = Scoring(money, lambda view: view.position.round_from(view.position.priority))
    computers = Computers(
        {
            "financier": lambda _, random: Financier(random),
            "magnate": lambda _, random: Magnate(random),
        },
        stand_in="magnate",
        hint=hints.hint,
        practice=Practice(lesson=LESSON, copying=Copying(carrying_back.offer_turns.custom_id)),
    )
    orders = OrderFormat(ORDERS_JSON)
    turns = Turns(_turn, finish_draft=turn_at_deadline)
    wording = Wording(
        narration.first_line_is_about,
        final_buttons=prompts.looking_buttons,
        highlights=Highlights(
            lambda event: isinstance(event, ev.Floated | ev.PhaseBegan | ev.BankBroke),
            phrase(
                "I will DM you when a company floats, a phase begins or the bank breaks, and the "
                "result."
            ),
        ),
    )

    describe_default = staticmethod(narration.default_in_words)
    narrate = staticmethod(narration.narrate)
    prompt = staticmethod(prompts.prompt)
    summary = staticmethod(prompts.summary)

    def edition(self) -> JsonValue:
        return default_edition().model_dump(mode="json", exclude_defaults=True)

    def describe_decision(self, table: TableView, decision: int) -> Text:
        return prompts.decision_in_words(table.view)
