"""`/game review`, and the **Review** button."""

import re
from dataclasses import replace

from bot.movie_maker.game_review.estimates import ESTIMATED, UNLIKE
from bot.registry import GAMES
from bot.store import Status
from bot.store.editions import StoredEdition
from engine.core.money import brief
from engine.core.phrases import ENGLISH
from engine.movie_maker import Greedy, Strong
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.state import ToBuy
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import choose, controls, press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.engine.movie_maker.table import ANN


async def review(server, person, section=None):
    page = private(await server.slash(person, "game review"))
    return private(await press(person, page, section)) if section else page


async def read(server, person, section):
    return (await review(server, person, section)).content


async def stop(server):
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End")


def accounts(text):
    """From the page on luck, each name with its start, its parts and its end, in points."""
    found = {}
    for name, start, end, parts in re.findall(
        r"\*\*(\w+)\*\*.* went from (\d+)% to \D*(\d+)%\.\n> (.*)", text
    ):
        figures = (part.replace("−", "-").split(" **") for part in parts.split(" · "))
        signed = {label.lower(): int(figure.strip("*")) for label, figure in figures}
        found[name] = int(start), signed, int(end)
    return found


def assert_adds_up(text, players):
    found = accounts(text)
    assert len(found) == players
    for start, parts, end in found.values():
        assert start + sum(parts.values()) == end


def never_buys(view, decision):
    asked = view.position.question_id == decision and isinstance(view.position.question, ToBuy)
    return do.Decline() if asked else Strong().choose(view, decision)


async def until_a_card_is_offered(server):
    while not (
        isinstance(asked := (await server.loaded()).state.position.question, ToBuy)
        and asked.goods.cards
    ):
        await server.play_by_default(1)
    return await server.awaited_player()


async def test_a_whole_game_from_its_last_message(server):
    await server.start(2, variant="short", turns="long")
    await server.play_as(
        lambda view, at: (never_buys if view.seat else Greedy().choose)(view, at), 999
    )
    loaded = await server.loaded()
    (winner,) = (row.name for row in loaded.table.result.winners)

    page = private(await press(server.dev, server.last_with_button("Rematch"), "Review"))
    assert re.findall(r"^\*\*(.)\.\*\* .+ chance .+%", page.content, re.M) == [*"ABCD"]
    assert ENGLISH(ESTIMATED) in page.content
    assert ENGLISH(UNLIKE) not in page.content
    (chart,) = page.attachments
    assert f"{winner} wins! Ann had " in chart.description

    page = private(await press(server.dev, page, "Luck"))
    assert not page.attachments
    assert_adds_up(page.content, 2)
    assert accounts(page.content)[winner][2] == 100
    assert "outside play" not in page.content.lower()

    page = private(await press(server.dev, page, "My choices"))
    assert "You did not play" in page.content
    assert (await read(server, server.bob, "My choices")).count("> The computer would") == 3

    page, shown = private(await press(server.dev, page, "Bids")), ""
    while True:
        shown += page.content
        later = next(one for one in controls(page) if one["label"] == "Later")
        if later.get("disabled"):
            break
        page = private(await press(server.dev, page, "Later"))
    entries = await server.bot.services.history.entries(loaded.table)
    events = [event for entry in entries for event in loaded.events_of(entry)]
    assert shown.count("**, roll ") == sum(isinstance(one, ev.AuctionOpened) for one in events)


async def test_a_live_game_keeps_its_secrets_even_from_a_forged_button(server):
    await server.start(2)
    await server.play_by_default(3)
    assert "waits until the game is over" in private_text(
        await server.slash(server.ann, "game review")
    )
    await stop(server)
    page = await review(server, server.ann)
    async with server.bot.store.transaction() as db:  # as a restored backup would have it
        table = await db.tables.latest_in(server.channel.id)
        await db.tables.save(replace(table, status=Status.PLAYING))
    assert "waits until the game is over" in private_text(await press(server.ann, page, "Bids"))


async def test_another_game_says_that_it_has_no_review(server):
    await server.start(4, game="casting")
    assert "Casting has no review" in private_text(await server.slash(server.ann, "game review"))


async def test_a_game_with_no_roll_has_a_review(server):
    await server.start(2)
    await server.slash(server.ann, "game resign", confirm=True)
    assert "**Ann** resigned. **Bob** ended richest, from a chance of 50%." in await read(
        server, server.bob, None
    )
    assert accounts(await read(server, server.bob, "Luck")) == {
        "Bob": (50, {"luck": 0, "own choices": 0, "others' choices": 50}, 100),
        "Ann": (50, {"luck": 0, "own choices": -50, "others' choices": 0}, 0),
    }
    assert "Nothing was auctioned" in await read(server, server.bob, "Bids")


