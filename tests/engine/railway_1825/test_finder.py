"""The finder beside a brute force that shares nothing with it but the route checker."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from engine.core import Refused, long_work
from engine.railway_1825.actions import Route
from engine.railway_1825.arms import Haul
from engine.railway_1825.finder import best_routes, can_earn, can_run, search
from engine.railway_1825.hexes import hex_of
from engine.railway_1825.packing import pack
from engine.railway_1825.routes import check_routes, revenue
from engine.railway_1825.state import Board, Laid, Token
from engine.railway_1825.survey import Survey
from engine.railway_1825.tolls import PENCE, Catalogue, Tolls
from tests.engine.railway_1825.table import rules_for

PATCH = ["S17", "S19", "T16", "T18", "T20", "U17", "U19", "U21"]
TILES = [
    "1", "11", "12", "14", "15", "37", "38", "43", "47", "51", "63", "63",
    "82", "87", "88", "166", "167", "174", "200", "200", "887",
]  # fmt: skip
TRAINS = ["2", "2", "2", "2", "3", "3", "4", "5", "7", "3T", "4T", "U3", "2+2", "4+4E", "4+4E"]


def random_map(random):
    map_ = rules_for().setup.map
    tiles = tuple(Laid(hex_, random.choice(TILES), random.randrange(6)) for hex_ in PATCH)
    cities = [city for laid in tiles for city in map_.layout(*laid).cities]
    random.shuffle(cities)
    ours = {hex_of(city): Token("GWR", city) for city in cities[: random.randint(1, 3)]}
    theirs = [Token("GER", city) for city in cities[3:4]]
    return Survey(map_, Board(tiles, (*ours.values(), *theirs)))


def walks(survey, at, hexes, stops, crossed):
    """Every way along the track from here to a stop that crosses no border twice."""
    for end in survey.layouts[hexes[-1]].onward.get(at, ()):
        if isinstance(end, str):
            if end not in stops:
                yield hexes, (*stops, end), crossed
                yield from walks(survey, end, hexes, (*stops, end), crossed)
        elif entry := survey.across(hexes[-1], end):
            border = frozenset((hexes[-1], entry[0]))
            if border not in crossed:
                yield from walks(survey, entry[1], (*hexes, entry[0]), stops, crossed | {border})


def brute_force(survey, types, trains):
    ways = [
        way
        for hex_, layout in survey.layouts.items()
        for stop in layout.stops
        for way in walks(survey, stop, (hex_,), (stop,), frozenset())
        if way[1][0] < way[1][-1]
    ]

    @cache
    def options(haul):
        found = []
        for hexes, stops, crossed in ways:
            route = Route(haul, hexes, stops)
            try:
                check_routes(survey, "GWR", types, haul, [route])
            except Refused:
                continue
            found.append((revenue(survey, "GWR", types, route), crossed))
        return found

    @cache
    def best(left, used):
        if not left:
            return 0
        totals = [best(left[1:], used)]
        for size in (1, 2) if left[:2] == ("2", "2") else (1,):
            for earned, crossed in options(left[:size]):
                if used.isdisjoint(crossed):
                    totals.append(earned + best(left[size:], used | crossed))
        return max(totals)

    return best(tuple(sorted(trains)), frozenset())


@pytest.mark.parametrize("batch", range(4))
def test_the_finder_agrees_with_brute_force_on_random_maps(batch):
    types, earning = rules_for().setup.trains, 0
    for seed in range(100 * batch, 100 * batch + 100):
        random = Random(seed)
        survey, trains = random_map(random), random.sample(TRAINS, random.randint(1, 4))
        best = best_routes(survey, "GWR", types, trains)
        check_routes(survey, "GWR", types, trains, best.routes)
        assert sum(revenue(survey, "GWR", types, route) for route in best.routes) == best.revenue
        assert best.revenue == brute_force(survey, types, trains), (seed, trains)
        assert can_run(survey, "GWR", types, trains) == bool(best.routes)
        earning += len(best.routes) > 1
    assert earning > 30


def test_the_search_is_exact_whatever_the_tolls():
    # Good tolls leave the search little to do, so here it gets bad ones.
    types = rules_for().setup.trains
    for seed in range(100):
        random = Random(seed)
        survey, trains = random_map(random), random.choices(["3", "4", "5", "U3", "3T", "4T"], k=4)
        fleet = [
            Catalogue(survey, "GWR", Haul((name,), types[name]), count)
            for name, count in Counter(trains).items()
        ]
        tolls = Tolls()
        tolls.rates = {
            random.choice(survey.map.borders[at]): random.randint(1, 4000) for at in PATCH
        }
        optimum = brute_force(survey, types, trains)
        tolls.charge(fleet)
        for target in (PENCE * optimum, 0):
            assert sum(one.pairing.revenue for one in pack(fleet, tolls.rates, target)) == optimum
        assert pack(fleet, tolls.rates, PENCE * optimum + 1) is None


def test_whether_an_amount_can_be_earned_agrees_with_the_best_run():
    types = rules_for().setup.trains
    for seed in range(60):
        random = Random(seed)
        survey, trains = random_map(random), random.sample(TRAINS, random.randint(1, 4))
        best = search(survey, "GWR", types, trains).revenue
        assert can_earn(survey, "GWR", types, trains, best)
        assert not can_earn(survey, "GWR", types, trains, best + 1)


def test_threads_that_ask_the_same_share_one_search():
    types, trains = rules_for().setup.trains, ["7", "6", "5", "4+4E"]
    surveys = [random_map(Random(3)) for _ in range(4)]

    def ask(survey):
        return best_routes(survey, "GWR", types, Random(surveys.index(survey)).sample(trains, 4))

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(ask, surveys)
    assert first.routes
    assert all(other is first for other in others)


def test_a_short_search_is_never_deferred():
    with long_work.deferring({}):
        assert best_routes(random_map(Random(9)), "GWR", rules_for().setup.trains, "54").routes


def test_a_long_search_is_deferred_as_a_job_that_finds_the_same_after_pickling():
    question = random_map(Random(9)), "GWR", rules_for().setup.trains, "5677"
    with pytest.raises(long_work.Deferred) as deferred, long_work.deferring({}):
        best_routes(*question)
    results = {key: pickle.loads(pickle.dumps(job))() for key, job in deferred.value.jobs.items()}
    with long_work.deferring(results):
        assert best_routes(*question) == search(*question)


def test_a_kept_answer_is_the_one_that_a_search_would_give():
    types, shared = rules_for().setup.trains, 0
    for seed in range(25):
        random = Random(seed)
        whole = random_map(random)
        tiles, tokens, _ = whole.board
        boards = [Board(tiles, tokens[:1]), Board(tiles, tokens[1:])]
        # The first of the tiles that hold no token is changed for several others.
        free = next(laid for laid in tiles if laid.hex not in (hex_of(city) for _, city in tokens))
        others = [laid for laid in tiles if laid != free]
        for tile in random.sample(TILES, 6):
            boards.append(Board((*others, free._replace(tile=tile)), tokens))
        for company, trains in product(("GWR", "GER"), (["3"], ["2", "3", "4T"])):
            questions = [(Survey(whole.map, board), company, types, trains) for board in boards]
            answers = [best_routes(*question) for question in questions]
            assert answers == [search(*question) for question in questions]
            shared += any(one is other for one, other in combinations(answers, 2) if one.routes)
    assert shared > 10
