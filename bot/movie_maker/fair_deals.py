"""Fair deals in words: the prices that are allowed, and the lopsided deals at other tables."""

from collections.abc import Iterable, Sequence

from bot.movie_maker.context import TableView
from engine.core.words import brief, count, listed
from engine.movie_maker import View, fairness, lopsided
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import is_limited, open_bids
from engine.movie_maker.events import Event
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import Auction

_DEALS_SHOWN = 3  # for each pair of players


def offer_lines(view: View, draft: do.Propose) -> list[str]:
    if view.options.deals != "fair":
        return []
    deal = fairness.Deal(view.me.seat, draft.to, draft.give, draft.get, draft.cash)
    cash = fairness.fair_cash(view.edition, view.position, deal)
    if not cash:
        return [f"⚖️ No cash would make this a fair deal. {fairness.what_to_change(view)}"]
    terms = fairness.terms(cash[0], cash[-1])
    return [f"-# ⚖️ Fair: {terms}." if draft.cash in cash else f"⚖️ Not fair yet: {terms}."]


def bid_lines(table: TableView, auction: Auction) -> list[str]:
    view = table.view
    if not is_limited(view, auction):
        return []
    bidders: dict[str, list[str]] = {}
    for bidder in view.position.after(auction.host):
        if not bidder.out:
            bids = open_bids(view.as_seat(bidder.seat), auction)
            span = f"{brief(bids[0])} to {brief(bids[-1])}" if bids else "none"
            bidders.setdefault(span, []).append(table.name(bidder.seat))
    spans = "; ".join(f"{span} for {listed(names)}" for span, names in bidders.items())
    return [f"-# ⚖️ Fair bids: {spans}."]


def lopsided_in_words(table: TableView, moves: Iterable[tuple[View, Sequence[Event]]]) -> list[str]:
    """A paragraph for each pair. With fair deals there can be none."""
    if table.view.options.deals == "fair":
        return []
    return [_pair(table, pair) for pair in lopsided.find(moves)]


def _pair(table: TableView, pair: lopsided.Lopsided) -> str:
    edition = table.view.edition
    lines = [
        f"{table.name(pair.seat)} gained **{brief(pair.gain)}** beyond fair value "
        f"from {table.name(pair.other)}, in {count(len(pair.deals), 'deal')}."
    ]
    for deal, gain, cards_left, by_auction in pair.deals[:_DEALS_SHOWN]:
        if gain > 0:
            got = describe(edition, deal.gets, -deal.cash)
            gave = describe(edition, deal.gives, deal.cash)
            how = "at auction" if by_auction else "in a trade"
            when = f"{count(cards_left, 'card')} left"
            lines.append(f"- Got {got} for {gave} {how}, with {when}: +{brief(gain)}")
    return "\n".join(lines)
