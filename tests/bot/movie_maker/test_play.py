import pytest

from engine.movie_maker import Goods
from tests.bot.club import choose, controls, labels, press, private, quiet, said
from tests.engine.movie_maker.studio import ANN, BOB, CLEO, EPIC, HORROR

OPEN = pytest.mark.parametrize("lot", [{"auction": "open"}], indirect=True)


async def test_a_roll_makes_one_message_that_pings_only_the_next_player(club, lot):
    await lot.land("Bank to Pay Bearer")
    *_, before, message = club.public()
    assert "lands on **Bank to Pay Bearer**" in message.content
    assert (len(message.attachments), club.pinged(message)) == (1, {club.bob.id})
    assert (labels(message)[0], labels(before)) == ("Roll", [])


async def test_a_purchase_shows_its_price_its_effect_and_what_is_still_needed(club, lot):
    await lot.give(ANN, cards=["mind-the-vicar", "rosa-lee"], locations=1)
    await lot.land("Production Card", "turk-logan")
    for fact in ("£100,000", "adds £500k in Epic", "a director, a male star and 1 more location"):
        assert fact in club.last().content


async def test_a_double_click_acts_once(club, lot):
    await lot.land("2 Locations")
    message = club.last()
    _, second = await club.at_once(
        press(club.ann, message, "Buy 1"), press(club.ann, message, "Buy 1")
    )
    assert "dealt with" in said(second)
    assert (await lot.producer(ANN)).goods.locations == 1


async def test_a_stale_button_does_nothing_even_when_the_same_move_is_due_again(club, lot):
    old = private(await club.slash(club.ann, "game status"))
    for _ in range(3):
        await lot.land("Publicity Break")
    assert (await lot.position()).turn == ANN
    assert "dealt with" in await club.unchanged_by(club.ann.click(old, label="Roll"))


async def test_clicks_out_of_turn_and_by_spectators_are_explained(club, lot):
    assert "Ann's turn" in await club.unchanged_by(club.bob.click(club.last(), label="Roll"))
    for label in ("Roll", "My hand", "Trade"):
        assert "not playing" in await club.unchanged_by(club.dev.click(club.last(), label=label))


@pytest.mark.parametrize(
    ("amount", "reason"),
    [
        ("lots", "not an amount"),
        ("1,500k", "two ways"),
        ("125k", "steps of"),
        ("9m", "only £750,000"),
    ],
)
async def test_a_nonsense_amount_is_explained(club, lot, amount, reason):
    prompt = await lot.auction()
    assert reason in await club.unchanged_by(club.slash(club.bob, "bid", amount=amount))
    form = await club.bob.click(prompt, label="Bid…")
    assert reason in await club.unchanged_by(club.bob.submit_modal(form, {"amount": amount}))


@pytest.mark.parametrize("lot", [{"players": 4}], indirect=True)
async def test_simultaneous_bids_all_count(club, lot):
    await lot.auction()
    bids = {club.bob: "120k", club.cleo: "300k", club.dev: "200k"}
    for result in await club.at_once(
        *(club.slash(who, "bid", amount=bid) for who, bid in bids.items())
    ):
        quiet(result)
    assert "**Cleo** buys **Turk Logan** for £210,000" in club.last().content


async def test_a_sealed_bid_edits_the_prompt_and_stays_secret(club, lot):
    prompt = await lot.auction()
    assert club.pinged(prompt) == {club.bob.id, club.cleo.id}
    assert "£10k more than the runner-up" in prompt.content
    assert "£370,000" in said(await club.slash(club.bob, "bid", amount="370k"))
    assert club.last().id == prompt.id
    assert f"Waiting for {club.cleo.mention}." in club.last().content

    seen = [message.content for message in club.public()]
    seen += [
        said(await club.slash(club.cleo, command))
        for command in ("game status", "game log", "board")
    ]
    seen.append(said(await club.slash(club.cleo, "hand", player=club.bob)))
    (export,) = private(await club.slash(club.cleo, "game export")).attachments
    seen.append((await export.read()).decode())
    for secret in ("370k", "370,000", "370000", "a fixed seed"):
        assert secret not in " ".join(seen)
    assert "£370k" in said(await club.slash(club.bob, "game status"))


