"""The public prompt for the open decision, and the game's summary."""

from bot.messages.controls import Button, Prompt, Row
from bot.messages.custom_ids import ControlRef
from bot.railway_1825 import buying_trains, info_commands, orders, panel, planning, stock_turn
from bot.railway_1825.browser import TABS, Subject
from bot.railway_1825.context import TableView
from bot.railway_1825.kept_plans import orders_of
from engine.core import Decision
from engine.core.money import money
from engine.core.phrases import (
    Phrase,
    Template,
    Text,
    joined,
    lines,
    listed,
    phrase,
    plural,
    sentences,
)
from engine.railway_1825 import View, legality, shares, stock
from engine.railway_1825 import actions as do
from engine.railway_1825.names import round_name
from engine.railway_1825.next_turns import company_of
from engine.railway_1825.orders import is_own_turn
from engine.railway_1825.state import Over
from engine.railway_1825.steps import Waiting, waiting
from renders.railway_1825 import bank

_MOST_NEXT = 3  # companies that are named as operating next


def prompt(table: TableView, decision: Decision) -> Prompt:
    say, wait, ref, table_ref = table.say, waiting(table.view), table.ref(decision.id), table.ref()
    assert wait
    view = View(table.view.setup, table.view.position, wait.seats[0])
    if wait.step == "stock":
        text, rows = _stock_text(table, view), stock_turn.prompt_rows(say, view, ref)
    else:
        text, rows = _operating_prompt(table, view, wait, ref)
    if is_own_turn(view):
        text, rows = _with_what_stopped(table, view, ref, text, rows)
    ahead = (
        Button(say("Plan ahead"), planning.open_overview.custom_id(table_ref), emoji="🗒️"),
        Button(say("Orders"), orders.open_orders.custom_id(table_ref), emoji="⚙️"),
    )
    extras = (
        Button(say("What changed?"), info_commands.show_recap.custom_id(table_ref)),
        *looking_buttons(table),
    )
    if bank.is_near_breaking(view):
        text = lines(text, joined(" ", ["-# 🏦", bank.outlook(view)]))
    # In a copy nobody waits, so there is nothing to prepare.
    return Prompt(say(text), rows, (extras,) if table.row.copy_of else (extras, ahead))


def looking_buttons(table: TableView) -> Row:
    return tuple(
        Button(table.say(TABS[subject]), info_commands.show_picture.custom_id(table.ref(), subject))
        for subject in (Subject.MAP, Subject.SHARES, Subject.REVENUE)
    )


def _with_what_stopped(
    table: TableView, view: View, ref: ControlRef, text: Text, rows: tuple[Row, ...]
) -> tuple[Text, tuple[Row, ...]]:
    """Why a plan was held back would tell the table what it was, so only its panel says that."""
    given, company = orders_of(table, view.seat), company_of(view)
    if (plan := given.plan_due(view)) and plan.held:
        why = Button(table.say("See why"), panel.open_panel.custom_id(ref), "primary")
        *earlier, last = rows
        others = (control for control in last if control.custom_id != why.custom_id)
        rows = rows if company else (*earlier, (why, *others))
        return lines(text, phrase("⚙️ Your queued turn was held back. Open it to see why.")), rows
    if (order := given.run_for(company)) and order.stopped:
        stopped = sentences(phrase("⚙️ Your order to run and pay has stopped."), order.stopped)
        return lines(text, stopped), rows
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


def _stock_text(table: TableView, view: View) -> Text:
    seat, stopped = view.stock_turn.seat, None
    task = sentences(_stock_task(view, table.mention(seat)), panel.player_summary(view, seat))
    if (given := orders_of(table, seat)).stopped:
        why = phrase("Press **Orders** to see why.") if given.is_secret else given.stopped
        stopped = sentences(phrase("⚙️ Your standing orders have stopped."), why)
    return lines(task, stopped, _stock_hint(view))


def _stock_task(view: View, player: str) -> Phrase:
    if (over := stock.excess(view)) > 0:
        return phrase(
            "{player}, you are {number} over the certificate limit, so sell down.",
            player=player,
            number=over,
        )
    if stock_turn.purchases(view):
        return phrase("{player}, buy one certificate, or pass.", player=player)
    if stock_turn.sales(view):
        return phrase("{player}, sell, or pass.", player=player)
    return phrase("{player}, you can only pass.", player=player)


