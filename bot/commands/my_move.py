"""My move: one private panel with what has changed for a player, and all that awaits them."""

import asyncio
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import islice
from typing import Any

from bot.commands import follow, hints, panel_layout, posted_prompts, practice_panel, table_in_words
from bot.delivery import blocked_channels
from bot.handlers.context import Context
from bot.handlers.responding import Answer, FirstResponse, Handler
from bot.handlers.router import Routes
from bot.handlers.services.lookup import Waiting
from bot.handlers.table_context import TableContext, any_game, find_table, find_table_or_practice
from bot.messages.controls import (
    Button,
    Form,
    Panel,
    Part,
    Prompt,
    Reply,
    Row,
)
from bot.messages.custom_ids import NO_TABLE, ControlRef
from bot.messages.text import clip, go_to_table, link, plain
from bot.store import Status, Table
from bot.store.posts import LOBBY, VOTE, PromptId, TablePrompt
from bot.tables.access import Outdated
from bot.tables.buttons import TableButton, my_move_button, try_out_button
from bot.tables.loaded_table import LoadedTable
from bot.tables.log import digest
from bot.tables.log.digest import Detail
from bot.tables.log.history import Cursor
from bot.tables.log.recap import recap
from bot.tables.practice.lessons import OffLesson
from bot.tables.prompts.table import why_waiting
from bot.tables.results import wording
from engine.core import Seat
from engine.core.phrases import Language

_RECENT_ROOM = 700  # characters
_LONGEST_NOTICE = 400  # characters; a longer answer gets a page to itself
_SPECTATOR_ENTRIES = 5
_MOST_LINES = 6
_MOST_LINKS = 4

routes = Routes()


@routes.add(TableButton.MY_MOVE, FirstResponse.PRIVATE)
async def my_move(ctx: Context) -> Panel:
    return await _panel(ctx)


async def status(ctx: Context) -> Panel:
    if (table := await find_table_or_practice(ctx)).live and not table.practice:
        # This also brings back a deleted prompt, and tries again a channel that refused us.
        await ctx.services.tables.check_prompts(table.id)
    return await _panel(ctx, with_summary=True)


async def within_panel(ctx: Context, handler: Handler) -> Answer:
    """Answer a control on the panel. Other pages open in its place, and a move brings it back."""
    ref = ctx.ref or NO_TABLE
    if message := ctx.interaction.message:
        ctx.services.open_panels.forget_message(message.id)
    try:
        answer = await handler() or Reply("")
    except Outdated:
        return await _panel(
            ctx, ctx.say("-# Play had moved on, so that did nothing. This is up to date.")
        )
    except OffLesson as refusal:
        return await _panel(ctx, f"👉 {refusal.reason(say=ctx.say)}")
    if ctx.is_practising:
        return await _in_practice(ctx, answer)
    if isinstance(answer, Form | Panel):
        return answer
    if ref.table and not (any(answer.rows) or answer.files):
        return await _panel(ctx, answer.text)
    return as_page(ctx, answer)


async def around_command(ctx: Context, handler: Handler) -> Answer:
    """Answer a typed command. In practice that is with the panel, since no channel shows a move."""
    try:
        answer = await handler()
    except OffLesson as refusal:
        return await _panel(ctx, f"👉 {refusal.reason(say=ctx.say)}")
    return await _in_practice(ctx, answer or Reply("")) if ctx.is_practising else answer


async def _in_practice(ctx: Context, answer: Reply | Panel | Form) -> Answer:
    if not isinstance(answer, Reply):
        return answer
    if any(answer.rows) or answer.files or len(answer.text) > _LONGEST_NOTICE:
        return await practice_panel.as_page(ctx, answer)
    return await practice_panel.show(ctx, answer.text)


def as_page(ctx: Context, answer: Reply) -> Panel:
    """A handler's reply as a page of the panel, with a way back."""
    ref = ctx.ref or NO_TABLE
    back = (
        my_move_button(ctx.say, ControlRef(ref.table, ref.epoch))
        if ref.table
        else _my_games(ctx.say)
    )
    return Panel([Part(answer.text, [*answer.rows, (replace(back, emoji="◀️"),)], answer.files)])


