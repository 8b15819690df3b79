"""The private panel on which a lobby's creator sets its options and its guests."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import partial

from pydantic import JsonValue

from bot.commands import my_move
from bot.commands.lobby import in_lobby, runs_lobby
from bot.handlers.confirmation import confirmation
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse, reply
from bot.handlers.router import Routes
from bot.handlers.table_context import find_table
from bot.messages.controls import MOST_ROWS, Button, Option, PeoplePicker, Reply, Row, Select
from bot.messages.matching import matching, nth, pick
from bot.messages.text import paragraphs, plain
from bot.store import Status, Table
from bot.tables import pausing, table_options
from bot.tables.buttons import TableButton
from bot.tables.change import Change
from bot.tables.loaded_table import LoadedTable
from bot.tables.lobbies import formats, lengths, lobby_calls
from bot.tables.lobbies.editions import edition_name, fault_line, fault_lines
from bot.tables.lobbies.lobby import remove_member
from bot.tables.table_options import BUNDLED, EDITION, LANGUAGE
from engine.core import Refused
from engine.core.phrases import Template, Text, lines, phrase, sentences

MOST_INVITED = 20

routes = Routes()


@dataclass(frozen=True, slots=True)
class Choice:
    key: str
    label: str
    value: str
    meaning: str
    edition: JsonValue = None
    several: bool = False
    name: str = ""  # of a setting's value, as it is shown

    @property
    def shown(self) -> str:
        """The choice in the reader's language, in which it can be typed too."""
        return f"{self.label} {self.name}"


@dataclass(frozen=True, slots=True)
class Menu:
    choices: dict[str, Choice]
    edition_faults: Mapping[str, Text]


async def choices(ctx: Context) -> dict[str, Choice]:
    """Every value of every option of the lobby here, by how it is typed."""
    return (await _menu(ctx)).choices


async def _menu(ctx: Context) -> Menu:
    table = await find_table(ctx)
    game = ctx.services.games[table.game]
    editions = await ctx.services.editions.on_server(table.guild_id, game)
    settings = (
        formats.setting(game),
        *table_options.settings(game),
        table_options.language_setting(),
    )
    every = [
        Choice(
            setting.key,
            ctx.say(setting.label),
            value,
            ctx.say(meaning),
            several=setting.several,
            name=ctx.say(setting.name_of(value)),
        )
        for setting in settings
        for value, meaning in setting.values.items()
    ]
    # A lobby whose edition has been removed can still go back to the bundled one.
    if len(editions.playable) > 1 or EDITION in table.table_options:
        every += (
            Choice(
                EDITION,
                ctx.say("Edition"),
                name,
                ctx.say(edition.origin.value),
                edition.content,
                name=ctx.say(edition_name(name)),
            )
            for name, edition in editions.playable.items()
        )
    return Menu({f"{choice.key} {choice.value}": choice for choice in every}, editions.faults)


def _is_on(choice: Choice, chosen: Mapping[str, str]) -> bool:
    value = chosen[choice.key]
    return choice.value in value.split(",") if choice.several else choice.value == value


async def _edit(ctx: Context, edit: Callable[[Change], None] = lambda change: None) -> Reply:
    """Make one change as the lobby's creator, and show the panel."""
    menu = await _menu(ctx)
    async with in_lobby(ctx, as_creator=True) as change:
        ctx.services.open_panels.forget(change.table.id, ctx.user_id)
        edit(change)
    redraw = partial(_redraw, ctx, menu)
    ctx.services.open_panels.remember(change.table.id, ctx.interaction, redraw)
    return _panel(change.loaded.read_in(ctx.say), menu)


async def _redraw(ctx: Context, menu: Menu) -> None:
    table = await ctx.services.lookup.get(ctx.table.id if ctx.table else 0)
    if table and table.status is Status.LOBBY:
        answer = _panel((await ctx.services.loader.load(table)).read_in(ctx.say), menu)
    else:
        answer = Reply(ctx.say("That lobby is no longer open."))
    await reply(ctx, my_move.as_page(ctx, answer) if ctx.on_my_move else answer, replaces=True)


