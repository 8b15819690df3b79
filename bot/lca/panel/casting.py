"""The panel's page and forms for casting actors and adding supporting characters."""

from collections.abc import Iterator, Mapping

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.lca import cast
from bot.lca.context import LONGEST_NAME, TableContext, as_gm, clean_text
from bot.lca.panel.buttons import PanelButton, back_button
from bot.lca.panel.choices import numbered_options, picked_from, required
from bot.lca.panel.overview import after_move
from bot.lca.saved_characters import SupportingCharacter, supporting_cast_of
from bot.messages.controls import (
    Button,
    Form,
    Option,
    Reply,
    Row,
    Select,
    SelectField,
    TextField,
    in_selects,
)
from bot.messages.paging import page_of, turned_to
from bot.messages.text import paragraphs, quoted
from engine.core import Refused, Seat
from engine.core.phrases import Language, Phrase, phrase
from engine.lca.career import Career
from engine.lca.legality import MOST_FIGHTERS
from engine.lca.names import ATTRIBUTES, STATUSES, attribute_figures
from engine.lca.sheets import Attribute, Status, Stock

_BONUSES = {
    Status.EXTRA: phrase("no bonus"),
    Status.CO_STAR: phrase("+1 to their best attribute"),
    Status.STAR: phrase("+1 to all three"),
    Status.SUPERSTAR: phrase("+2 to their best, +1 to the others"),
}
_KINDS: dict[Stock, Phrase] = {
    "5-6-7": phrase("A stock character: 7, 6 and 5"),
    "ordinary": phrase("An ordinary person: 6 in everything"),
    "goons": phrase("Goons: 5, 4 and 3"),
}

routes = Routes()


@routes.add(PanelButton.CAST)
async def choose_actor(ctx: Context) -> Reply:
    return await _casting_page(await as_gm(ctx))


@routes.add("lca.casting-page")
async def turn_actors(ctx: Context, page: int) -> Reply:
    """A select that opens a form cannot also turn its own page, so this is a button."""
    return await _casting_page(await as_gm(ctx), actors_page=page)


async def _casting_page(table: TableContext, *, actors_page: int = 0, saved_page: int = 0) -> Reply:
    ref, free = table.ref(), await cast.uncast_actors(table)
    saved_cast, say = await supporting_cast_of(table.ctx), table.say
    rows: list[Row] = []
    buttons = [back_button(table)]
    if menus := in_selects(list(_actor_options(table, free))):
        page = actors_page % len(menus)
        rows.append((Select(say("Whom to cast…"), ask_role.custom_id(ref), menus[page]),))
        if len(menus) > 1:
            label = say("More actors ({page} of {pages})", page=page + 1, pages=len(menus))
            buttons.insert(0, Button(label, turn_actors.custom_id(ref, page + 1)))
    else:
        buttons.insert(0, Button(say("Look again"), choose_actor.custom_id(ref)))
    if saved_cast:
        options = [
            _saved_option(say, number, saved) for number, saved in reversed(saved_cast.items())
        ]
        custom_id = bring_back.custom_id(table.single_use_ref())
        rows.append((Select(say("Bring back…"), custom_id, page_of(say, options, saved_page)),))
    text = paragraphs(
        say("Choose an actor, then name their role.") if free else say(cast.NO_FREE_ACTOR),
        say("**Bring back** adds supporting cast that you have used before.") if saved_cast else "",
    )
    return Reply(text, [*rows, tuple(buttons)])


def _actor_options(
    table: TableContext, free: Mapping[int, tuple[Seat, Career]]
) -> Iterator[Option]:
    for number, (seat, career) in free.items():
        status, player = STATUSES[career.sheet.status], table.row.names[seat]
        about = table.say("{status}, played by {player}", status=status, player=player)
        yield Option(career.name, str(number), about)


def _saved_option(say: Language, number: int, saved: SupportingCharacter) -> Option:
    figures = say(attribute_figures(saved.sheet))
    return Option(
        saved.name + (f" × {saved.count}" if saved.count > 1 else ""), str(number), figures
    )


@routes.add("lca.role-form", FirstResponse.MODAL)
async def ask_role(ctx: Context) -> Form:
    table, number, say = await as_gm(ctx), sum(ctx.selected_numbers), ctx.say
    _, career = await cast.uncast_actor(table, number)
    labels = (
        phrase("{label}: {value}", label=STATUSES[status], value=bonus)
        for status, bonus in _BONUSES.items()
    )
    statuses = numbered_options(say, labels, list(_BONUSES).index(career.sheet.status))
    fields: list[TextField | SelectField] = [
        TextField(
            "role", say("The character's name"), say("Like: Captain Storm"), longest=LONGEST_NAME
        ),
        SelectField("status", say("The size of the role"), statuses, required=False),
    ]
    custom_id = give_role.custom_id(table.ref(), number)
    return Form(say("A role for {actor}", actor=career.name), custom_id, fields)


@routes.add("lca.role")
async def give_role(ctx: Context, number: int) -> Reply:
    table, status = await as_gm(ctx), picked_from(ctx, "status", list(_BONUSES))
    return await after_move(table, await cast.give_role(table, number, ctx.field("role"), status))


@routes.add(PanelButton.SUPPORT, FirstResponse.MODAL)
async def ask_support(ctx: Context) -> Form:
    table, say = await as_gm(ctx), ctx.say
    how_many = say(
        "Up to {most}. If empty: {usual} goons, or 1 of anyone else",
        most=MOST_FIGHTERS,
        usual=cast.USUAL_GOONS,
    )
    attributes = numbered_options(say, ATTRIBUTES.values(), 0)
    job = say("Like guard. It gives +1 when it helps")
    fields: list[TextField | SelectField] = [
        TextField(
            "name", say("Their name"), say("Like: Thug. Several are numbered"), longest=LONGEST_NAME
        ),
        SelectField("kind", say("What they are"), numbered_options(say, _KINDS.values())),
        TextField("count", say("How many"), how_many, required=False, longest=2),
        SelectField("best", say("Their best attribute"), attributes, required=False),
        TextField("occupation", say("Their job"), job, required=False, longest=LONGEST_NAME),
    ]
    return Form(say("Add supporting cast"), add_support.custom_id(table.single_use_ref()), fields)


@routes.add("lca.support")
async def add_support(ctx: Context) -> Reply:
    table, occupation = await as_gm(ctx), ctx.field("occupation")
    supporting = cast.stock_character(
        clean_text(ctx.field("name"), LONGEST_NAME),
        required(picked_from(ctx, "kind", list(_KINDS))),
        picked_from(ctx, "best", list(Attribute)),
    )
    supporting = cast.with_details(supporting, occupation, _read_count(ctx.field("count")))
    return await after_move(table, await cast.add_support(table, supporting))


def _read_count(typed: str) -> int | None:
    if not typed:
        return None
    if not (typed.isdecimal() and 1 <= int(typed) <= MOST_FIGHTERS):
        raise Refused(
            "{typed} is not a number from 1 to {most}.", typed=quoted(typed), most=MOST_FIGHTERS
        )
    return int(typed)


@routes.add("lca.bring-back")
async def bring_back(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    if (page := turned_to(ctx.selected)) is not None:
        return await _casting_page(table, saved_page=page)
    if (saved := (await supporting_cast_of(ctx)).get(sum(ctx.selected_numbers))) is None:
        raise Refused("I no longer have them saved like that. Open **Cast** again.")
    return await after_move(table, await cast.add_support(table, saved))
