import pytest

from engine.movie_maker import Goods
from tests.bot.sim_server import (
    assert_accepted,
    choose,
    controls,
    labels,
    only_private_text,
    press,
    private,
    private_text,
    text_of,
)
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EPIC, HORROR

OPEN = pytest.mark.parametrize("movie_maker", [{"auction": "open"}], indirect=True)


async def test_a_roll_makes_one_message_that_pings_only_the_next_player(server, movie_maker):
    await movie_maker.land("Bank to Pay Bearer")
    *_, before, message = server.public()
    assert "lands on **Bank to Pay Bearer**" in message.content
    assert (len(message.attachments), server.pinged(message)) == (1, {server.bob.id})
    assert (labels(message)[0], labels(before)) == ("Roll", [])


async def test_a_purchase_shows_its_price_its_effect_and_what_is_still_needed(server, movie_maker):
    await movie_maker.give(ANN, cards=["mind-the-vicar", "rosa-lee"], locations=1)
    await movie_maker.land("Production Card", "turk-logan")
    for fact in ("£100k", "male star, best in Epic", "Your next film needs one."):
        assert fact in server.last().content


async def test_a_double_click_acts_once(server, movie_maker):
    await movie_maker.land("2 Locations")
    message = server.last()
    clicks = await server.at_once(*(press(server.ann, message, "Buy 1") for _ in range(2)))
    assert "dealt with" in only_private_text(clicks)
    assert (await movie_maker.producer(ANN)).goods.locations == 1


async def test_a_stale_button_does_nothing_even_when_the_same_move_is_due_again(
    server, movie_maker
):
    old = private(await server.slash(server.ann, "game status"))
    for _ in range(3):
        await movie_maker.land("Publicity Break")
    assert (await movie_maker.position()).turn == ANN
    assert "did nothing" in await server.unchanged_by(server.ann.click(old, label="Roll"))


async def test_clicks_out_of_turn_and_by_spectators_are_explained(server, movie_maker):
    assert "Ann's turn" in await server.unchanged_by(server.bob.click(server.last(), label="Roll"))
    for label in ("Roll", "Hand", "Trade"):
        assert "not playing" in await server.unchanged_by(
            server.dev.click(server.last(), label=label)
        )


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        ("lots", "not an amount"),
        ("1,500k", "two ways"),
        ("125k", "steps of"),
        ("9m", "only £750,000"),
    ],
)
async def test_a_nonsense_amount_is_explained(server, movie_maker, amount, reason):
    prompt = await movie_maker.auction()
    assert reason in await server.unchanged_by(server.slash(server.bob, "bid", amount=amount))
    form = await server.bob.click(prompt, label="Bid…")
    assert reason in await server.unchanged_by(server.bob.submit_modal(form, {"amount": amount}))


@pytest.mark.parametrize("movie_maker", [{"players": 4}], indirect=True)
async def test_simultaneous_bids_all_count(server, movie_maker):
    await movie_maker.auction()
    bids = {server.bob: "120k", server.cleo: "300k", server.dev: "200k"}
    for result in await server.at_once(
        *(server.slash(who, "bid", amount=bid) for who, bid in bids.items())
    ):
        assert_accepted(result)
    assert "**Cleo** wins **Turk Logan** for £210k" in server.last().content


async def test_a_sealed_bid_edits_the_prompt_and_stays_secret(server, movie_maker):
    prompt = await movie_maker.auction()
    assert server.pinged(prompt) == {server.bob.id, server.cleo.id}
    assert "£10k over the runner-up" in prompt.content
    assert "£370,000" in private_text(await server.slash(server.bob, "bid", amount="370k"))
    assert server.last().id == prompt.id
    assert f"🔨 {server.cleo.mention}, bid for" in server.last().content

    seen = [message.content for message in server.public()]
    seen += [
        private_text(await server.slash(server.cleo, command))
        for command in ("game status", "game log", "board")
    ]
    seen.append(private_text(await server.slash(server.cleo, "hand", player=server.bob)))
    (export,) = private(await server.slash(server.cleo, "game export")).attachments
    seen.append((await export.read()).decode())
    for secret in ("370k", "370,000", "370000", "a fixed seed"):
        assert secret not in " ".join(seen)
    assert "£370k" in private_text(await server.slash(server.bob, "game status"))


async def test_buttons_and_an_open_form_survive_a_restart_in_mid_auction(server, movie_maker):
    prompt = await movie_maker.auction()
    form = await server.bob.click(prompt, label="Bid…")
    await server.restart()
    await server.bob.submit_modal(form, {"amount": "50k"})
    await server.restart()
    await server.cleo.click(server.last(), label="Bid £100k")
    assert "**Cleo** wins **Turk Logan** for £60k" in server.last().content


