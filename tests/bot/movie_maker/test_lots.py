"""The private screen of auctions, and what public prompts may offer a bidder."""

from dataclasses import replace

import pytest

from bot.movie_maker.orders import STORED
from engine.movie_maker.state import Auction, one_card
from tests.bot.movie_maker.driver import MovieMakerDriver
from tests.bot.sim_server import (
    choose,
    components,
    labels,
    press,
    private,
    private_text,
    text_of,
)
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EDITION, EPIC, HORROR, with_cards_left

LOGAN, LEE, SPOKES = "turk-logan", "rosa-lee", "sultan-spokes"


@pytest.fixture
async def game(server, request):
    return await MovieMakerDriver(server).start(turns="long", **getattr(request, "param", {}))


async def put_up(server, *cards):
    """Open auctions of these cards, as if Cleo had drawn and declined them."""

    def with_auctions(state):
        position = state.position
        new = tuple(
            Auction(number, one_card(card), CLEO, for_bank=True, minimum=10_000)
            for number, card in enumerate(cards, position.last_id + 1)
        )
        position = replace(position, auctions=position.auctions + new, last_id=new[-1].id)
        deck = tuple(card for card in state.deck if card not in cards)
        return replace(state, position=replace(position, cards_left=len(deck)), deck=deck)

    await server.arrange(with_auctions)


def turn_prompt(server):
    return server.last_with_button("Hand")


async def all_lots(server):
    return private(await press(server.ann, turn_prompt(server), "All lots"))


async def my_move(server, person):
    return private(await server.slash(person, "game status"))


def bids(message):
    return [label for label in labels(message) if label.startswith("Bid £")]


async def unanswered(game):
    auctions = (await game.position()).auctions
    return [auction.lot.cards[0] for auction in auctions if ANN not in auction.answered]


async def test_each_lot_has_its_own_numbered_buttons_right_under_it(server, game):
    await put_up(server, LOGAN, LEE)
    panel = await my_move(server, server.ann)
    texts = (one.get("label") or one.get("content", "") for one in components(panel))
    lines = (line.split(":")[0] for text in texts for line in text.splitlines())
    shown = [line for line in lines if "①" in line or "②" in line]
    assert shown == [
        "① **Turk Logan**",
        *("Bid £100k ①", "Bid £200k ①", "Bid… ①", "Pass ①"),
        "② **Rosa Lee**",
        *("Bid £50k ②", "Bid £100k ②", "Bid… ②", "Pass ②"),
    ]


async def test_one_screen_goes_from_the_lots_to_the_dice(server, game):
    await put_up(server, LOGAN, LEE, SPOKES)
    panel = await all_lots(server)
    await press(server.ann, panel, "Bid £200k ①")
    assert "You have **£550k** free" in text_of(panel)
    await server.restart()
    await press(server.ann, panel, "Pass the rest")
    assert "You pass on Rosa Lee and Sultan Spokes." in text_of(panel)
    assert labels(panel)[0] == "Roll on"
    assert [bid.amount for bid in (await server.loaded()).view(ANN).maximums] == [200_000]


async def test_pass_the_rest_spares_a_lot_that_the_screen_did_not_show(server, game):
    await put_up(server, LOGAN, LEE)
    panel = await all_lots(server)
    await put_up(server, SPOKES)
    await press(server.ann, panel, "Pass the rest")
    assert await unanswered(game) == [LOGAN, LEE, SPOKES]
    assert "Sultan Spokes" in text_of(panel)


async def test_an_undo_takes_back_the_last_of_the_passes(server, game):
    await put_up(server, LOGAN, LEE)
    await press(server.ann, await all_lots(server), "Pass the rest")
    await server.slash(server.ann, "game undo")
    assert await unanswered(game) == [LEE]


