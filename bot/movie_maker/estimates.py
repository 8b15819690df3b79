"""What a table with hints adds to private prompts: a thing's worth, and a warning about cash."""

from bot.movie_maker.context import TableView
from bot.tables.table_options import has_hints
from engine.core.words import brief, roughly
from engine.movie_maker import Goods, holdings, legality
from engine.movie_maker import actions as do
from engine.movie_maker.cash_risk import cash_risk
from engine.movie_maker.outlook import Outlook
from engine.movie_maker.reasons import Gains
from engine.movie_maker.state import Offer, ToBuy
from engine.movie_maker.strong import gains_from, price_limit


def of_lot(table: TableView, lot: Goods) -> list[str]:
    """The price up to which the computer would want a lot, in the viewer's place."""
    view = table.view
    if not has_hints(table.row):
        return []
    limit = price_limit(view, Outlook.of(view), lot)
    if limit.set_by == "cash":
        return ["💡 Worth more to you than all your cash."]
    if limit.set_by == "ceiling":
        return [f"💡 Worth over {brief(limit.most)} to you."]
    if limit.most < view.edition.prices.bid_step:
        return ["💡 Worth little to you."]
    return [f"💡 Worth about {roughly(limit.most)} to you."]


def of_purchase(table: TableView) -> list[str]:
    """Lines about what the viewer's square has for sale, if anything."""
    view = table.view
    if not isinstance(question := view.position.asked(view.me.seat), ToBuy):
        return []
    most = min(len(question.goods), holdings.spendable(view) // question.price)
    if not most:
        return []
    worth = [] if question.goods.locations else of_lot(table, question.goods)
    return [*(f"-# {line}" for line in worth), *warning(table, do.Buy(most))]


def of_offer(table: TableView, offer: Offer) -> list[str]:
    """Lines about an offer to the viewer."""
    view, accept = table.view, do.Accept(offer.id)
    if not (has_hints(table.row) and legality.allowed(view, accept)):
        return []
    gains = gains_in_words(table, offer, gains_from(view, Outlook.of(view), offer))
    return [f"-# 💡 {gains}", *warning(table, accept)]


def gains_in_words(table: TableView, offer: Offer, gains: Gains) -> str:
    mine, theirs, maker = roughly(gains.mine), roughly(gains.theirs), table.name(offer.maker)
    if gains.mine <= 0:
        return f"You would lose about {mine}."
    if gains.theirs <= 0:
        return f"You would gain about {mine}."
    return f"You would gain about {mine}, and {maker} {theirs}."


def warning(table: TableView, action: do.Action) -> list[str]:
    """A line if a legal move would leave too little for a square within one roll."""
    if not (risk := has_hints(table.row) and cash_risk(table.view, action)):
        return []
    left, charge, square = brief(risk.left), brief(risk.charge), risk.square.name
    if isinstance(action, do.Bid):
        return [f"⚠️ Winning could leave {left}, with {square} ({charge}) a roll away."]
    if isinstance(action, do.Buy) and action.count > 1:  # beside a button for each number
        return [f"⚠️ Buying {action.count} leaves {left}, with {square} ({charge}) a roll away."]
    return [f"⚠️ That leaves {left}, with {square} ({charge}) a roll away."]
