"""The panel's first page: how the film stands, and everything that the GM can do next."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.table_context import changing
from bot.lca.context import (
    TableContext,
    as_gm,
    as_spectator,
    bold_names,
    clipped_names,
    command,
    plain_name,
)
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.choices import actors_first, character_options
from bot.lca.prompts import character_figures, film_heading
from bot.messages.controls import Button, Option, Reply, Row, Select
from bot.messages.paging import page_of
from bot.messages.text import clip, first_few, paragraphs
from engine.core.words import listed

_ROOM = 1700  # characters, which leaves some for the panel that this one may be shown inside
_NOTICE_ROOM = 250
_MOST_NOTICE_LINES = 3  # of a longer story, only the first is repeated
_MOST_CAST_LINES = 8  # so that the buttons stay on a phone's screen
_MOST_PLAYERS_NAMED = 3

routes = Routes()


@routes.add(PanelButton.OVERVIEW)
async def open_overview(ctx: Context) -> Reply:
    return overview(await as_gm(ctx))


command("direct", "run the film by buttons and forms (GM)")(open_overview.handler)


@routes.add("lca.undo")
async def undo(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    async with changing(ctx, table.row) as change:
        is_undone = await ctx.services.undo.request(change, ctx.user_id)
    asked = "That move cannot be taken back freely, so I have asked the table."
    return await after_move(table, Reply("↩️ Your last move is taken back." if is_undone else asked))


def overview(
    table: TableContext, notice: str = "", *, cast_page: int = 0, calls_page: int = 0
) -> Reply:
    above = paragraphs(notice, "\n".join([f"🎬 {film_heading(table)}", *_state_of_play(table)]))
    hint = _next_step(table)
    cast = _cast_text(table, _ROOM - len(above) - len(hint))
    return Reply(
        paragraphs(above, cast, hint), [*_buttons(table), *_selects(table, cast_page, calls_page)]
    )


async def after_move(
    before: TableContext,
    reply: Reply | None,
    page: Callable[[TableContext, str], Reply] = overview,
) -> Reply:
    """A page as it is after the GM's move, under what `play` replied or else the move's story."""
    table = await as_spectator(before.ctx)
    notice = reply.text if reply else await _as_told(table, before.row.moves)
    if not (table.view.is_gm and table.row.live):
        return Reply(notice or "You are no longer directing.")
    return page(table, notice)


async def _as_told(table: TableContext, after: int) -> str:
    """The channel may be out of sight, so the panel repeats how the move was told there."""
    history = table.ctx.services.history
    own = [move async for move in history.latest_moves(table.row, after) if move.seat == table.seat]
    told = [line for lines in await history.narrate(table.loaded, own[-1:]) for line in lines]
    if len(told) > _MOST_NOTICE_LINES or len("".join(told)) > _NOTICE_ROOM:
        del told[1:]
    return "\n".join(f"> {clip(line.lstrip('#> '), _NOTICE_ROOM)}" for line in told)


def _state_of_play(table: TableContext) -> Iterator[str]:
    film = table.view.film
    if table.row.halt == "paused":
        yield "⏸️ A moderator has paused the film."
    if fight := film.fight:
        yield f"⚔️ Round {fight.round}: " + (
            f"{clipped_names(table, fight.acting)} to act."
            if fight.acting
            else f"a blow on {bold_names(table, fight.blows[0].defender)} awaits your word."
        )
    if film.spotlight == (film.gm,):
        yield "🔦 The scene waits for you."
    elif awaited := [table.name(seat) for seat in film.spotlight]:
        named = first_few(table.say, awaited, _MOST_PLAYERS_NAMED)
        yield f"🔦 The scene waits for {listed(named)}."
    if film.calls:
        rollers = list(dict.fromkeys(call.attempt.character for call in film.calls))
        yield f"🎲 Yet to roll: {clipped_names(table, rollers)}."
    has_role = {film.gm, *(character.actor.seat for character in film.cast if character.actor)}
    if uncast := [table.name(seat) for seat in table.loaded.people() if seat not in has_role]:
        yield f"🎭 No role yet: {listed(first_few(table.say, uncast, _MOST_PLAYERS_NAMED))}."


def _cast_text(table: TableContext, room: int) -> str:
    """The cast list, in at most `room` characters. Goons who are alike share a line."""
    cast = actors_first(table)
    if not cast:
        return ""
    lines, left = ["-# Body/Smarts/Style, with the role's bonus"], len(cast)
    for (_, figures), alike in groupby(
        cast, lambda character: (character.group or character.id, character_figures(character))
    ):
        ids = [character.id for character in alike]
        line = f"{clipped_names(table, ids)}: {figures}"
        if len(lines) > _MOST_CAST_LINES or len("\n".join([*lines, line])) > room:
            lines.append(f"-# And {left} more, in the list below.")
            break
        lines.append(line)
        left -= len(ids)
    return "\n".join(lines)


def _suggested(table: TableContext) -> str | None:
    """The label of the button that a new GM needs next."""
    film = table.view.film
    if film.spotlight == (film.gm,):
        return "Narrate…"
    if film.scenes or film.fight:
        return None
    if film.title is None:
        return "Title…"
    return "Scene…" if any(character.actor for character in film.cast) else "Cast…"


def _next_step(table: TableContext) -> str:
    if table.view.film.fight:
        return "-# Attacks, turns and rulings have buttons on the fight's own message."
    return {
        "Title…": "Begin with a **Title**. Then **Cast** the actors, and call the first **Scene**.",
        "Cast…": "Now **Cast** the players' actors in roles, and call the first **Scene**.",
        "Scene…": "When everyone is cast, call the first **Scene**.",
        "Narrate…": "**Narrate** what happens next, or call the next **Scene**.",
        None: "-# **Narrate**, and I call the players to answer. **Wrap** ends the film.",
    }[_suggested(table)]


def _buttons(table: TableContext) -> list[Row]:
    ref, fight = table.ref(), table.view.film.fight
    playing = [
        Button("Scene…", PanelButton.HEADING.custom_id(ref, True)),
        Button("Narrate…", PanelButton.NARRATE.custom_id(ref)),
        Button("Call a check…", PanelButton.CALL.custom_id(ref, 0), emoji="🎲"),
        Button(
            "Add to the fight…" if fight else "Start a fight…",
            PanelButton.FIGHT.custom_id(ref),
            emoji="⚔️",
        ),
        *([Button("End the fight…", PanelButton.END_FIGHT.custom_id(ref))] if fight else []),
    ]
    producing = [
        Button("Title…", PanelButton.HEADING.custom_id(ref, False)),
        Button("Cast…", PanelButton.CAST.custom_id(ref)),
        Button("Goons and others…", PanelButton.SUPPORT.custom_id(ref)),
        Button("Hand over…", PanelButton.CHAIR.custom_id(ref)),
        Button("Wrap…", PanelButton.WRAP.custom_id(ref)),
    ]
    steering = [
        *(
            []
            if fight
            else [Button("Spotlight…", PanelButton.SPOTLIGHT.custom_id(ref), emoji="🔦")]
        ),
        Button("Undo", undo.custom_id(ref), emoji="↩️"),
    ]
    suggested = _suggested(table)
    return [
        tuple(
            replace(button, style="primary") if button.label == suggested else button
            for button in row
        )
        for row in (playing, steering, producing)
    ]


def _selects(table: TableContext, cast_page: int, calls_page: int) -> Iterator[Row]:
    film, ref = table.view.film, table.ref()
    if film.cast:
        characters = page_of(table.say, character_options(table, actors_first(table)), cast_page)
        placeholder = "A character: rename, harm, heal, write out…"
        yield (Select(placeholder, PanelButton.CHARACTER.custom_id(ref, 0), characters),)
    if film.calls:
        calls = [
            Option(
                f"{plain_name(table, call.attempt.character)}: {call.attempt.attribute}",
                str(call.id),
                None if call.reason is None else table.words.text(call.reason),
            )
            for call in film.calls
        ]
        custom_id = PanelButton.CALL_OFF.custom_id(ref)
        yield (Select("Call off a check…", custom_id, page_of(table.say, calls, calls_page)),)
