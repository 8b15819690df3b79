"""The panel's first page: how the film stands, and everything that the GM can do next."""

from collections.abc import Callable, Iterable, Iterator
from enum import Enum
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
from bot.lca.figures import FIGURES_KEY, character_figures
from bot.lca.panel.buttons import PanelButton
from bot.lca.panel.choices import actors_first, character_options
from bot.lca.prompts import film_heading
from bot.messages.controls import Button, Option, Reply, Row, Select
from bot.messages.paging import page_of
from bot.messages.text import clip, first_few, paragraphs
from engine.core import Seat
from engine.core.phrases import Template, Text, lines, listed, phrase
from engine.lca.names import ATTRIBUTES

_ROOM = 1700  # characters, which leaves some for the panel that this one may be shown inside
_NOTICE_ROOM = 250
_MOST_NOTICE_LINES = 3  # of a longer story, only the first is repeated
_MOST_CAST_LINES = 8  # so that the buttons stay on a phone's screen
_MOST_PLAYERS_NAMED = 3
_OTHERS = Template(
    "-# And {count} more, in the list below.", "-# And {count} more, in the list below."
)

routes = Routes()


class _Step(Enum):
    """What a new GM needs to do next, and how the panel says so."""

    TITLE = phrase(
        "Begin with a **Title**. Then **Cast** the actors, and call the first **Scene**."
    )
    CAST = phrase("Now **Cast** the players' actors in roles, and call the first **Scene**.")
    SCENE = phrase("When everyone is cast, call the first **Scene**.")
    NARRATE = phrase("**Narrate** what happens next, or call the next **Scene**.")
    FIGHT = phrase("-# Attacks, turns and rulings have buttons on the fight's own message.")
    PLAY_ON = phrase("-# **Narrate**, and I call the players to answer. **Wrap** ends the film.")


@routes.add(PanelButton.OVERVIEW)
async def open_overview(ctx: Context) -> Reply:
    return overview(await as_gm(ctx))


command("direct", "run the film by buttons and forms (GM)")(open_overview.handler)


@routes.add("lca.undo")
async def undo(ctx: Context) -> Reply:
    table = await as_gm(ctx)
    async with changing(ctx, table.row) as change:
        is_undone = await ctx.services.undo.request(change, ctx.user_id)
    if is_undone:
        notice = ctx.say("↩️ Your last move is taken back.")
    else:
        notice = ctx.say("That move cannot be taken back freely, so I have asked the table.")
    return await after_move(table, Reply(notice))


def overview(
    table: TableContext, notice: str = "", *, cast_page: int = 0, calls_page: int = 0
) -> Reply:
    state = lines(f"🎬 {film_heading(table)}", *_state_of_play(table))
    above, hint = paragraphs(notice, table.say(state)), table.say(_next_step(table).value)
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
        return Reply(notice or table.say("You are no longer directing."))
    return page(table, notice)


async def _as_told(table: TableContext, after: int) -> str:
    """The channel may be out of sight, so the panel repeats how the move was told there."""
    history = table.ctx.services.history
    own = [move async for move in history.latest_moves(table.row, after) if move.seat == table.seat]
    told = [line for move in await history.narrate(table.loaded, own[-1:]) for line in move]
    if len(told) > _MOST_NOTICE_LINES or len("".join(told)) > _NOTICE_ROOM:
        del told[1:]
    return "\n".join(f"> {clip(line.lstrip('#> '), _NOTICE_ROOM)}" for line in told)


def _state_of_play(table: TableContext) -> Iterator[Text]:
    film = table.view.film
    if table.row.halt == "paused":
        yield phrase("⏸️ A moderator has paused the film.")
    if (fight := film.fight) and fight.acting:
        acting = clipped_names(table, fight.acting)
        yield phrase("⚔️ Round {number}: {fighters} to act.", number=fight.round, fighters=acting)
    elif fight:
        yield phrase(
            "⚔️ Round {number}: a blow on {character} awaits your word.",
            number=fight.round,
            character=bold_names(table, fight.blows[0].defender),
        )
    if film.spotlight == (film.gm,):
        yield phrase("🔦 The scene waits for you.")
    elif film.spotlight:
        yield phrase("🔦 The scene waits for {players}.", players=_few(table, film.spotlight))
    if film.calls:
        rollers = list(dict.fromkeys(call.attempt.character for call in film.calls))
        yield phrase("🎲 Yet to roll: {characters}.", characters=clipped_names(table, rollers))
    has_role = {film.gm, *(character.actor.seat for character in film.cast if character.actor)}
    if uncast := [seat for seat in table.loaded.people() if seat not in has_role]:
        yield phrase("🎭 No role yet: {players}.", players=_few(table, uncast))