async def test_thirty_lots_fit_and_none_is_passed_unseen(server, game):
    cards = list(EDITION.cards)[:30]
    await put_up(server, *cards)
    panel = await all_lots(server)
    unseen = [card for card in cards if EDITION.cards[card].name not in text_of(panel)]
    assert len(unseen) == 5
    form = await choose(server.ann, panel, "Bid for another lot", EDITION.cards[cards[20]].name)
    assert EDITION.cards[cards[20]].name in form.modal["title"]
    await press(server.ann, panel, "Pass the rest")
    assert await unanswered(game) == unseen


async def test_a_lot_that_finishes_a_film_comes_first_and_says_so(server, game):
    await game.give(ANN, cards=[*EPIC.cards[:3], "meyer-wallenstein"], locations=4)
    await put_up(server, SPOKES, LEE)
    text = text_of(await all_lots(server))
    assert (
        "① **Rosa Lee**: female star, adds £200k to your Epic.\n"
        "-# Face value £50k. 🎬 It finishes a £6.2m film. You win ties."
    ) in text
    assert "Your next film does not need it." in text.split("②")[1]


@pytest.mark.parametrize(
    ("held", "locations", "lot", "said"),
    [
        (HORROR.cards, 4, EPIC.story, "It makes £5.3m instead of £2.1m."),
        (HORROR.cards[:2], 0, "solomon-galt", "Your next film gains £400k."),
        (HORROR.cards[:2], 0, LOGAN, "Your next film needs one."),
        (HORROR.cards[:2], 1, EPIC.story, "You are 3 locations short."),
        (HORROR.cards[:3], 0, LOGAN, "Your next film does not need it."),
    ],
)
async def test_a_lot_says_what_it_would_do(server, game, held, locations, lot, said):
    await game.give(ANN, cards=held, locations=locations)
    await put_up(server, lot)
    assert said in text_of(await my_move(server, server.ann))


async def test_a_story_says_when_the_locations_for_it_have_run_out(server, game):
    await game.give(BOB, locations=(await game.position()).locations_left - 3)
    await put_up(server, EPIC.story)
    assert "Too few locations are left." in text_of(await my_move(server, server.ann))


async def test_with_the_deck_out_a_lot_helps_only_if_a_film_can_still_be_finished(server, game):
    await game.give(ANN, cards=HORROR.cards[:2])
    await server.arrange(lambda state: with_cards_left(state, 0))
    await put_up(server, LOGAN, EPIC.story)
    assert not any("would help" in message.content for message in server.public())
    assert "No cards are left to finish" in text_of(await my_move(server, server.ann))


@pytest.mark.parametrize(("cash", "serious"), [(750_000, "Bid £620k"), (305_000, "Bid £300k")])
async def test_a_lot_that_finishes_a_film_has_a_serious_bid(server, game, cash, serious):
    await game.give(ANN, cash=cash, cards=EPIC.cards[:3], locations=4)
    await put_up(server, LEE)
    assert bids(await my_move(server, server.ann)) == ["Bid £100k", serious]


async def test_the_only_bidder_takes_the_lot_for_the_minimum(server):
    game = await MovieMakerDriver(server).start(2)
    assert labels(await game.auction())[:2] == ["Take for £10k", "Pass"]
    panel = await my_move(server, server.bob)
    assert labels(panel)[:2] == ["Take for £10k", "Pass"]
    await press(server.bob, panel, "Take for")
    assert (await game.producer(BOB)).cash == 740_000


async def test_the_order_is_one_tap_away_and_leaves_the_lots_that_help(server, game):
    await game.give(ANN, cards=["solomon-galt", "meyer-wallenstein"])
    await put_up(server, SPOKES, LEE)
    panel = await all_lots(server)
    await press(server.ann, panel, "Auto-pass")
    assert await unanswered(game) == [LEE]
    assert "Auto-pass useless lots" not in labels(panel)
    assert "do nothing for your next two" in private_text(await server.slash(server.ann, "orders"))


def test_orders_stored_by_an_earlier_release_pass_on_nothing():
    assert not STORED.validate_json('{"roll": true, "by_worth": true}').pass_unhelpful


