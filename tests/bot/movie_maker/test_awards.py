"""Awards and moments are true: each is checked against a count kept from the states of play."""

import re
from collections import Counter, defaultdict
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from bot.game import Words
from bot.movie_maker import awards_night
from bot.movie_maker.awards import _AWARDS, awards
from bot.movie_maker.moments import moments
from bot.movie_maker.recap import Recap
from data.movie_maker import default_edition
from engine.core import Chance
from engine.core.match import Match, RandomPlayer
from engine.core.phrases import ENGLISH
from engine.core.standings import Standing, standings
from engine.movie_maker import Greedy, MovieMaker, Options
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.worth import film_value
from tests.bot.sim_server import press, private
from tests.engine.movie_maker.table import ANN, BOB, CLEO, EPIC, HORROR, MovieMakerTable

RULES = MovieMaker(default_edition(), Options(turns="long", supply="generous"))
NAMES = ["Ann", "Bob", "Cleo", "Dev", "Eve", "Fay"]
GAMES = pytest.mark.parametrize("players", [2, 3, 4, 5, 6])


class Count:
    """A game, with what each seat did. Films and Oscars are read from the states, and the rest
    from the events as an export has them."""

    def __init__(self, players):
        match = Match(RULES, players, f"awards {players}")
        match.play_out([*[Greedy()] * (players - 1), RandomPlayer(RULES, Random(players))])
        events = tuple(event for move in match.moves for event in move.events)
        self.recap, self.edition = Recap(match.view(), events), match.view().edition
        self.winners = match.outcome().winners
        self.made, self.lost, self.first = defaultdict(list), defaultdict(list), None
        self.totals = defaultdict(Counter)
        state = RULES.start(players, Chance.seeded(match.seed, match.salt)).state
        for move in match.moves:
            before, state = state, RULES.apply(state, move.seat, move.action).state
            for old, new in zip(before.position.producers, state.position.producers, strict=True):
                self._compare(old, new)
        for event in RULES.events.dump_python(events, mode="json"):
            self._add(event)

    def _compare(self, old, new):
        had, has = ({film.cards: film for film in one.films} for one in (old, new))
        for cards in has.keys() - had.keys():
            self.made[new.seat].append(has[cards])
            self.totals["Hardest-Working Studio"][new.seat] += 1
            self.first = self.first or has[cards]
        self.lost[new.seat] += [had[cards] for cards in had.keys() - has.keys() if not new.out]
        oscars = sum(has[cards].oscar > had[cards].oscar for cards in has.keys() & had.keys())
        self.totals["Darling of the Academy"][new.seat] += oscars
        self.totals["Heart of Gold"][new.seat] += new.charity_cards > old.charity_cards

    def _add(self, event):
        totals, seat = self.totals, event.get("seat")
        match event:
            case {"type": "rolled", "dice": [first, second]}:
                totals["Best Double Act"][seat] += first == second
            case {"type": "deal-closed", "offer": offer}:
                totals["The Dealmaker"].update([offer["maker"], offer["recipient"]])
            case {"type": "received", "cause": "box-office", "amount": amount}:
                totals["Box Office Gold"][seat] += amount
            case {"type": "received", "cause": "bearer", "amount": amount}:
                totals["The Bank Manager’s Favourite"][seat] += amount
            case {"type": "paid", "debt": {"cause": "company", "amount": amount} as debt}:
                totals["The Exhibitors’ Friend"][seat] += amount
                totals["Picture Palace Tycoon"][debt["creditor"]] += amount
            case {"type": "went-out", "creditor": int(creditor), "paid": amount}:
                totals["Picture Palace Tycoon"][creditor] += amount
            case {"type": "paid", "debt": {"cause": cause, "amount": amount}} if cause != "charity":
                totals["The Show Must Go On"][seat] += amount
            case {"type": "bought", "goods": goods} | {
                "type": "auction-won",
                "auction": {"lot": goods},
            }:
                totals["The Golden Gavel"][seat] += "auction" in event
                totals["The Globetrotter"][seat] += goods["locations"]
                people = [card for card in goods["cards"] if not self.edition.cards[card].genre]
                totals["The Star Maker"][seat] += len(people)

    def proves(self, seat, title, said):
        producers = self.recap.view.position.producers
        cards = said.film and said.film.cards
        if title in self.totals:
            others = [self.totals[title][one.seat] for one in producers if one.seat != seat]
            return said.number == self.totals[title][seat] > max(others)
        match title:
            case "Best Picture":
                values = {
                    film: film_value(self.edition, film) for one in producers for film in one.films
                }
                is_own = cards in [film.cards for film in producers[seat].films]
                return is_own and said.number == max(values.values())
            case "First Night":
                return self.first in self.made[seat] and cards == self.first.cards
            case "Cult Classic":
                return cards in [film.cards for film in self.lost[seat]]
            case "Name in Lights":
                return cards in [film.cards for film in self.made[seat]]
        return None