async def _panel(ctx: Context, notice: str = "", *, with_summary: bool = False) -> Panel:
    if (row := await find_table(ctx)).practice:
        return await practice_panel.show(ctx, notice)
    waiting = await ctx.services.lookup.waiting(row)
    posted = await posted_prompts.for_reader(ctx, waiting)
    game, where = ctx.services.games[row.game], link(row.guild_id, row.channel_id)
    heading = f"### {plain(row.name)}"
    if not ctx.is_at_table:
        heading += f"\n-# {game.title} · {go_to_table(ctx.say, where)}"
    if waiting.block:
        reason = blocked_channels.REASONS[waiting.block.cause]
        heading += "\n" + ctx.say("⚠️ Held up. {reason}", reason=reason)
    footer = Part("", [await _ways_on(ctx, row)])
    if row.status is Status.LOBBY:
        lobby = [panel_layout.part(posted[LOBBY], None)] if LOBBY in posted else []
        return Panel([Part(f"{heading}\n{notice}"), *lobby, footer])

    table = await any_game.as_spectator(ctx)
    try_out = [try_out_button(ctx.say, table.ref())] * table.loaded.can_be_copied
    footer = replace(footer, rows=[(*hints.buttons(table), *try_out, *footer.rows[0])])
    own = _own(table, posted)
    since = None
    if table.seat is not None and table.seat in table.loaded.in_play():
        since = await digest.since_last_act(ctx.services.history, table.loaded, table.seat)
    with_summary = with_summary or not (own or _has_just_moved(table, since))
    news = await _news(table, since, with_summary=with_summary)
    # Private prompts stand in for the public ones, which are what has the deadlines.
    lacks_deadline = own and game.wording.private_prompts and not _has_just_moved(table, since)
    if lacks_deadline and (due := waiting.next_deadline(table.seat)):
        news.append("-# " + ctx.say("Deadline: {times}.", times=f"<t:{due}:R>"))
    parts = [Part("\n".join(filter(None, [heading, *news, notice])))]
    if row.result:
        result = "\n".join(wording.announcement(ctx.say, game, row.result))
        if result not in parts[0].text:  # the log's last lines may have it
            parts.append(Part(result))
    else:
        if with_summary:
            parts.append(Part(await asyncio.to_thread(game.summary, table)))
        if not own:
            links = _MOST_LINKS if with_summary else 1
            parts.append(Part("\n".join(_others(table, waiting, links))))
    if own and game.accounts:
        parts.append(Part(table.say(game.accounts.reminder(table))))
    for_anyone = [
        prompt for key, prompt in posted.items() if isinstance(key, TablePrompt) and key != VOTE
    ]
    parts = [part for part in parts if part.text]
    room = panel_layout.room(*parts, footer)
    prompts = await asyncio.to_thread(_own_prompts, table, own, room)
    prompts += (panel_layout.part(prompt, table.seat) for prompt in for_anyone)
    extras = [*_extras(table, posted), *await follow.rows(table)]
    panel = panel_layout.with_prompts(ctx.say, parts, prompts, extras, footer)
    return await table_in_words.added_to(panel, table, since.moves if since else ())


def _own_prompts(
    table: TableContext[Any, Any], own: Mapping[PromptId, Prompt], room: int
) -> list[Part]:
    """The prompts that await the user: the public ones, unless the game has private ones."""
    loaded = table.loaded
    private_prompts = loaded.game.wording.private_prompts
    if not (private_prompts and table.row.live and table.seat in loaded.in_play()):
        return [panel_layout.part(prompt, table.seat) for prompt in own.values()]
    decisions = [decision for decision in loaded.decisions() if decision.id in own]
    parts = [panel_layout.part(own[VOTE], table.seat)] if VOTE in own else []
    if decisions and (note := why_waiting(loaded, [table.seat]).strip()):
        parts.append(Part(note))
    room -= sum(part.components for part in parts)
    return [*parts, *private_prompts(table, decisions, room)]


