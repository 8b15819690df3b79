"""The public prompt for the open decision, and the game's summary."""

from bot.messages.controls import Button, Prompt, Row
from bot.messages.custom_ids import ControlRef
from bot.railway_1825 import buying_trains, info_commands, orders, panel, planning, stock_turn
from bot.railway_1825.browser import Subject
from bot.railway_1825.context import TableView
from bot.railway_1825.formatting import round_name
from bot.railway_1825.kept_plans import orders_of
from engine.core import Decision
from engine.core.phrases import Text, phrase
from engine.core.words import listed, money
from engine.railway_1825 import View, legality, shares, stock
from engine.railway_1825 import actions as do
from engine.railway_1825.next_turns import company_of
from engine.railway_1825.orders import is_own_turn
from engine.railway_1825.state import Over
from engine.railway_1825.steps import Waiting, waiting
from renders.railway_1825 import bank


def prompt(table: TableView, decision: Decision) -> Prompt:
    wait, ref, table_ref = waiting(table.view), table.ref(decision.id), table.ref()
    assert wait
    view = View(table.view.setup, table.view.position, wait.seats[0])
    if wait.step == "stock":
        text, rows = _stock_text(table, view), stock_turn.prompt_rows(table.say, view, ref)
    else:
        text, rows = _operating_prompt(table, view, wait, ref)
    if is_own_turn(view):
        text, rows = _with_what_stopped(table, view, ref, text, rows)
    ahead = (
        Button("Plan ahead", planning.open_overview.custom_id(table_ref), emoji="🗒️"),
        Button("Orders", orders.open_orders.custom_id(table_ref), emoji="⚙️"),
    )
    extras = (
        Button("What changed?", info_commands.show_recap.custom_id(table_ref)),
        *looking_buttons(table_ref),
    )
    if bank.is_near_breaking(view):
        text += f"\n-# 🏦 {bank.outlook(view)}"
    # In a copy nobody waits, so there is nothing to prepare.
    return Prompt(text, rows, (extras,) if table.row.copy_of else (extras, ahead))


def looking_buttons(ref: ControlRef) -> Row:
    return (
        Button("Map", info_commands.show_picture.custom_id(ref, Subject.MAP)),
        Button("Shares", info_commands.show_picture.custom_id(ref, Subject.SHARES)),
        Button("History", info_commands.show_picture.custom_id(ref, Subject.REVENUE)),
    )


def _with_what_stopped(
    table: TableView, view: View, ref: ControlRef, text: str, rows: tuple[Row, ...]
) -> tuple[str, tuple[Row, ...]]:
    """Why a plan was held back would tell the table what it was, so only its panel says that."""
    given, company = orders_of(table, view.seat), company_of(view)
    if (plan := given.plan_due(view)) and plan.held:
        why = Button("See why", panel.open_panel.custom_id(ref), "primary")
        *earlier, last = rows
        others = (control for control in last if control.custom_id != why.custom_id)
        rows = rows if company else (*earlier, (why, *others))
        return f"{text}\n⚙️ Your queued turn was held back. Open it to see why.", rows
    if (order := given.run_for(company)) and order.stopped:
        return f"{text}\n⚙️ Your order to run and pay has stopped. {table.say(order.stopped)}", rows
    return text, rows


def decision_in_words(view: View) -> Text:
    wait = waiting(view)
    assert wait
    if wait.step == "stock":
        return phrase("buy, sell or pass, with {cash}", cash=money(view.trader.cash))
    if offer := view.turn.offer:
        return phrase(
            "sell {company}'s {train}-train for {price}?",
            company=offer.seller,
            train=offer.train,
            price=money(offer.price),
        )
    company = wait.companies[0]
    tasks = {
        "discard": phrase("discard trains from {company}", company=company),
        "home": phrase("choose {company}'s home city", company=company),
        "trains": phrase("buy trains for {company}, or end its turn", company=company),
    }
    return tasks.get(wait.step, phrase("operate {company}", company=company))


def _stock_text(table: TableView, view: View) -> str:
    seat = view.stock_turn.seat
    task = "buy one certificate, or pass"
    if (over := stock.excess(view)) > 0:
        task = f"you are {over} over the certificate limit, so sell down"
    elif not stock_turn.purchases(view):
        task = "sell, or pass" if stock_turn.sales(view) else "you can only pass"
    lines = [f"{table.mention(seat)}, {task}. You have {panel.player_summary(view, seat)}."]
    if (given := orders_of(table, seat)).stopped:
        why = "Press **Orders** to see why." if given.is_secret else table.say(given.stopped)
        lines.append(f"⚙️ Your standing orders have stopped. {why}")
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


def _operating_prompt(
    table: TableView, view: View, wait: Waiting, ref: ControlRef
) -> tuple[str, tuple[Row, ...]]:
    mention, company, turn = table.mention(*wait.seats), f"**{wait.companies[0]}**", view.turn

    def panel_button(label: str) -> Button:
        return Button(label, panel.open_panel.custom_id(ref), "primary")

    if turn.offer:
        withdrawing = "-# The buyer can press Decline to withdraw the offer."
        return f"{mention}: {buying_trains.offer_question(view)}\n{withdrawing}", (
            buying_trains.offer_buttons(ref),
        )
    if wait.step == "discard":
        over = listed(f"**{name}**" for name in wait.companies)
        text = f"{mention}, {over} must discard down to {view.phase.train_limit} trains."
        return text, ((panel_button("Discard…"),),)
    if wait.step == "home":
        return f"{mention}, choose {company}'s home city.", ((panel_button("Choose…"),),)
    role = "as receiver, " * (view.company.director is None)
    text = f"{mention}, {role}operate {company}: {panel.company_summary(view)}."
    if wait.step == "trains" and legality.allowed(view, do.EndTurn()):
        row = (panel_button("Trains…"), Button("End the turn", stock_turn.pass_.custom_id(ref)))
        return f"{mention}, {company} may buy trains: {panel.company_summary(view)}.", (row,)
    after = f"Then {listed(turn.waiting[:3])}{'…' if turn.waiting[3:] else '.'}" * bool(
        turn.waiting
    )
    text += f"\n-# Nobody sees the turn until you post it. {after}".rstrip()
    return text, ((panel_button(f"Operate {turn.company}"),),)


def summary(table: TableView) -> str:
    view, position = table.view, table.view.position
    scores = shares.scores(view)
    worths = ", ".join(
        f"{table.name(seat)} {money(scores[seat])}"
        for seat in sorted(position.round_from(position.priority), key=lambda seat: -scores[seat])
    )
    if isinstance(position.turn, Over):
        return f"Final worth: {worths}."
    left = "" if position.bank_broken else f"Bank {money(position.bank)}. "
    lines = [
        f"**{round_name(position.round)}**, phase {view.phase.name}. {left}{bank.outlook(view)}",
        f"Worth: {worths}.",
    ]
    if view.seat is not None and not position.players[view.seat].resigned:
        directed = [
            name for name, company in position.companies.items() if company.director == view.seat
        ]
        directing = f", and direct {listed(directed)}" if directed else ""
        lines.append(f"You have {panel.player_summary(view, view.seat)}{directing}.")
    return "\n".join(lines)
