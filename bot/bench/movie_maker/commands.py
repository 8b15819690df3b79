"""Movie Maker's scripts for `backlot bench commands`, played with the largest edition."""

import copy
import json
from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

from bot.bench.commands.looking_back import look_back
from bot.bench.commands.script import SUGGESTED, Place, Scripts, Start, latest
from bot.bench.seeding import WHOLE_GAME, ComputerGame
from bot.registry import GAMES
from engine.core.phrases import ENGLISH
from engine.movie_maker import MovieMaker, deals, legality
from engine.movie_maker import actions as do
from engine.movie_maker.cash_risk import cash_risk
from engine.movie_maker.defaults import default
from engine.movie_maker.names import describe
from engine.movie_maker.state import ToBuy, View

_GAME = GAMES[MovieMaker.game]
_HOARDER = 0
_MOST_CARDS = {"stories": 22, "directors": 22, "stars": 44}

scripts = Scripts()


def largest_edition(*, rich: bool = False) -> dict[str, Any]:
    """An edition with all the cards that one may have, each of them on the table.

    A `rich` one has £20m to start, and needs one location a film.
    """
    edition: Any = copy.deepcopy(_GAME.rules.load(_GAME.edition(), {}).pinned()[0])
    for kind, most in _MOST_CARDS.items():
        cards = [{key: card[key] for key in card if key != "producers"} for card in edition[kind]]
        more = (card | {"id": f"{card['id']}-2", "name": f"{card['name']} II"} for card in cards)
        edition[kind] = [*cards, *more][:most]
    if rich:
        edition["prices"]["starting_cash"] = 20_000_000
        edition["genres"] = [genre | {"locations": 1} for genre in edition["genres"]]
    return dict(edition)


def largest_edition_file() -> bytes:
    return "\n".join(f"{key} = {_toml(value)}" for key, value in largest_edition().items()).encode()


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{key} = {_toml(inner)}' for key, inner in value.items())}}}"
    return f"[{', '.join(map(_toml, value))}]" if isinstance(value, list) else json.dumps(value)


@cache
def usual_game() -> ComputerGame:
    return ComputerGame(_GAME, 4, "c", {}, WHOLE_GAME)


@cache
def _largest_game(seed: int, **options: str) -> ComputerGame:
    options = {"variant": "extended", "deals": "fair", **options}
    return ComputerGame(_GAME, 6, str(seed), options, WHOLE_GAME, largest_edition())


def _when(wanted: Callable[[View, do.Action], object], **options: str) -> Callable[[], Start]:
    return lambda: latest((_largest_game(seed, **options) for seed in range(50)), wanted)


def _before(kind: type[do.Action], **options: str) -> Callable[[], Start]:
    return _when(lambda _, action: isinstance(action, kind), **options)


def _is_free_to_deal(view: View, action: do.Action) -> bool:
    position = view.position
    has_spares = all(len(producer.goods.cards) > 1 for producer in position.after(view.me.seat)[:1])
    is_quiet = isinstance(action, do.Roll) and not (position.auctions or position.offers)
    return is_quiet and has_spares and len(view.me.goods.cards) > 1 and bool(view.me.showing)


def _is_offered_a_card(view: View, action: do.Action) -> bool:
    question = view.position.question
    is_card = isinstance(question, ToBuy) and bool(question.goods.cards)
    return is_card and isinstance(action, do.Buy) and not cash_risk(view, action)


def _is_risky(kind: type[do.Action]) -> Callable[[View, do.Action], object]:
    return lambda view, action: isinstance(action, kind) and cash_risk(view, action)


class _Hoarding:
    """One seat buys all that it can and makes no film. The others buy only now and then."""

    def choose(self, view: View, decision: int) -> do.Action:
        buys = view.seat == _HOARDER or not view.me.goods.cards
        wanted = (do.Buy, do.Bid) if buys else (do.Decline, do.Pass)
        legal = (action for action in legality.legal(view, decision) if isinstance(action, wanted))
        return next(legal, None) or default(view, decision)


def _hoard() -> Start:
    edition, options = largest_edition(rich=True), {"deals": "fair"}
    played = ComputerGame(_GAME, 3, "hoard", options, WHOLE_GAME, edition, lambda *_: _Hoarding())
    return latest([played], lambda view, action: view.seat == _HOARDER and action == do.Roll())


@scripts.add(_hoard)
async def hoarded_hand(place: Place) -> None:
    hoarder, rival = place.mover, place.others[0]
    for player in (rival, hoarder):
        await player.type("hand")
        await player.type("trade")
        await player.press("mm.partner", "mm.tick", "mm.cash-form", pay="100k")
    await hoarder.type("trade", player=rival.user, give=SUGGESTED)
    await rival.type("trade", player=hoarder.user, get=SUGGESTED)
    await hoarder.type("film")
    await hoarder.press("mm.casting", "mm.make")
    await hoarder.type("film", story=SUGGESTED)
    await hoarder.type("film")
    await hoarder.press("mm.make-form", title="Too Much of Everything")
    await hoarder.type("title")
    await hoarder.press("mm.hand", "mm.titles", "mm.title-form", title="More Is More")
    await place.moderator.type("mod reset", text=SUGGESTED)
    await hoarder.type("auction")
    await hoarder.press("mm.reserve-form")
    await rival.type("game status")
    await rival.type("bid", amount=SUGGESTED)
    await hoarder.type("game status")
    await hoarder.press("game.hint")
    await hoarder.press("mm.hand", "mm.bank", "mm.roll")
    await hoarder.type("orders", preset="routine")


