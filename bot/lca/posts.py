"""Posting as a character or as the narrator: by a form, a command or a message's Apps menu."""

from collections.abc import Iterator

import discord
from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.responding import FirstResponse
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed, message_command
from bot.lca.context import (
    LONGEST_POST,
    AttributeName,
    PostText,
    TableContext,
    as_gm,
    as_player,
    autocomplete,
    by_name,
    character_named,
    character_with_id,
    clean_post,
    command,
    own_characters,
)
from bot.lca.modifiers import modifier_label, read_modifier, suggest_modifiers
from bot.lca.narration import NARRATOR
from bot.lca.panel.choices import character_options, numbered_options, picked_from, picked_number
from bot.messages.controls import MOST_OPTIONS, Form, Option, Reply, SelectField, TextField
from bot.messages.text import without_reserved
from engine.core import Refused
from engine.core.phrases import Language, Template
from engine.lca import actions as do
from engine.lca.checks import DIFFICULTIES
from engine.lca.names import ATTRIBUTES
from engine.lca.sheets import Attribute
from engine.lca.state import Attempt, Character

# Each attribute, without and then with the help of an occupation.
_CHECKS = [(attribute, helped) for helped in (False, True) for attribute in Attribute]

routes = Routes()


async def _speak(
    table: TableContext, typed: str, speaker: Character | None, check: do.Check | None = None
) -> Reply | None:
    """A check is a move of its own, so that its roll stands whatever becomes of the words."""
    words, following = clean_post(typed), iter([check])
    return await table.play(
        lambda save_text: do.Say(save_text(words), speaker.id if speaker else None),
        then=lambda view: next(following, None),
    )


def _voices(table: TableContext) -> list[Character]:
    if not (own := own_characters(table)) and not table.view.is_gm:
        raise Refused(
            "You have no character yet. Press **New actor**, and the GM will cast them in a role."
        )
    return own


def _speaker(table: TableContext, typed: str | None = None) -> Character | None:
    """Whoever is named, or else the narrator for the GM and their only character for a player."""
    voices = _voices(table)
    return None if table.view.is_gm and not typed else character_named(table, typed, voices)


def _check(
    speaker: Character | None, attribute: Attribute, occupation: bool, modifier: int
) -> do.Check:
    if speaker is None:
        raise Refused("The narrator cannot roll. Choose a character, or leave the check out.")
    return do.Check(Attempt(speaker.id, attribute, occupation), modifier)


def words_field(say: Language, label: str, value: str | None = None) -> TextField:
    hint = say("Everyone sees it, and it goes in the screenplay")
    return TextField("text", label, hint, value, longest=LONGEST_POST, several_lines=True)


def post_form(table: TableContext, custom_id: str, words: str | None = None) -> Form:
    voices, is_gm, say = _voices(table), table.view.is_gm, table.say
    label = say("What happens, or what they say") if is_gm else say("What they say or do")
    fields: list[TextField | SelectField] = [words_field(say, label, words)]
    fields += _check_fields(say, voices)
    if not voices:
        return Form(say("Narrate"), custom_id, fields)
    options = character_options(table, voices)
    if is_gm:
        options = (Option(say(NARRATOR), "0", say("Say what happens"), selected=True), *options)
    if len(options) == 1:
        return Form(say("Post as {character}", character=options[0].label), custom_id, fields)
    who = SelectField(
        "who",
        say("As whom") if len(options) <= MOST_OPTIONS else say("As whom (more in /lca say)"),
        options[:MOST_OPTIONS],
    )
    return Form(say("Say or do"), custom_id, [who, *fields])


def _check_fields(say: Language, voices: list[Character]) -> Iterator[SelectField]:
    if not voices:
        return
    has_job = any(one.occupation is not None for one in voices)
    with_job = Template("{attribute}, and their job helps (+1)")
    rolls = (
        with_job(attribute=ATTRIBUTES[attribute]) if helped else ATTRIBUTES[attribute]
        for attribute, helped in _CHECKS
        if has_job or not helped
    )
    yield SelectField(
        "check", say("Roll a check, if it could fail"), numbered_options(say, rolls), required=False
    )
    levels = numbered_options(say, map(modifier_label, DIFFICULTIES.values()))
    yield SelectField("modifier", say("How hard that check is"), levels, required=False)


async def post_from_form(table: TableContext) -> Reply | None:
    ctx, check = table.ctx, None
    who = picked_number(ctx, "who")
    speaker = character_with_id(table, who) if who else _speaker(table)
    if roll := picked_from(ctx, "check", _CHECKS):
        modifier = picked_from(ctx, "modifier", list(DIFFICULTIES.values())) or 0
        check = _check(speaker, *roll, modifier)
    return await _speak(table, ctx.field("text"), speaker, check)


@routes.add("lca.say-form", FirstResponse.MODAL)
async def ask_post(ctx: Context) -> Form:
    table = await as_player(ctx)
    return post_form(table, post.custom_id(table.single_use_ref()))


# A form from the Apps menu has no message behind it that an answer could update.
@routes.add("lca.say", FirstResponse.PRIVATE)
async def post(ctx: Context) -> Reply | None:
    return await post_from_form(await as_player(ctx))


@message_command("Add to the film")
async def add_to_film(ctx: Context, message: discord.Message) -> Form:
    """Only for its author, who alone can agree to the words being kept, and can erase them."""
    table = await as_player(ctx)
    if message.author.id != ctx.user_id:
        raise Refused("Only whoever wrote a message can add it to the film. You could ask them.")
    return post_form(table, post.custom_id(table.single_use_ref()), _words_of(message))


def _words_of(message: discord.Message) -> str:
    if not message.content.strip():
        raise Refused("That message has no words, and a film keeps nothing else.")
    return clean_post(without_reserved(message.clean_content))


@routes.add("lca.pass")
async def let_pass(ctx: Context) -> Reply | None:
    return await (await as_player(ctx)).play(do.Pass())


@autocomplete
def _suggest_voices(table: TableContext, typed: str) -> Suggestions:
    own = own_characters(table)
    named = by_name(table, table.view.film.cast)
    return suggest(typed, {name: name for name, one in named.items() if one in own})


@command(
    "say",
    "say or do something, as your character",
    words="It goes in the screenplay",
    character="Who, if not your only character",
    check="Roll this with it",
    modifier="Like easy, hard or -3",
    occupation="Their job helps: +1",
)
@app_commands.autocomplete(character=_suggest_voices, modifier=suggest_modifiers)
async def say_command(
    ctx: Context,
    words: PostText,
    character: Typed | None = None,
    check: AttributeName | None = None,
    modifier: Typed | None = None,
    occupation: bool = False,
) -> Reply | None:
    table = await as_player(ctx)
    speaker, amount = _speaker(table, character), read_modifier(ctx.say, modifier)
    roll = _check(speaker, Attribute(check), occupation, amount) if check else None
    return await _speak(table, words, speaker, roll)


@command(
    "narrate", "say what happened, or overrule a result (GM)", words="It goes in the screenplay"
)
async def narrate_command(ctx: Context, words: PostText) -> Reply | None:
    return await _speak(await as_gm(ctx), words, None)
