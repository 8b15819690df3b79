"""Catching up with a table: its status, its log and its export."""

from collections.abc import Sequence
from typing import Any

from bot.store import Status
from bot.tables import history
from bot.tables.change import Call
from bot.tables.sitting import Sitting, find_table, watch
from bot.ui.controls import MOST_ROWS, Button, Download, Reply, Row
from bot.ui.routes import Routes
from bot.ui.text import LONGEST_MESSAGE, link, pages, paragraphs
from bot.ui.visit import Visit

_PROMPTS_ROOM = 1100  # characters of a status for the prompts, which matter most
_LOG_PAGE = 1800

routes = Routes()


async def status(visit: Visit) -> Reply:
    table = await find_table(visit)
    if table.live:
        # This also brings back a deleted prompt, and tries again a channel that refused us.
        async with visit.bot.tables.changing(table.id) as change:
            change.rechecking = True
        if table.status is Status.LOBBY:
            (lobby,) = change.calls
            return Reply(lobby.prompt.text, lobby.prompt.rows)
    at: Sitting[Any, Any] = await watch(visit)
    waiting, rows = (
        await _open_decisions(at, change.calls) if table.live else ("This game is over.", [])
    )
    summary = at.session.game.summary(at)
    since = at.table.members[at.seat].last_move if at.seat is not None else at.table.moves - 5
    lines = await _history(at, since + 1)
    room = LONGEST_MESSAGE - len(paragraphs(summary, waiting)) - 80
    recent = ""
    if lines and room > 100:
        *earlier, last = pages(lines, room)
        heading = "Lately" if at.seat is None else "Since your last move"
        recent = f"**{heading}**{' (more in `/game log`)' if earlier else ''}\n{last}"
    return Reply(paragraphs(recent, summary, waiting), rows)


async def _open_decisions(at: Sitting[Any, Any], calls: Sequence[Call]) -> tuple[str, list[Row]]:
    """The prompts that await the visitor, with their buttons, and links to the rest."""
    table = at.table
    async with at.visit.bot.store.transaction() as db:
        homes = await db.posts.prompting(table.id)
    texts: list[str] = []
    rows: list[Row] = []
    others = []
    for call in calls:
        prompt = call.prompt
        fits = (
            len(rows) + len(prompt.rows) <= MOST_ROWS
            and len(paragraphs(*texts, prompt.text)) <= _PROMPTS_ROOM
        )
        if fits and (at.seat in call.seats or (call.id < 0 and not call.seats)):
            texts.append(prompt.text)
            rows += prompt.rows
        elif call.seats:
            home = homes.get(call.id)
            where = link(table.guild_id, table.channel_id, home.message_id if home else None)
            lead = "Play waits" if call is calls[0] else "A side matter waits"
            others.append(f"{lead} for {at.call(*call.seats)}: {where}")
    if table.halt == "paused" and at.seat not in calls[0].seats:
        others.append("⏸️ The game is paused.")
    if at.seat in at.session.in_play():
        rows += calls[0].prompt.extras[: MOST_ROWS - len(rows)]
    return paragraphs(*texts, "\n".join(others[:4])), rows


async def _history(at: Sitting[Any, Any], first: int) -> list[str]:
    async with at.visit.bot.store.transaction() as db:
        entries = await db.log.entries(at.table.id, first)
    return [line for entry in entries for line in history.told(at.session, entry)]


@routes.add("game.log")
async def log_page(visit: Visit, back: int) -> Reply:
    """The log, `back` pages before its newest."""
    at: Sitting[Any, Any] = await watch(visit)
    book = pages(await _history(at, 0), _LOG_PAGE)
    back = min(max(back, 0), len(book) - 1)
    row = (
        Button("Earlier", log_page.at(at.anchor(), back + 1), disabled=back == len(book) - 1),
        Button("Later", log_page.at(at.anchor(), back - 1), disabled=back == 0),
    )
    text = f"{book[-1 - back]}\n-# Page {len(book) - back} of {len(book)}"
    return Reply(text, [row] if len(book) > 1 else [])


async def export(visit: Visit) -> Reply:
    at: Sitting[Any, Any] = await watch(visit)
    async with visit.bot.store.transaction() as db:
        entries = await db.log.entries(at.table.id)
    record = history.export(at.session, [one for one in entries if one.number <= at.table.moves])
    file = Download(f"{at.table.game}-{at.table.id}.json", record.model_dump_json().encode())
    if at.table.live:
        text = "The game so far, as a spectator saw it. Once it ends, an export can be checked."
    else:
        text = f"The whole game. `backlot verify {file.filename}` checks every move and roll."
    events = [
        event for move in history.standing(entries) for event in history.events_of(at.session, move)
    ]
    script = at.session.game.script(at.session.stage(), events)
    return Reply(text, files=[file, script] if script else [file])
