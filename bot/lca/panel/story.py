"""The panel's forms for the title, a scene and narration."""

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import directing, posts
from bot.lca.context import LONGEST_TITLE, as_gm
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.overview import after_move
from bot.messages.controls import Form, Reply, TextField

routes = Routes()


@routes.add(PanelButton.HEADING, FirstResponse.MODAL)
async def ask_heading(ctx: Context, scene: int) -> Form:
    table, say = await as_gm(ctx), ctx.say
    film, custom_id = table.view.film, set_heading.custom_id(table.single_use_ref(), scene)
    if scene:
        field = TextField(
            "text", say("Where and when"), say("Like: The docks, night"), longest=LONGEST_TITLE
        )
        return Form(say("Scene {number}", number=len(film.scenes) + 1), custom_id, [field])
    title = None if film.title is None else table.words.text(film.title)
    hint = say("Make it big", context="hint for a film's title")
    field = TextField("text", say("The film's title"), hint, title, longest=LONGEST_TITLE)
    return Form(
        say("Name the film") if title is None else say("Rename the film"), custom_id, [field]
    )


@routes.add("lca.heading")
async def set_heading(ctx: Context, scene: int) -> Reply:
    table, move = await as_gm(ctx), directing.begin_scene if scene else directing.set_title
    return await after_move(table, await move(table, ctx.field("text")))


@routes.add(PanelButton.NARRATE, FirstResponse.MODAL)
async def ask_narration(ctx: Context) -> Form:
    table = await as_gm(ctx)
    return posts.post_form(table, narrate.custom_id(table.single_use_ref()))


@routes.add("lca.narrate")
async def narrate(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    return await after_move(table, await posts.post_from_form(table))
