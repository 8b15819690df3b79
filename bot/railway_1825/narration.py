"""Events as text for the channel."""

from collections.abc import Sequence

from bot.railway_1825.context import TableView
from bot.railway_1825.formatting import place_name, round_name, route_stops, route_trains
from engine.core import Seat
from engine.core.phrases import Text, phrase, sentences
from engine.core.words import count, listed, money
from engine.railway_1825 import View
from engine.railway_1825 import actions as do
from engine.railway_1825 import events as ev
from engine.railway_1825.next_turns import company_of
from engine.railway_1825.steps import waiting

_ENDINGS = {
    "bank": "The bank has run out",
    "price": "A share price has reached the top",
    "resignation": "Only one player is left",
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    lines: list[str] = []
    for before, event in zip([None, *events], events, strict=False):
        line = _event_text(table, event)
        # What belongs together shares a line, to keep a turn short on a phone.
        if isinstance(event, ev.PriceMoved) and lines:
            lines[-1] += f" {line}"
        elif isinstance(event, ev.PrivatesPaid) and isinstance(before, ev.PrivatesPaid):
            lines[-1] = f"{lines[-1][:-1]}, {table.name(event.seat)} {money(event.amount)}."
        elif isinstance(event, ev.SharesBought) and isinstance(before, ev.Started):
            lines[-1] += f" The director's {event.percent}% costs {money(event.price)}."
        elif line:
            lines += line.splitlines()
    return lines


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


def _event_text(table: TableView, event: ev.Event) -> str:
    name, view = table.name, table.view
    match event:
        case ev.Seated(seating, cash):
            order = ", ".join(map(name, seating))
            return f"## All aboard!\nEveryone has {money(cash)}. The order of play: {order}."
        case ev.RoundBegan(round_code):
            return f"### {round_name(round_code)}"
        case ev.PrivateBought(seat, private, price):
            bought = view.setup.privates[private]
            income = f"It pays {money(bought.income)} each operating round."
            return f"{name(seat)} buys the private {private} for {money(price)}. {income}"
        case ev.PrivateSold(seat, private, price):
            return f"{name(seat)} sells the private {private} for {money(price)}."
        case ev.PrivatesPaid(seat, amount):
            return f"Privates pay {name(seat)} {money(amount)}."
        case ev.Started(seat, company, par):
            return f"🎩 {name(seat)} starts **{company}** at a par of {money(par)}."
        case ev.SharesBought(seat, company, percent, source, price):
            where = " from the pool" if source == "pool" else ""
            return f"{name(seat)} buys {percent}% of **{company}**{where} for {money(price)}."
        case ev.SharesSold(seat, company, percent, price):
            return f"{name(seat)} sells {percent}% of **{company}** for {money(price)}."
        case ev.Passed(seat, skipped):
            how = "can neither buy nor sell, and is skipped" if skipped else "passes"
            return f"{name(seat)} {how}."
        case ev.DirectorChanged(company, director):
            if director is None:
                return f"⚠️ **{company}** has no director, and is in receivership."
            return f"🎩 {name(director)} now directs **{company}**."
        case ev.Floated(company, cash):
            return f"🎉 **{company}** floats, with {money(cash)} to spend."
        case ev.BandOpened(companies):
            return f"🔓 {listed(companies)} can now be started."
        case ev.TurnBegan():
            return ""
        case ev.TileLaid(company, hex_, tile, _, cost):
            return (
                f"🛤️ **{company}** lays tile {tile} on {place_name(view, hex_)}{_cost_suffix(cost)}."
            )
        case ev.TokenPlaced(company, city, cost):
            kind = "a token" if cost else "its home token"
            return (
                f"📍 **{company}** places {kind} on {place_name(view, city)}{_cost_suffix(cost)}."
            )
        case ev.Leased(company, train, cost):
            return f"**{company}** leases a {train}-train{_cost_suffix(cost)}."
        case ev.Ran(company, routes, revenues):
            runs = (
                f"-# {route_trains(route.trains)}, {money(revenue)}: {route_stops(view, route)}"
                for route, revenue in zip(routes, revenues, strict=True)
            )
            total = f"🚂 **{company}** runs for {money(sum(revenues))}."
            return "\n".join([total, *runs]) if routes else ""
        case ev.Paid(company, _, dividends):
            return f"💷 **{company}** pays {payouts(table, dividends)}."
        case ev.Withheld(company, revenue):
            if not revenue:
                return f"**{company}** earns nothing."
            return f"🏦 **{company}** keeps the {money(revenue)}."
        case ev.PriceMoved(_, before, after):
            return f"Its price {'rises' if after > before else 'falls'} to {money(after)}."
        case ev.Closed(company):
            return f"🪦 **{company}** closes, and its shares are worthless."
        case ev.TrainBought(company, train, source, price):
            seller = {"bank": "", "pool": " from the pool"}.get(source, f" from **{source}**")
            return f"🛒 **{company}** buys a {train}-train{seller}{_cost_suffix(price)}."
        case ev.Offered(company, offer):
            return (
                f"🤝 **{company}** offers **{offer.seller}** {money(offer.price)} "
                f"for a {offer.train}-train."
            )
        case ev.OfferDeclined(company, offer):
            return f"**{company}**'s offer to **{offer.seller}** is off."
        case ev.PhaseBegan(phase):
            return f"⏩ **Phase {phase}** begins: {phase_in_words(view, phase)}."
        case ev.Scrapped(train, scrapped):
            return f"🗑️ The {train}-trains are scrapped: {scrapped} in all."
        case ev.Discarded(company, train):
            return f"**{company}** discards a {train}-train to the pool."
        case ev.BankBroke():
            return "🚨 **The bank has run out.** The next operating round to finish is the last."
        case ev.Resigned(seat):
            return f"🏳️ {name(seat)} resigns. Their shares go to the pool."
        case ev.Ended(ending):
            return f"## {_ENDINGS[ending]}"


def payouts(table: TableView, dividends: Sequence[int]) -> str:
    paid = [f"{table.name(seat)} {money(due)}" for seat, due in enumerate(dividends) if due]
    return ", ".join(paid) or "no player anything"


def phase_in_words(view: View, name: str) -> str:
    phase = next(candidate for candidate in view.setup.phases if candidate.name == name)
    limit = f"at most {phase.train_limit} trains each" if phase.train_limit else "no train limit"
    return f"{phase.colours[-1]} tiles, {limit}, {count(phase.operating_rounds, 'operating round')}"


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


def _cost_suffix(cost: int) -> str:
    return f" for {money(cost)}" if cost else ""
