"""Events as text for the channel."""

from collections.abc import Iterable, Sequence

from bot.railway_1825.context import TableView
from bot.railway_1825.formatting import phase_terms, place_name, route_stops, route_trains
from engine.core import Seat
from engine.core.money import money
from engine.core.phrases import Template, Text, joined, lines, listed, phrase, plural, sentences
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.names import round_name
from engine.railway_1825.next_turns import company_of
from engine.railway_1825.steps import waiting

_ENDINGS = {
    "bank": phrase("## The bank has run out"),
    "price": phrase("## A share price has reached the top"),
    "resignation": phrase("## Only one player is left"),
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    told: list[Text] = []
    incomes: list[tuple[Seat, int]] = []
    for before, event in zip([None, *events], events, strict=False):
        # What belongs together shares a line, to keep a turn short on a phone.
        match before, event:
            case ev.PrivatesPaid(), ev.PrivatesPaid(seat, amount):
                incomes.append((seat, amount))
                told[-1] = _privates_pay(table, incomes)
            case _, ev.PrivatesPaid(seat, amount):
                incomes = [(seat, amount)]
                told.append(_privates_pay(table, incomes))
            case _, ev.PriceMoved() if told:
                told[-1] = sentences(told[-1], _event_text(table, event))
            case ev.Started(), ev.SharesBought(percent=percent, price=price):
                cost = phrase(
                    "The director's {percent}% costs {price}.", percent=percent, price=money(price)
                )
                told[-1] = sentences(told[-1], cost)
            case _:
                told += filter(None, [_event_text(table, event)])
    return table.say(lines(*told)).splitlines()


def first_line_is_about(seat: Seat, events: Sequence[ev.Event]) -> bool:
    """Ending a company's turn has no line, so the first may be about the next company."""
    match events[0]:
        case ev.TurnBegan() | ev.RoundBegan():
            return False
        case ev.Passed(passer, skipped):
            return passer == seat and not skipped
        case ev.TrainBought(source=source):
            # Between companies the line names the buyer, and the move may be the seller's.
            return source in ("bank", "pool")
        case ev.OfferDeclined():
            return False
        case _:
            return True


def _event_text(table: TableView, event: ev.Event) -> Text | None:
    name, view = table.name, table.view
    match event:
        case ev.Seated(seating, cash):
            return phrase(
                "## All aboard!\nEveryone has {cash}. The order of play: {players}.",
                cash=money(cash),
                players=joined(", ", map(name, seating)),
            )
        case ev.RoundBegan(round_code):
            return joined(" ", ["###", round_name(round_code)])
        case ev.PrivateBought(seat, private, price):
            return phrase(
                "{player} buys the private {private} for {price}. It pays {income} each "
                "operating round.",
                player=name(seat),
                private=private,
                price=money(price),
                income=money(view.setup.privates[private].income),
            )
        case ev.PrivateSold(seat, private, price):
            return phrase(
                "{player} sells the private {private} for {price}.",
                player=name(seat),
                private=private,
                price=money(price),
            )
        case ev.Started(seat, company, par):
            return phrase(
                "🎩 {player} starts **{company}** at a par of {par}.",
                player=name(seat),
                company=company,
                par=money(par),
            )
        case ev.SharesBought() | ev.SharesSold():
            return _trade(name(event.seat), event)
        case ev.Passed(seat, skipped):
            if skipped:
                return phrase(
                    "{player} can neither buy nor sell, and is skipped.", player=name(seat)
                )
            return phrase("{player} passes.", player=name(seat))
        case ev.DirectorChanged(company, director):
            if director is None:
                return phrase(
                    "⚠️ **{company}** has no director, and is in receivership.", company=company
                )
            return phrase(
                "🎩 {player} now directs **{company}**.", player=name(director), company=company
            )
        case ev.Floated(company, cash):
            return phrase(
                "🎉 **{company}** floats, with {cash} to spend.", company=company, cash=money(cash)
            )
        case ev.BandOpened(companies):
            return plural(
                "🔓 {companies} can now be started.",
                "🔓 {companies} can now be started.",
                len(companies),
                companies=listed(companies),
            )
        case ev.TurnBegan() | ev.PrivatesPaid():
            return None
        case ev.TileLaid():
            return _tile_laid(view, event)
        case ev.TokenPlaced():
            return _token_placed(view, event)
        case ev.Leased(company, train, cost):
            return phrase(
                "**{company}** leases a {train}-train for {price}.",
                company=company,
                train=train,
                price=money(cost),
            )
        case ev.Ran():
            return _run(view, event) if event.routes else None
        case ev.Paid(company, _, dividends):
            if not any(dividends):
                return phrase("💷 **{company}** pays no player anything.", company=company)
            paid = payouts(table, enumerate(dividends))
            # Translators: {payouts} is like "Ann £20, Bob £10".
            return phrase("💷 **{company}** pays {payouts}.", company=company, payouts=paid)
        case ev.Withheld(company, revenue):
            if not revenue:
                return phrase("**{company}** earns nothing.", company=company)
            return phrase(
                "🏦 **{company}** keeps the {revenue}.", company=company, revenue=money(revenue)
            )
        case ev.PriceMoved(_, before, after):
            if after > before:
                return phrase("Its price rises to {price}.", price=money(after))
            return phrase("Its price falls to {price}.", price=money(after))
        case ev.Closed(company):
            return phrase("🪦 **{company}** closes, and its shares are worthless.", company=company)
        case ev.TrainBought():
            return _train_bought(event)
        case ev.Offered(company, offer):
            return phrase(
                "🤝 **{company}** offers **{seller}** {price} for a {train}-train.",
                company=company,
                seller=offer.seller,
                price=money(offer.price),
                train=offer.train,
            )
        case ev.OfferDeclined(company, offer):
            return phrase(
                "**{company}**'s offer to **{seller}** is off.",
                company=company,
                seller=offer.seller,
            )
        case ev.PhaseBegan(phase):
            return phrase(
                "⏩ **Phase {phase}** begins: {terms}.",
                phase=phase,
                terms=phase_in_words(view, phase),
            )
        case ev.Scrapped(train, scrapped):
            return phrase(
                "🗑️ The {train}-trains are scrapped: {number} in all.", train=train, number=scrapped
            )
        case ev.Discarded(company, train):
            return phrase(
                "**{company}** discards a {train}-train to the pool.", company=company, train=train
            )
        case ev.BankBroke():
            return phrase(
                "🚨 **The bank has run out.** The next operating round to finish is the last."
            )
        case ev.Resigned(seat):
            return phrase("🏳️ {player} resigns. Their shares go to the pool.", player=name(seat))
        case ev.Ended(ending):
            return _ENDINGS[ending]


def _privates_pay(table: TableView, incomes: Iterable[tuple[Seat, int]]) -> Text:
    # Translators: {payouts} is like "Ann £20, Bob £10".
    return phrase("Privates pay {payouts}.", payouts=payouts(table, incomes))


def _trade(player: str, event: ev.SharesBought | ev.SharesSold) -> Text:
    if isinstance(event, ev.SharesSold):
        wording = Template("{player} sells {percent}% of **{company}** for {price}.")
    elif event.source == "pool":
        wording = Template("{player} buys {percent}% of **{company}** from the pool for {price}.")
    else:
        wording = Template("{player} buys {percent}% of **{company}** for {price}.")
    return wording(
        player=player, percent=event.percent, company=event.company, price=money(event.price)
    )


def _tile_laid(view: View, event: ev.TileLaid) -> Text:
    if event.cost:
        wording = Template("🛤️ **{company}** lays tile {tile} on {place} for {price}.")
    else:
        wording = Template("🛤️ **{company}** lays tile {tile} on {place}.")
    place = place_name(view, event.hex)
    return wording(company=event.company, tile=event.tile, place=place, price=money(event.cost))


def _token_placed(view: View, event: ev.TokenPlaced) -> Text:
    if event.cost:
        wording = Template("📍 **{company}** places a token on {place} for {price}.")
    else:
        wording = Template("📍 **{company}** places its home token on {place}.")
    place = place_name(view, event.city)
    return wording(company=event.company, place=place, price=money(event.cost))


def _run(view: View, event: ev.Ran) -> Text:
    routes = (
        phrase(
            "-# {trains}, {revenue}: {stops}",
            trains=route_trains(route.trains),
            revenue=money(revenue),
            stops=route_stops(view, route),
        )
        for route, revenue in zip(event.routes, event.revenues, strict=True)
    )
    total = money(sum(event.revenues))
    return lines(
        phrase("🚂 **{company}** runs for {revenue}.", company=event.company, revenue=total),
        *routes,
    )


def _train_bought(event: ev.TrainBought) -> Text:
    match event.source:
        case "bank":
            wording = Template("🛒 **{company}** buys a {train}-train for {price}.")
        case "pool":
            wording = Template("🛒 **{company}** buys a {train}-train from the pool for {price}.")
        case _:
            wording = Template(
                "🛒 **{company}** buys a {train}-train from **{seller}** for {price}."
            )
    return wording(
        company=event.company, train=event.train, seller=event.source, price=money(event.price)
    )


def payouts(table: TableView, dues: Iterable[tuple[Seat, int]]) -> Text:
    return joined(", ", (joined(" ", [table.name(seat), money(due)]) for seat, due in dues if due))


def phase_in_words(view: View, name: str) -> Text:
    return phase_terms(next(phase for phase in view.setup.phases if phase.name == name))


def default_in_words(view: View, default: do.Move) -> Text:
    wait = waiting(view)
    assert wait
    actions = default.actions if isinstance(default, do.Turn) else (default,)
    company = company_of(view) or ""
    buying = any(isinstance(action, do.BuyTrain) for action in actions)
    forced = phrase("I will also buy the train that a receiver must.") if buying else None
    match wait.step:
        case "stock" if actions[1:]:
            return phrase("Then I will sell down to the certificate limit for you.")
        case "stock":
            return phrase("Then I will pass for you.")
        case "home":
            return phrase("Then I will pick a home city for you.")
        case "offer":
            return phrase("Then I will decline the offer for you.")
        case "discard":
            return phrase("Then I will discard the cheapest train for you.")
        case "trains":
            ending = phrase("Then I will end {company}'s turn for you.", company=company)
            return sentences(ending, forced)
        case "build" | "run" | "dividend":
            if do.Dividend(pay=True) in actions:
                running = phrase(
                    "Then I will build nothing, run {company}'s best routes and pay out for you.",
                    company=company,
                )
            else:
                running = phrase(
                    "Then I will build nothing, and run {company}'s best routes for you.",
                    company=company,
                )
            return sentences(running, forced)
