"""The digest against a replay of the log, in random games with undos, orders and deadlines."""

import re
from collections import Counter
from random import Random

import pytest

from engine.casting import actions as casting
from engine.movie_maker import actions as movie_maker
from tests.bot.state_machine.games import MovieMakerChoices
from tests.bot.state_machine.inline_io import inline_loop
from tests.bot.state_machine.steps import Scenario

STEPS = {"move": 20, "move_unasked": 3, "undo": 2, "vote": 4, "rewind": 1, "wait": 1}
STEPS |= {"set_orders": 1, "carry_on": 1}
MONEY = r"[£$][\d,.]*\d[km]?"


def amount(text):
    """Casting counts in millions of dollars."""
    if text.startswith("$"):
        return int(text.strip("$m"))
    scale = {"k": 10**3, "m": 10**6}.get(text[-1], 1)
    return round(float(text.strip("£km").replace(",", "")) * scale)


def movie_maker_things(view, seat):
    producer, cards = view.position.producers[seat], view.edition.cards
    in_films = [card for film in producer.films for card in film.cards]
    things = Counter(cards[card].name for card in (*producer.goods.cards, *in_films))
    things.update(producer.goods.companies)
    things.update(f"the film **{cards[film.story].name}**" for film in producer.films)
    used = sum(view.edition.genre(film.story).locations for film in producer.films)
    things["location"] = producer.goods.locations + used
    things["Oscar"] = sum(film.oscar for film in producer.films)
    things["charity card"] = producer.charity_cards
    return things


def railway_things(view, seat):
    player, companies = view.position.players[seat], view.position.companies
    things = Counter({f"% of {name}": percent for name, percent in player.shares.items()})
    things.update(f"the private {name}" for name in player.privates)
    things.update(f"control of {name}" for name in companies if companies[name].director == seat)
    return things


THINGS = {
    "movie-maker": movie_maker_things,
    "1825": railway_things,
    "casting": lambda view, seat: Counter(),
}


def check_things(line, expected):
    """Each is named with its number, or else counted among the rest, and nothing more is named."""
    rest = re.sub(r"^. You (gained|no longer have) ", "", line)
    unnamed = 0
    for thing, number in sorted(expected.items(), key=lambda item: -len(item[0])):
        lead = "(an? )?" if number == 1 else f"{number} ?"
        rest, found = re.subn(rf"(?<![\d\w]){lead}{re.escape(thing)}s?", "", rest, count=1)
        unnamed += not found
    assert re.sub(r",|\band\b|\.", "", rest).strip() == (
        f"{unnamed} more things" * bool(unnamed)
    ), line


def leaders(rules, view):
    scores = {seat: rules.scores(view)[seat] for seat in rules.in_play(view)}
    return {seat for seat, score in scores.items() if score == max(scores.values())}


def secret_changes(loaded, seat):
    """Other bids or bets that a seat could make in place of one that it has made."""
    view, rules = loaded.view(seat), loaded.rules
    if loaded.game.id == "casting":
        actions = map(casting.Bet, range(3))
    else:
        actions = (movie_maker.Bid(one.id, one.minimum + 30_000) for one in view.position.auctions)
    allowed = (action for action in actions if rules.allows(view, action))
    return [action for action in allowed if not rules.apply(loaded.state, seat, action).events]


class SealedAuctions(MovieMakerChoices):
    """With three bidders, so that a bid is often open to change."""

    def lobby(self, random):
        return 4, 0, ["variant short", f"turns {random.choice(['single', 'long'])}"]


class Reader:
    def __init__(self, scenario):
        self.scenario, self.seen = scenario, Counter()

    async def panel(self, seat):
        harness = self.scenario.harness
        user = harness.guild.members[harness.seen.table.members[seat].user_id]
        harness.services.throttle.reset(user.id)
        return (await harness.press(user, harness.seen.buttons("game.my-move")[0])).text

    async def check(self, seat):
        loaded, standing = self.scenario.seen.loaded, self.scenario.invariants.standing
        taps = [
            n for n, (move, _) in enumerate(standing) if move.seat == seat and move.interaction_id
        ]
        old, new = (
            loaded.rules.view(standing[max(taps, default=1) - 1][1], seat),
            loaded.view(seat),
        )
        text = await self.panel(seat)
        # Above the standings, a digest leaves out the cash and the lead unless they have changed.
        above, standings, _ = text.partition(loaded.game.summary(loaded.table_view(seat)))
        _, *after_heading = re.split(r"\*\*(?:From your last move on|So far)\*\*\n", above)
        digest = "".join(after_heading)
        if not standings:
            digest = re.match(r"(?s).*?👑[^\n]*", digest)[0]
        lines = {line[0]: line for line in digest.splitlines()}
        assert len(digest.splitlines()) <= 6

        had, has = (loaded.game.accounts.cash(view)[seat] for view in (old, new))
        totals, _, reasons = lines.get("💰", "").partition(" Your bids")[0].partition(": ")
        shown = [amount(one) for one in re.findall(MONEY, totals)] or [has]
        assert (shown[0], shown[-1]) == (had, has), digest
        parts = re.findall(rf"([+−])({MONEY})", reasons)
        assert sum(amount(one) * (1 if sign == "+" else -1) for sign, one in parts) == has - had, (
            digest
        )

        before, after = (THINGS[loaded.game.id](view, seat) for view in (old, new))
        check_things(lines.get("➕", ""), after - before)
        check_things(lines.get("➖", ""), before - after)
        best = max(loaded.rules.scores(new)[one] for one in loaded.in_play())
        if standings:
            new_lead = leaders(loaded.rules, old) != leaders(loaded.rules, new)
            assert ("👑" in lines) == new_lead, text
        else:
            assert amount(re.search(rf"({MONEY})", lines["👑"])[1]) == best
        self.seen.update(cash=had != has, undone="↩" in lines)

    async def check_secrets(self, random):
        """Nobody else's panel changes with a sealed bid or a bet."""
        seen, harness = self.scenario.seen, self.scenario.harness
        loaded, people = seen.loaded, seen.loaded.people()
        changes = [(seat, action) for seat in people for action in secret_changes(loaded, seat)]
        if changes and not (seen.table.vote or seen.table.held):
            seat, action = random.choice(changes)
            others = [other for other in people if other != seat]
            shown = [await self.panel(other) for other in others]
            user = harness.guild.members[seen.table.members[seat].user_id]
            await harness.play(user, action)
            await self.scenario.finish()
            assert [await self.panel(other) for other in others] == shown
            self.seen.update(secret=self.scenario.seen.loaded.state != loaded.state)


async def read_digests(game, path, seed, steps):
    scenario, random = Scenario(game, path), Random(seed)
    reader = Reader(scenario)
    if game == "movie-maker":
        scenario.choices = SealedAuctions()
    await scenario.harness.start()
    try:
        for _ in range(steps):
            (step,) = random.choices(list(STEPS), STEPS.values()) if scenario.live else ["new_game"]
            await scenario.take(step, random.getrandbits(32))
            if scenario.live and (people := scenario.seen.loaded.people()):
                await reader.check(random.choice(people))
                if game != "1825":
                    await reader.check_secrets(random)
    finally:
        await scenario.harness.stop()
    return reader.seen


@pytest.mark.parametrize("game", THINGS)
def test_a_digest_is_the_difference_between_two_states_and_shows_no_secret(game, tmp_path):
    with inline_loop() as loop:
        seen = loop.run_until_complete(read_digests(game, tmp_path / "backlot.db", 2, 300))
    assert min(seen["cash"], seen["undone"]) > 3, seen
    assert seen["secret"] or game == "1825", seen
