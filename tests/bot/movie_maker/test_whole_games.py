"""Four people play from the lobby to the final score, one way or the other."""

from collections import Counter
from dataclasses import replace

from engine.core.export import Export, verify
from engine.core.words import brief
from engine.movie_maker import Greedy
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.holdings import describe
from engine.movie_maker.state import NOTHING, ToRoll
from tests.bot.club import choose, controls, labels, press, private, quiet
from tests.engine.movie_maker.studio import EDITION


def name(card):
    return EDITION.cards[card].name


async def by_buttons(club, person, action, view):
    async def tap(label):
        return await press(person, club.showing(label), label)

    async def price_and_send(panel, cash):
        form = await press(person, panel, "Cash")
        amounts = {"pay": str(max(cash, 0)), "ask": str(max(-cash, 0))}
        return await press(person, private(await person.submit_modal(form, amounts)), "Send offer")

    match action:
        case do.Roll():
            return await tap("Roll")
        case do.Buy(count):
            return await tap(
                f"Buy {count} for" if view.position.question.goods.locations else "Buy"
            )
        case do.Decline():
            return await tap("Auction it" if view.position.question.goods.cards else "No thanks")
        case do.Retake(pay):
            return await tap("Pay" if pay else "Miss")
        case do.GiveUp(card) | do.PlaceOscar(card):
            if "options" in controls(club.last())[0]:
                return await choose(person, club.last(), "Choose", name(card))
            return await tap(name(card))
        case do.Bid(_, amount, maximum):
            extra = {"maximum": brief(maximum)} if maximum else {}
            return await person.submit_modal(await tap("Bid…"), {"amount": brief(amount), **extra})
        case do.Pass():
            return await tap("Pass")
        case do.Propose(counters=None):
            partner = club.people[action.to].name
            panel = private(
                await choose(person, private(await tap("Trade")), "Trade with", partner)
            )
            panel = private(await choose(person, panel, "You get", name(action.get.cards[0])))
            return await price_and_send(panel, action.cash)
        case do.Propose():
            return await price_and_send(private(await tap("Counter")), action.cash)
        case do.Accept():
            return await press(person, private(await tap("Accept")), "Accept the deal")
        case do.Reject():
            return await tap("Decline")
        case do.MakeFilm(story):
            return await tap(f"Make {name(story)}")
        case do.Sell():
            return await tap("Sell for")
        case do.Borrow(story):
            bank = private(await press(person, private(await tap("My hand")), "Loans"))
            return await press(
                person, private(await choose(person, bank, "Borrow on", name(story))), "Borrow"
            )


async def by_commands(club, person, action, view):
    def side(goods, cash):
        return describe(EDITION, goods, cash)

    match action:
        case do.Roll():
            command, options = "roll", {}
        case do.Buy(count):
            command, options = "buy", {"count": str(count)}
        case do.Decline():
            command, options = "auction" if view.position.question.goods.cards else "pass", {}
        case do.Retake(pay):
            command, options = "choose", {"option": "pay" if pay else "miss"}
        case do.GiveUp(card) | do.PlaceOscar(card):
            command, options = "choose", {"option": name(card)}
        case do.Bid(_, amount, maximum):
            command, options = (
                "bid",
                {"amount": brief(amount), **({"maximum": str(maximum)} if maximum else {})},
            )
        case do.Pass():
            command, options = "pass", {}
        case do.Propose(to, give, get, cash, counters):
            command = "offer counter" if counters else "trade"
            options = {"give": side(give, cash), "get": side(get, -cash)}
            options |= {} if counters else {"player": club.people[to]}
        case do.Accept():
            command, options = "offer accept", {"confirm": True}
        case do.Reject():
            command, options = "offer decline", {}
        case do.MakeFilm(story):
            command, options = "film", {"story": name(story)}
        case do.Sell(goods):
            command, options = "sell", {"items": side(goods, 0)}
        case do.Borrow(story):
            command, options = "borrow", {"film": name(story), "confirm": True}
    return await club.slash(person, command, **options)


def wish(view, decision, seen):
    """Greedy play, but the first offer is countered and the first film is borrowed on."""
    for offer in view.position.offers:
        if offer.id == decision and not seen["counter"]:
            seen["counter"] += 1
            return do.Propose(offer.maker, offer.get, NOTHING, -offer.cash + 10_000, offer.id)
        if offer.id == decision and offer.cash < 0:
            return do.Accept(offer.id)
    if view.me.showing and not seen[ev.Borrowed] and isinstance(view.position.question, ToRoll):
        return do.Borrow(view.me.showing[0].story)
    return Greedy().choose(view, decision)


def tidy(state):
    """Things sold together are boxed in whatever order they were named."""
    box = state.position.box
    return replace(state, position=replace(state.position, box=sorted(box.singly(), key=str)))


async def play_out(club, perform):
    seen = Counter()
    while decisions := (session := await club.session()).decisions():
        decision = decisions[-1]
        seat = decision.seats[0]
        view = session.stage(seat).view
        action = wish(view, decision.id, seen)
        if any(auction.answered for auction in view.position.auctions) and not seen["restart"]:
            seen["restart"] += 1
            await club.restart()
        expected = session.rules.apply(session.state, seat, action)
        before = club.last().id
        quiet(await perform(club, club.people[seat], action, view))

        assert tidy((await club.session()).state) == tidy(expected.state), action
        seen.update(type(event) for event in expected.events)
        message = club.last()
        if isinstance(action, do.Roll):
            assert message.id != before
            board = next(one for one in message.attachments if one.filename == "board.png")
            assert (await board.read()).startswith(b"\x89PNG")
            assert f"{club.people[seat].name} rolled" in board.description
        if message.id != before:
            due = {
                club.people[s].id for one in (await club.session()).decisions() for s in one.seats
            }
            assert club.pinged(message) <= due

    assert all(
        seen[kind] for kind in ("restart", "counter", ev.DealClosed, ev.Borrowed, ev.AuctionWon)
    )
    assert "standings.png" in [one.filename for one in club.last().attachments]
    assert "a fixed seed" in club.last().content
    assert [labels(message) for message in club.public() if message.components] == [["Rematch"]]
    export = Export.read((await club.export()).decode())
    verify(export, session.rules)
    assert f"**{export.players[export.outcome.winners[0]]}** wins" in club.last().content


async def test_a_whole_game_by_buttons_with_sealed_auctions(club):
    await club.slash(club.mod, "game new", game="movie-maker")
    for person in club.people:
        await person.click(club.last(), label="Join")
    await club.mod.click(club.last(), label="Start")
    await play_out(club, by_buttons)


async def test_a_whole_game_by_commands_with_open_auctions(club):
    await club.start(4, auction="open")
    await play_out(club, by_commands)