async def test_buttons_and_an_open_form_survive_a_restart_in_mid_auction(club, lot):
    prompt = await lot.auction()
    form = await club.bob.click(prompt, label="Bid…")
    await club.restart()
    await club.bob.submit_modal(form, {"amount": "50k"})
    await club.restart()
    await club.cleo.click(club.last(), label="Bid £100k")
    assert "**Cleo** buys **Turk Logan** for £60,000" in club.last().content


@OPEN
async def test_an_open_bid_pings_only_the_outbid_and_a_maximum_answers(club, lot):
    await club.bob.click(await lot.auction(), label="Bid £10k")
    assert club.pinged(club.last()) == set()
    await club.slash(club.cleo, "bid", amount="20k", maximum="170k")
    assert club.pinged(club.last()) == {club.bob.id}
    assert "outbid you, at £40,000" in said(await club.bob.click(club.last(), label="Bid £30k"))
    assert "£170" not in " ".join(message.content for message in club.public())
    await club.bob.click(club.last(), label="Pass")
    assert (await lot.producer(CLEO)).cash == 710_000


async def test_ones_own_auction_runs_beside_the_turn(club, lot):
    await lot.give(CLEO, cards=["rosa-lee"], locations=1)
    lots = private(await press(club.cleo, private(await club.slash(club.cleo, "hand")), "Auction"))
    await club.cleo.submit_modal(
        await choose(club.cleo, lots, "What to", "Rosa"), {"reserve": "60k"}
    )
    assert club.last().attachments[0].filename == "lot.png"
    await club.slash(club.cleo, "auction", item="a location")
    assert "Say which" in await club.unchanged_by(club.slash(club.bob, "bid", amount="60k"))
    assert await club.suggestions(club.bob, "bid", "lot") == ["Rosa Lee", "1 location"]
    await club.slash(club.bob, "bid", amount="90k", lot="rosa")
    await club.slash(club.ann, "pass", lot="Rosa Lee")
    assert (await lot.producer(CLEO)).cash == 810_000
    assert labels(club.last())[0] == "Roll"


async def test_a_bid_cancelled_by_a_charge_is_told_only_to_its_bidder(club, lot):
    await lot.give(CLEO, locations=1)
    await club.slash(club.cleo, "auction", item="location")
    await club.slash(club.ann, "bid", amount="750k")
    assert "cancelled" in said(await lot.land("Charity Performance"))
    assert "bid" not in club.last().content


async def test_status_fits_however_many_offers_await_me(club, lot):
    await lot.give(BOB, locations=6)
    for count in range(1, 7):
        await club.slash(club.bob, "trade", player=club.ann, give=f"{count} locations", get="10k")
    status = private(await club.slash(club.ann, "game status"))
    assert (len(status.components), labels(status)[0]) == (5, "Roll")


async def test_the_builder_trades_several_things_and_cash_across_a_restart(club, lot):
    await lot.give(BOB, cards=["rosa-lee"], locations=3)
    await lot.give(CLEO, cards=["turk-logan"], companies=["Rank"])
    panel = private(await club.slash(club.bob, "trade", player=club.cleo))
    panel = private(await choose(club.bob, panel, "You give", "Rosa", "Location 1", "Location 3"))
    await club.restart()
    panel = private(await choose(club.bob, panel, "You get", "Turk", "Rank"))
    form = await press(club.bob, panel, "Cash")
    assert "one side" in said(await club.bob.submit_modal(form, {"pay": "1k", "ask": "2k"}))
    form = await press(club.bob, panel, "Cash")
    await press(club.bob, private(await club.bob.submit_modal(form, {"pay": "125k"})), "Send offer")

    offer = club.last()
    assert (labels(offer), club.pinged(offer)) == (
        ["Accept", "Decline", "Counter", "Withdraw"],
        {club.cleo.id},
    )
    assert "for Cleo to answer" in await club.unchanged_by(club.ann.click(offer, label="Accept"))
    confirm = private(await club.cleo.click(offer, label="Accept"))
    assert (await lot.producer(CLEO)).cash == 750_000
    await press(club.cleo, confirm, "Accept the deal")
    cleo = await lot.producer(CLEO)
    assert (cleo.goods, cleo.cash) == (Goods(("rosa-lee",), locations=2), 875_000)


