import pytest

from engine.core import Match
from engine.core.automation import Automation
from engine.movie_maker import Goods, Greedy, MovieMaker, Options, Strong
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.edition import Part
from engine.movie_maker.orders import Orders, auto_roll, routine
from engine.movie_maker.state import ONE_LOCATION
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EDITION, EPIC, MovieMakerTable, cards

ASK = None


def ordered(table, orders, seat=ANN):
    move = Automation(table.rules, orders={seat: orders}).next_move(table.state)
    return move and move[1]


@pytest.mark.parametrize(
    ("orders", "held", "square", "action"),
    [
        (Orders(roll=True), {}, "2 Locations", ASK),
        (Orders(locations=4), {"locations": 3}, "2 Locations", do.Buy(1)),
        (Orders(locations=4), {"locations": 4}, "2 Locations", do.Decline()),
        (Orders(locations=4, floor=700_000), {}, "2 Locations", do.Buy(1)),
        (Orders(buy_lacking=True), {"cards": ["rosa-lee"]}, "Production Card", do.Buy()),
        (Orders(buy_lacking=True), {"cards": ["dan-thacker"]}, "Production Card", ASK),
        (Orders(buy_lacking=True, floor=700_000), {}, "Production Card", ASK),
        (Orders(companies=True), {}, "ABC", do.Buy()),
        (Orders(companies=True, floor=500_000), {}, "ABC", ASK),
        (Orders(companies=False), {}, "ABC", do.Decline()),
        (Orders(pay_retake=True), {}, "Retake Required", do.Retake(pay=True)),
        (Orders(pay_retake=True, floor=700_000), {}, "Retake Required", ASK),
        (Orders(pay_retake=False), {}, "Retake Required", do.Retake(pay=False)),
        (Orders(roll=True), {"cards": ["rosa-lee", "dan-thacker"]}, "Star Walkout", ASK),
        (routine(EDITION), {"cash": 0, "films": [EPIC]}, "Bad Publicity", ASK),
    ],
)
def test_what_orders_do_on_each_square(orders, held, square, action):
    assert ordered(MovieMakerTable().give(ANN, **held).land(square, "turk-logan"), orders) == action


@pytest.mark.parametrize(
    ("orders", "style", "answer"),
    [
        (Orders(bids={Part.MALE_STAR: 155_000}), "sealed", (150_000,)),
        (Orders(bids={Part.MALE_STAR: 150_000}), "open", (10_000, 150_000)),
        (Orders(bids={Part.MALE_STAR: 150_000}, floor=700_000), "sealed", (50_000,)),
        (Orders(bids={Part.MALE_STAR: 150_000}, bid_only_lacking=True), "sealed", ()),
        (Orders(bids={Part.MALE_STAR: 0}), "sealed", ()),
        (Orders(bids={Part.STORY: 150_000}), "sealed", ASK),
    ],
)
def test_what_orders_bid(orders, style, answer):
    table = MovieMakerTable(auction=style).give(BOB, cards=["dan-thacker"])
    auction = table.auction("turk-logan")
    expected = ASK if answer is ASK else do.Bid(auction, *answer) if answer else do.Pass(auction)
    assert ordered(table, orders, BOB) == expected


def test_an_order_makes_the_best_film_even_off_turn():
    table = MovieMakerTable().give(BOB, cards=EPIC.cards, locations=4)
    assert ordered(table, Orders(make_films=True), BOB) == do.MakeFilm(*EPIC.cards)


def test_automatic_rolling_pauses_once_for_a_new_film():
    table = MovieMakerTable(2).give(ANN, cards=EPIC.cards, locations=4)
    automation = Automation(table.rules, orders={ANN: auto_roll(EDITION)})
    assert [automation.next_move(table.state) for _ in range(2)] == [None, None]
    assert automation.next_move(table.quiet_turn().quiet_turn().state) == (ANN, do.Roll())
    assert automation.next_move(table.give(ANN, locations=3).state) == (ANN, do.Roll())
    assert automation.next_move(table.give(ANN, locations=4).state) is None


def test_automatic_rolling_leaves_offers_open():
    table = MovieMakerTable().give(BOB, locations=1)
    table.offer(BOB, ANN, give=ONE_LOCATION)
    assert ordered(table, routine(EDITION)) == do.Roll()


def test_the_presets_remove_most_waits():
    def waits(preset):
        total = 0
        for seed in range(8):
            match = Match(MovieMaker(EDITION), 4, str(seed))
            match.play_out(
                [Greedy()] * 4, orders=preset and dict.fromkeys(range(4), preset(EDITION))
            )
            assert match.outcome()
            total += match.waits
        return total

    manual = waits(None)
    assert waits(routine) < 0.33 * manual
    assert waits(auto_roll) < 0.65 * manual


