"""The private reply to a move: what has become of its maker's secret bids."""

from collections.abc import Iterator

from engine.core.money import money
from engine.core.phrases import Text, joined, listed, phrase, sentences
from engine.movie_maker import View
from engine.movie_maker import actions as do
from engine.movie_maker.auctions import awaiting
from engine.movie_maker.names import describe
from engine.movie_maker.promised_cash import promised
from engine.movie_maker.state import Auction


def receipt(before: View, action: do.Action, after: View) -> Text | None:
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
    return joined("\n", lines) if lines else None


def _pass_lines(before: View, action: do.Action, after: View) -> Iterator[Text]:
    """One tap may pass on several lots. Those that it closed are told in the story."""
    if isinstance(action, do.Pass):
        asked = {action.auction, *(auction.id for auction in awaiting(before))}
        passed = [
            describe(after.edition, auction.lot)
            for auction in after.position.auctions
            if auction.id in asked and after.seat in auction.answered
        ]
        if passed:
            yield phrase("You pass on {lots}.", lots=listed(passed))


def _bid_lines(view: View, auction: Auction, action: do.Bid) -> Iterator[Text]:
    lot, maximum = describe(view.edition, auction.lot), view.maximum(auction.id)
    if maximum is None and view.options.auction == "open":
        yield phrase(
            "The leader's maximum outbid you, at {price}. Bid again, or pass.",
            price=money(auction.price),
        )
    elif maximum is None:
        yield sentences(
            phrase("🤫 Your bid for {lot} counts as a pass.", lot=lot), _why_lowered(view)
        )
    elif maximum < (action.maximum or action.amount):
        yield _cut_line(view, auction)
    elif maximum != auction.price:
        yield phrase(
            "🤫 Your secret maximum for {lot} is {maximum}.", lot=lot, maximum=money(maximum)
        )


def _cut_line(view: View, auction: Auction) -> Text:
    lot = describe(view.edition, auction.lot)
    if (maximum := view.maximum(auction.id)) is None:
        return phrase(
            "You needed the cash behind your bid for {lot}, so it is cancelled. You may bid again.",
            lot=lot,
        )
    return sentences(
        phrase(
            "🤫 Your secret maximum for {lot} is lowered to {maximum}.",
            lot=lot,
            maximum=money(maximum),
        ),
        _why_lowered(view),
    )


def _why_lowered(view: View) -> Text:
    if not (kept := promised(view.position, view.me.seat)):
        return phrase("You needed the rest of its cash for a charge.")
    return phrase(
        "You have promised {kept} in deals. If you withdraw an offer, you can bid "
        "again with its cash.",
        kept=money(kept),
    )
