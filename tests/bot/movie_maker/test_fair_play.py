"""Fair deals at the table, and `/mod deals` at tables without them."""

from bot.bench.movie_maker.fair_play import fair_play, spoiled_endings
from engine.movie_maker.lopsided import closed_deals
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import assert_accepted, labels, press, private, private_text
from tests.engine.movie_maker.table import ANN, BOB, EPIC


async def test_the_panel_and_the_refusal_say_what_would_be_fair(server):
    game = await MovieMakerDriver(server).start(4, deals="fair")
    await game.give(BOB, cards=[EPIC.story])
    ask = {"player": server.bob, "get": "Lions of Babylon"}
    panel = private(await server.slash(server.ann, "trade", **ask))
    assert "Not fair yet. With these goods, you may pay from £150,000 to £650,000." in panel.content
    refusal = await server.unchanged_by(press(server.ann, panel, "Send offer"))
    assert "you would have gained £400,000 from Bob in all" in refusal
    assert_accepted(await server.slash(server.ann, "trade", give="150k", **ask))
    assert_accepted(await server.slash(server.bob, "offer accept", confirm=True))
    assert (await game.producer(ANN)).goods.cards == (EPIC.story,)


async def test_an_auction_shows_each_bidders_limits_and_has_only_fair_buttons(server):
    game = await MovieMakerDriver(server).start(4, deals="fair", auction="open")
    await game.give(BOB, cards=["pharaohs-gold"])
    await game.give(ANN, cards=[EPIC.story])
    await server.slash(server.ann, "auction", item="Lions of Babylon", reserve="10k")
    prompt = server.last_with_button("Pass")
    limits = "£150k to £450k for **Bob**; £150k to £650k for **Cleo** and **Dev**"
    assert limits in prompt.content
    assert labels(prompt)[0] == "Bid £150k"
    refusal = await server.unchanged_by(server.slash(server.bob, "bid", amount="500k"))
    assert "You may bid from £150,000 to £450,000" in refusal
    assert_accepted(await press(server.bob, prompt, "Bid £150k"))


async def give_everything(server):
    """Bob hands Ann all his cash, and the cards that he was dealt."""
    hand = (await server.loaded()).state.position.producers[BOB].goods
    names = [(await server.loaded()).rules.edition.cards[card].name for card in hand.cards]
    gift = " + ".join([*names, "750k"])
    panel = private(await server.slash(server.bob, "trade", player=server.ann, give=gift))
    await press(server.bob, panel, "Send offer")
    assert_accepted(await server.slash(server.ann, "offer accept", confirm=True))


async def test_a_moderator_finds_a_gift_even_after_the_game(server):
    await server.start(3, variant="short")
    assert "No lopsided deals" in private_text(await server.slash(server.mod, "mod deals"))
    await give_everything(server)
    for loser in (server.bob, server.cleo):
        await server.slash(loser, "game resign", confirm=True)
    over = await server.table()
    await server.start(2)

    found = private_text(await server.slash(server.mod, "mod deals", everywhere=True))
    assert "in 1 of 2 games" in found
    assert f"`{over.id}` **{over.name}**" in found
    report = private_text(await server.slash(server.mod, "mod deals", table=str(over.id)))
    assert "**Ann** gained" in report
    assert "and £750k for nothing in a trade, with 36 cards left" in report
    command = server.env.backend.find_command("mod", None)
    server.guild.set_command_permissions(int(command["id"]), {server.guild.default_role: True})
    for options in ({}, {"table": str(over.id)}, {"everywhere": True}):
        refusal = private_text(await server.slash(server.dev, "mod deals", **options))
        assert "for moderators" in refusal


async def test_a_gift_that_was_taken_back_is_not_shown(server):
    await server.start(3, variant="short")
    await give_everything(server)
    await press(server.mod, private(await server.slash(server.mod, "mod rewind")), "Rewind")
    assert "No lopsided deals" in private_text(await server.slash(server.mod, "mod deals"))


async def test_mod_deals_says_when_there_is_nothing_to_weigh(server):
    await server.lobby()
    assert "not started" in private_text(await server.slash(server.mod, "mod deals"))
    await press(server.mod, private(await server.slash(server.mod, "mod end")), "End the game")
    await server.lobby(game="casting")
    assert "do not weigh deals" in private_text(await server.slash(server.mod, "mod deals"))


def test_the_benchmarks_friend_decides_a_game_only_without_the_option():
    figures = fair_play(games=1)
    assert figures["wins_late_only_resigns"] == 33.3
    assert figures["wins_free_borrows"] > figures["wins_late_borrows"]
    assert figures["allowed_greedy"] > 50


def test_the_benchmarks_spoiler_plays_to_the_end_and_takes_part_in_no_deal():
    games = [game for name, game, _ in spoiled_endings("a", ANN) if name == "no_deals"]
    deals = [deal for game in games for move in game.moves for deal, _ in closed_deals(move.events)]
    assert all(game.outcome() for game in games)
    assert {seat for deal in deals for seat in (deal.seat, deal.other)} == {1, 2, 3}