async def test_the_computer_that_minds_an_erased_players_seat_is_nobodys_own(server):
    await server.start(2)
    await server.play_as(never_buys, 12)
    await erase(server.ann, server)
    await server.play_as(never_buys, 6)
    await server.slash(server.bob, "game resign", confirm=True)
    text = await read(server, server.bob, "Luck")
    assert "Ann" not in text
    assert "outside play **−100**" in text
    assert "stand-ins" in text
    assert "You did not play" in await read(server, server.ann, "My choices")


async def test_every_bid_is_shown_with_its_changes_but_not_one_that_was_undone(server):
    await server.start(3)
    seller = await until_a_card_is_offered(server)
    first, second = (person for person in server.people[:3] if person is not seller)
    await server.slash(seller, "auction")
    await server.slash(first, "bid", amount="330k")
    await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
    await server.slash(first, "bid", amount="100k")
    await server.slash(first, "bid", amount="250k")
    await server.slash(second, "bid", amount="120k")
    await stop(server)
    winner, loser = f"**{first.name}**", f"**{second.name}**"
    told = f"{winner} paid £130k.\n> {winner} £100k → £250k · {loser} £120k\n"
    assert told in await read(server, server.dev, "Bids")


async def bobs_own_auction(server, reserve):
    """Start a game, and an auction that play does not wait for."""
    await server.start(3)
    while await until_a_card_is_offered(server) is not server.bob:
        await server.play_by_default(1)
    (card,) = (await server.loaded()).state.position.question.goods.cards
    await server.slash(server.bob, "buy")
    await server.slash(server.bob, "auction", item=card, reserve=reserve)


async def play(server, seat, action):
    loaded = await server.loaded()
    person, ref = loaded.table.members[seat].person, loaded.table_view().ref()
    with server.bot_scope():
        tables = server.bot.services.tables
        await tables.play(loaded, ref, person, action, next(server.interaction_ids))


async def test_a_player_who_passed_and_then_bid_does_not_cost_the_game_its_review(server):
    await bobs_own_auction(server, "600k")
    await server.slash(server.ann, "pass")
    await server.slash(server.ann, "bid", amount="600k", confirm=True)
    await stop(server)
    assert "**Ann** pass → £600k" in await read(server, server.dev, "Bids")


async def test_a_bid_that_an_offer_lowered_is_shown_but_is_no_choice(server):
    await server.start(3)
    owner = await until_a_card_is_offered(server)
    (card,) = (await server.loaded()).state.position.question.goods.cards
    await server.slash(owner, "buy")
    seller = await until_a_card_is_offered(server)
    await server.slash(seller, "auction")
    bidder = next(person for person in server.people if person not in (owner, seller))
    loaded = await server.loaded()
    cash = loaded.view(loaded.table.seat_of(bidder.id)).me.cash
    await server.slash(bidder, "trade", player=owner, give="100k", get=card)
    await server.slash(bidder, "bid", amount=str(cash), confirm=True)
    await stop(server)
    lowered = ENGLISH(brief(cash - 100_000))
    assert f"{ENGLISH(brief(cash))} → {lowered}" in await read(server, bidder, "Bids")
    assert lowered not in await read(server, bidder, "My choices")


async def test_a_bid_that_a_charge_lowered_is_shown_even_if_play_stopped_there(server):
    await bobs_own_auction(server, "10k")
    bid = 0
    while (cash := (loaded := await server.loaded()).view(ANN).me.cash) >= bid:
        if cash > bid:
            await server.slash(server.ann, "bid", amount=str(bid := cash), confirm=True)
        turn = loaded.decisions()[0]
        await play(server, turn.seats[0], loaded.rules.default(loaded.view(turn.seats[0]), turn.id))
    await stop(server)
    change = f" {ENGLISH(brief(bid))} → {ENGLISH(brief(cash))}\n"
    assert change in await read(server, server.ann, "Bids")


async def test_two_erased_bidders_are_not_taken_for_one(server):
    await server.start(4)
    seller = await until_a_card_is_offered(server)
    await server.slash(seller, "auction")
    first, second, _ = (person for person in server.people if person is not seller)
    for person, amount in ((first, "100k"), (second, "120k")):
        await server.slash(person, "bid", amount=amount)
    for person in (first, second):
        await erase(person, server)
    await stop(server)
    text = await read(server, seller, "Bids")
    assert "> **A former player** £100k · **A former player** £120k" in text


