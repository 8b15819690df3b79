"""Movie Maker: what a table needs to play it."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from pydantic import JsonValue

from bot.game import Formats, Game, Length, Manual, Setting
from bot.game.formats import AS_PRINTED, OVER_DAYS, TONIGHT
from bot.game.parts import (
    Computers,
    EditionFormat,
    Highlights,
    OrderFormat,
    Scoring,
    Turn,
    Turns,
    Wording,
    Writing,
)
from bot.game.practice import Practice
from bot.movie_maker import (
    awards_night,
    decisions,
    edition_check,
    fair_deals,
    hints,
    my_move,
    narration,
    orders,
    prompts,
    receipts,
    summaries,
)
from bot.movie_maker.asides import is_aside
from bot.movie_maker.digest import ACCOUNTS
from bot.movie_maker.game_review import REVIEW
from bot.movie_maker.lesson import LESSON
from bot.movie_maker.pictures import PICTURES
from bot.movie_maker.topics import topics
from data.movie_maker import default_edition, default_edition_text
from engine.core import Seat
from engine.core.match import RandomPlayer
from engine.core.money import money
from engine.core.phrases import Text, lines, phrase, sentences
from engine.movie_maker import (
    Greedy,
    MovieMaker,
    MovieMakerV1,
    Options,
    Strong,
    View,
    debts,
    supply,
)
from engine.movie_maker import events as ev
from engine.movie_maker.actions import Action, Pass, Roll
from engine.movie_maker.edition import SquareKind
from engine.movie_maker.state import Over, UnderAuction


def _size(rules: MovieMaker, options: Mapping[str, str], players: int) -> float:
    """The turns that it takes to draw every card."""
    edition = supply.on_the_table(
        rules.edition, Options.read({"supply": options["supply"]}), players
    )
    card_squares = sum(square.kind is SquareKind.PRODUCTION_CARD for square in edition.board)
    rolls = len(edition.cards) * len(edition.board) / card_squares
    return rolls / edition.long_turn if options["turns"] == "long" else rolls


def _turn(view: View) -> Turn | None:
    position, seat = view.position, view.position.turn
    if isinstance(position.question, UnderAuction | Over):
        return None
    made = [offer.id for offer in position.offers if offer.maker == seat and not offer.accepted]
    turn = Turn(seat, str(position.turn_number), position.question_id, made, shares_time=False)
    if view.options.turns != "long":
        return turn
    # A producer who is short of cash cannot go on until their own lots are sold.
    short = debts.shortfall(position, seat)
    opened = [auction for auction in position.auctions if auction.host == seat]
    deferred = [auction.id for auction in opened if auction.for_bank or not short]
    return replace(turn, shares_time=True, is_long=True, deferred=deferred)


def _describe_default_turn(view: View, default: Action) -> Text:
    rolls = phrase("Then I will make all your rolls without buying for you.")
    if isinstance(default, Roll | Pass):  # an auction has its own line in the warning
        return rolls
    return sentences(narration.default_in_words(view, default), rolls)


def _starting_order(view: View) -> Sequence[Seat]:
    first = view.position.turn
    return [first, *(producer.seat for producer in view.position.after(first))]


class MovieMakerGame(Game[Action, ev.Event, View]):
    rules = MovieMaker
    older_rules = (MovieMakerV1,)
    title = "Movie Maker"
    manual = Manual(
        blurb=phrase(
            "Buy stories and stars, make films, and be the richest producer when the cards run out."
        ),
        goal=(
            phrase(
                "🎲 Roll and buy your way to a story, a director, two stars and some locations.\n"
                "🎬 Together they make a film, which is worth millions and pays on every lap, "
                "unless it flops.\n"
                "🏆 When the cards run out, the richest producer wins."
            )
        ),
        commands=lines(
            phrase("`/roll` `/buy` `/choose` your turn"),
            phrase("`/auction` `/bid` `/pass` auctions"),
            phrase(
                "`/trade` `/offer accept` `/offer decline` `/offer counter` `/offer withdraw` deals"
            ),
            phrase("`/film` `/title` make a film, and name it"),
            phrase("`/sell` `/borrow` `/repay` the bank"),
            phrase("`/hand` `/board` look around"),
            phrase("`/orders` let me roll, buy and bid for you"),
        ),
        credit=(
            phrase(
                "Movie Maker was published by Parker / Palitoy in 1968. This is an unofficial "
                "fan version."
            )
        ),
        topics=topics,
        by_purpose={
            "board": ["/board"],
            "holdings": ["/hand"],
            "orders": ["/orders"],
            "move": ["/roll"],
            "buy": ["/buy", "/bid"],
            "sell": ["/sell"],
            "pass": ["/pass"],
            "answer": ["/choose"],
        },
    )
    pictures = PICTURES
    accounts = ACCOUNTS
    settings = (
        Setting(
            "variant",
            phrase("Length"),
            {
                "standard": phrase("Once through the deck."),
                "short": phrase("Everyone starts with some cards."),
                "extended": phrase("Discarded cards come round once more."),
            },
            names={
                "standard": phrase("standard", context="length of a game"),
                "short": phrase("short", context="length of a game"),
                "extended": phrase("extended", context="length of a game"),
            },
        ),
        Setting(
            "auction",
            phrase("Auctions"),
            {
                "sealed": phrase("One secret bid each: best for slow play."),
                "open": phrase("Public rising bids: best when all are online."),
            },
            names={
                "sealed": phrase("sealed", context="auctions"),
                "open": phrase("open", context="auctions"),
            },
        ),
        Setting(
            "turns",
            phrase("Turns"),
            {
                "single": phrase("One roll each, as printed."),
                "long": phrase("About a lap of rolls each: best over days."),
            },
            gathers=("long",),
            names={
                "single": phrase("single", context="turns"),
                "long": phrase("long", context="turns"),
            },
        ),
        Setting(
            "deals",
            phrase("Deals"),
            {
                "free": phrase("Any price that two players agree, as printed."),
                "fair": phrase("A limit on what one player can gain from another."),
            },
            in_seasons="fair",
            names={
                "free": phrase("free", context="deals"),
                "fair": phrase("fair", context="deals"),
            },
        ),
        Setting(
            "supply",
            phrase("Supply"),
            {
                "printed": phrase("The cards and locations in the box."),
                "generous": phrase(
                    "More for a big table, and free locations until your first film."
                ),
            },
            names={
                "printed": phrase("printed", context="supply"),
                "generous": phrase("generous", context="supply"),
            },
        ),
    )
    formats = Formats(
        (
            OVER_DAYS.with_rules(
                phrase("A lap of rolls in each turn, and enough for everyone to make a film."),
                variant="standard",
                turns="long",
                supply="generous",
            ),
            TONIGHT.with_rules(
                phrase("One sitting, with five minutes a move and some cards to start with."),
                variant="short",
                turns="single",
                supply="generous",
            ),
            AS_PRINTED.with_rules(
                phrase("The 1968 game, one roll at a time."),
                variant="standard",
                turns="single",
                deals="free",
                supply="printed",
            ),
        ),
        Length(("turns", "variant", "supply"), _size),
    )
    edition_format = EditionFormat(
        default_edition_text, edition_check.read_and_check, edition_check.preview
    )
    scoring = Scoring(money, _starting_order, fair_deals.lopsided_in_words, REVIEW)
    computers = Computers(
        {"greedy": lambda *_: Greedy(), "strong": lambda *_: Strong(), "random": RandomPlayer},
        stand_in="strong",
        hint=hints.hint,
        practice=Practice(options={"variant": "short", "supply": "generous"}, lesson=LESSON),
    )
    orders = OrderFormat(orders.STORED, orders.PRESETS)
    turns = Turns(_turn, _describe_default_turn, is_aside=is_aside)
    wording = Wording(
        narration.first_line_is_about,
        receipts.receipt,
        highlights=Highlights(
            lambda event: isinstance(event, ev.MadeFilm),
            phrase("I will DM you each premiere, and the result."),
        ),
        private_prompts=my_move.private_prompts,
        awards=awards_night.lines,
        final_buttons=awards_night.buttons,
        rule_of=decisions.rule_of,
    )
    writing = Writing(can_be_reset=True)

    describe_decision = staticmethod(decisions.in_words)
    describe_default = staticmethod(narration.default_in_words)
    narrate = staticmethod(narration.narrate)
    prompt = staticmethod(prompts.prompt)
    summary = staticmethod(summaries.standings_text)

    def edition(self) -> JsonValue:
        return default_edition().model_dump(mode="json")