async def test_a_builder_lists_more_things_than_one_select_holds(club, lot):
    deck = (await club.session()).state.deck
    await lot.give(BOB, cards=deck[:30])
    panel = private(await club.slash(club.bob, "trade", player=club.ann))
    for page in (0, 1):
        menu = controls(panel)[page]
        panel = private(
            await club.bob.select(panel, [menu["options"][0]["value"]], custom_id=menu["custom_id"])
        )
    await press(club.bob, panel, "Send offer")
    assert len((await lot.position()).offers[0].give.cards) == 2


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
async def test_a_deal_is_read_as_people_type_it(club, lot, typed):
    await lot.give(BOB, cards=["hello-piccadilly", "dust-and-dollars"], locations=2)
    await lot.give(CLEO, companies=["Rank"])
    quiet(await club.slash(club.bob, "trade", player=club.cleo, give=typed, get="rank"))
    (offer,) = (await lot.position()).offers
    assert (offer.give, offer.cash) == (
        Goods(("hello-piccadilly", "dust-and-dollars"), (), 2),
        1_000,
    )


async def test_several_offers_are_told_apart_and_can_be_withdrawn_or_declined(club, lot):
    await lot.give(CLEO, cards=["rosa-lee"])
    for person in (club.ann, club.bob):
        await club.slash(person, "trade", player=club.cleo, give="60k", get="Rosa Lee")
    assert "Pick one" in await club.unchanged_by(club.slash(club.cleo, "offer decline"))
    first, _ = await club.suggestions(club.cleo, "offer decline", "offer")
    await club.slash(club.cleo, "offer decline", offer=first)
    assert "from **Ann** to **Cleo** is declined" in club.last().content
    await club.slash(club.bob, "offer withdraw")
    assert (await lot.position()).offers == ()
    assert [labels(message)[0] for message in club.public() if message.components] == ["Roll"]


async def test_a_vague_or_impossible_deal_is_explained(club, lot):
    for partner, get, reason in (
        (club.bob, "rosa", "Rosanna Rhodes or Rosa Lee"),
        (club.bob, "@everyone", "is not a card"),
        (club.bob, "Turk Logan", "Bob does not hold"),
        (club.dev, "Rank", "other producers"),
    ):
        assert reason in await club.unchanged_by(
            club.slash(club.ann, "trade", player=partner, give="1k", get=get)
        )


async def test_the_best_film_is_one_tap_even_off_turn(club, lot):
    await lot.give(BOB, cards=[*HORROR.cards, *EPIC.cards], locations=4)
    assert "worth £6.5m, pays £650k a lap" in club.last().content
    assert "for Bob to make" in await club.unchanged_by(press(club.cleo, club.last(), "Make"))
    await press(club.bob, club.last(), "Make Lions of Babylon")
    assert (await lot.producer(BOB)).films == (EPIC,)
    assert club.last().attachments[0].filename == "poster-lions-of-babylon.png"
    assert club.pinged(club.last()) == set()


async def test_any_other_cast_can_be_chosen(club, lot):
    await lot.give(BOB, cards=[*HORROR.cards, *EPIC.cards], locations=4)
    panel = private(await press(club.bob, club.last(), "Other casts"))
    panel = private(await choose(club.bob, panel, "Director", "Sultan"))
    panel = private(await choose(club.bob, panel, "Story", "The Crypt"))
    assert "worth £2.1m, pays £210k a lap" in panel.content
    await press(club.bob, panel, "Make")
    assert (await lot.producer(BOB)).films == (HORROR,)


async def test_the_hand_shows_what_is_missing_and_who_has_a_spare(club, lot):
    await lot.give(ANN, cards=EPIC.cards[:3], locations=4)
    await lot.give(BOB, cards=["rosa-lee"])
    await lot.give(CLEO, cards=["bila-bliss", "meryl-munro"])
    hand = private(await club.slash(club.ann, "hand"))
    assert "needs a female star" in hand.content
    assert "**Cleo** has a spare female star (Bila Bliss or Meryl Munro)" in hand.content
    assert "Bob" not in hand.content
    assert "Turk Logan" in hand.attachments[0].description


