"""1825's lesson: float LNWR, join it to Birmingham, buy a train, and pay a dividend."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

from bot.game.practice import Lesson, Step
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.messages.controls import Button, Part, Reply
from bot.messages.matching import nth
from bot.railway_1825 import panel, stock_turn
from bot.railway_1825.context import TableView
from bot.railway_1825.lesson_tips import TO_BIRMINGHAM
from bot.railway_1825.open_drafts import open_draft
from bot.railway_1825.pictures import close_up
from engine.core.money import money
from engine.core.phrases import Phrase, phrase
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.backer import Backer
from renders.picture import Picture
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.maps import draw_map

_Actions: TypeAlias = Sequence[do.Action]

routes = Routes()

_COMPANY = "LNWR"


@routes.add("rail.lesson-buy")
async def buy(ctx: Context) -> Reply | None:
    """Buy the one certificate on sale, which needs no menu."""
    draft = await open_draft(ctx, step="stock")
    if draft.stored:
        return await panel.show(draft)
    on_sale = await draft.table.think(lambda: stock_turn.purchases(draft.view))
    return await draft.post(nth(on_sale, 0))


def _turns(is_allowed: Callable[[_Actions], bool]) -> Callable[[View, do.Move], bool]:
    """Judge a turn by its actions. A draft is judged as it grows, so it may be any part of one."""
    return lambda view, move: isinstance(move, do.Turn) and is_allowed(move.actions)


def _has(actions: _Actions, kind: type[do.Action]) -> bool:
    return any(isinstance(action, kind) for action in actions)


def _buys(actions: _Actions) -> bool:
    return list(actions) != [do.EndTurn()]


def _passes(actions: _Actions) -> bool:
    return {*actions} <= {do.EndTurn()}


def _sells_nothing(actions: _Actions) -> bool:
    return not (_has(actions, do.Sell) or _has(actions, do.SellPrivate))


def _gets_ready_to_earn(actions: _Actions) -> bool:
    ends_with_no_train = _has(actions, do.EndTurn) and not _has(actions, do.BuyTrain)
    return {*actions[:1]} <= {TO_BIRMINGHAM} and not ends_with_no_train


def _pays(actions: _Actions) -> bool:
    return {do.Run(), do.Dividend(pay=False)}.isdisjoint(actions)


def _button(label: Phrase, custom_id: Callable[..., str]) -> Callable[[TableView], list[Part]]:
    def prompts(table: TableView) -> list[Part]:
        ref = table.ref(table.view.position.decision)
        return [Part("", [(Button(table.say(label), custom_id(ref), "primary"),)])]

    return prompts


def _market(table: TableView) -> list[Part]:
    return [
        Part(
            "",
            stock_turn.prompt_rows(table.say, table.view, table.ref(table.view.position.decision)),
        )
    ]


def _holdings(table: TableView) -> Picture:
    return draw_holdings(table.say, table.view, table.row.names)


def _network(table: TableView) -> Picture:
    return close_up(table.say, table.view, ())


_OPERATE = _button(phrase("Operate {company}", company=_COMPANY), panel.open_panel.custom_id)

LESSON: Lesson[do.Move, ev.Event, View] = Lesson(
    seed="lesson 5",
    players=4,
    names=("Brunel", "Hudson", "Locke"),
    opponent=lambda rules, random: Backer(_COMPANY),
    steps=[
        Step(
            phrase(
                "You invest in Britain's first railways, and **the richest player wins**.\n"
                "In a **stock round**, players take turns to buy a share. A company's first "
                "buyer takes two, and becomes its **director**. Start the London & North "
                "Western."
            ),
            allows=_turns(_buys),
            steer=phrase("You need a company to run, so start LNWR."),
            prompts=_button(phrase("Start LNWR: 20% for {price}", price=money(200)), buy.custom_id),
            picture=lambda table: draw_map(table.say, table.view),
            tells_story=False,
        ),
        Step(
            phrase(
                "Your rivals want in. Whoever holds the most is the director, and that is still "
                "you.\n"
                "LNWR **floats**, and opens for business, once 60% is sold. One more share will "
                "do it."
            ),
            allows=_turns(_buys),
            steer=phrase("LNWR cannot float without one more share."),
            prompts=_button(phrase("Buy 10% for {price}", price=money(100)), buy.custom_id),
            picture=_holdings,
        ),
        Step(
            phrase(
                "LNWR has floated, with {cash} in its **treasury**. That money is the company's, "
                "and never yours.\n"
                "The stock round ends when everyone passes in a row.",
                cash=money(1000),
            ),
            allows=_turns(_passes),
            steer=phrase("You have enough shares for now, so pass."),
            prompts=_button(panel.PASS, stock_turn.pass_.custom_id),
            picture=_holdings,
        ),
        Step(
            phrase(
                "In an **operating round**, each director takes a company's turn: **build** "
                "track, **run** trains, **pay** out, then **buy** trains.\n"
                "-# Privates are tiny companies that pay their owner each round. You were dealt "
                "one."
            ),
            allows=_turns(_gets_ready_to_earn),
            steer=phrase(
                "Not yet: LNWR needs a line and a train. Begin with **T14**, then **1**, and buy "
                "a 2-train before you post. **Operate LNWR** goes on where you were."
            ),
            prompts=_OPERATE,
            picture=_network,
        ),
        Step(
            phrase(
                "The two kinds of round alternate. From now on you may also **sell** shares, at "
                "the company's price. Yours are about to earn, so keep them and **Pass**."
            ),
            allows=_turns(_sells_nothing),
            steer=phrase("Keep what you have until it has paid you."),
            until=lambda events: any(isinstance(event, ev.TurnBegan) for event in events),
            tip=phrase("Keep your shares for now, and **Pass**."),
            prompts=_market,
            picture=_holdings,
        ),
        Step(
            phrase(
                "Time to make money! A train runs from one of its company's tokens, and earns "
                "the value of its stops: {less} for Wolverton and {more} for Birmingham.",
                less=money(10),
                more=money(40),
            ),
            allows=_turns(_pays),
            steer=phrase("This time, run and **Pay**. **Operate LNWR** goes on where you were."),
            prompts=_OPERATE,
            picture=_network,
            tells_story=False,
        ),
    ],
    closing=phrase(
        "**Your first dividend!** Paying out more than half the share price also raises it.\n"
        "From here, longer lines and bigger trains earn more, and new companies open as the old "
        "sell out. Beware: the first 5-train scraps every 2-train.\n"
        "🏆 Dividends drain the bank. When it runs out, **the most in cash and shares wins**. "
        "Treasuries count for nothing."
    ),
)