def _panel(loaded: LoadedTable, menu: Menu) -> Reply:
    table, ref, say = loaded.table, loaded.ref, loaded.say
    chosen = {EDITION: BUNDLED, **table_options.chosen(loaded.game, table)}
    chosen[LANGUAGE] = table_options.language_of(table).code
    editions = {typed: one for typed, one in menu.choices.items() if one.edition is not None}
    every = {
        typed: one
        for typed, one in menu.choices.items()
        if typed not in editions and one.key != formats.FORMAT
    }
    on = [choice for choice in every.values() if _is_on(choice, chosen)]
    values = [(choice.label, plain(choice.name)) for choice in on]
    if editions:
        values.append((say("Edition"), plain(say(edition_name(chosen[EDITION])))))
    options = lines(
        *(phrase("{label}: **{value}**", label=label, value=value) for label, value in values),
        phrase("Who may join: **those invited**")
        if table.invite_only
        else phrase("Who may join: **anyone**"),
        *fault_lines(say, menu.edition_faults),
    )
    text = paragraphs(say(lines(*_format_lines(loaded))), say(options))
    others = tuple(
        Option(
            say("{label}: {value}", label=choice.label, value=choice.name), typed, choice.meaning
        )
        for typed, choice in every.items()
        if not choice.several and choice not in on
    )
    rows: list[Row] = [(Select(say("Change an option…"), choose.custom_id(ref), others),)]
    if editions:
        # The lobby's own is listed too, for it may have been replaced since it was chosen.
        listed = tuple(Option(one.name, typed, one.meaning) for typed, one in editions.items())
        rows.append((Select(say("Change the edition…"), choose_edition.custom_id(ref), listed),))
    for number, setting in enumerate(loaded.game.settings):
        if setting.several:
            ticks = tuple(
                Option(choice.name, choice.value, choice.meaning, selected=choice in on)
                for choice in every.values()
                if choice.key == setting.key
            )
            custom_id = choose_several.custom_id(ref, number)
            rows.append(
                (Select(say("{label}…", label=setting.label), custom_id, ticks, several=True),)
            )
    if table.invite_only:
        rows.append((PeoplePicker(say("Invite people…"), invite.custom_id(ref)),))
    if players := tuple(
        Option(name, str(key)) for key, name in zip(_keys(table), table.names, strict=True)
    ):
        rows.append((Select(say("Remove a player…"), remove.custom_id(ref), players),))
    buttons = (
        Button(
            say("Open to everyone") if table.invite_only else say("Make invite-only"),
            restrict.custom_id(ref, not table.invite_only),
        ),
        Button(say("Cancel the game…"), ask_to_cancel.custom_id(ref), "danger"),
    )
    tabs = _format_buttons(loaded)
    has_room = len(rows) + 2 <= MOST_ROWS
    return Reply(text, [tabs, *rows, buttons] if has_room else [*rows, tabs + buttons])


def _format_lines(loaded: LoadedTable) -> Iterator[Text]:
    for offered in loaded.game.formats.offered:
        length = lengths.likely(loaded, offered)
        yield sentences(
            phrase("**{label}:** {value}", label=offered.label, value=offered.meaning),
            phrase("It takes about {duration}.", duration=length) if length else None,
        )


def _format_buttons(loaded: LoadedTable) -> tuple[Button, ...]:
    """A tick marks the format that the lobby has, unless one of its options has been changed."""
    chosen = table_options.chosen(loaded.game, loaded.table)
    return tuple(
        Button(
            loaded.say(offered.label),
            choose_format.custom_id(loaded.ref, number),
            emoji="✅" if offered.options.items() <= chosen.items() else None,
        )
        for number, offered in enumerate(loaded.game.formats.offered)
    )


def _for_a_guest(loaded: LoadedTable) -> Reply:
    """Every option, for somebody who may read them but not change them."""
    chosen, creator_id = table_options.chosen(loaded.game, loaded.table), loaded.table.creator_id
    spoken = table_options.language_of(loaded.table).name
    text = lines(
        lengths.format_line(loaded),
        *(setting.line(chosen[setting.key]) for setting in table_options.settings(loaded.game)),
        phrase("**Language:** {language}", language=spoken),
        phrase(
            "-# Only {creator}, who opened the lobby, or a moderator can change these.",
            creator=f"<@{creator_id}>",
        )
        if creator_id
        else phrase("-# Only a moderator can change these."),
    )
    return Reply(loaded.say(text))


def _keys(table: Table) -> list[int]:
    """How a select names each member: by a user's id, or a computer's seat."""
    return [member.user_id or seat for seat, member in enumerate(table.members)]


@routes.add(TableButton.OPTIONS, FirstResponse.PRIVATE)
async def panel(ctx: Context) -> Reply:
    table = await find_table(ctx)
    if table.status is Status.LOBBY and not runs_lobby(ctx, table):
        return _for_a_guest((await ctx.services.loader.load(table)).read_in(ctx.say))
    return await _edit(ctx)


