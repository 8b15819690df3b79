"""What a producer has, and how much of it is free to use."""

from engine.core import Refused, Seat
from engine.core.money import money
from engine.movie_maker import names
from engine.movie_maker.edition import Edition, Part
from engine.movie_maker.state import NOTHING, Debt, Goods, Position, ToGiveUp, View, one_company


def by_part(edition: Edition, goods: Goods) -> dict[Part, list[str]]:
    parts: dict[Part, list[str]] = {part: [] for part in Part}
    for card in goods.cards:
        parts[edition.cards[card].part].append(card)
    return parts


def lots(position: Position, seat: Seat) -> Goods:
    """What the seat has put up for auction."""
    goods = NOTHING
    for auction in position.auctions:
        if auction.host == seat and not auction.for_bank:
            goods += auction.lot
    return goods


def usable(position: Position, seat: Seat) -> Goods:
    goods, on_sale = position.producers[seat].goods, lots(position, seat)
    return goods - on_sale if on_sale else goods


def tradable(position: Position, seat: Seat) -> Goods:
    company = position.producers[seat].new_company
    goods = usable(position, seat)
    if position.new_companies:
        return goods - Goods(companies=position.new_companies)
    return goods - one_company(company) if company else goods


def owed(position: Position, seat: Seat) -> int:
    question = position.asked(seat)
    return question.amount if isinstance(question, Debt) else 0


def must_give_up(position: Position, seat: Seat) -> bool:
    return isinstance(position.asked(seat), ToGiveUp)


def spendable(view: View, but_for: int | None = None) -> int:
    """Cash that is neither owed nor behind a live bid, leaving aside the auction `but_for`."""
    me = view.me
    free = me.cash - owed(view.position, me.seat)
    for bid in view.maximums:
        if bid.auction != but_for:
            free -= bid.amount
    return max(0, free)


def check_cash(view: View, amount: int, but_for: int | None = None) -> None:
    free = spendable(view, but_for)
    if amount <= free:
        return
    if debt := owed(view.position, view.me.seat):
        raise Refused("You must first raise the {debt} that you owe.", debt=money(debt))
    if free < view.me.cash:
        raise Refused(
            "That takes {price} and you have {free} free: {committed} is behind your bids.",
            price=money(amount),
            free=money(free),
            committed=money(view.me.cash - free),
        )
    raise Refused(
        "That takes {price} and you have only {cash}.", price=money(amount), cash=money(free)
    )


def check_free_to_deal(view: View) -> None:
    if must_give_up(view.position, view.me.seat):
        raise Refused("Choose which card to give up first.")


def check_real(edition: Edition, goods: Goods) -> None:
    named = goods.cards + goods.companies
    if (
        goods.locations < 0
        or len(set(named)) < len(named)
        or not edition.cards.keys() >= set(goods.cards)
        or not set(goods.companies).issubset(edition.companies)
    ):
        raise Refused("Name real cards, companies or locations, each once.")


def check_holds(view: View, seat: Seat, goods: Goods, available: Goods) -> None:
    """Refuse unless `goods` are among the seat's `available` ones, and say why they are not."""
    check_real(view.edition, goods)
    if goods in available:
        return
    held = view.position.producers[seat].goods
    if lacking := goods - held:
        if lacking.locations:
            lacking = Goods(lacking.cards, lacking.companies, goods.locations)
        named = names.describe(view.edition, lacking)
        if seat == view.seat:
            raise Refused("You do not hold {goods} unused.", goods=named)
        raise Refused("{player} does not hold {goods} unused.", about=seat, goods=named)
    if on_sale := goods - usable(view.position, seat):
        named = names.describe(view.edition, on_sale)
        raise Refused("Up for auction, so out of reach for now: {goods}.", goods=named)
    named = names.describe(view.edition, goods - available)
    if view.options.turns == "long":
        raise Refused(
            "{company} was only just bought, and stays put until its owner's turn ends.",
            company=named,
        )
    raise Refused(
        "{company} was only just bought, and stays put until its owner's next turn.", company=named
    )