async def test_a_stopped_game_ends_on_an_estimate_and_opens_from_the_history(server):
    await server.start(2)
    await server.play_as(Greedy().choose, 20)
    await stop(server)
    await server.restart()
    games = private(await server.slash(server.dev, "game history"))
    game = private(await choose(server.dev, games, "Open a game", "1."))
    page = private(await press(server.dev, game, "Review"))
    assert "ended early" in page.content
    text = private_text(await press(server.dev, page, "Luck"))
    assert_adds_up(text, 2)
    assert "a win" not in text


async def test_each_player_of_a_seat_sees_only_their_own_choices(server):
    await server.start(2)
    await server.play_as(never_buys, 60)
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.dev, confirm=True
    )
    await stop(server)
    assert "You turned down" in await read(server, server.ann, "My choices")
    assert "found no choice of yours" in await read(server, server.dev, "My choices")


async def test_a_deadlines_choice_is_marked(server):
    await server.start(2, turns="long")
    await server.wait(days=3)
    await stop(server)
    assert "⏰ A deadline did this." in await read(server, server.ann, "My choices")
    assert "include those of orders, deadlines" in await read(server, server.ann, "Luck")


async def test_a_choice_by_standing_orders_is_marked(server):
    await server.start(2, turns="long")
    panel = private(await server.slash(server.ann, "orders"))
    panel = private(await choose(server.ann, panel, "Locations", "Never"))
    await choose(server.ann, panel, "Companies", "Never")
    await server.play_as(Strong().choose, 60)
    await stop(server)
    assert "⚙️ Your orders did this." in await read(server, server.ann, "My choices")
    assert "⚙️" not in await read(server, server.bob, "My choices")


async def test_the_work_is_done_once_and_yet_an_erased_name_goes(server, monkeypatch):
    await server.start(2)
    await server.play_as(Greedy().choose, 20)
    await server.slash(server.ann, "game resign", confirm=True)
    pool, jobs = server.bot.services.thinking_pool, []
    run_job = pool.run_job
    monkeypatch.setattr(pool, "run_job", lambda *job: jobs.append(job) or run_job(*job))
    asked = await server.at_once(*(server.slash(one, "game review") for one in server.people))
    assert all("Ann had" in private(result).attachments[0].description for result in asked)
    await erase(server.ann, server)
    page = await review(server, server.bob)
    assert "Ann" not in page.content + page.attachments[0].description
    assert "Ann" not in await read(server, server.bob, "Luck")
    assert len(jobs) == 1


async def test_a_corrected_result_is_accounted_for_outside_play(server):
    cup = await Cup(server).open(3, rounds=1, final=False)
    await cup.start()
    home, (thread,) = server.channel, cup.threads("round 1")
    server.channel = thread
    await server.play_as(Greedy().choose, 30)
    for person in (server.bob, server.cleo):
        await server.slash(person, "game resign", confirm=True)
    await server.mod.slash(
        home, "season correct", player=server.bob, round=1, place=1, reason="x", confirm=True
    )
    assert "a moderator changed the result" in await read(server, server.ann, None)
    text = await read(server, server.ann, "Luck")
    assert_adds_up(text, 3)
    assert {name: parts.get("outside play") for name, (_, parts, _) in accounts(text).items()} == {
        "Bob": 100,
        "Ann": -100,
        "Cleo": None,
    }


async def test_an_unlike_edition_is_said_to_be(server):
    edition = GAMES["movie-maker"].edition()
    edition["prices"]["starting_cash"] = 20_000_000
    await server.lobby(server.people[:2])
    async with server.bot.store.transaction() as db:
        table = await db.tables.latest_in(server.channel.id)
        await db.editions.add(stored := StoredEdition.of(edition))
        await db.tables.save(replace(table, edition=stored.digest))
    await server.slash(server.mod, "game start")
    await stop(server)
    assert ENGLISH(UNLIKE) in await read(server, server.ann, None)


async def test_a_log_that_does_not_replay_is_refused_kindly(server, movie_maker):
    await movie_maker.give(0, cards=["turk-logan"])
    await server.slash(server.ann, "auction", item="turk")
    await stop(server)
    assert "cannot review it" in private_text(await server.slash(server.ann, "game review"))