count = cache(Count)


def told(sentence):
    return ENGLISH(sentence.told(NAMES.__getitem__, lambda film: film.story))


@GAMES
def test_every_award_that_could_be_given_agrees_with_an_independent_count(players):
    game = count(players)
    proofs = {
        (seat, ENGLISH(award.title)): game.proves(
            seat, ENGLISH(award.title), award.cite(game.recap, seat)
        )
        for seat in range(players)
        for award in _AWARDS
        if award.is_earned(game.recap, seat)
    }
    assert [claim for claim, proof in proofs.items() if proof is False] == []
    assert sum(filter(None, proofs.values())) >= 10


@GAMES
def test_every_producer_has_a_different_award(players):
    assert len({ENGLISH(award.title) for award in awards(count(players).recap).values()}) == players


@GAMES
def test_the_moments_are_different_things_and_begin_with_all_the_winners_films(players):
    game = count(players)
    chosen = [moment.sentence for moment in moments(game.recap, game.winners)]
    films = game.recap.view.position.producers[chosen[0].player].showing
    assert chosen[0].player in game.winners
    assert chosen[0].number == sum(film_value(game.edition, film) for film in films)
    assert chosen[0].takings == game.totals["Box Office Gold"][chosen[0].player]
    assert len(set(map(told, chosen))) == len(chosen) <= 3


def recap_of(table, *moves):
    events = [event for seat, action in moves for event in table.play(seat, action).events]
    return Recap(table.view(None), events)


def citation(recap, title, seat):
    award = next(award for award in _AWARDS if ENGLISH(award.title) == title)
    return told(award.cite(recap, seat)) if award.is_earned(recap, seat) else None


def test_a_full_table_that_never_played_still_has_six_awards():
    recap = recap_of(MovieMakerTable(6), *((seat, do.Resign()) for seat in range(5)))
    given = awards(recap)
    assert len({ENGLISH(award.title) for award in given.values()}) == 6
    assert {told(given[seat].cite(recap, seat)) for seat in given} == {
        "Founded a studio with £750k."
    }


def test_a_tie_for_best_picture_gives_it_to_neither():
    twin = replace(HORROR, story="fangs-at-midnight", director="otis-p-goopher")
    recap = recap_of(MovieMakerTable().give(ANN, films=[HORROR]).give(BOB, films=[twin]))
    assert [citation(recap, "Best Picture", seat) for seat in (ANN, BOB)] == [None, None]


@pytest.mark.parametrize(
    ("held", "locations", "title", "said"),
    [
        (4, 3, "Coming Attraction", "Ended one location short of “Lions of Babylon”."),
        (3, 4, "Most Eagerly Awaited", "Ended one signing short of “Lions of Babylon”."),
        (3, 3, "Coming Attraction", None),
    ],
)
def test_a_near_miss_is_one_thing_short(held, locations, title, said):
    table = MovieMakerTable().give(CLEO, cards=EPIC.cards[:held], locations=locations)
    assert citation(recap_of(table), title, CLEO) == said


def test_a_bargain_is_measured_against_face_value():
    table = MovieMakerTable()
    lot = table.auction("turk-logan")
    recap = recap_of(table, (BOB, do.Bid(lot, 90_000)), (CLEO, do.Bid(lot, 20_000)))
    assert (
        citation(recap, "Bargain of the Year", BOB) == "Won Turk Logan for £70k under face value."
    )
    assert citation(recap, "An Eye for Talent", BOB) == "Saw the promise in Turk Logan."


