"""A player's private notes, which last as long as the game."""

from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.table_context import TableContext, any_game
from bot.messages.controls import Button, Form, Reply, TextField
from bot.messages.text import LONGEST_MESSAGE, clip, plain
from bot.tables.buttons import TableButton
from engine.core import Refused
from engine.core.phrases import lines, phrase

LONGEST_NOTES = 900  # characters
_LONGEST_GIVEN_BACK = 1800  # once escaped, in a refusal

routes = Routes()


@routes.add(TableButton.NOTES, FirstResponse.PRIVATE)
async def show(ctx: Context) -> Reply:
    table, notes = await _notes(ctx)
    say = ctx.say
    heading = "### " + say("Your notes")
    shown = "\n".join(map(plain, notes.splitlines())) or say("Nothing yet.")
    footer = say("-# Only you see these. They are deleted when the game ends.")
    if len(f"{heading}\n{shown}\n{footer}") > LONGEST_MESSAGE:  # escaping can treble them
        footer += " " + say("**Edit…** has the rest.")
        shown = clip(shown, LONGEST_MESSAGE - len(f"{heading}\n\n{footer}"))
    button = Button(
        say("Edit…") if notes else say("Write…"), edit.custom_id(table.ref()), "primary"
    )
    return Reply(f"{heading}\n{shown}\n{footer}", [(button,)])


@routes.add("game.notes-edit", FirstResponse.MODAL)
async def edit(ctx: Context) -> Form:
    table, notes = await _notes(ctx)
    field = TextField(
        "notes",
        ctx.say("Only you see these"),
        ctx.say("What you mean to do, and why"),
        notes or None,
        required=False,
        longest=LONGEST_NOTES,
        several_lines=True,
    )
    return Form(ctx.say("Your notes"), save.custom_id(table.ref()), [field])


@routes.add("game.notes-save")
async def save(ctx: Context) -> Reply:
    return await _write(ctx, ctx.field("notes"), keep=False)


async def add(ctx: Context, line: str) -> Reply:
    return await _write(ctx, line, keep=True)


async def _write(ctx: Context, text: str, *, keep: bool) -> Reply:
    table, old = await _notes(ctx)
    new = f"{old}\n{text}".strip() if keep else text
    if len(new) > LONGEST_NOTES:
        too_long = phrase(
            "Notes hold {most} characters, and that makes {length}. "
            "`/game notes` lets you shorten them. You typed:",
            most=LONGEST_NOTES,
            length=len(new),
        )
        raise Refused(lines(too_long, f"> {clip(plain(text), _LONGEST_GIVEN_BACK)}"))
    if not await ctx.services.private_notes.replace(table.row, ctx.user_id, "text", old, new):
        raise Refused("Your notes changed at the same moment. Try again.")
    return await show(ctx)


async def _notes(ctx: Context) -> tuple[TableContext[object, object], str]:
    """Notes are no move, so neither an undo nor a pause stands in their way."""
    table = await any_game.as_spectator(ctx)
    if table.seat is None or not table.row.live:
        raise Refused("Notes are for the players of a game that is under way.")
    return table, await ctx.services.private_notes.get(table.row, ctx.user_id, "text")
