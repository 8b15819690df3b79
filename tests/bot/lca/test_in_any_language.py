"""A whole film in made-up languages, whose controls are found by their routes."""

from tests.bot.lca.director import fields
from tests.bot.sim_server import private, routed, use


async def test_a_whole_film_is_in_its_audiences_language(server, made_up):
    gm, ann = server.mod, server.ann

    async def fill(person, form, **written):
        """Every other select keeps what it shows, or takes its first option if it needs one."""
        made_up.allow(*written.values())
        chosen = {
            name: [one["value"] for one in field["options"] if one.get("default")]
            or [field["options"][0]["value"]] * field["required"]
            for name, field in fields(form).items()
            if "options" in field
        }
        return await person.submit_modal(form, chosen | written)

    async def on_page(person, shown, route):
        """Press a button of a private page, or choose the first option of its select."""
        control, *_ = routed(private(shown), route)
        values = [control["options"][0]["value"]] if "options" in control else None
        return await use(person, private(shown), route, values=values)

    async def direct(route, *arguments):
        return await use(gm, private(await server.use(gm, "lca.direct")), route, *arguments)

    await server.slash(gm, "game new", game="lca")
    await server.use(ann, "lobby.join")
    await server.use(gm, "lobby.start")
    form = await on_page(ann, await server.use(ann, "lca.new-actor"), "lca.name-form")
    await fill(ann, form, name="Ada Vane", occupation="soldier")
    await fill(gm, await direct("lca.heading-form", 0), text="Harbour Lights")
    await fill(gm, await on_page(gm, await direct("lca.casting"), "lca.role-form"), role="Storm")
    await fill(gm, await direct("lca.heading-form", 1), text="The docks, night")
    await fill(gm, await direct("lca.narrate-form"), text="Fog rolls in.")
    await fill(ann, await server.use(ann, "lca.say-form"), text="I try the door")
    await fill(gm, await direct("lca.call-form"), reason="to spot them")
    await server.use(ann, "lca.answer")

    await fill(gm, await direct("lca.support-form"), name="Thug", count="2")
    await fill(gm, await direct("lca.fight-form"))
    await on_page(gm, await server.use(gm, "lca.direct"), "lca.character")
    await on_page(gm, await server.use(gm, "lca.aim"), "lca.strike")
    await on_page(gm, await direct("lca.fight-end-ask"), "lca.fight-end")
    awarded = await on_page(gm, await direct("lca.wrap-panel"), "lca.awards")
    await on_page(gm, awarded, "lca.wrap-up")
    assert server.last().attachments[0].filename == "credits.png"
