"""Reading a result back from each place that shows it, as a person would."""

import json
import re

from tests.bot.sim_server import choose, press, private, private_text

_STANDING = re.compile(r"^\S+ (\d+)\. \*\*(.+?)\*\* · (.+)$", re.MULTILINE)
_RATING = re.compile(r"^\d+\. <@(\d+)> \*\*(\d+)\*\*", re.MULTILINE)


def standings_in(text):
    """Each line of a message's standings: the place, the name, and the score or why it has none."""
    return [(int(place), name, score) for place, name, score in _STANDING.findall(text)]


def last_result(server, channel=None):
    """The newest public message that has standings."""
    return next(one for one in reversed(server.public(channel)) if standings_in(one.content))


def final_picture(message):
    """The alt text of a message's picture of the standings."""
    names = ("awards.png", "credits.png", "1825-standings.png")
    return next(file.description for file in message.attachments if file.filename in names)


async def in_history(server, **filters):
    """The newest past game, opened from `/game history`."""
    page = private(await server.slash(server.mod, "game history", **filters))
    return private(await choose(server.mod, page, "Open a game", "1."))


async def exported(server, past_game):
    file = private(await press(server.mod, past_game, "Export")).attachments[0]
    return json.loads(await file.read())


async def record(server, person, game, **filters):
    """How many games `/stats` says that a person has won, and of how many."""
    text = private_text(await server.slash(person, "stats", game=game, **filters))
    found = re.search(r"has won (\d+) of (\d+)", text)
    return (int(found[1]), int(found[2])) if found else (0, 0)


async def ratings(server, game):
    """The leaderboard's points, by name."""
    names = {person.id: person.name for person in (*server.people, server.mod)}
    text = private_text(await server.slash(server.mod, "stats", game=game))
    return {names[int(user_id)]: int(points) for user_id, points in _RATING.findall(text)}