def _stock_hint(view: View) -> Phrase | None:
    position = view.position
    if view.stock_turn.passes + 1 == len(position.round_from(position.priority)):
        return phrase("-# If you pass too, this stock round ends.")
    if position.undealt:
        return phrase("-# Privates go first, cheapest first. Then companies can be started.")
    if not position.companies:
        return phrase("-# Whoever holds the most of a company directs it, and runs its trains.")
    floating = (
        phrase(
            "-# {company} floats, and starts to operate, when {percent}% more is bought.",
            company=name,
            percent=unsold,
        )
        for name, company in position.companies.items()
        if name not in position.active
        and not view.setup.charters[name].minor
        and (unsold := shares.to_float(company)) > 0
    )
    return next(floating, None)


def _operating_prompt(
    table: TableView, view: View, wait: Waiting, ref: ControlRef
) -> tuple[Text, tuple[Row, ...]]:
    say, player, company = table.say, table.mention(*wait.seats), wait.companies[0]
    open_panel = panel.open_panel.custom_id(ref)
    text: Text
    if view.turn.offer:
        text = lines(
            phrase(
                "{player}: {question}", player=player, question=buying_trains.offer_question(view)
            ),
            phrase("-# The buyer can press Decline to withdraw the offer."),
        )
        return text, (buying_trains.offer_buttons(say, ref),)
    if wait.step == "discard":
        # Translators: the form follows the number of companies.
        text = plural(
            "{player}, {companies} must discard down to {limit} trains.",
            "{player}, {companies} must discard down to {limit} trains.",
            len(wait.companies),
            player=player,
            companies=listed(f"**{name}**" for name in wait.companies),
            limit=view.phase.train_limit or 0,
        )
        return text, ((Button(say("Discard…"), open_panel, "primary"),),)
    if wait.step == "home":
        text = phrase("{player}, choose **{company}**'s home city.", player=player, company=company)
        return text, ((Button(say("Choose…"), open_panel, "primary"),),)
    if wait.step == "trains" and legality.allowed(view, do.EndTurn()):
        task = phrase("{player}, **{company}** may buy trains:", player=player, company=company)
        row = (
            Button(say("Trains…"), open_panel, "primary"),
            Button(say("End the turn"), stock_turn.pass_.custom_id(ref)),
        )
        return sentences(task, panel.company_summary(view)), (row,)
    operate = Button(say("Operate {company}", company=company), open_panel, "primary")
    return _operating_text(view, player), ((operate,),)


def _operating_text(view: View, player: str) -> Text:
    company, later = view.turn.company, view.turn.waiting
    if view.company.director is None:
        task = Template("{player}, as receiver, operate **{company}**:")
    else:
        task = Template("{player}, operate **{company}**:")
    # Translators: the companies that operate next. With the ellipsis, there are more.
    then = Template("Then {companies}…") if later[_MOST_NEXT:] else Template("Then {companies}.")
    return lines(
        sentences(task(player=player, company=company), panel.company_summary(view)),
        sentences(
            phrase("-# Nobody sees the turn until you post it."),
            then(companies=listed(later[:_MOST_NEXT])) if later else None,
        ),
    )


def summary(table: TableView) -> str:
    say, view, position = table.say, table.view, table.view.position
    scores = shares.scores(view)
    ranked = sorted(position.round_from(position.priority), key=lambda seat: -scores[seat])
    worths = joined(", ", (joined(" ", [table.name(seat), money(scores[seat])]) for seat in ranked))
    if isinstance(position.turn, Over):
        return say("Final worth: {worths}.", worths=worths)
    when = phrase(
        "**{round}**, phase {phase}.", round=round_name(position.round), phase=view.phase.name
    )
    left = None if position.bank_broken else phrase("Bank {cash}.", cash=money(position.bank))
    worth = phrase("Worth: {worths}.", worths=worths)
    return say(lines(sentences(when, left, bank.outlook(view)), worth, _own_summary(view)))


def _own_summary(view: View) -> Text | None:
    position, seat = view.position, view.seat
    if seat is None or position.players[seat].resigned:
        return None
    directed = [name for name, company in position.companies.items() if company.director == seat]
    directing = phrase("You direct {companies}.", companies=listed(directed)) if directed else None
    return sentences(panel.player_summary(view, seat), directing)
