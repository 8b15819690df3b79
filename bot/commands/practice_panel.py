"""My move at a practice table. With no channel, it also tells the story and shows the board."""

import asyncio
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from bot.commands import copy_panel, hints, panel_layout, table_in_words
from bot.game.practice import LEARNER, Step
from bot.handlers.context import Context
from bot.handlers.responding import reply
from bot.handlers.table_context import TableContext, any_game, find_table
from bot.messages.controls import Button, Control, Panel, Part, Reply, Row
from bot.messages.custom_ids import ControlRef
from bot.messages.text import clip
from bot.store import Entry, Table
from bot.tables.buttons import PracticeButton, TableButton, my_move_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import digest
from bot.tables.practice import lessons, pictures
from engine.core.phrases import phrase
from engine.core.standings import standings
from renders.picture import Picture

FIND_ON_SERVER = phrase("On your server, `/game find` queues you for a real game.")

_STORY_ROOM = 1200  # characters
_QUIET_WAIT = 1  # seconds for which the computers may think before the panel says that they are
_LONGEST_WAIT = 600  # seconds; an interaction can be answered for fifteen minutes
_FAULT = phrase("🛠️ I hit a fault, so this game has stopped. The bot's host can see why in its log.")


async def open_at(ctx: Context, table: Table) -> Panel:
    """The panel of a table other than the one that the interaction came to."""
    ctx.ref, ctx.table = None, table
    return await show(ctx)


async def show(ctx: Context, notice: str = "") -> Panel:
    """The panel, once the computers have replied."""
    if (row := await find_table(ctx)).thinking:
        await _wait_for_computers(ctx, row)
    table = await any_game.as_spectator(ctx)
    if table.row.thinking:
        return _thinking(ctx, table.row)
    if table.row.copy_of:
        return await _of_copy(table, notice)
    history, loaded, lesson = ctx.services.history, table.loaded, table.loaded.lesson
    done = await lessons.steps_done(history, loaded) if lesson else 0
    step = lesson.steps[done] if lesson and done < len(lesson.steps) else None
    since = await digest.since_last_tap(history, loaded)
    entries = [*([] if since.acted else await history.opening(table.row)), *since.moves]
    if lesson and not lesson.shows_replies:
        entries = [entry for entry in entries if entry.made_by != "computer"]

    heading = ctx.say("### {game}: practice", game=loaded.game.title)
    if lesson and done:
        steps = len(lesson.steps)
        heading = ctx.say("-# Lesson {step}/{steps}", step=min(done + 1, steps), steps=steps)
    elif lesson:
        heading = ctx.say("### Learn {game}", game=loaded.game.title)
    story = await _story(table, entries) if step is None or step.tells_story else []
    top = Part("\n".join([heading, *story]), files=await _pictures(table, entries, step))
    parts, last = [top], f"\n{notice}" if notice else ""

    if ending := await asyncio.to_thread(_ending, table):
        return Panel([*parts, Part(ending + last, [ways_on(ctx, loaded), _footer(table, since)])])
    footer = Part("", [_footer(table, since)])
    if lesson and step is None:
        return Panel([*parts, _closing(ctx, loaded, ctx.say(lesson.closing) + last), footer])
    if step and (own_prompts := step.prompts):
        first, *rest = await table.think(lambda: own_prompts(table))
        text = "\n".join(filter(None, [f"🎓 {ctx.say(step.text)}", first.text, notice]))
        return Panel([*parts, replace(first, text=text), *rest, footer])
    text = f"🎓 {ctx.say(step.text)}" if step else await asyncio.to_thread(_standing, table)
    parts.append(Part(text + last))
    return await _with_prompts(table, parts, footer, since)


async def as_page(ctx: Context, answer: Reply) -> Panel:
    """A handler's reply as a page, with what the lesson has to say and a way back."""
    table = await any_game.as_spectator(ctx)
    step = await lessons.current_step(ctx.services.history, table.loaded)
    label = ctx.say("Back to the copy") if table.row.copy_of else ctx.say("Back to the game")
    rows = [*answer.rows, (replace(my_move_button(ctx.say, table.ref()), label=label, emoji="◀️"),)]
    if table.row.copy_of:
        return Panel(
            [Part(answer.text, files=answer.files), Part(copy_panel.page_note(table), rows)]
        )
    if step and (tip := answer.tip or ctx.say(step.tip)):
        # Beside the buttons, since on a phone the top of a page is off the screen.
        return Panel([Part(answer.text, files=answer.files), Part(f"🎓 {tip}", rows)])
    return Panel([Part(answer.text, rows, answer.files)])


def ways_on(ctx: Context, loaded: LoadedTable) -> tuple[Button, ...]:
    """The buttons to a real game, and to begin again."""
    computers, ref, buttons = loaded.game.computers, loaded.ref, []
    if ctx.interaction.guild_id:
        buttons.append(
            Button(ctx.say("Find a real game"), PracticeButton.FIND.custom_id(ref), "success")
        )
    if computers.stand_in:
        buttons.append(Button(ctx.say("New game"), PracticeButton.AGAIN.custom_id(ref, False)))
    if computers.practice.lesson:
        buttons.append(
            Button(ctx.say("Restart the lesson"), PracticeButton.AGAIN.custom_id(ref, True))
        )
    return tuple(buttons)


async def _of_copy(table: TableContext[Any, Any], notice: str) -> Panel:
    services = table.ctx.services
    real = await services.practice.original(table.row)
    since = await digest.since_last_tap(services.history, table.loaded)
    lines = [copy_panel.heading(table, real), *await _story(table, since.moves)]
    standing = await asyncio.to_thread(copy_panel.standing, table, real)
    parts = [
        Part("\n".join(lines), files=await _pictures(table, since.moves, None)),
        Part(f"{table.say(_FAULT) if table.row.halt else standing}\n{notice}".strip()),
    ]
    footer = copy_panel.footer(table, real, can_undo=since.acted)
    if table.row.halt or not table.row.live:
        return Panel([*parts, footer])
    return await _with_prompts(table, parts, footer, since)


