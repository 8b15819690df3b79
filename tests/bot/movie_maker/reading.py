"""A whole game as one player reads it, and how many words that is.

`python -m tests.bot.movie_maker.reading` counts ten games, and with `--show` prints one. Everyone
looks in twice a day and plays as `greedy` does. The reader opens My move when awaited and answers
by the channel's buttons. The words of text and buttons are counted in two ways: *shown*, all those
of a message each time that it has something new, and *new*, only those that were not in it before.
"""

import argparse
import asyncio
import re
from difflib import SequenceMatcher
from random import Random
from statistics import fmean

from engine.movie_maker import Greedy
from engine.movie_maker import actions as do
from tests.bot.movie_maker.buttons import by_buttons
from tests.bot.sim_server import controls, serving, text_of

OVER_DAYS = {"turns": "long", "supply": "generous"}


def words_in(text):
    return [word for word in re.sub(r"\]\(\S+\)", "", text).split() if re.search(r"\w", word)]


class Screen:
    """What one person has been shown."""

    def __init__(self, server, person):
        self._server, self._person = server, person
        self._seen = {}  # each message's text, as they last saw it
        self.shown = self.new = 0
        self.transcript = []

    def look(self, heading):
        self.transcript.append(f"\n======== {heading}")
        for message in self._server.channel.history(viewer=self._person):
            text, was = self._text(message), self._seen.get(message.id, "")
            if text == was:
                continue
            self._seen[message.id], new = text, words_in(text)
            same = SequenceMatcher(None, words_in(was), new, autojunk=False).get_matching_blocks()
            if added := len(new) - sum(block.size for block in same):
                self.shown, self.new = self.shown + len(new), self.new + added
                kind = "private" if message.flags.ephemeral else "channel"
                pictures = [f"(picture: {one.description})" for one in message.attachments]
                heading = f"---- {kind}{', edited' if was else ''}, +{added} words"
                self.transcript += [heading, text, *pictures]

    def _text(self, message):
        buttons = (one.get("label") or one.get("placeholder", "") for one in controls(message))
        text = f"{text_of(message)}\n{' '.join(f'[{label}]' for label in buttons)}".strip()
        for person in self._server.people:
            text = text.replace(f"<@{person.id}>", f"@{person.name}")
        return text


async def sitting(server, person, screen):
    """Answer all that awaits a person. Only the reader has a screen."""
    is_first = True
    while (loaded := await server.loaded()).table.live:
        seat = loaded.table.seat_of(person.id)
        if not (awaited := [one for one in loaded.decisions() if seat in one.seats]):
            return
        if screen and is_first:
            await server.use(person, "game.my-move")
            screen.look("You open My move")
        is_first, view = False, loaded.view(seat)
        action = Greedy().choose(view, awaited[0].id)
        if isinstance(action, do.Roll) or screen:
            await _by_hand(server, person, action, view)
        if (await server.table()).moves == loaded.table.moves:
            with server.bot_scope():
                ref, number = loaded.table_view().ref(), next(server.interaction_ids)
                await server.bot.services.tables.play(loaded, ref, person.id, action, number)
            await server.env.settle()
        if screen:
            screen.look(f"You choose {type(action).__name__}")


async def _by_hand(server, person, action, view):
    """A move that has no button just now, such as a typed one, is left to the caller."""
    try:
        await by_buttons(server, person, action, view)
    except (AssertionError, StopIteration, RuntimeError, LookupError):
        return


async def read_game(server, players, seed, options):
    server.people += [server.member(name) for name in ("Eve", "Gus")]
    await server.start(players, **options)
    people = server.people[:players]
    screen, day = Screen(server, people[0]), 0.0
    order = Random(seed).sample(people, players)
    while (await server.table()).live:
        for person in order:
            is_reader = person is people[0]
            if is_reader:
                screen.look(f"SITTING on day {int(day) + 1}: you are {person.name}")
            await sitting(server, person, screen if is_reader else None)
            await server.wait(minutes=720 // players)
        day += 0.5
    screen.look("SITTING after the end")
    return screen


async def _read(players, seed):
    async with serving(seeds=lambda: f"reading {seed}") as server:
        return await read_game(server, players, seed, OVER_DAYS)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=4)
    parser.add_argument("--show", type=int, metavar="SEED")
    given = parser.parse_args()
    if given.show is not None:
        screen = asyncio.run(_read(given.players, given.show))
        print(*screen.transcript, f"\n{screen.shown} words shown, {screen.new} new", sep="\n")
        return
    screens = [asyncio.run(_read(given.players, seed)) for seed in range(10)]
    shown, new = fmean(one.shown for one in screens), fmean(one.new for one in screens)
    print(f"{shown:.0f} words shown in a game, of which {new:.0f} are new")


if __name__ == "__main__":
    main()