async def _news(
    table: TableContext[Any, Any], since: digest.Since | None, *, with_summary: bool
) -> list[str]:
    """The digest. A move just made is told in full, and so is play that has no digest."""
    history, loaded, seat = table.ctx.services.history, table.loaded, table.seat
    if seat is None or since is None:
        latest = await history.latest_seen(table.row, _SPECTATOR_ENTRIES)
        first = min((entry.number for entry in latest), default=0)
        return await _told(table, table.say("**Lately**"), first)
    if story := loaded.game.writing.storytelling:
        return await recap(history, loaded, story, seat)
    heading = table.say("**From your last move on**") if since.acted else table.say("**So far**")
    first = since.moves[0].number if since.moves else table.row.moves + 1
    if not loaded.game.accounts:
        *start, told = await _told(table, heading, first) or [""]
        return [*start[:1], *told.splitlines()[-_MOST_LINES:]]
    if _has_just_moved(table, since):
        own = (move for move in since.moves if move.made_by == "person" and move.seat == seat)
        last = max(move.number for move in own)
        detail = Detail.TOTALS if last == since.moves[-1].number else Detail.CHANGES
        lines = await digest.digest(history, loaded, seat, since, detail)
        return [*await _told(table, "", first, last), *lines]
    detail = Detail.CHANGES if with_summary else Detail.FULL
    lines = await digest.digest(history, loaded, seat, since, detail)
    return [heading, *lines] if lines else []


def _has_just_moved(table: TableContext[Any, Any], since: digest.Since | None) -> bool:
    """Whether the panel is being drawn in answer to its reader's own move."""
    if since is None or not since.acted:
        return False
    return since.moves[0].interaction_id == table.ctx.interaction.id


async def _told(
    table: TableContext[Any, Any], heading: str, first: int, last: int | None = None
) -> list[str]:
    end = None if last is None else Cursor(last + 1)
    page = await table.ctx.services.history.page_before(table.loaded, end, _RECENT_ROOM, first)
    more = table.say("-# `/game log` has what came before.") if page.earlier else ""
    return [heading, more, page.text] if page.text else []


def _own(
    table: TableContext[Any, Any], posted: Mapping[PromptId, Prompt]
) -> dict[PromptId, Prompt]:
    """The prompts that await the user: any vote, and then the game's in their order."""
    awaited = _awaited(table.loaded)
    own = (key for key, seats in awaited.items() if table.seat in seats and key in posted)
    return {key: posted[key] for key in sorted(own, key=lambda key: key != VOTE)}


def _awaited(loaded: LoadedTable) -> dict[PromptId, Sequence[Seat]]:
    """The seats that each prompt waits for, the game's main one first."""
    awaited: dict[PromptId, Sequence[Seat]] = {one.id: one.seats for one in loaded.decisions()}
    if awaited and (vote := loaded.table.undo_vote):
        awaited[VOTE] = loaded.voters(vote)
    return awaited


def _others(table: TableContext[Any, Any], waiting: Waiting, links: int) -> Iterator[str]:
    """Whom play waits for, with a link to each of the first few prompts."""
    row, loaded, say = table.row, table.loaded, table.say
    if not row.live:
        yield say("This game is over.")
    elif row.halt == "paused":
        yield say("⏸️ The game is paused.")
    elif table.seat in loaded.in_play() and not (
        row.vote and table.seat in loaded.voters(row.vote)
    ):
        yield "✅ " + say("Nothing awaits you here.")
    for number, (prompt_id, seats) in enumerate(islice(_awaited(loaded).items(), links)):
        if seats and (post := waiting.prompts.get(prompt_id)):
            who, url = table.mention(*seats), link(row.guild_id, row.channel_id, post.message_id)
            if number:
                yield say(
                    "-# Also for {players}, [here]({url}): {decision}",
                    players=who,
                    url=url,
                    decision=clip(loaded.decision_in_words(prompt_id, seats[0]), 80),
                )
            else:
                yield say("Play waits for {players} [here]({url}).", players=who, url=url)


def _extras(table: TableContext[Any, Any], posted: Mapping[PromptId, Prompt]) -> list[Row]:
    """The buttons for what can be done at any time, which the main prompt has."""
    decisions = table.loaded.decisions()
    if table.seat not in table.loaded.in_play() or not decisions:
        return []
    main = posted.get(decisions[0].id)
    return panel_layout.extras(table, main) if main else []


async def _ways_on(ctx: Context, table: Table) -> tuple[Button, ...]:
    """The buttons to the next table that awaits the user, and to all their games."""
    others = [one for one in await ctx.services.lookup.awaiting(ctx.user_id) if one.id != table.id]
    onward = (
        Button(
            ctx.say("Next: {table}", table=one.name),
            my_move.custom_id(ControlRef(one.id, one.epoch)),
            emoji="▶️",
        )
        for one in others[:1]
    )
    return (*onward, _my_games(ctx.say))


def _my_games(say: Language) -> Button:
    return Button(say("My games"), TableButton.MY_GAMES.custom_id(NO_TABLE, 1))