def strong_games(count, players=4, **options):
    for seed in range(count):
        match = Match(MovieMaker(EDITION, Options(**options)), players, str(seed))
        match.play_out([Strong()] * players)
        yield match


@pytest.mark.parametrize("auction", ["sealed", "open"])
@pytest.mark.parametrize("players", [2, 6])
def test_strong_players_finish_games_without_asking_twice_for_what_was_refused(players, auction):
    for match in strong_games(4, players, auction=auction):
        assert match.outcome()
        events = [event for move in match.moves for event in move.events]
        refused = [
            (e.offer.maker, e.offer.get)
            for e in events
            if isinstance(e, ev.OfferEnded) and e.how == "declined"
        ]
        unsold = [
            (e.auction.host, e.auction.lot)
            for e in events
            if isinstance(e, ev.AuctionEnded) and e.how == "unsold" and not e.auction.for_bank
        ]
        assert (len(set(refused)), len(set(unsold))) == (len(refused), len(unsold))
        assert sum(isinstance(event, ev.Offered) for event in events) < 8 * players


def takes(table, **terms):
    """Whether a strong Bob accepts this from Ann. If so, the deal is done."""
    offer = table.offer(ANN, BOB, **terms)
    answer = Strong().choose(table.view(BOB), offer)
    table.play(BOB, answer)
    return answer == do.Accept(offer)


@pytest.mark.parametrize(
    "item", [cards("caron-myers"), cards("mind-the-vicar"), ONE_LOCATION, Goods(companies=("ABC",))]
)
@pytest.mark.parametrize("held", [(), EPIC.cards[:3]])
def test_selling_to_the_computer_and_buying_back_never_pays(item, held):
    table = MovieMakerTable().give(BOB, cards=held, locations=3).give(ANN, cash=20_000_000)
    table.give(ANN, cards=item.cards, locations=item.locations, companies=item.companies)
    assert any(takes(table, give=item, cash=-price) for price in range(750_000, -1, -10_000))
    assert any(takes(table, get=item, cash=price) for price in range(0, 9_000_000, 10_000))
    assert table[BOB].cash > 750_000


def test_strong_beats_the_baseline():
    wins = 0
    for seed in range(120):
        match = Match(MovieMaker(EDITION), 4, str(seed))
        match.play_out([Strong() if seat == seed % 4 else Greedy() for seat in range(4)])
        wins += seed % 4 in match.outcome().winners
    assert wins >= 0.3 * 120


def test_a_computer_sells_for_no_less_than_another_would_pay():
    table = (
        MovieMakerTable()
        .give(BOB, cards=["caron-myers", "rosanna-rhodes"])
        .give(ANN, cash=20_000_000)
    )
    table.give(CLEO, cards=EPIC.cards[:3], locations=4)
    star = cards("caron-myers")
    paid = next(
        price for price in range(0, 9_000_000, 10_000) if takes(table, get=star, cash=price)
    )
    offer = table.offer(ANN, CLEO, give=star, cash=-(paid + 10_000))
    assert Strong().choose(table.view(CLEO), offer) == do.Reject(offer)


def with_a_deal_waiting(table, **terms):
    """Cleo has accepted a deal of Bob's, which waits for the answer to Ann's own offer."""
    table.give(ANN, locations=1).offer(ANN, BOB, give=ONE_LOCATION, cash=-10_000)
    return table.play(CLEO, do.Accept(table.offer(BOB, CLEO, **terms)))


def test_orders_do_not_bid_cash_that_is_promised_in_an_accepted_deal():
    table = MovieMakerTable().give(BOB, cards=["rosa-lee"]).give(CLEO, cash=300_000)
    with_a_deal_waiting(table, give=cards("rosa-lee"), cash=-200_000)
    auction = table.auction()
    assert ordered(table, Orders(bids=dict.fromkeys(Part, 250_000)), CLEO) == do.Bid(
        auction, 100_000
    )


def test_orders_do_not_film_a_card_that_is_promised_in_an_accepted_deal():
    table = MovieMakerTable().give(CLEO, cards=EPIC.cards, locations=6)
    assert ordered(table, Orders(make_films=True), CLEO)
    with_a_deal_waiting(table, get=cards(EPIC.story), cash=200_000)
    assert ordered(table, Orders(make_films=True), CLEO) is ASK