async def test_the_private_screen_offers_only_what_is_free(server, game):
    await put_up(server, LEE, LOGAN)
    await server.slash(server.ann, "bid", amount="700k", lot="Rosa")
    panel = await my_move(server, server.ann)
    assert "You have **£50k** free" in text_of(panel)
    assert bids(panel) == ["Bid £10k", "Bid £50k"]


async def test_a_lot_beyond_the_free_cash_has_only_pass_until_a_bid_is_withdrawn(server, game):
    await put_up(server, LEE, LOGAN)
    await server.slash(server.ann, "bid", amount="750k", lot="Rosa", confirm=True)
    panel = await my_move(server, server.ann)
    assert not any(label.startswith("Bid") for label in labels(panel))
    form = await choose(server.ann, panel, "Change a bid", "Rosa Lee")
    await server.ann.submit_modal(form, {"amount": "pass"})
    assert bids(panel) == ["Bid £100k", "Bid £200k"]


@pytest.mark.parametrize("answer", [("bid", {"amount": "700k"}), ("pass", {})])
async def test_a_public_prompt_offers_no_sum_that_a_secret_bid_could_hold(server, game, answer):
    await put_up(server, LEE, LOGAN)
    await server.slash(server.ann, answer[0], lot="Rosa", **answer[1])
    prompt = turn_prompt(server)
    assert "You have £750k, less any bids." in prompt.content
    assert labels(prompt)[:2] == ["Bid…", "Pass"]


async def test_a_public_prompt_offers_its_one_bidder_no_more_than_their_cash(server, game):
    await game.give(ANN, cash=60_000)
    await game.give(BOB, cash=0)
    await put_up(server, LOGAN)
    offered = {tuple(bids(message)) for message in server.public() if bids(message)}
    assert offered == {("Bid £10k", "Bid £50k")}


async def test_my_move_says_what_is_free_for_a_purchase_and_offers_no_more(server, game):
    await put_up(server, LEE)
    await server.slash(server.ann, "bid", amount="700k")
    await game.land("Production Card", "rupert-jago")
    panel = await my_move(server, server.ann)
    assert "You have £50k free, and £700k behind your bids." in text_of(panel)
    assert labels(panel)[0] == "Auction it"
    assert "£700k" not in turn_prompt(server).content


async def test_a_public_prompt_offers_only_the_locations_that_cash_covers(server, game):
    await game.give(ANN, cash=60_000, cards=[LOGAN])
    await game.land(EDITION.board[32].name)
    assert labels(turn_prompt(server))[:3] == ["Buy 1 for £50k", "No thanks", "Raise cash…"]


async def test_a_film_keeps_its_button_on_a_panel_full_of_lots(server, game):
    await game.give(BOB, cards=HORROR.cards, locations=1)
    await put_up(server, *EPIC.cards, LEE)
    panel = await my_move(server, server.bob)
    assert "Pass the rest" in labels(panel)
    await press(server.bob, panel, "Make The Crypt Creaks")
    assert (await game.producer(BOB)).films


@pytest.mark.parametrize("answer", [("bid", {"amount": "120k"}), ("pass", {})])
async def test_a_command_needs_no_lot_when_only_one_awaits(server, game, answer):
    await put_up(server, LEE, LOGAN)
    await server.slash(server.ann, "bid", amount="60k", lot="Rosa")
    await server.slash(server.ann, answer[0], **answer[1])
    assert await unanswered(game) == []
    assert (await server.loaded()).view(ANN).maximums[0].amount == 60_000


async def test_pass_declines_the_square_when_no_auction_awaits(server, game):
    await put_up(server, LEE)
    await server.slash(server.ann, "bid", amount="60k")
    await game.land("Odeon")
    await server.slash(server.ann, "pass")
    assert labels(turn_prompt(server))[0] == "Roll on"
    assert (await server.loaded()).view(ANN).maximums
