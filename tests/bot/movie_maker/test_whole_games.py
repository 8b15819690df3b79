"""Four people play from the lobby to the final score, by buttons or by commands."""

from collections import Counter, defaultdict
from dataclasses import replace

from data.languages import language
from engine.core.export import Export, verify
from engine.core.money import brief, money
from engine.movie_maker import Greedy
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.names import card_name, describe
from engine.movie_maker.state import NOTHING, ToRoll
from tests.bot.audiences import Audiences, shown_texts
from tests.bot.movie_maker.buttons import by_buttons, despite_warning
from tests.bot.sim_server import assert_accepted, labels, private, use
from tests.bot.telltale_words import languages_in
from tests.engine.movie_maker.table import EDITION
from tests.made_up_language import in_english

READERS = {"Ann": "en", "Bob": "de", "Cleo": "es", "Dev": "pt-BR"}


async def by_commands(server, person, action, view):
    """Names and sums are typed as that person is shown them."""
    say = language(READERS[person.name])

    def side(goods, cash):
        return say(describe(EDITION, goods, cash))

    def name(card):
        return say(card_name(EDITION.cards[card]))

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
                {
                    "amount": say(brief(amount)),
                    **({"maximum": say(money(maximum))} if maximum else {}),
                },
            )
        case do.Pass():
            command, options = "pass", {}
        case do.Propose(to, give, get, cash, counters):
            command = "offer counter" if counters else "trade"
            options = {"give": side(give, cash), "get": side(get, -cash)}
            options |= {} if counters else {"player": server.people[to]}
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
    return await despite_warning(person, await server.slash(person, command, **options))


def next_action(view, decision, seen):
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


def normalized(state):
    """The state with its box sorted, since the order of things sold together does not matter."""
    box = state.position.box
    return replace(state, position=replace(state.position, box=sorted(box.singly(), key=str)))


async def play_out(server, perform):
    seen = Counter()
    while decisions := (loaded := await server.loaded()).decisions():
        decision = decisions[-1]
        seat = decision.seats[0]
        view = loaded.view(seat)
        action = next_action(view, decision.id, seen)
        if any(auction.answered for auction in view.position.auctions) and not seen["restart"]:
            seen["restart"] += 1
            await server.restart()
        expected = loaded.rules.apply(loaded.state, seat, action)
        before = server.last().id
        await perform(server, server.people[seat], action, view)

        assert normalized((await server.loaded()).state) == normalized(expected.state), action
        seen.update(type(event) for event in expected.events)
        message = server.last()
        if isinstance(action, do.Roll):
            assert message.id != before
            board = next(file for file in message.attachments if file.filename == "board.png")
            assert (await board.read()).startswith(b"\x89PNG")
        if message.id != before and (await server.table()).live:
            due = {
                server.people[s].id
                for pending in (await server.loaded()).decisions()
                for s in pending.seats
            }
            assert server.pinged(message) <= due

    assert all(
        seen[kind] for kind in ("restart", "counter", ev.DealClosed, ev.Borrowed, ev.AuctionWon)
    )
    assert "awards.png" in [file.filename for file in server.last().attachments]
    assert "a fixed seed" in server.last().content
    export = Export.read((await server.export()).decode())
    verify(export, loaded.rules)
    return export


async def test_a_whole_game_by_buttons_with_sealed_auctions(server, made_up):
    async def perform(server, person, action, view):
        assert_accepted(await by_buttons(server, person, action, view))
        if isinstance(action, do.Roll):
            alt_texts = " ".join(file.description for file in server.last().attachments)
            assert f"{person.name} rolled" in in_english(alt_texts)

    await server.slash(server.mod, "game new", game="movie-maker")
    lobby = server.last()
    for person in server.people:
        await use(person, lobby, "lobby.join")
    await use(server.mod, lobby, "lobby.start")
    export = await play_out(server, perform)
    (live,) = (message for message in server.public()[2:] if message.components)
    assert [*map(in_english, labels(live))] == ["Rematch", "Review", "More pictures"]
    winner = export.players[export.outcome.winners[0]]
    assert f"**{winner}** wins" in in_english(server.last().content)


async def test_four_languages_type_a_whole_game_with_open_auctions_at_a_french_table(server):
    async def perform(server, person, action, view):
        if isinstance(action, do.Bid | do.MakeFilm):
            private(await server.use(person, "game.my-move"))
        await by_commands(server, person, action, view)

    audiences, first_request = Audiences(server.env), len(server.env.http_requests)
    await server.change_settings(language="fr")
    for person in server.people:
        server.set_locale(person, READERS[person.name])
        await server.slash(person, "notify", by="dm")
    await server.start(4, auction="open", variant="short")
    await play_out(server, perform)
    for person in server.people:
        assert server.dms(person)
        private(await server.slash(person, "game log"))

    read = defaultdict(set)
    for request in server.env.http_requests[first_request:]:
        read[audiences.only_reader(request)] |= languages_in("\n".join(shown_texts(request.json)))
    assert read[None] == {"fr"}
    for person in server.people:
        assert read[person.id] == {READERS[person.name]}