async def set_option(ctx: Context, typed: str) -> Reply:
    """Set the option that was typed. Where it takes several values, toggle this one."""
    menu = await _menu(ctx)
    faulty = {f"{EDITION} {name}": name for name in menu.edition_faults}
    meant = matching(typed, [*menu.choices, *faulty])
    if len(meant) == 1 and (name := faulty.get(meant[0])):
        raise Refused(fault_line(ctx.say, name, menu.edition_faults[name]))
    shown = {one.shown: one for one in menu.choices.values()}
    named = menu.choices if meant else shown
    choice = pick(typed, named, Template("{typed} is not an option. `/game options` has them all."))
    async with in_lobby(ctx, as_creator=True) as change:
        value = choice.value
        if choice.several:
            value = ",".join(
                sorted({*change.table.options[choice.key].split(","), ""} ^ {value, ""})
            )
        if choice.edition is None:
            await ctx.services.lobbies.set_option(change, choice.key, value)
        else:
            await ctx.services.lobbies.set_edition(change, value, choice.edition)
    return await panel(ctx)


@routes.add("lobby.tick")
async def choose_several(ctx: Context, number: int) -> Reply:
    async with in_lobby(ctx, as_creator=True) as change:
        setting = nth(change.loaded.game.settings, number)
        ticked = sorted(setting.values.keys() & ctx.selected)
        await ctx.services.lobbies.set_option(change, setting.key, ",".join(ticked))
    return await panel(ctx)


@routes.add("lobby.format")
async def choose_format(ctx: Context, number: int) -> Reply:
    async with in_lobby(ctx, as_creator=True) as change:
        offered = nth(change.loaded.game.formats.offered, number)
        await ctx.services.lobbies.set_option(change, formats.FORMAT, offered.key)
    return await panel(ctx)


@routes.add(TableButton.PICK)
async def pick_value(ctx: Context, setting_number: int, value_number: int) -> None:
    async with in_lobby(ctx, as_creator=True) as change:
        setting = nth(change.loaded.game.settings, setting_number)
        value = nth(list(setting.values), value_number)
        await ctx.services.lobbies.set_option(change, setting.key, value)


@routes.add("lobby.choose")
async def choose(ctx: Context) -> Reply:
    return await set_option(ctx, "".join(ctx.selected))


@routes.add("lobby.edition")
async def choose_edition(ctx: Context) -> Reply:
    """Set the edition. The route is separate because two selects cannot share an id."""
    return await choose(ctx)


@routes.add("lobby.restrict")
async def restrict(ctx: Context, invite_only: int) -> Reply:
    def edit(change: Change) -> None:
        change.table = replace(change.table, invite_only=bool(invite_only))

    return await _edit(ctx, edit)


async def invite_people(ctx: Context, user_ids: list[int]) -> Reply:
    def edit(change: Change) -> None:
        invited = tuple(dict.fromkeys((*change.table.invited, *user_ids)))
        if len(invited) > MOST_INVITED:
            raise Refused("You can invite {most} people at most.", most=MOST_INVITED)
        lobby_calls.invite(change, invited[len(change.table.invited) :])
        change.table = replace(change.table, invite_only=True, invited=invited)

    return await _edit(ctx, edit)


@routes.add("lobby.invite")
async def invite(ctx: Context) -> Reply:
    return await invite_people(ctx, ctx.selected_numbers)


async def remove_player(ctx: Context, who: int) -> Reply:
    """`who` is a user's id, or a computer's seat."""

    def edit(change: Change) -> None:
        table = change.table
        seats = [seat for seat, key in enumerate(_keys(table)) if key == who]
        if not seats and who not in table.invited:
            raise Refused("They are not in this lobby.")
        for seat in seats:
            remove_member(change, seat)
        change.table = replace(
            change.table, invited=tuple(user_id for user_id in table.invited if user_id != who)
        )

    return await _edit(ctx, edit)


@routes.add("lobby.remove")
async def remove(ctx: Context) -> Reply:
    return await remove_player(ctx, sum(ctx.selected_numbers))


@routes.add("lobby.cancel-ask")
async def ask_to_cancel(ctx: Context) -> Reply:
    async with in_lobby(ctx, as_creator=True) as change:
        ref = change.loaded.ref
        ctx.services.open_panels.forget(ref.table, ctx.user_id)
    return confirmation(
        ctx.say,
        ctx.say("Close this lobby for everyone?"),
        ctx.say("Close the lobby"),
        cancel.custom_id(ref),
        ref,
        danger=True,
    )


@routes.add("lobby.cancel")
async def cancel(ctx: Context) -> Reply:
    async with in_lobby(ctx, as_creator=True) as change:
        pausing.stop(change, Template("{player} cancelled the game."), player=ctx.person)
    return Reply(ctx.say("The game is cancelled."))
