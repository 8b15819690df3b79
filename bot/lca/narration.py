"""Events as text for the channel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.lca.context import TableView, bold_names
from bot.lca.figures import roll_text, rolled_by
from bot.messages.text import block_quote
from engine.core.phrases import (
    Phrase,
    Template,
    Text,
    joined,
    lines,
    listed,
    phrase,
    plural,
    sentences,
)
from engine.lca import events as ev
from engine.lca.checks import Roll
from engine.lca.names import ATTRIBUTES, FAME, STATUSES, attribute_figures, figure, full_condition
from engine.lca.sheets import Attribute
from engine.lca.state import Character, Harm, Intent, Post, View

NARRATOR = phrase("Narrator")

_POST_ROOM = 1880  # characters, which leaves enough of a message for the speaker's name
_TURNS = {
    # Translators: these fighters have ended their turn.
    "done": Template("Done: {characters}."),
    "wait": Template("Waiting: {characters}."),
    "flee": Template("🏃 Fled: {characters}."),
    "surrender": Template("🏳️ Surrendered: {characters}."),
}
_CALLS = {
    # Translators: {character} may be followed by a reason in brackets.
    Attribute.BODY: Template("The GM calls for a Body check from {character}."),
    Attribute.SMARTS: Template("The GM calls for a Smarts check from {character}."),
    Attribute.STYLE: Template("The GM calls for a Style check from {character}."),
}
_ATTACKS = {
    Intent.SCRATCH: Template("{attacker} tries to scratch {defender}: {roll}."),
    Intent.WOUND: Template("{attacker} tries to wound {defender}: {roll}."),
    Intent.KILL: Template("{attacker} tries to kill {defender}: {roll}."),
}
_HARMS = {
    Harm.NONE: Template("{character} takes no new harm."),
    # Translators: a character's gender is not known, so say "takes a wound" or the like.
    Harm.WOUNDED: Template("{character} is wounded: -2 on checks."),
    Harm.BADLY_WOUNDED: Template("{character} is badly wounded: -4 on checks."),
    # The event does not say whether they were stunned before.
    Harm.STUNNED: Template(
        "{character} is stunned for 🎲 {count} round (any longer stun stands).",
        "{character} is stunned for 🎲 {count} rounds (any longer stun stands).",
    ),
    Harm.UNCONSCIOUS: Template("{character} is unconscious."),
}


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    told = table.say(lines(*(_event_text(table, event) for event in events)))
    return told.split("\n") if told else []


def post_text(table: TableView, post: Post) -> str:
    if (words := table.words.written(post.words)) is None:
        return table.say("-# A post has been removed.")
    narrator = f"🎬 **{table.say(NARRATOR)}**"
    speaker = narrator if post.character is None else bold_names(table, post.character)
    return f"{speaker}\n{block_quote(words, _POST_ROOM)}"


def goal_text(table: TableView, character: int, goal: int) -> Text:
    who = bold_names(table, character)
    return phrase("{character} wants to: {goal}", character=who, goal=table.text(goal))


def with_characters_from(view: View, events: Sequence[ev.Event]) -> View:
    """The view with those who get an id in these events. After an undo, it goes to others."""
    joined = {
        character.id: character
        for event in events
        if isinstance(event, ev.Joined | ev.Renamed)
        for character in event.characters
    }
    if not joined:
        return view
    others = (character for character in view.film.characters if character.id not in joined)
    return replace(view, film=replace(view.film, characters=(*others, *joined.values())))


def _event_text(table: TableView, event: ev.Event) -> Text:
    def who(*characters: int) -> str:
        return bold_names(table, *characters)

    match event:
        case ev.Opened(gm):
            return phrase("🎬 Lights! Camera! {gm} takes the director's chair.", gm=table.name(gm))
        case ev.Titled(title):
            return phrase("🎬 The film is called {title}.", title=f"**{table.text(title)}**")
        case ev.SceneBegan(number, name):
            heading = phrase("Scene {number}: {name}", number=number, name=table.text(name))
            return joined(" ", ["##", heading])
        case ev.Narrated(words):
            return f"> {table.text(words)}"
        case ev.Posted(post):
            return post_text(table, post)
        case ev.Passed(seat):
            return phrase("{player} lets the moment pass.", player=table.name(seat))
        case ev.SpotlightMoved(()):
            return phrase("🔦 The GM turns the spotlight off for this scene.")
        case ev.SpotlightMoved(seats):
            players = listed(map(table.name, seats))
            return phrase("🔦 The GM turns the spotlight on {players}.", players=players)
        case ev.Joined(characters):
            return _joined_text(table, characters)
        case ev.Dropped(character):
            return phrase("{character} is written out.", character=who(character))
        case ev.Renamed(old_ids, characters):
            new = who(*(character.id for character in characters))
            return phrase("✏️ The GM renames {old} to {new}.", old=who(*old_ids), new=new)
        case ev.ChairTaken(gm):
            return phrase("🎬 {gm} takes the director's chair.", gm=table.name(gm))
        case ev.Corrected(before, after):
            return _corrected_text(table, before, after)
        case ev.Checked(roll, reason):
            return _checked_text(table, roll, reason)
        case ev.RolledInSecret():
            return phrase("🤫 The GM rolls behind the screen.")
        case ev.Called(call):
            reason_given = "" if call.reason is None else f" ({table.text(call.reason)})"
            called = who(call.attempt.character) + reason_given
            return _CALLS[call.attempt.attribute](character=called)
        case ev.CalledOff(call):
            called = who(call.attempt.character)
            return phrase("The check from {character} is called off.", character=called)
        case ev.Opposed(first, second, winner):
            return lines(
                *(rolled_by(who(roll.character), roll) for roll in (first, second)),
                phrase("Little changes.")
                if winner is None
                else phrase("{character} prevails.", character=who(winner)),
            )
        case ev.FameChecked(roll, left):
            star, rolled = who(roll.character), roll_text(roll)
            return sentences(
                phrase("⭐ {character} calls on Fame: {roll}.", character=star, roll=rolled),
                plural("{count} check left.", "{count} checks left.", left),
            )
        case ev.FightJoined(()):
            return phrase("The GM changes how the next rounds are ordered.")
        case ev.FightJoined(_, True):
            return phrase("⚔️ A fight breaks out!")
        case ev.FightJoined(fighters):
            late = Template("{character} fights from the next round.")
            return lines(*(late(character=who(fighter)) for fighter in fighters))
        case ev.RoundBegan(number, order, rolls):
            return _round_text(table, number, order, dict(rolls))
        case ev.GoalStated(character, goal):
            return goal_text(table, character, goal)
        case ev.Attacked():
            return _attacked_text(table, event)
        case ev.TurnTaken(characters, choice):
            return _TURNS[choice](characters=who(*characters))
        case ev.Harmed(character, harm, rounds):
            return _HARMS[harm](character=who(character), count=rounds)
        case ev.StillStunned(character, 0):
            return phrase("💫 {character} loses a turn, and comes round.", character=who(character))
        case ev.StillStunned(character, left):
            return plural(
                "💫 {character} loses a turn, with {count} more to lose.",
                "💫 {character} loses a turn, with {count} more to lose.",
                left,
                character=who(character),
            )
        case ev.FightEnded():
            return phrase("The fight is over.")
        case ev.Left(seat):
            return phrase("{player} leaves the film.", player=table.name(seat))
        case ev.Reviewed(roll, award, gain):
            return sentences(
                rolled_by(who(roll.character), roll),
                sentences("🏆", phrase("An outstanding performance!")) if award else None,
                phrase("Fame +{gain}.", gain=gain) if gain else phrase("Fame stays."),
            )
        case ev.Ended("wrapped"):
            return phrase("## That's a wrap!")
        case ev.Ended():
            return phrase("With no director and no cast, the film is abandoned.")


def _joined_text(table: TableView, characters: Sequence[Character]) -> Text:
    first = characters[0]
    job = None if first.occupation is None else table.text(first.occupation)
    details = joined(", ", [job, attribute_figures(first.sheet), figure(None, first.sheet.fame)])
    names = bold_names(table, *(character.id for character in characters))
    if first.actor is None:
        # Translators: a stage direction, for one or several. {details} is their job and figures.
        return phrase("Enter {characters} ({details}).", characters=names, details=details)
    # Translators: {details} is the actor's job and figures, and {status} is like "Co-Star".
    return phrase(
        "🎭 {actor} ({details}) is cast as {role}, billed as {status}. {player} plays them.",
        actor=f"**{table.text(first.actor.name)}**",
        details=details,
        role=names,
        status=STATUSES[first.status],
        player=table.name(first.actor.seat),
    )


def _correctable(character: Character) -> dict[Phrase, Text]:
    return {
        **{name: character.sheet[attribute] for attribute, name in ATTRIBUTES.items()},
        FAME: character.sheet.fame,
        phrase("status", context="the size of a role"): STATUSES[character.status],
        phrase("Fame checks"): character.fame_left,
        phrase("condition", context="how hurt a character is"): full_condition(character),
    }


def _corrected_text(table: TableView, before: Character, after: Character) -> Text:
    old, new = _correctable(before), _correctable(after)
    changes = [
        phrase("{figure} from {old} to {new}", figure=name, old=old[name], new=new[name])
        for name in old
        if old[name] != new[name]
    ]
    return phrase(
        "✏️ The GM corrects {character}: {changes}.",
        character=bold_names(table, after.id),
        changes=listed(changes or [phrase("Fame checks spent")]),
    )


def _checked_text(table: TableView, roll: Roll, reason: int | None) -> Text:
    who, rolled = bold_names(table, roll.character), roll_text(roll)
    if reason is None:
        # Translators: to check is to roll the dice for something that could fail.
        return phrase("{character} checks: {roll}.", character=who, roll=rolled)
    why = table.text(reason)
    return phrase("{character} checks ({reason}): {roll}.", character=who, reason=why, roll=rolled)


def _attacked_text(table: TableView, event: ev.Attacked) -> Text:
    attack, defender = event.attack, bold_names(table, event.defender)
    attempt = _ATTACKS[event.intent](
        attacker=bold_names(table, attack.character), defender=defender, roll=roll_text(attack)
    )
    if event.defence:
        rolled = roll_text(event.defence)
        return lines(
            attempt, phrase("{character} defends: {roll}.", character=defender, roll=rolled)
        )
    return sentences(
        attempt, phrase("There is no defence.") if attack.succeeded else phrase("A miss.")
    )


def _round_text(
    table: TableView, number: int, order: Sequence[Sequence[int]], rolls: dict[int, tuple[int, int]]
) -> Text:
    told: list[Text] = [phrase("**Round {number}**", context="of a fight", number=number)]
    for place, slot in enumerate(order, 1):
        dice = f" (🎲 {sum(rolls[slot[0]])})" if slot[0] in rolls else ""
        fighters = bold_names(table, *slot) + dice
        # Translators: these fighters act at the same moment.
        line = phrase("{fighters}, at once", fighters=fighters) if len(slot) > 1 else fighters
        told.append(joined(" ", [f"{place}.", line]))
    return lines(*told)
