"""What a table with hints adds to private prompts: a thing's worth, and a warning about cash."""

from bot.movie_maker.context import TableView
from bot.tables.table_options import has_hints
from engine.core.money import brief, roughly
from engine.movie_maker import Goods, holdings, legality
from engine.movie_maker import actions as do
from engine.movie_maker.cash_risk import cash_risk
from engine.movie_maker.names import square_name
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
        return [table.say("💡 Worth more to you than all your cash.")]
    if limit.set_by == "ceiling":
        return [table.say("💡 Worth over {most} to you.", most=brief(limit.most))]
    if limit.most < view.edition.prices.bid_step:
        return [table.say("💡 Worth little to you.")]
    return [table.say("💡 Worth about {most} to you.", most=roughly(limit.most))]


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
        return table.say("You would lose about {mine}.", mine=mine)
    if gains.theirs <= 0:
        return table.say("You would gain about {mine}.", mine=mine)
    return table.say(
        "You would gain about {mine}, and {player} {theirs}.",
        mine=mine,
        player=maker,
        theirs=theirs,
    )


def warning(table: TableView, action: do.Action) -> list[str]:
    """A line if a legal move would leave too little for a square within one roll."""
    if not (risk := has_hints(table.row) and cash_risk(table.view, action)):
        return []
    left, charge, square = brief(risk.left), brief(risk.charge), square_name(risk.square)
    if isinstance(action, do.Bid):
        return [
            table.say(
                "⚠️ Winning could leave {left}, with {square} ({charge}) a roll away.",
                left=left,
                square=square,
                charge=charge,
            )
        ]
    if isinstance(action, do.Buy) and action.count > 1:  # beside a button for each number
        return [
            table.say(
                "⚠️ Buying {number} leaves {left}, with {square} ({charge}) a roll away.",
                number=action.count,
                left=left,
                square=square,
                charge=charge,
            )
        ]
    return [
        table.say(
            "⚠️ That leaves {left}, with {square} ({charge}) a roll away.",
            left=left,
            square=square,
            charge=charge,
        )
    ]
