"""Fair deals in words: the prices that are allowed, and the lopsided deals at other tables."""

from collections.abc import Iterable, Sequence

from bot.movie_maker.context import TableView
from engine.core.money import brief
from engine.core.phrases import Template, joined, listed, phrase, plural, sentences
from engine.movie_maker import View, fairness, lopsided
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import is_limited, open_bids
from engine.movie_maker.events import Event
from engine.movie_maker.names import describe
from engine.movie_maker.state import Auction

_DEALS_SHOWN = 3  # for each pair of players
_AT_AUCTION = Template(
    "- Got {got} for {gave} at auction, with {count} card left: +{gain}",
    "- Got {got} for {gave} at auction, with {count} cards left: +{gain}",
)
_IN_A_TRADE = Template(
    "- Got {got} for {gave} in a trade, with {count} card left: +{gain}",
    "- Got {got} for {gave} in a trade, with {count} cards left: +{gain}",
)


def offer_lines(table: TableView, draft: do.Propose) -> list[str]:
    view = table.view
    if view.options.deals != "fair":
        return []
    deal = fairness.Deal(view.me.seat, draft.to, draft.give, draft.get, draft.cash)
    cash = fairness.fair_cash(view.edition, view.position, deal)
    if not cash:
        return [
            table.say(
                sentences(
                    phrase("⚖️ No cash would make this a fair deal."), fairness.what_to_change(view)
                )
            )
        ]
    verdict = phrase("-# ⚖️ Fair.") if draft.cash in cash else phrase("⚖️ Not fair yet.")
    return [table.say(sentences(verdict, fairness.terms(cash[0], cash[-1])))]


def bid_lines(table: TableView, auction: Auction) -> list[str]:
    view = table.view
    if not is_limited(view, auction):
        return []
    bidders: dict[range, list[str]] = {}
    for bidder in view.position.after(auction.host):
        if not bidder.out:
            bids = open_bids(view.as_seat(bidder.seat), auction)
            bidders.setdefault(bids, []).append(table.name(bidder.seat))
    spans = (
        phrase(
            "{least} to {most} for {players}",
            least=brief(bids[0]),
            most=brief(bids[-1]),
            players=listed(names),
        )
        if bids
        # Translators: no bid of these players would be fair.
        else phrase("none for {players}", players=listed(names))
        for bids, names in bidders.items()
    )
    return [table.say("-# ⚖️ Fair bids: {ranges}.", ranges=joined("; ", spans))]


def lopsided_in_words(table: TableView, moves: Iterable[tuple[View, Sequence[Event]]]) -> list[str]:
    """A paragraph for each pair. With fair deals there can be none."""
    if table.view.options.deals == "fair":
        return []
    return [_pair(table, pair) for pair in lopsided.find(moves)]


def _pair(table: TableView, pair: lopsided.Lopsided) -> str:
    edition = table.view.edition
    lines = [
        plural(
            "{player} gained **{gain}** beyond fair value from {other}, in {count} deal.",
            "{player} gained **{gain}** beyond fair value from {other}, in {count} deals.",
            len(pair.deals),
            player=table.name(pair.seat),
            gain=brief(pair.gain),
            other=table.name(pair.other),
        )
    ]
    for deal, gain, cards_left, by_auction in pair.deals[:_DEALS_SHOWN]:
        if gain > 0:
            got = describe(edition, deal.gets, -deal.cash)
            gave = describe(edition, deal.gives, deal.cash)
            wording = _AT_AUCTION if by_auction else _IN_A_TRADE
            lines.append(wording(got=got, gave=gave, count=cards_left, gain=brief(gain)))
    return table.say(joined("\n", lines))