@OPEN
async def test_an_open_bid_pings_only_the_outbid_and_a_maximum_answers(server, movie_maker):
    await server.bob.click(await movie_maker.auction(), label="Bid £10k")
    assert server.pinged(server.last()) == set()
    await server.slash(server.cleo, "bid", amount="20k", maximum="170k")
    assert server.pinged(server.last()) == {server.bob.id}
    assert "outbid you, at £40,000" in private_text(
        await server.bob.click(server.last(), label="Bid £30k")
    )
    assert "£170" not in " ".join(message.content for message in server.public())
    await server.bob.click(server.last(), label="Pass")
    assert (await movie_maker.producer(CLEO)).cash == 710_000


async def test_a_players_own_auction_runs_alongside_the_turn(server, movie_maker):
    await movie_maker.give(CLEO, cards=["rosa-lee"], locations=1)
    lots = private(
        await press(server.cleo, private(await server.slash(server.cleo, "hand")), "Auction")
    )
    await server.cleo.submit_modal(
        await choose(server.cleo, lots, "What to", "Rosa"), {"reserve": "60k"}
    )
    assert server.last_with_button("Pass").attachments[0].filename == "lot.png"
    await server.slash(server.cleo, "auction", item="a location")
    assert "Say which" in await server.unchanged_by(server.slash(server.bob, "bid", amount="60k"))
    assert await server.suggestions(server.bob, "bid", "lot") == ["Rosa Lee", "1 location"]
    await server.slash(server.bob, "bid", amount="90k", lot="rosa")
    await server.slash(server.ann, "pass", lot="Rosa Lee")
    assert (await movie_maker.producer(CLEO)).cash == 810_000
    assert labels(server.last())[0] == "Roll"


async def test_a_bid_lowered_by_a_charge_is_told_only_to_its_bidder(server, movie_maker):
    await movie_maker.give(CLEO, locations=1)
    await server.slash(server.cleo, "auction", item="location")
    await server.slash(server.ann, "bid", amount="750k", confirm=True)
    receipt = private_text(await movie_maker.land("Charity Performance"))
    assert "lowered to £700,000" in receipt
    assert "bid" not in server.last().content


async def test_status_fits_however_many_offers_await_me(server, movie_maker):
    await movie_maker.give(BOB, locations=6)
    for count in range(1, 7):
        await server.slash(
            server.bob, "trade", player=server.ann, give=f"{count} locations", get="10k"
        )
    status = private(await server.slash(server.ann, "game status"))
    assert labels(status)[0] == "Roll"
    assert f"{6 - labels(status).count('Accept')} more decisions" in text_of(status)


async def test_the_builder_trades_several_things_and_cash_across_a_restart(server, movie_maker):
    await movie_maker.give(BOB, cards=["rosa-lee"], locations=3)
    await movie_maker.give(CLEO, cards=["turk-logan"], companies=["Rank"])
    panel = private(await server.slash(server.bob, "trade", player=server.cleo))
    panel = private(await choose(server.bob, panel, "You give", "Rosa", "Location 1", "Location 3"))
    await server.restart()
    panel = private(await choose(server.bob, panel, "You get", "Turk", "Rank"))
    form = await press(server.bob, panel, "Cash")
    assert "one side" in private_text(
        await server.bob.submit_modal(form, {"pay": "1k", "ask": "2k"})
    )
    form = await press(server.bob, panel, "Cash")
    await press(
        server.bob, private(await server.bob.submit_modal(form, {"pay": "125k"})), "Send offer"
    )

    offer = server.last_with_button("Accept")
    assert (labels(offer), server.pinged(offer)) == (
        ["Accept", "Decline", "Counter", "Withdraw", "My move"],
        {server.cleo.id},
    )
    assert "for Cleo to answer" in await server.unchanged_by(
        server.ann.click(offer, label="Accept")
    )
    confirm = private(await server.cleo.click(offer, label="Accept"))
    assert (await movie_maker.producer(CLEO)).cash == 750_000
    await press(server.cleo, confirm, "Accept the deal")
    cleo = await movie_maker.producer(CLEO)
    assert (cleo.goods, cleo.cash) == (Goods(("rosa-lee",), locations=2), 875_000)


async def test_a_builder_lists_more_things_than_one_select_holds(server, movie_maker):
    deck = (await server.loaded()).state.deck
    await movie_maker.give(BOB, cards=deck[:30])
    panel = private(await server.slash(server.bob, "trade", player=server.ann))
    for page in (0, 1):
        menu = controls(panel)[page]
        panel = private(
            await server.bob.select(
                panel, [menu["options"][0]["value"]], custom_id=menu["custom_id"]
            )
        )
    await press(server.bob, panel, "Send offer")
    assert len((await movie_maker.position()).offers[0].give.cards) == 2


