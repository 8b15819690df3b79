"""The scripts of Lights, Camera, Action! for `backlot bench commands`: a film with a large cast."""

from bot.bench.commands.looking_back import look_back
from bot.bench.commands.script import SUGGESTED, Person, Place, Scripts, Start
from bot.bench.seeding import ComputerGame
from bot.registry import GAMES
from engine.lca import LightsCameraAction

_MOST_ACTORS = 500  # one in fourteen is poor enough

scripts = Scripts()


@scripts.add(lambda: Start(ComputerGame(GAMES[LightsCameraAction.game], 4, "film", {}, 0), 0))
async def film(place: Place) -> None:
    gm, star, second, _ = place.players
    await place.newcomer().press("seat.join")
    await _make_actors(star, second)
    await _set_up(gm)
    await _posts(gm, star, second)
    await _checks(gm, star)
    await _fight(gm, star)
    await _changes_to_the_cast(gm)
    await look_back(place)
    await gm.type("lca chair", player=second.user)
    await second.press("lca.direct", "lca.chair-pick", "lca.chair-pick", "lca.chair")
    await gm.type("lca wrap")
    await gm.press("lca.direct", "lca.wrap-panel", "lca.awards", "lca.wrap-up")
    await star.press("lca.screenplay")


async def _make_actors(star: Person, second: Person) -> None:
    for player, name in ((star, "Rex"), (star, "Mae"), (second, "Ava")):
        await player.press("lca.new-actor", "lca.name-form", name=name)
    await star.type("lca actor sheet", actor="Rex")
    await star.press("lca.face", "lca.actor")
    await star.type("lca actor retire", actor="Mae")
    await star.press("lca.retire")


async def _set_up(gm: Person) -> None:
    await gm.type("lca title", title="The Long Goodnight")
    await gm.type("lca cast", actor="Rex", role="Hero")
    await gm.type("lca direct")
    await gm.press("lca.casting")
    await gm.press_unshown("lca.casting-page", 1)
    await gm.press("lca.role-form", role="Sidekick")
    # Actors are rolled at random, and the script needs every run to go the same way.
    await gm.type("lca correct", character="Hero", body=12, smarts=2, style=6, fame=11)
    await gm.type("lca correct", character="Sidekick", body=6, smarts=2, style=6)
    await gm.press("lca.support-form", name="Villain")
    await gm.press("lca.casting", "lca.bring-back", "lca.heading-form", "lca.narrate-form")
    await gm.type("lca support", name="Thug", kind="goons", count=12)
    await gm.type("lca support", name=SUGGESTED, count=2)
    await gm.type("lca scene", name="The docks, night")
    for _ in range(5):
        await gm.type("lca narrate", words="Rain drums on the warehouse roof. " * 14)


async def _posts(gm: Person, star: Person, second: Person) -> None:
    await star.press("lca.say-form", text="I shoulder the door. " * 85)
    await star.press("lca.own-post", "lca.correct-post-form", text="I knock.")
    await star.press("lca.own-post", "lca.withdraw-post")
    await second.press("lca.pass")
    await second.use_on_own_message("Add to the film", "I keep watch.")
    await gm.type("lca say", words="Who is there?", character="Villain")
    await gm.press("lca.direct", "lca.spotlight-form", "lca.undo")


async def _checks(gm: Person, star: Person) -> None:
    async def call() -> None:
        await gm.type("lca call", character="Hero", attribute="Body")

    await call()
    await star.press("lca.answer")
    await call()
    await star.type("lca answer")
    await call()
    await gm.press("lca.call-off")
    await gm.press("lca.direct", "lca.call-form", "lca.call-off-pick")
    await star.press("lca.check-panel", "lca.check")
    await star.type("lca oppose", against="Sidekick", attribute="Style")
    await star.type("lca fame")
    await star.type("lca check", attribute="Smarts", modifier="very hard")
    await star.press("lca.fame", label="Hero")
    await gm.press("lca.direct", "lca.character", "lca.fame-for", "lca.oppose-form")


async def _fight(gm: Person, star: Person) -> None:
    await gm.press("lca.direct", "lca.fight-form")
    await star.type("lca roster")
    await star.type("lca goal", goal="Reach the detonator")
    await star.press("lca.goal-form", "lca.quit-ask", "lca.aim", "lca.strike")
    await gm.press("lca.rule")
    await gm.press("lca.direct", "lca.fight-end-ask", "lca.fight-end")
    await gm.type("lca fight start")
    await star.type("lca attack", target="Thug 2", modifier="easy")
    await gm.type("lca harm", character="Thug 2", harm="wounded")
    await gm.type("lca turn", choice="flee", character="Thug 3")
    await star.press("lca.quit-ask", "lca.turn")
    await gm.press("lca.direct")
    await gm.press("lca.character", label="Thug 4")
    await gm.press("lca.harm", "lca.turn-for")
    await gm.type("lca fight end")


async def _changes_to_the_cast(gm: Person) -> None:
    await gm.type("lca rename", character="Thug 5", name="Knuckles")
    await gm.type("lca drop", character="Knuckles")
    await gm.press("lca.direct")
    await gm.press("lca.character", label="Thug 6")
    await gm.press("lca.condition-form", wounds="1")
    await gm.press("lca.figures-form", body="8")
    await gm.press("lca.rename-form", name="Lefty")
    await gm.press("lca.drop-ask", "lca.drop")


@scripts.add()
async def poor_actor(place: Place) -> None:
    """People roll actors until one is poor enough to be rolled again."""
    for _ in range(_MOST_ACTORS):
        await (player := place.newcomer()).type("lca actor new")
        if player.sees("lca.reroll"):
            await player.press("lca.reroll")
            return
