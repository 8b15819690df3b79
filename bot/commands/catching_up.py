"""Catching up with a table: its status, its log and its export."""

from typing import Any

from bot.commands.lobby import lobby_prompt
from bot.store import Status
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
    # A table that Discord refused is tried again when somebody shows an interest.
    visit.bot.outbox.wake(table.id)
    if table.status is Status.LOBBY:
        prompt = lobby_prompt(visit.bot.shelf.games[table.game], table)
        return Reply(prompt.text, prompt.rows)
    at: Sitting[Any, Any] = await watch(visit)
    waiting, rows = await _open_decisions(at)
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


async def _open_decisions(at: Sitting[Any, Any]) -> tuple[str, list[Row]]:
    """The prompts that await the visitor, with their buttons, and links to the rest."""
    if not at.table.live:
        return "This game is over.", []
    session, table = at.session, at.table
    async with at.visit.bot.store.transaction() as db:
        homes = await db.posts.prompting(table.id)
    texts: list[str] = []
    rows: list[Row] = []
    extras: list[Row] = []
    others = []
    for decision in session.decisions():
        prompt = session.game.prompt(session.stage(), decision)
        extras = extras or list(prompt.extras)
        fits = len(rows) + len(prompt.rows) <= MOST_ROWS
        if (
            at.seat in decision.seats
            and fits
            and len(paragraphs(*texts, prompt.text)) <= _PROMPTS_ROOM
        ):
            texts.append(prompt.text)
            rows += prompt.rows
        elif decision.seats:
            home = homes.get(decision.id)
            where = link(table.guild_id, table.channel_id, home.message_id if home else None)
            others.append(f"Waiting for {at.call(*decision.seats)}: {where}")
    return paragraphs(*texts, "\n".join(others[:3])), [
        *rows,
        *(extras if at.seat is not None else ()),
    ]


async def _history(at: Sitting[Any, Any], first: int) -> list[str]:
    session = at.session
    async with at.visit.bot.store.transaction() as db:
        entries = await db.log.entries(at.table.id, first)
    return [
        line
        for entry in entries
        for line in session.game.narrate(
            session.stage(), session.rules.events.validate_json(entry.events)
        )
    ]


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
    record = await visit.bot.tables.export(at.session)
    file = Download(f"{at.table.game}-{at.table.id}.json", record.model_dump_json().encode())
    if at.table.live:
        text = "The game so far, as a spectator saw it. Once it ends, an export can be checked."
    else:
        text = f"The whole game. `backlot verify {file.filename}` checks every move and roll."
    return Reply(text, files=[file])