@pytest.mark.parametrize(
    "typed",
    [
        "Hello, Piccadilly + Dust and Dollars + 2 locations + £1,000",
        "hello, piccadilly, dust and dollars, 2 locs and 1k",
        "picca, dust & dollars, two locations, nothing, 1k",
        "piccadilly+DUST+location+a location+1 000",
        "Hello, Piccadilly (Musical story worth £3m, needs 2 locations) + dust + 2 locations + 1k",
    ],
)
async def test_a_deal_is_read_as_people_type_it(server, movie_maker, typed):
    await movie_maker.give(BOB, cards=["hello-piccadilly", "dust-and-dollars"], locations=2)
    await movie_maker.give(CLEO, companies=["Rank"])
    assert_accepted(
        await server.slash(server.bob, "trade", player=server.cleo, give=typed, get="rank")
    )
    (offer,) = (await movie_maker.position()).offers
    assert (offer.give, offer.cash) == (
        Goods(("hello-piccadilly", "dust-and-dollars"), (), 2),
        1_000,
    )


async def test_several_offers_are_told_apart_and_can_be_withdrawn_or_declined(server, movie_maker):
    await movie_maker.give(CLEO, cards=["rosa-lee"])
    for person in (server.ann, server.bob):
        await server.slash(person, "trade", player=server.cleo, give="60k", get="Rosa Lee")
    assert "Pick one" in await server.unchanged_by(server.slash(server.cleo, "offer decline"))
    first, _ = await server.suggestions(server.cleo, "offer decline", "offer")
    await server.slash(server.cleo, "offer decline", offer=first)
    assert "**Cleo** turns **Ann** down" in server.last().content
    await server.slash(server.bob, "offer withdraw")
    assert (await movie_maker.position()).offers == ()
    assert [labels(message)[0] for message in server.public()[2:] if message.components] == ["Roll"]


async def test_a_vague_or_impossible_deal_is_explained(server, movie_maker):
    for partner, get, reason in (
        (server.bob, "rosa", "Rosanna Rhodes or Rosa Lee"),
        (server.bob, "@everyone", "is not a card"),
        (server.bob, "Turk Logan", "Bob does not hold"),
        (server.dev, "Rank", "other producers"),
    ):
        assert reason in await server.unchanged_by(
            server.slash(server.ann, "trade", player=partner, give="1k", get=get)
        )


async def test_the_best_film_is_one_tap_even_off_turn(server, movie_maker):
    await movie_maker.give(BOB, cards=[*HORROR.cards, *EPIC.cards], locations=4)
    assert "worth £6.5m, pays £650k a lap" in server.last().content
    assert "for Bob to make" in await server.unchanged_by(press(server.cleo, server.last(), "Make"))
    await press(server.bob, server.last(), "Make Lions of Babylon")
    assert (await movie_maker.producer(BOB)).films == (EPIC,)
    assert server.public()[-2].attachments[0].filename == "poster-lions-of-babylon.png"
    assert server.pinged(server.last()) == set()


async def test_any_other_cast_can_be_chosen(server, movie_maker):
    await movie_maker.give(BOB, cards=[*HORROR.cards, *EPIC.cards], locations=4)
    panel = private(await press(server.bob, server.last(), "Other casts"))
    panel = private(await choose(server.bob, panel, "Director", "Sultan"))
    panel = private(await choose(server.bob, panel, "Story", "The Crypt"))
    assert "worth £2.1m, pays £210k a lap" in panel.content
    await press(server.bob, panel, "Make")
    assert (await movie_maker.producer(BOB)).films == (HORROR,)


async def test_the_hand_shows_what_is_missing_and_who_has_a_spare(server, movie_maker):
    await movie_maker.give(ANN, cards=EPIC.cards[:3], locations=4)
    await movie_maker.give(BOB, cards=["rosa-lee"])
    await movie_maker.give(CLEO, cards=["bila-bliss", "meryl-munro"])
    hand = private(await server.slash(server.ann, "hand"))
    assert "need only a female star" in hand.content
    assert "**Cleo** could spare Bila Bliss (female star) to finish" in hand.content
    assert "Bob" not in hand.content
    assert "Turk Logan" in hand.attachments[0].description


