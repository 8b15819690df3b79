"""A whole film, in any language, since its controls are found by their routes."""

from tests.bot.lca.director import fields
from tests.bot.sim_server import follow, private, use


async def shoot_a_film(server):
    """Maud directs Ann, from the lobby to the credits. Returns all that they wrote."""
    gm, ann, texts = server.mod, server.ann, []

    async def fill(person, form, **written):
        """Every other select keeps what it shows, or takes its first option if it needs one."""
        texts.extend(written.values())
        chosen = {
            name: [one["value"] for one in field["options"] if one.get("default")]
            or [field["options"][0]["value"]] * field["required"]
            for name, field in fields(form).items()
            if "options" in field
        }
        return await person.submit_modal(form, chosen | written)

    async def direct(route, *arguments):
        return await use(gm, private(await server.use(gm, "lca.direct")), route, *arguments)

    await server.slash(gm, "game new", game="lca")
    await server.use(ann, "lobby.join")
    await server.use(gm, "lobby.start")
    form = await follow(ann, await server.use(ann, "lca.new-actor"), "lca.name-form")
    await fill(ann, form, name="Ada Vane", occupation="soldier")
    await fill(gm, await direct("lca.heading-form", 0), text="Harbour Lights")
    await fill(gm, await follow(gm, await direct("lca.casting"), "lca.role-form"), role="Storm")
    await fill(gm, await direct("lca.heading-form", 1), text="The docks, night")
    await fill(gm, await direct("lca.narrate-form"), text="Fog rolls in.")
    await fill(ann, await server.use(ann, "lca.say-form"), text="I try the door")
    await fill(gm, await direct("lca.call-form"), reason="to spot them")
    await server.use(ann, "lca.answer")

    await fill(gm, await direct("lca.support-form"), name="Thug", count="2")
    await fill(gm, await direct("lca.fight-form"))
    await follow(gm, await server.use(gm, "lca.direct"), "lca.character")
    await follow(gm, await server.use(gm, "lca.aim"), "lca.strike")
    await follow(gm, await direct("lca.fight-end-ask"), "lca.fight-end")
    await follow(gm, await direct("lca.wrap-panel"), "lca.awards", "lca.wrap-up")
    return texts