def _few(table: TableContext, seats: Iterable[Seat]) -> Text:
    return listed(first_few(table.say, [*map(table.name, seats)], _MOST_PLAYERS_NAMED))


def _cast_text(table: TableContext, room: int) -> str:
    """The cast list, in at most `room` characters. Goons who are alike share a line."""
    cast, say = actors_first(table), table.say
    if not cast:
        return ""
    shown, left = [f"-# {say(FIGURES_KEY)}"], len(cast)
    for (_, figures), alike in groupby(
        cast, lambda character: (character.group or character.id, character_figures(character))
    ):
        ids = [character.id for character in alike]
        line = say("{label}: {value}", label=clipped_names(table, ids), value=figures)
        if len(shown) > _MOST_CAST_LINES or len("\n".join([*shown, line])) > room:
            shown.append(say(_OTHERS(count=left)))
            break
        shown.append(line)
        left -= len(ids)
    return "\n".join(shown)


def _next_step(table: TableContext) -> _Step:
    film = table.view.film
    if film.fight:
        return _Step.FIGHT
    if film.spotlight == (film.gm,):
        return _Step.NARRATE
    if film.scenes:
        return _Step.PLAY_ON
    if film.title is None:
        return _Step.TITLE
    return _Step.SCENE if any(character.actor for character in film.cast) else _Step.CAST


def _buttons(table: TableContext) -> list[Row]:
    ref, fight, say = table.ref(), table.view.film.fight, table.say

    def for_step(step: _Step, label: str, custom_id: str) -> Button:
        return Button(label, custom_id, "primary" if step is _next_step(table) else "secondary")

    playing = [
        for_step(_Step.SCENE, say("Scene…"), PanelButton.HEADING.custom_id(ref, True)),
        for_step(_Step.NARRATE, say("Narrate…"), PanelButton.NARRATE.custom_id(ref)),
        Button(say("Call a check…"), PanelButton.CALL.custom_id(ref, 0), emoji="🎲"),
        Button(
            say("Add to the fight…") if fight else say("Start a fight…"),
            PanelButton.FIGHT.custom_id(ref),
            emoji="⚔️",
        ),
    ]
    steering = [Button(say("Undo"), undo.custom_id(ref), emoji="↩️")]
    if fight:
        playing.append(Button(say("End the fight…"), PanelButton.END_FIGHT.custom_id(ref)))
    else:
        steering.insert(
            0, Button(say("Spotlight…"), PanelButton.SPOTLIGHT.custom_id(ref), emoji="🔦")
        )
    producing = (
        for_step(_Step.TITLE, say("Title…"), PanelButton.HEADING.custom_id(ref, False)),
        for_step(_Step.CAST, say("Cast…", context="an actor"), PanelButton.CAST.custom_id(ref)),
        Button(say("Goons and others…"), PanelButton.SUPPORT.custom_id(ref)),
        Button(say("Hand over…"), PanelButton.CHAIR.custom_id(ref)),
        Button(say("Wrap…", context="end the film"), PanelButton.WRAP.custom_id(ref)),
    )
    return [tuple(playing), tuple(steering), producing]


def _selects(table: TableContext, cast_page: int, calls_page: int) -> Iterator[Row]:
    film, ref, say = table.view.film, table.ref(), table.say
    if film.cast:
        characters = page_of(say, character_options(table, actors_first(table)), cast_page)
        placeholder = say("A character: rename, harm, heal, write out…")
        yield (Select(placeholder, PanelButton.CHARACTER.custom_id(ref, 0), characters),)
    if film.calls:
        calls = [
            Option(
                say(
                    "{label}: {value}",
                    label=plain_name(table, call.attempt.character),
                    value=ATTRIBUTES[call.attempt.attribute],
                ),
                str(call.id),
                None if call.reason is None else table.words.text(call.reason),
            )
            for call in film.calls
        ]
        custom_id = PanelButton.CALL_OFF.custom_id(ref)
        yield (Select(say("Call off a check…"), custom_id, page_of(say, calls, calls_page)),)