def test_the_winners_film_decided_nothing_if_it_ended_in_the_bank():
    table = MovieMakerTable().give(ANN, cards=EPIC.cards, locations=4)
    recap = recap_of(table, (ANN, do.MakeFilm(*EPIC.cards)), (ANN, do.Borrow(EPIC.story)))
    assert moments(recap, [ANN]) == []


def story(table, *events):
    return [told(one.sentence) for one in moments(Recap(table.view(None), events), [ANN])]


def test_a_winners_films_are_taken_together_and_so_are_their_companies():
    table = MovieMakerTable().give(ANN, films=[EPIC, HORROR], companies=["ABC", "Rank", "Odeon"])
    assert story(table) == ["Ann had 2 films worth £8.6m.", "Ann gained £3m from 3 companies."]


@pytest.mark.parametrize(
    ("events", "said"),
    [
        ([ev.MadeFilm(BOB, HORROR)], "Ann came from £2.1m behind in films."),
        ([ev.MadeFilm(ANN, HORROR), ev.Flopped(ANN, HORROR)], "Ann won despite a £2.1m flop."),
    ],
)
def test_what_the_winner_overcame_is_told(events, said):
    assert story(MovieMakerTable().give(ANN, films=[EPIC]), *events)[1:] == [said]


@pytest.mark.parametrize(
    ("won_with", "held", "locations", "said"),
    [
        (HORROR, EPIC.cards, 3, ["Bob ended one location short of a winning film."]),
        (HORROR, EPIC.cards[:3], 4, ["Bob ended one star short of a winning film."]),
        (HORROR, EPIC.cards[:3], 3, []),
        (EPIC, HORROR.cards, 0, []),
    ],
)
def test_a_rival_one_thing_short_is_named_if_the_film_would_have_won(
    won_with, held, locations, said
):
    table = MovieMakerTable().give(ANN, films=[won_with]).give(BOB, cards=held, locations=locations)
    assert story(table)[1:] == said


def test_a_result_that_play_did_not_give_keeps_the_awards_and_claims_no_cause():
    game = count(3)
    view, events, placed = game.recap.view, game.recap.events, standings(RULES, game.recap.view)
    turned = [Standing(row.seat, at, won=at == 1) for at, row in enumerate(placed[::-1], 1)]
    words = [Words(NAMES[:3], {}, order) for order in (placed, turned)]
    alts = [awards_night.picture(view, one, events).alt for one in words]
    assert alts[1].startswith(f"Awards night. {NAMES[placed[-1].seat]} wins!")
    assert len({frozenset(re.findall(r"\w+: [^.,]*[\d.mk]*, [^.]+", alt)) for alt in alts}) == 1
    headings = [ENGLISH(awards_night._moments(game.recap, one)[0]) for one in words]
    assert headings == ["How it was won", "The big moments"]


async def resign(server, *people):
    for person in people:
        await press(person, private(await server.slash(person, "game resign")), "Resign")


async def test_a_game_ends_with_one_picture_and_a_few_lines(server, movie_maker):
    await movie_maker.give(ANN, cards=EPIC.cards, locations=4)
    await server.slash(server.ann, "film", story="Lions")
    await server.slash(server.ann, "title", title="Big *Cats*")
    await resign(server, server.bob, server.cleo)
    last = server.last_with_button("Rematch")
    assert "- **Ann** premiered **Big \\*Cats\\***, worth £6.5m.\n" in last.content
    assert "- **Cleo** resigned.\n🏅 **Ann**: Best Picture · " in last.content
    (picture,) = last.attachments
    assert "Best Picture. Made “Big *Cats*”, worth £6.5m. Bob: left, " in picture.description
    more = private(await press(server.dev, last, "More pictures")).attachments
    assert [file.filename for file in more][:4] == [
        "awards.png",
        "standings.png",
        "board.png",
        "chart.png",
    ]


async def test_all_who_played_a_seat_share_its_award(server, movie_maker):
    await movie_maker.give(ANN, films=[EPIC])
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.dev, confirm=True
    )
    await resign(server, server.bob, server.cleo)
    assert "**Dev** (with **Ann**): Best Picture" in server.last_with_button("Rematch").content