async def test_a_debt_shows_each_way_out_and_a_doubled_sale_sells_once(club, lot):
    await lot.give(ANN, cash=0, locations=4, films=[HORROR])
    await lot.land("Bad Publicity")
    assert "Sell 4 locations to the bank: **£100k**" in club.last().content
    assert "Borrow on The Crypt Creaks: **£1.05m**" in club.last().content
    bank = private(await press(club.ann, club.last(), "Raise cash"))
    bank = private(await choose(club.ann, bank, "Choose what to sell", "Location 1"))
    await club.at_once(press(club.ann, bank, "Sell for"), press(club.ann, bank, "Sell for"))
    assert (await lot.producer(ANN)).goods.locations == 3

    confirm = private(await club.slash(club.ann, "borrow"))
    assert "repay £2,050,000" in confirm.content
    await press(club.ann, confirm, "Borrow")
    assert ((await lot.producer(ANN)).cash, (await lot.position()).turn) == (575_000, BOB)
    await lot.give(ANN, cash=2_050_000)
    await club.slash(club.ann, "repay")
    assert (await lot.producer(ANN)).films == (HORROR,)


async def test_many_cards_to_give_up_go_in_a_select(club, lot):
    stars = ["rosa-lee", "turk-logan", "bila-bliss", "dan-thacker", "lou-cumins", "rupert-jago"]
    await lot.give(ANN, cards=stars)
    await lot.land("Star Walkout")
    await choose(club.ann, club.last(), "Choose", "Lou")
    assert (await lot.position()).box.cards == ("lou-cumins",)


async def test_autocomplete_offers_only_what_is_legal_now(club, lot):
    await lot.give(ANN, cash=60_000, cards=["rosa-lee"])
    await lot.give(BOB, cards=HORROR.cards, locations=1, films=[EPIC])
    await lot.land("2 Locations")
    offered = club.suggestions
    assert await offered(club.ann, "buy", "count") == ["1"]
    assert await offered(club.ann, "choose", "option") == ["Buy 1 for £50k", "No thanks"]
    assert await offered(club.ann, "sell", "items") == ["Rosa Lee"]
    assert await offered(club.bob, "film", "story") == ["The Crypt Creaks"]
    assert await offered(club.bob, "borrow", "film") == ["Lions of Babylon"]
    assert await offered(club.ann, "trade", "get", "50k + vamp", player=club.bob) == [
        "50k + Count Vampire"
    ]
    for person, command, option in (
        (club.bob, "buy", "count"),
        (club.bob, "sell", "items"),
        (club.bob, "repay", "film"),
        (club.ann, "film", "story"),
        (club.ann, "bid", "amount"),
        (club.dev, "trade", "give"),
    ):
        assert await offered(person, command, option) == []


async def test_resigning_asks_first(club, lot):
    question = private(await club.slash(club.bob, "game resign"))
    await club.at_once(*(press(club.bob, question, "Cancel") for _ in range(2)))
    assert not (await lot.producer(BOB)).out
    await press(club.bob, private(await club.slash(club.bob, "game resign")), "Resign")
    await club.slash(club.cleo, "game resign", confirm=True)
    assert "**Ann** wins" in club.last().content
    assert "over" in await club.unchanged_by(club.slash(club.ann, "roll"))


@pytest.mark.parametrize(
    ("things", "first"),
    [
        ({"cards": ["rosa-lee"], "films": [EPIC], "companies": ["Rank"]}, "Borrow on Lions"),
        ({"cards": HORROR.cards, "locations": 22, "films": [EPIC]}, "Raise cash"),
    ],
    ids=["a sale would not be enough", "a sale would break a set"],
)
async def test_a_debts_first_button_never_wastes_a_sale(club, lot, things, first):
    await lot.give(ANN, cash=0, **things)
    await lot.land("Bad Publicity")
    assert labels(club.last())[0].startswith(first)


async def test_a_bare_pass_or_bid_never_guesses_between_two_things(club, lot):
    await lot.give(BOB, cards=["rosa-lee"])
    await club.slash(club.bob, "auction", item="rosa")
    await lot.land("Production Card", "turk-logan")
    assert "Use `lot`" in await club.unchanged_by(club.slash(club.ann, "pass"))
    await club.slash(club.ann, "auction")
    await club.slash(club.cleo, "bid", amount="200k", lot="Turk")
    assert "Say which" in await club.unchanged_by(club.slash(club.cleo, "bid", amount="400k"))


async def test_a_half_typed_counter_offer_keeps_the_other_side(club, lot):
    await lot.give(CLEO, cards=["rosa-lee"])
    await club.slash(club.bob, "trade", player=club.cleo, give="60k", get="rosa")
    panel = said(await club.slash(club.cleo, "offer counter", get="90k"))
    assert "You give **Rosa Lee" in panel
    assert "You get **£90,000" in panel
