"""The private reply to a move: what has become of its maker's secret bids."""

from collections.abc import Iterator

from engine.core.words import listed, money
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import awaiting
from engine.movie_maker.holdings import describe
from engine.movie_maker.promised_cash import promised
from engine.movie_maker.state import Auction


def receipt(before: View, action: do.Action, after: View) -> str | None:
    if after.me.out:
        return None
    meant = {bid.auction: bid.amount for bid in before.maximums}
    lines = list(_pass_lines(before, action, after))
    for auction in after.position.auctions:
        if not (isinstance(action, do.Bid | do.Pass) and action.auction == auction.id):
            if (after.maximum(auction.id) or 0) < meant.get(auction.id, 0):
                lines.append(_cut_line(after, auction))
        elif isinstance(action, do.Bid):
            lines.extend(_bid_lines(after, auction, action))
    return "\n".join(lines) or None


def _pass_lines(before: View, action: do.Action, after: View) -> Iterator[str]:
    """One tap may pass on several lots. Those that it closed are told in the story."""
    if isinstance(action, do.Pass):
        asked = {action.auction, *(auction.id for auction in awaiting(before))}
        passed = [
            describe(after.edition, auction.lot)
            for auction in after.position.auctions
            if auction.id in asked and after.seat in auction.answered
        ]
        if passed:
            yield f"You pass on {listed(passed)}."


def _bid_lines(view: View, auction: Auction, action: do.Bid) -> Iterator[str]:
    lot, maximum = describe(view.edition, auction.lot), view.maximum(auction.id)
    if maximum is None and view.options.auction == "open":
        yield f"The leader's maximum outbid you, at {money(auction.price)}. Bid again, or pass."
    elif maximum is None:
        yield f"🤫 Your bid for {lot} counts as a pass. {_why_lowered(view)}"
    elif maximum < (action.maximum or action.amount):
        yield _cut_line(view, auction)
    elif maximum != auction.price:
        yield f"🤫 Your secret maximum for {lot} is {money(maximum)}."


def _cut_line(view: View, auction: Auction) -> str:
    lot = describe(view.edition, auction.lot)
    if (maximum := view.maximum(auction.id)) is None:
        return (
            f"You needed the cash behind your bid for {lot}, so it is cancelled. You may bid again."
        )
    return f"🤫 Your secret maximum for {lot} is lowered to {money(maximum)}. {_why_lowered(view)}"


def _why_lowered(view: View) -> str:
    if not (kept := promised(view.position, view.me.seat)):
        return "You needed the rest of its cash for a charge."
    return (
        f"You have promised {money(kept)} in deals. "
        "If you withdraw an offer, you can bid again with its cash."
    )