async def _with_prompts(
    table: TableContext[Any, Any], parts: list[Part], footer: Part, since: digest.Since
) -> Panel:
    prompts, extras = await table.think(lambda: _prompts(table, panel_layout.room(*parts, footer)))
    panel = panel_layout.with_prompts(table.say, parts, prompts, extras, footer)
    return await table_in_words.added_to(panel, table, since.moves)


async def _wait_for_computers(ctx: Context, table: Table) -> None:
    """A change waits only a moment for them, and then they go on in the background."""
    ctx.services.admission.stand_aside()
    with suppress(TimeoutError):
        try:
            await asyncio.wait_for(ctx.services.tables.until_idle(table.id), _QUIET_WAIT)
        except TimeoutError:
            await reply(ctx, _thinking(ctx, table), replaces=True)
            await asyncio.wait_for(ctx.services.tables.until_idle(table.id), _LONGEST_WAIT)


def _thinking(ctx: Context, table: Table) -> Panel:
    """Its button is for when a restart has cut the wait short."""
    refresh = replace(
        my_move_button(ctx.say, ControlRef(table.id, table.epoch)), label=ctx.say("Refresh")
    )
    return Panel([Part("🤖 " + ctx.say("The computers are thinking…"), [(refresh,)])])


async def _story(table: TableContext[Any, Any], entries: Sequence[Entry]) -> list[str]:
    """The lines of these entries or, if they are too many, the first and the latest."""
    told = await table.ctx.services.history.narrate(table.loaded, entries)
    lines = [clip(line, _STORY_ROOM // 2) for entry in told for line in entry]
    if len("\n".join(lines)) <= _STORY_ROOM:
        return lines
    first, *rest = lines
    while len("\n".join([first, *rest])) > _STORY_ROOM:
        del rest[0]
    return [first, table.say("-# The moves between are in the log, under **More…**"), *rest]


async def _pictures(
    table: TableContext[Any, Any], entries: Sequence[Entry], step: Step[Any, Any, Any] | None
) -> list[Picture]:
    loaded, services = table.loaded, table.ctx.services
    if step and step.picture:
        return [await asyncio.to_thread(step.picture, table)]
    if table.row.live and table.ctx.wants_pictures_described:
        return []  # the panel ends with the table in words
    spec = await asyncio.to_thread(pictures.spec_after, loaded, entries)
    words = table.words
    return (await services.render_pool.render(loaded.game, loaded.rules, words, spec))[:1]


def _ending(table: TableContext[Any, Any]) -> str | None:
    """Why play cannot go on, if it cannot."""
    loaded, say = table.loaded, table.say
    if table.row.halt:
        return say(_FAULT)
    if table.row.live:
        is_out = not loaded.people()
        return say("You are out of this game. **Undo** lets you try again.") if is_out else None
    winners = [one.seat for one in standings(loaded.rules, table.view) if one.won]
    if LEARNER not in winners:
        verdict = "🏁 " + say("**The computer wins this one.**")
    elif len(winners) == 1:
        verdict = "🏆 " + say("**You win!**")
    else:
        verdict = "🏆 " + say("**You share the win!**")
    return f"{verdict}\n{loaded.game.summary(table)}"


def _closing(ctx: Context, loaded: LoadedTable, text: str) -> Part:
    ref, buttons = loaded.ref, []
    if loaded.game.computers.stand_in:
        buttons.append(Button(ctx.say("Play on"), PracticeButton.PLAY_ON.custom_id(ref), "primary"))
    if ctx.interaction.guild_id:
        buttons.append(ways_on(ctx, loaded)[0])
    else:
        text += f"\n-# {ctx.say(FIND_ON_SERVER)}"
    return Part(
        f"🎓 {text}", [(*buttons, Button(ctx.say("More…"), PracticeButton.MORE.custom_id(ref)))]
    )


def _standing(table: TableContext[Any, Any]) -> str:
    game = table.loaded.game
    reminder = table.say(game.accounts.reminder(table)) if game.accounts else ""
    return f"{game.summary(table)}\n{reminder}".strip()


def _prompts(table: TableContext[Any, Any], room: int) -> tuple[list[Part], list[Row]]:
    """The prompts that await the learner, and the buttons for what can be done at any time."""
    loaded, game, public = table.loaded, table.loaded.game, table.loaded.table_view()
    decisions = loaded.decisions()
    own = [decision for decision in decisions if table.seat in decision.seats]
    extras = panel_layout.extras(table, game.prompt(public, decisions[0]))
    if game.wording.private_prompts:
        return game.wording.private_prompts(table, own, room), extras
    return [panel_layout.part(game.prompt(public, one), table.seat) for one in own], extras


def _footer(table: TableContext[Any, Any], since: digest.Since) -> Row:
    loaded = table.loaded

    def buttons() -> Iterator[Control]:
        if loaded.lesson is None:
            yield from hints.buttons(table)
        if loaded.game.scoring.review and not table.row.live:
            yield Button(
                table.say("Review", context="of a finished game"),
                TableButton.PAST_REVIEW.custom_id(loaded.ref),
                "primary",
            )
        if since.acted:
            yield Button(table.say("Undo"), PracticeButton.UNDO.custom_id(loaded.ref), emoji="↩️")
        if loaded.lesson is None:
            yield Button(table.say("More…"), PracticeButton.MORE.custom_id(loaded.ref))

    return tuple(buttons())
