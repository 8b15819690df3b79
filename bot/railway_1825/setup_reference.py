"""`/1825 setup`: the reference sheet's numbers. It needs no game, so it also suits board play."""

import asyncio
from collections.abc import Iterator
from typing import Literal

from discord import app_commands

from bot.handlers.context import Context
from bot.messages.controls import Reply
from bot.railway_1825.context import command
from data.railway_1825 import default_edition
from engine.core import Refused, Unreadable
from engine.core.words import count, listed, money
from engine.railway_1825 import Edition, Options
from engine.railway_1825.setup import Setup
from engine.railway_1825.shares import FLOAT_PERCENT

_MOST_PLAYERS = 9


@command(
    "setup",
    "the bank, capital, certificate limit and trains for a table",
    units="Which units are in play",
    players="How many are playing",
    minors="How many minors are added by kits, not counting Unit 3's own",
)
async def show_setup(
    ctx: Context,
    units: Literal["1", "2", "3", "1+2", "2+3", "1+2+3"],
    players: app_commands.Range[int, 2, 9],
    minors: app_commands.Range[int, 0, 7] = 0,
) -> Reply:
    text = await asyncio.to_thread(lambda: reference(default_edition(), units, players, minors))
    return Reply(text)


def reference(edition: Edition, units: str, players: int, minors: int = 0) -> str:
    """The set-up for these units and players. Raises `Refused` if they do not go together."""
    try:
        setup = Setup(edition, Options(units))
    except Unreadable:
        raise Refused(f"The units can be {listed(edition.units, 'or')}.") from None
    _check_players(setup, players)
    _check_minors(setup, minors)
    capital = edition.units[units].players[players].cash
    lines = [
        f"### 1825: {_units_name(units)}, {players} players",
        f"**Starting capital:** {money(capital)} each, paid from the bank",
        f"**Certificate limit:** {_limit(edition, units, players, minors)}",
        f"**Bank:** {_bank(edition, units)}",
        f"**Company credit:** {_credit(edition, units)}",
        "**Trains**",
        *(
            f"- {name}-train, {money(edition.trains[name].price)}: {stock} for sale"
            for name, stock in edition.numbers["sheet"].trains[units].items()
        ),
        *(["With kit K3, its three 6-trains replace Unit 2's."] if "2" in units else []),
        "**Privates**, dealt in this order",
        *(
            f"- {private.name}: {money(private.value)}, pays {money(private.income)}"
            for private in setup.privates.values()
        ),
        *_majors(setup),
        *_minors(setup, minors),
    ]
    if players == _MOST_PLAYERS:
        regions = (name for name, kit in edition.kits.items() if kit.seats_nine)
        lines.append(
            f"**Nine players need kit {listed(regions, 'or')}.** Count its minors as added."
        )
    return "\n".join(lines)


def _check_players(setup: Setup, players: int) -> None:
    units, unit_sets = setup.options.units, setup.edition.units
    if players not in unit_sets[units].players:
        counts = listed(map(str, unit_sets[units].players), "or")
        fitting = [name for name, unit_set in unit_sets.items() if players in unit_set.players]
        advice = f" For {players}, choose units {listed(fitting, 'or')}." if fitting else ""
        raise Refused(f"You can play {_units_name(units)} with {counts} players.{advice}")


def _check_minors(setup: Setup, minors: int) -> None:
    units, kits = _units_name(setup.options.units), _kit_minors(setup)
    if minors and not kits:
        raise Refused(
            f"No kit adds minors to {units}, and its own do not count. Leave `minors` out."
        )
    if not 0 <= minors <= len(kits):
        raise Refused(f"Kits can add up to {count(len(kits), 'minor')} to {units}: {listed(kits)}.")


def _units_name(units: str) -> str:
    return f"Units {units}" if "+" in units else f"Unit {units}"


def _kit_minors(setup: Setup) -> list[str]:
    """The minors that kits can add to these units."""
    edition = setup.edition
    kits = {name for name, kit in edition.kits.items() if setup.options.units in kit.units}
    return [
        name for name, charter in edition.charters.items() if kits.intersection(charter.comes_with)
    ]


def _limit(edition: Edition, units: str, players: int, minors: int) -> str:
    limit = edition.units[units].players[players].certificate_limit
    if not minors:
        return str(limit)
    increase = edition.numbers["sheet"].limit_increase[minors][players]
    return f"{limit + increase} ({limit}, plus {increase} for {count(minors, 'added minor')})"


def _bank(edition: Edition, units: str) -> str:
    bank = money(edition.numbers["sheet"].banks[units])
    whose = " (the sheet uses just one unit's bank; this is Unit 2's)" if "+" in units else ""
    return f"{bank}{whose}, or {money(edition.large_bank)} for a longer game"


def _credit(edition: Edition, units: str) -> str:
    if units in edition.company_credit:
        supplied = f"{money(edition.company_credit[units])}."
    else:
        each = (
            f"{money(edition.company_credit[unit])} in Unit {unit}" for unit in units.split("+")
        )
        supplied = f"{listed(each)}. I know of no figure for the units together."
    return f"{supplied} It is kept apart from the bank, and games here do not limit it."


def _majors(setup: Setup) -> Iterator[str]:
    yield (
        "**Majors**, by band: a 20% director's certificate and eight 10% shares. "
        f"Each floats at {FLOAT_PERCENT}% sold, with ten times par."
    )
    for band in setup.bands:
        if majors := [name for name in band if not setup.charters[name].minor]:
            yield f"- Par {money(setup.charters[majors[0]].par)}: {', '.join(majors)}"


def _minors(setup: Setup, added: int) -> Iterator[str]:
    own = [name for name, charter in setup.charters.items() if charter.minor]
    if not own and not added:
        return
    yield (
        "**Minors:** a 40% director's certificate and three 20% shares, at a par that the founder "
        "picks. Ten times par must be at least the price of its own train, which is extra to "
        "those above. Each floats when it can pay for that train."
    )
    if own:
        yield f"- Unit 3: {_with_trains(setup.edition, own)}"
    if added:
        yield f"- From the kits, {added} of: {_with_trains(setup.edition, _kit_minors(setup))}"


def _with_trains(edition: Edition, minors: list[str]) -> str:
    return ", ".join(
        f"{name} ({train} train, {money(edition.trains[train].price)})"
        for name in minors
        if (train := edition.charters[name].train)
    )
