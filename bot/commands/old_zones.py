"""Asking, once, those whose zone release 0.1.0 may have stored on the wrong side of UTC."""

import logging

import aiohttp
import discord

from bot.clock import seconds
from bot.commands import notify
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.services import Services
from bot.messages import to_discord
from bot.messages.controls import Button, Reply
from bot.messages.custom_ids import NO_TABLE
from bot.store import Person, StoreError
from bot.store.people import etc_hours
from bot.zones.choice import ZoneChoice, local_time
from bot.zones.offsets import is_real_offset, offset_zone
from engine.core import Refused

log = logging.getLogger(__name__)

routes = Routes()


async def ask_once(interaction: discord.Interaction, services: Services) -> None:
    """Follow an answered interaction with the question. For anyone else, this is a set lookup."""
    people, user_id = services.people, interaction.user.id
    if user_id not in people.zones_in_doubt:
        return
    if interaction.response.type in (None, discord.InteractionResponseType.modal):
        return  # no message can follow those
    people.zones_in_doubt.remove(user_id)  # before any wait, so that a doubled click asks once
    try:
        person = await people.preferences(user_id)
        if person.zone_in_doubt and (hours := etc_hours(person.zone)):
            question = _question(hours, seconds(services.clock))
            view = to_discord.view(question.rows)
            await interaction.followup.send(question.text, view=view, ephemeral=True)
            await people.update_preferences(user_id, _queried)
    except (discord.HTTPException, aiohttp.ClientError, OSError, StoreError) as error:
        people.zones_in_doubt.add(user_id)
        # Only the kind: aiohttp's errors quote the address, which holds the interaction's token.
        log.warning("A question about a time zone is put off: %s", type(error).__name__)


def _queried(person: Person) -> Person:
    return person.model_copy(update={"zone_queried": True}) if person.zone_in_doubt else person


def _question(hours: int, now: int) -> Reply:
    in_force = offset_zone(-hours * 60)
    buttons = tuple(
        Button(
            f"{local_time(offset_zone(minutes), now)} ({offset_zone(minutes)})",
            choose_offset.custom_id(NO_TABLE, minutes),
        )
        for minutes in (hours * 60, -hours * 60)
        if is_real_offset(minutes)
    )
    return Reply(
        f"🕰️ I may have misread your time zone. It is stored as `Etc/GMT{hours:+}`, which, for all "
        f"its looks, means {in_force}. **What time is it where you are?**\n"
        f"-# I ask only once, and go on using {in_force} until you answer. `/notify zone:` with "
        "a city near you also settles it, and follows summer time.",
        [buttons],
    )


@routes.add("notify.offset")
async def choose_offset(ctx: Context, minutes: int) -> Reply:
    if not is_real_offset(minutes):
        raise Refused("That is not on offer. Use `/notify` to give your `zone`.")
    return await notify.save(ctx, ZoneChoice(offset_zone(minutes)), notify.OtherOptions())
