"""`/1825 setup`: the reference sheet's numbers. It needs no game, so it also suits board play."""

import asyncio
from collections.abc import Iterator
from typing import Literal

from discord import app_commands

from bot.handlers.context import Context
from bot.messages.controls import Panel, Part
from bot.railway_1825.context import command
from data.railway_1825 import default_edition
from engine.core import Refused, Unreadable
from engine.core.money import money
from engine.core.phrases import Text, either, joined, lines, listed, phrase, plural, sentences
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
) -> Panel:
    text = await asyncio.to_thread(lambda: reference(default_edition(), units, players, minors))
    # The largest set-up would not fit an ordinary message in every language.
    return Panel([Part(ctx.say(text))])


def reference(edition: Edition, units: str, players: int, minors: int = 0) -> Text:
    """The set-up for these units and players. Raises `Refused` if they do not go together."""
    try:
        setup = Setup(edition, Options(units))
    except Unreadable:
        raise Refused("The units can be {units}.", units=either(edition.units)) from None
    _check_players(setup, players)
    _check_minors(setup, minors)
    capital = money(edition.units[units].players[players].cash)
    return lines(
        plural(
            "### 1825: {units}, {count} player",
            "### 1825: {units}, {count} players",
            players,
            units=_units_name(units),
        ),
        phrase("**Starting capital:** {cash} each, paid from the bank", cash=capital),
        phrase("**Certificate limit:** {limit}", limit=_limit(edition, units, players, minors)),
        _bank(edition, units),
        _credit(edition, units),
        *_trains(edition, units),
        *_privates(setup),
        *_majors(setup),
        *_minors(setup, minors),
        _kit_for_nine(edition) if players == _MOST_PLAYERS else None,
    )


def _check_players(setup: Setup, players: int) -> None:
    units, unit_sets = setup.options.units, setup.edition.units
    if players in unit_sets[units].players:
        return
    problem = phrase(
        "You can play {units} with {numbers} players.",
        units=_units_name(units),
        numbers=either(unit_sets[units].players),
    )
    fitting = [name for name, unit_set in unit_sets.items() if players in unit_set.players]
    advice = phrase("For {players}, choose units {units}.", players=players, units=either(fitting))
    raise Refused(sentences(problem, advice if fitting else None))


def _check_minors(setup: Setup, minors: int) -> None:
    units, kits = _units_name(setup.options.units), _kit_minors(setup)
    if minors and not kits:
        raise Refused(
            "No kit adds minors to {units}, and its own do not count. Leave `minors` out.",
            units=units,
        )
    if not 0 <= minors <= len(kits):
        raise Refused(
            plural(
                "Kits can add up to {count} minor to {units}: {companies}.",
                "Kits can add up to {count} minors to {units}: {companies}.",
                len(kits),
                units=units,
                companies=listed(kits),
            )
        )


def _units_name(units: str) -> Text:
    # Translators: {units} is like "1" or "1+2". 1825 is sold in three boxes, called units.
    return plural("Unit {units}", "Units {units}", len(units.split("+")), units=units)


def _kit_minors(setup: Setup) -> list[str]:
    """The minors that kits can add to these units."""
    edition = setup.edition
    kits = {name for name, kit in edition.kits.items() if setup.options.units in kit.units}
    return [
        name for name, charter in edition.charters.items() if kits.intersection(charter.comes_with)
    ]


def _limit(edition: Edition, units: str, players: int, minors: int) -> Text:
    limit = edition.units[units].players[players].certificate_limit
    if not minors:
        return limit
    increase = edition.numbers["sheet"].limit_increase[minors][players]
    return plural(
        "{total} ({limit}, plus {increase} for {count} added minor)",
        "{total} ({limit}, plus {increase} for {count} added minors)",
        minors,
        total=limit + increase,
        limit=limit,
        increase=increase,
    )


def _bank(edition: Edition, units: str) -> Text:
    bank, large = money(edition.numbers["sheet"].banks[units]), money(edition.large_bank)
    if "+" in units:
        return phrase(
            "**Bank:** {bank} (the sheet uses just one unit's bank; this is Unit 2's), or "
            "{large} for a longer game",
            bank=bank,
            large=large,
        )
    return phrase("**Bank:** {bank}, or {large} for a longer game", bank=bank, large=large)


def _credit(edition: Edition, units: str) -> Text:
    credit, is_known = edition.company_credit, units in edition.company_credit
    each = (
        phrase("{sum} in Unit {unit}", sum=money(credit[unit]), unit=unit)
        for unit in units.split("+")
    )
    return sentences(
        phrase(
            "**Company credit:** {sums}.", sums=money(credit[units]) if is_known else listed(each)
        ),
        None if is_known else phrase("I know of no figure for the units together."),
        phrase("It is kept apart from the bank, and games here do not limit it."),
    )


def _trains(edition: Edition, units: str) -> Iterator[Text]:
    yield phrase("**Trains**")
    for name, stock in edition.numbers["sheet"].trains[units].items():
        yield phrase(
            "- {train}-train, {price}: {number} for sale",
            train=name,
            price=money(edition.trains[name].price),
            number=stock,
        )
    if "2" in units:
        yield phrase("With kit K3, its three 6-trains replace Unit 2's.")


def _privates(setup: Setup) -> Iterator[Text]:
    yield phrase("**Privates**, dealt in this order")
    for private in setup.privates.values():
        yield phrase(
            "- {private}: {price}, pays {income}",
            private=private.name,
            price=money(private.value),
            income=money(private.income),
        )


def _majors(setup: Setup) -> Iterator[Text]:
    yield phrase(
        "**Majors**, by band: a 20% director's certificate and eight 10% shares. Each floats at "
        "{percent}% sold, with ten times par.",
        percent=FLOAT_PERCENT,
    )
    for band in setup.bands:
        if majors := [name for name in band if not setup.charters[name].minor]:
            par = money(setup.charters[majors[0]].par)
            yield phrase("- Par {par}: {companies}", par=par, companies=joined(", ", majors))


def _minors(setup: Setup, added: int) -> Iterator[Text]:
    own = [name for name, charter in setup.charters.items() if charter.minor]
    if not own and not added:
        return
    yield phrase(
        "**Minors:** a 40% director's certificate and three 20% shares, at a par that the "
        "founder picks. Ten times par must be at least the price of its own train, which is "
        "extra to those above. Each floats when it can pay for that train."
    )
    if own:
        yield phrase("- Unit 3: {companies}", companies=_with_trains(setup.edition, own))
    if added:
        kits = _with_trains(setup.edition, _kit_minors(setup))
        yield phrase("- From the kits, {number} of: {companies}", number=added, companies=kits)


def _with_trains(edition: Edition, minors: list[str]) -> Text:
    each = (
        phrase(
            "{company} ({train} train, {price})",
            company=name,
            train=train,
            price=money(edition.trains[train].price),
        )
        for name in minors
        if (train := edition.charters[name].train)
    )
    return joined(", ", each)


def _kit_for_nine(edition: Edition) -> Text:
    kits = either(name for name, kit in edition.kits.items() if kit.seats_nine)
    return phrase("**Nine players need kit {kits}.** Count its minors as added.", kits=kits)
