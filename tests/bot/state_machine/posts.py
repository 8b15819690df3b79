"""Steps for a film's posts and its spotlight."""

from bot.lca import own_post
from engine.lca import actions as do
from tests.bot.state_machine.invariants import Violation


def _words(random):
    return f"Line{random.getrandbits(48):012x}" + random.choice(["", "\n\n*More*", " *" * 890])


async def write(harness, user, random):
    film, seat = harness.seen.loaded.view().film, harness.seen.table.seat_of(user.id)
    if seat == film.gm and random.random() < 0.3:
        seats = random.sample(film.players, random.randint(0, len(film.players)))
        await harness.play(user, do.Spotlight(tuple(seats)))
    elif seat == film.gm and not film.scenes:
        await harness.command(user, "lca scene", name="The docks")
    else:
        check = {"check": "Body"} if random.random() < 0.2 else {}
        await harness.command(user, "lca say", words=_words(random), **check)


async def change_latest(harness, user, random):
    """Try on anybody's latest post. Only its author may, and the old words must then be gone."""
    loaded = harness.seen.loaded
    if not (latest := loaded.view().film.latest_posts):
        return "impossible"
    own = [post for post in latest if post.seat == loaded.table.seat_of(user.id)]
    post = random.choice([*latest, *own * 5])
    old = (await harness.services.loader.texts(loaded.table, [post.words]))[post.words]
    route = random.choice([own_post.correct, own_post.withdraw])
    reply = await harness.submit(user, route.custom_id(loaded.ref, post.words), text=_words(random))
    if not reply.text.startswith("✅"):
        return "refused"
    if post not in own or harness.holds(old.split()[0]):
        raise Violation("no_fault", f"{user} changed {post}, which is not theirs or is not gone.")
    return "accepted"
