"""The private panel on which a lobby's creator sets its options and its guests."""

import asyncio
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from bot import editions
from bot.commands.lobby import in_lobby, unseat
from bot.game import AnyGame
from bot.tables import house
from bot.tables.change import Change
from bot.tables.sitting import find_table
from bot.ui.anchor import Anchor
from bot.ui.choices import nth, pick
from bot.ui.confirm import confirmation
from bot.ui.controls import Button, Option, PeoplePicker, Reply, Row, Select
from bot.ui.routes import Routes
from bot.ui.text import plain
from bot.ui.visit import First, Visit
from engine.core import Refused, Unreadable

MOST_INVITED = 20
_BUNDLED = "as bundled"

routes = Routes()


@dataclass(frozen=True, slots=True)
class Choice:
    key: str
    label: str
    value: str
    meaning: str
    edition: JsonValue = None
    several: bool = False


async def choices(visit: Visit) -> dict[str, Choice]:
    """Every value of every option of the lobby here, by how it is typed."""
    game: AnyGame = visit.bot.shelf.games[(await find_table(visit)).game]
    every = [
        Choice(setting.key, setting.label, value, meaning, several=setting.several)
        for setting in (*game.settings, *house.SETTINGS)
        for value, meaning in setting.values.items()
    ]
    if own := await asyncio.to_thread(editions.offered, visit.bot.editions, game):
        every.append(Choice(house.EDITION, "Edition", _BUNDLED, "The usual one.", game.edition()))
        every += (
            Choice(house.EDITION, "Edition", name, "This host's own.", own[name]) for name in own
        )
    return {f"{choice.key} {choice.value}": choice for choice in every}


def _is_on(choice: Choice, chosen: Mapping[str, str]) -> bool:
    value = chosen[choice.key]
    return choice.value in value.split(",") if choice.several else choice.value == value


async def _edit(visit: Visit, edit: Callable[[Change], None] = lambda change: None) -> Reply:
    """Make one change as the host, and show the panel."""
    every = await choices(visit)
    async with in_lobby(visit, as_host=True) as change:
        edit(change)
    table = change.table
    anchor, chosen = (
        Anchor(table.id, table.epoch),
        {house.EDITION: _BUNDLED, **table.options, **table.house},
    )
    now = [f"{one.label}: **{plain(one.value)}**" for one in every.values() if _is_on(one, chosen)]
    now.append(f"Who may join: **{'those invited' if table.invite_only else 'anyone'}**")
    others = tuple(
        Option(f"{one.label}: {one.value}", typed, one.meaning)
        for typed, one in every.items()
        if not one.several and not _is_on(one, chosen)
    )
    rows: list[Row] = [(Select("Change an option…", choose.at(anchor), others),)]
    for number, setting in enumerate(change.session.game.settings):
        if setting.several:
            menu = tuple(
                Option(one.value, one.value, one.meaning, selected=_is_on(one, chosen))
                for one in every.values()
                if one.key == setting.key
            )
            rows.append((Select(f"{setting.label}…", tick.at(anchor, number), menu, several=True),))
    if table.invite_only:
        rows.append((PeoplePicker("Invite people…", invite.at(anchor)),))
    if players := tuple(
        Option(one.name, str(one.user_id or seat)) for seat, one in enumerate(table.members)
    ):
        rows.append((Select("Remove a player…", remove.at(anchor), players),))
    access = "Open to everyone" if table.invite_only else "Make invite-only"
    buttons = (
        Button(access, restrict.at(anchor, not table.invite_only)),
        Button("Cancel the game…", ask_to_cancel.at(anchor), "danger"),
    )
    return Reply("\n".join(now), [*rows, buttons])


@routes.add("lobby.options", First.PRIVATE)
async def panel(visit: Visit) -> Reply:
    return await _edit(visit)


async def set_option(visit: Visit, typed: str) -> Reply:
    """One of several values is turned on, or off if it was on."""
    choice = pick(typed, await choices(visit), "an option")
    async with in_lobby(visit, as_host=True) as change:
        value = choice.value
        if choice.several:
            value = ",".join(
                sorted({*change.table.options[choice.key].split(","), ""} ^ {value, ""})
            )
        if choice.edition is not None:
            async with change.store.transaction() as db:
                change.update(edition=await db.tables.keep_edition(choice.edition))
        await _set(visit, change, choice.key, value)
    return await panel(visit)


@routes.add("lobby.tick")
async def tick(visit: Visit, number: int) -> Reply:
    async with in_lobby(visit, as_host=True) as change:
        setting = nth(change.session.game.settings, number)
        await _set(visit, change, setting.key, ",".join(sorted(visit.chosen)))
    return await panel(visit)


async def _set(visit: Visit, change: Change, key: str, value: str) -> None:
    table = change.table
    if key in table.options:
        change.update(options={**table.options, key: value})
    else:
        change.update(house={**table.house, key: value})
    try:
        async with change.store.transaction() as db:
            change.session = await visit.bot.shelf.open(db, change.table)
    except Unreadable as error:
        raise Refused(f"Those options do not go together: {plain(str(error))}.") from None


@routes.add("lobby.choose")
async def choose(visit: Visit) -> Reply:
    return await set_option(visit, "".join(visit.chosen))


@routes.add("lobby.restrict")
async def restrict(visit: Visit, invite_only: int) -> Reply:
    return await _edit(visit, lambda change: change.update(invite_only=bool(invite_only)))


async def invite_people(visit: Visit, user_ids: list[int]) -> Reply:
    def edit(change: Change) -> None:
        invited = tuple(dict.fromkeys((*change.table.invited, *user_ids)))
        if len(invited) > MOST_INVITED:
            raise Refused(f"You can invite {MOST_INVITED} people at most.")
        change.update(invite_only=True, invited=invited)

    return await _edit(visit, edit)


@routes.add("lobby.invite")
async def invite(visit: Visit) -> Reply:
    return await invite_people(visit, visit.numbers)


async def remove_player(visit: Visit, who: int) -> Reply:
    """`who` is a user's id, or a computer's seat."""

    def edit(change: Change) -> None:
        table = change.table
        seats = [seat for seat, one in enumerate(table.members) if (one.user_id or seat) == who]
        if not seats and who not in table.invited:
            raise Refused("They are not in this lobby.")
        for seat in seats:
            unseat(change, seat)
        change.update(invited=tuple(one for one in table.invited if one != who))

    return await _edit(visit, edit)


@routes.add("lobby.remove")
async def remove(visit: Visit) -> Reply:
    return await remove_player(visit, sum(visit.numbers))


@routes.add("lobby.cancel-ask")
async def ask_to_cancel(visit: Visit) -> Reply:
    async with in_lobby(visit, as_host=True) as change:
        anchor = Anchor(change.table.id, change.table.epoch)
    return confirmation(
        "Close this lobby for everyone?", "Close the lobby", cancel.at(anchor), anchor, grave=True
    )


@routes.add("lobby.cancel")
async def cancel(visit: Visit) -> Reply:
    async with in_lobby(visit, as_host=True) as change:
        await change.stop("{0} cancelled the game.", visit.named)
    return Reply("The game is cancelled.")
