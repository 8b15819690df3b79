"""The open decision as the table sees it, and how the game stands."""

from bot.railway_1825 import depot, looking, market, orders, panel
from bot.railway_1825.table import Stage
from bot.railway_1825.words import round_name
from bot.ui.anchor import Anchor
from bot.ui.controls import Button, Prompt, Row
from engine.core import Decision
from engine.core.words import listed, money
from engine.railway_1825 import View, legality, shares, stock
from engine.railway_1825 import actions as do
from engine.railway_1825.state import Over
from engine.railway_1825.steps import Waiting, waiting


def prompt(stage: Stage, decision: Decision) -> Prompt:
    wait, anchor, lasting = waiting(stage.view), stage.anchor(decision.id), stage.anchor()
    assert wait
    view = View(stage.view.setup, stage.view.position, wait.seats[0])
    if wait.step == "stock":
        text, rows = _stock_text(stage, view), market.controls(view, anchor)
    else:
        text, rows = _operating(stage, view, wait, anchor)
    extras = (
        Button("What changed?", looking.catch_up.at(lasting)),
        Button("Map", looking.look.at(lasting, looking.MAP)),
        Button("Shares", looking.look.at(lasting, looking.SHARES)),
        Button("Orders", orders.panel.at(lasting), emoji="⚙️"),
    )
    return Prompt(text, rows, (extras,))


def _stock_text(stage: Stage, view: View) -> str:
    seat = view.stock_turn.seat
    task = "buy one certificate, or pass"
    if (over := stock.excess(view)) > 0:
        task = f"you are {over} over the certificate limit, so sell down"
    elif not market.purchases(view):
        task = "sell, or pass" if market.sales(view) else "you can only pass"
    lines = [f"{stage.call(seat)}, {task}. You have {panel.standing(view, seat)}."]
    if stopped := orders.of(stage, seat).stopped:
        lines.append(f"⚙️ Your standing orders have stopped. {stopped}")
    return "\n".join([*lines, *(f"-# {hint}" for hint in _hints(view)[:1])])


def _hints(view: View) -> list[str]:
    position = view.position
    hints = []
    if position.undealt:
        hints.append("Privates go first, cheapest first. Then companies can be started.")
    hints += [
        f"{name} floats, and starts to operate, when {unsold}% more is bought."
        for name, company in position.companies.items()
        if name not in position.active
        and not view.setup.charters[name].minor
        and (unsold := shares.to_float(company)) > 0
    ]
    if not position.companies:
        hints.append("Whoever holds the most of a company directs it, and runs its trains.")
    if view.stock_turn.passes + 1 == len(position.round_from(position.priority)):
        hints.insert(0, "If you pass too, this stock round ends.")
    return hints


def _operating(
    stage: Stage, view: View, wait: Waiting, anchor: Anchor
) -> tuple[str, tuple[Row, ...]]:
    you, company, turn = stage.call(*wait.seats), f"**{wait.companies[0]}**", view.turn

    def opening(label: str) -> Button:
        return Button(label, panel.open_panel.at(anchor), "primary")

    if turn.offer:
        withdrawing = "-# The buyer can press Decline to withdraw the offer."
        return f"{you}: {depot.question(view)}\n{withdrawing}", (depot.answers(anchor),)
    if wait.step == "discard":
        over = listed(f"**{name}**" for name in wait.companies)
        text = f"{you}, {over} must discard down to {view.phase.train_limit} trains."
        return text, ((opening("Discard…"),),)
    if wait.step == "home":
        return f"{you}, choose {company}'s home city.", ((opening("Choose…"),),)
    role = "as receiver, " * (view.company.director is None)
    text = f"{you}, {role}operate {company}: {panel.accounts(view)}."
    if wait.step == "trains" and legality.allowed(view, do.EndTurn()):
        row = (opening("Trains…"), Button("End the turn", market.pass_.at(anchor)))
        return f"{you}, {company} may buy trains: {panel.accounts(view)}.", (row,)
    after = f"Then {listed(turn.waiting[:3])}{'…' if turn.waiting[3:] else '.'}" * bool(
        turn.waiting
    )
    text += f"\n-# Nobody sees the turn until you post it. {after}".rstrip()
    return text, ((opening(f"Operate {turn.company}"),),)


def summary(stage: Stage) -> str:
    view, position = stage.view, stage.view.position
    scores = shares.scores(view)
    worths = ", ".join(
        f"{stage.name(seat)} {money(scores[seat])}"
        for seat in sorted(position.round_from(position.priority), key=lambda seat: -scores[seat])
    )
    if isinstance(position.turn, Over):
        return f"Final worth: {worths}."
    bank = "has run out" if position.bank_broken else f"has {money(position.bank)}"
    lines = [
        f"**{round_name(position.round)}**, phase {view.phase.name}. The bank {bank}.",
        f"Worth: {worths}.",
    ]
    if view.seat is not None and not position.players[view.seat].resigned:
        directed = [name for name, one in position.companies.items() if one.director == view.seat]
        directing = f", and direct {listed(directed)}" if directed else ""
        lines.append(f"You have {panel.standing(view, view.seat)}{directing}.")
    return "\n".join(lines)
