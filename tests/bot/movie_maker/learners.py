"""Learners at Movie Maker's lesson: one who does as it asks, and others who press at random.

`python -m tests.bot.movie_maker.learners` has 200 press at random, and the first few play on to
the game's end. With `--show` it prints what the straight path shows.
"""

import argparse
import asyncio
from collections import Counter
from math import inf
from statistics import median

from tests.bot.movie_maker.reading import words_in
from tests.bot.practice.learner import Learner
from tests.bot.practice.wandering import wander
from tests.bot.sim_server import components, serving

STRAIGHT_PATH = (
    *("Roll", "Buy for", "Bid £60", "Roll", "Buy 2", "Roll", "Make an offer", "Send offer"),
    *("Make Pharaoh's Gold", "Roll", "Sell for", "Roll", "Buy for"),
)
_PLAYING_ON = 5


def shown(learner, *, with_alt_text=False):
    """All the text and labels of the panel, in order. A closed select shows what is chosen."""
    lines = []
    for one in components(learner.panel):
        if "content" in one:
            lines.append(one["content"].replace(f"<@{learner.person.id}>", learner.person.name))
        elif "label" in one:
            lines.append(f"[{one['label']}]")
        elif "options" in one:
            chosen = ", ".join(option["label"] for option in one["options"] if option["default"])
            lines.append(f"[{chosen or one['placeholder']} ▾]")
        elif with_alt_text:
            lines += (f"(picture: {item['description']})" for item in one.get("items", ()))
    return "\n".join([*lines, learner.said]).strip()


async def walk_straight(learner):
    """The number of words shown, counting each panel whole, and a transcript."""
    words, transcript = 0, []
    for label in (*STRAIGHT_PATH, None):
        words += len(words_in(shown(learner)))
        transcript.append(shown(learner, with_alt_text=True))
        if label:
            pressed = next(one for one in learner.labels if one.startswith(label))
            transcript.append(f"\n======== You press: {pressed}\n")
            await learner.press(pressed)
    return words, "\n".join(transcript)


async def play_on(learner):
    """Follow the hints to the game's end."""
    await learner.press("Play on")
    while (await learner.table()).live:
        await learner.press("Hint", "Do it")
    assert "Review" in learner.labels


async def _at_random(seed):
    async with serving() as server:
        learner = await Learner(server, server.ann).type()
        met = await wander(learner, seed, most_undos=inf)
        assert len((await learner.loaded()).view(0).me.showing) == 1
        if seed < _PLAYING_ON:
            await play_on(learner)
            met["games finished"] += 1
        server.env.raise_errors()
        return met


async def _straight():
    async with serving() as server:
        return await walk_straight(await Learner(server, server.ann).type())


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--learners", type=int, default=200)
    parser.add_argument("--show", action="store_true")
    given = parser.parse_args()
    if given.show:
        words, transcript = asyncio.run(_straight())
        print(f"{transcript}\n\n{len(STRAIGHT_PATH)} taps, {words} words")
        return
    runs = [asyncio.run(_at_random(seed)) for seed in range(given.learners)]
    taps = [met["taps"] for met in runs]
    print(f"All {len(runs)} ended, in a median of {median(taps):.0f} taps and at most {max(taps)}")
    print(dict(sum(runs, Counter())))


if __name__ == "__main__":
    main()