@scripts.add(_when(_is_free_to_deal, deals="free"))
async def trading(place: Place) -> None:
    maker, partner = place.mover, place.players[place.view.position.after(place.mover_seat)[0].seat]
    await look_back(place)
    await place.moderator.type("mod deals")

    async def offer() -> None:
        await maker.type("trade", player=partner.user, give="10k", get=SUGGESTED)

    await maker.press("mm.trade", "mm.partner", "mm.tick", "mm.note", "mm.withdraw")
    await offer()
    await maker.type("offer withdraw")
    await offer()
    await partner.press("mm.counter", "mm.reject")
    await offer()
    await partner.type("offer counter")
    await partner.type("offer decline")
    await offer()
    await partner.type("offer accept")
    await partner.press("mm.accept-ask", "mm.accept")


@scripts.add(
    _when(
        lambda view, action: _is_free_to_deal(view, action) and view.position.rolls_left,
        turns="long",
    )
)
async def loans_and_orders(place: Place) -> None:
    player = place.mover
    await player.type("board", roll=SUGGESTED)
    await player.type("board")
    await player.press("mm.past-roll")
    await player.press(
        "mm.hand",
        "mm.board",
        "mm.hand",
        "mm.lots",
        "mm.hand",
        "mm.bank",
        "mm.borrow-ask",
        "mm.borrow",
    )
    await player.type("repay", film=SUGGESTED)
    await player.press("mm.hand", "mm.bank", "mm.repay-ask", "mm.repay")
    await player.type("borrow", film=SUGGESTED)
    await player.press("mm.roll-on")
    await player.type("orders")
    await player.press("mm.orders-choose", "mm.orders-form", "mm.orders-switch", "mm.orders-preset")


@scripts.add(_when(_is_offered_a_card, auction="open"))
async def auction(place: Place) -> None:
    richest = sorted(place.view.position.after(place.mover_seat), key=lambda one: -one.cash)
    first, second, *others = (place.players[producer.seat] for producer in richest)
    await place.mover.press("mm.decline")
    await first.press("mm.bid")
    await first.press("mm.bid-form", amount="150k")
    await second.press("mm.bid-form", amount="160k")
    await others[0].press("mm.pass")
    await others[1].type("pass")


@scripts.add(_when(_is_free_to_deal))
async def several_lots(place: Place) -> None:
    seller = place.mover
    bidder = place.players[
        max(place.view.position.after(place.mover_seat), key=attrgetter("cash")).seat
    ]
    for _ in range(2):
        await seller.type("auction", item=SUGGESTED)
    await bidder.press_unshown("mm.all-lots")
    await bidder.press("mm.bid")
    await bidder.press_unshown("mm.all-lots")
    await bidder.press("mm.other-lot", amount="pass")
    passer = next(player for player in place.others if player is not bidder)
    await passer.press("game.my-move", "mm.pass-rest")
    await passer.press_unshown("mm.orders-pass")


@scripts.add(_when(_is_offered_a_card))
async def purchase(place: Place) -> None:
    await place.mover.type("choose")
    await place.mover.press("mm.buy")
    await place.take_back()
    await place.mover.type("buy")
    await place.take_back()
    await place.mover.press("game.my-move", "game.hint", "game.hint-play")


@scripts.add(_when(_is_risky(do.Buy)))
async def risky_purchase(place: Place) -> None:
    await place.mover.type("buy", count=str(place.action.count))
    await place.mover.press("mm.buy-anyway")


@scripts.add(_when(_is_risky(do.Bid)))
async def risky_bid(place: Place) -> None:
    view = place.view
    lot = ENGLISH(describe(view.edition, view.position.auction(place.action.auction).lot))
    await place.mover.type("bid", amount=str(place.action.amount), lot=lot)
    await place.mover.press("mm.bid-anyway")


@scripts.add(
    _when(lambda view, action: action == do.Roll() and next(deals.suggestions(view), None))
)
async def roll(place: Place) -> None:
    await place.mover.press("mm.trade", "mm.deal", "mm.roll")
    await place.take_back()
    await place.mover.type("roll")


@scripts.add(_before(do.Roll), is_extra=True)
async def replay_of_movie_maker(place: Place) -> None:
    await place.mover.type("game replay")


@scripts.add(lambda: latest([usual_game()], lambda *_: True))
async def review(place: Place) -> None:
    await place.moderator.type("mod end")
    await place.moderator.press("mod.end")
    await place.mover.type("game review")
    for section in ("Luck", "My choices", "Bids"):
        await place.mover.press("review.section", label=section)
    await place.mover.press_unshown("review.page", 3, 2)
    await place.mover.press_unshown("past.review")


@scripts.add(_before(do.Roll), is_extra=True)
async def review_of_the_largest_game(place: Place) -> None:
    await review(place)


@scripts.add(_before(do.Sell))
async def debt(place: Place) -> None:
    await place.mover.type("sell")
    await place.mover.press("mm.sale", "mm.sell")


@scripts.add(_before(do.Retake))
async def retake(place: Place) -> None:
    await place.mover.press("mm.retake")


@scripts.add(_before(do.GiveUp))
async def giving_up(place: Place) -> None:
    await place.mover.press("mm.give-up")


@scripts.add(_before(do.PlaceOscar))
async def oscar(place: Place) -> None:
    await place.mover.press("mm.oscar")