async def test_a_debt_shows_each_way_out_and_a_doubled_sale_sells_once(server, movie_maker):
    await movie_maker.give(ANN, cash=0, locations=4, films=[HORROR])
    await movie_maker.land("Bad Publicity")
    bank = private(await press(server.ann, server.last(), "Raise cash"))
    assert "Sell 4 locations for **£100k**" in bank.content
    assert "Borrow **£1.05m** on The Crypt Creaks" in bank.content
    bank = private(await choose(server.ann, bank, "Choose what to sell", "Location 1"))
    await server.at_once(press(server.ann, bank, "Sell for"), press(server.ann, bank, "Sell for"))
    assert (await movie_maker.producer(ANN)).goods.locations == 3

    confirm = private(await server.slash(server.ann, "borrow"))
    assert "repay £2,050,000" in confirm.content
    await press(server.ann, confirm, "Borrow")
    assert ((await movie_maker.producer(ANN)).cash, (await movie_maker.position()).turn) == (
        575_000,
        BOB,
    )
    await movie_maker.give(ANN, cash=2_050_000)
    confirm = private(await server.slash(server.ann, "repay"))
    assert "The Crypt Creaks" in confirm.content
    assert "£2,050,000" in confirm.content
    assert (await movie_maker.producer(ANN)).films[0].pledged
    await press(server.ann, confirm, "Repay")
    assert (await movie_maker.producer(ANN)).films == (HORROR,)


async def test_many_cards_to_give_up_go_in_a_select(server, movie_maker):
    stars = ["rosa-lee", "turk-logan", "bila-bliss", "dan-thacker", "lou-cumins", "rupert-jago"]
    await movie_maker.give(ANN, cards=stars)
    await movie_maker.land("Star Walkout")
    await choose(server.ann, server.last(), "Choose", "Lou")
    assert (await movie_maker.position()).box.cards == ("lou-cumins",)


async def test_autocomplete_offers_only_what_is_legal_now(server, movie_maker):
    await movie_maker.give(ANN, cash=60_000, cards=["rosa-lee"])
    await movie_maker.give(BOB, cards=HORROR.cards, locations=1, films=[EPIC])
    await movie_maker.land("2 Locations")
    offered = server.suggestions
    assert await offered(server.ann, "buy", "count") == ["1"]
    assert await offered(server.ann, "choose", "option") == ["Buy 1 for £50k", "No thanks"]
    assert await offered(server.ann, "sell", "items") == ["Rosa Lee"]
    assert await offered(server.bob, "film", "story") == ["The Crypt Creaks"]
    assert await offered(server.bob, "borrow", "film") == ["Lions of Babylon"]
    assert await offered(server.ann, "trade", "get", "50k + vamp", player=server.bob) == [
        "50k + Count Vampire"
    ]
    for person, command, option in (
        (server.bob, "buy", "count"),
        (server.bob, "sell", "items"),
        (server.bob, "repay", "film"),
        (server.ann, "film", "story"),
        (server.ann, "bid", "amount"),
        (server.dev, "trade", "give"),
    ):
        assert await offered(person, command, option) == []


async def test_resigning_asks_first(server, movie_maker):
    question = private(await server.slash(server.bob, "game resign"))
    await server.at_once(*(press(server.bob, question, "Cancel") for _ in range(2)))
    assert not (await movie_maker.producer(BOB)).out
    await press(server.bob, private(await server.slash(server.bob, "game resign")), "Resign")
    await server.slash(server.cleo, "game resign", confirm=True)
    assert "**Ann** wins" in server.last().content
    assert "over" in await server.unchanged_by(server.slash(server.ann, "roll"))


@pytest.mark.parametrize(
    ("things", "first"),
    [
        ({"cards": ["rosa-lee"], "films": [EPIC], "companies": ["Rank"]}, "Borrow on Lions"),
        ({"cards": HORROR.cards, "locations": 22, "films": [EPIC]}, "Raise cash"),
    ],
    ids=["a sale would not be enough", "a sale would break a set"],
)
async def test_a_debts_first_button_never_wastes_a_sale(server, movie_maker, things, first):
    await movie_maker.give(ANN, cash=0, **things)
    await movie_maker.land("Bad Publicity")
    assert labels(server.last())[0].startswith(first)


async def test_a_bare_pass_or_bid_never_guesses_between_two_things(server, movie_maker):
    await movie_maker.give(BOB, cards=["rosa-lee"])
    await server.slash(server.bob, "auction", item="rosa")
    await movie_maker.land("Production Card", "turk-logan")
    assert "Use `lot`" in await server.unchanged_by(server.slash(server.ann, "pass"))
    await server.slash(server.ann, "auction")
    assert "Say which" in await server.unchanged_by(server.slash(server.cleo, "bid", amount="400k"))


async def test_a_half_typed_counter_offer_keeps_the_other_side(server, movie_maker):
    await movie_maker.give(CLEO, cards=["rosa-lee"])
    await server.slash(server.bob, "trade", player=server.cleo, give="60k", get="rosa")
    panel = private_text(await server.slash(server.cleo, "offer counter", get="90k"))
    assert "You give **Rosa Lee" in panel
    assert "You get **£90k" in panel
