"""Events as text for the channel."""

from collections.abc import Sequence
from dataclasses import replace

from bot.lca.context import TableView, bold_names
from bot.messages.text import block_quote
from engine.core.words import count, listed
from engine.lca import events as ev
from engine.lca.checks import Result, Roll, Sum
from engine.lca.sheets import Attribute
from engine.lca.state import Character, Harm, Post, View

_POST_ROOM = 1880  # characters, which leaves enough of a message for the speaker's name
_RESULT_EMOJI = {
    Result.CRITICAL: "🌟",
    Result.SUCCESS: "✅",
    Result.FAILURE: "❌",
    Result.FUMBLE: "💥",
}
_TURN_LABELS = {
    "done": "Done:",
    "wait": "Waiting:",
    "flee": "🏃 Fled:",
    "surrender": "🏳️ Surrendered:",
}


def target_text(target: Sum) -> str:
    """How a check's target is made up, such as `Body 7, role +1, wounds -2 = 6`."""
    parts = {
        "role": target.role,
        "occupation": target.occupation,
        "modifier": target.modifier,
        "wounds": target.wounds,
    }
    terms = [
        f"{target.attribute or 'Fame'} {target.base}",
        *(f"{name} {n:+}" for name, n in parts.items() if n),
    ]
    return (
        f"{', '.join(terms)} = **{target.target}** or under"
        if len(terms) > 1
        else f"{terms[0]} or under"
    )


def roll_text(roll: Roll) -> str:
    first, second = roll.dice
    return (
        f"{target_text(roll.sum)}. 🎲 {first} + {second} = **{first + second}**: "
        f"{_RESULT_EMOJI[roll.result]} {roll.result}"
    )


def full_condition(character: Character) -> str:
    """A character's wounds, stun and unconsciousness, even where the last makes the rest moot."""
    troubles = [
        ("", "wounded", "badly wounded")[character.wounds],
        f"stunned {character.stunned}" if character.stunned else "",
        "unconscious" if character.unconscious else "",
    ]
    return ", ".join(filter(None, troubles)) or "unhurt"


def stats(character: Character) -> dict[str, str]:
    sheet = character.sheet
    return {str(attribute): str(sheet[attribute]) for attribute in Attribute} | {
        "Fame": str(sheet.fame),
        "status": character.status,
        "Fame checks": str(character.fame_left),
        "condition": full_condition(character),
    }


def narrate(table: TableView, events: Sequence[ev.Event]) -> list[str]:
    return [line for event in events for line in _event_text(table, event).split("\n")]


def post_text(table: TableView, post: Post) -> str:
    if (words := table.words.written(post.words)) is None:
        return "-# A post has been removed."
    speaker = "🎬 **Narrator**" if post.character is None else bold_names(table, post.character)
    return f"{speaker}\n{block_quote(words, _POST_ROOM)}"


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


def _event_text(table: TableView, event: ev.Event) -> str:
    def who(*characters: int) -> str:
        return bold_names(table, *characters)

    def reason_suffix(reason: int | None) -> str:
        return "" if reason is None else f" ({table.text(reason)})"

    match event:
        case ev.Opened(gm):
            return f"🎬 Lights! Camera! {table.name(gm)} takes the director's chair."
        case ev.Titled(title):
            return f"🎬 The film is called **{table.text(title)}**."
        case ev.SceneBegan(number, name):
            return f"## Scene {number}: {table.text(name)}"
        case ev.Narrated(words):
            return f"> {table.text(words)}"
        case ev.Posted(post):
            return post_text(table, post)
        case ev.Passed(seat):
            return f"{table.name(seat)} lets the moment pass."
        case ev.SpotlightMoved(()):
            return "🔦 The GM turns the spotlight off for this scene."
        case ev.SpotlightMoved(seats):
            return f"🔦 The GM turns the spotlight on {listed(map(table.name, seats))}."
        case ev.Joined(characters):
            return _joined_text(table, characters)
        case ev.Dropped(character):
            return f"{who(character)} is written out."
        case ev.Renamed(old_ids, characters):
            new_names = who(*(character.id for character in characters))
            return f"✏️ The GM renames {who(*old_ids)} to {new_names}."
        case ev.ChairTaken(gm):
            return f"🎬 {table.name(gm)} takes the director's chair."
        case ev.Corrected(before, after):
            old, new = stats(before), stats(after)
            changes = [
                f"{name} from {old[name]} to {new[name]}" for name in old if old[name] != new[name]
            ]
            return f"✏️ The GM corrects {who(after.id)}: {listed(changes or ['Fame checks spent'])}."
        case ev.Checked(roll, reason):
            return f"{who(roll.character)} checks{reason_suffix(reason)}: {roll_text(roll)}."
        case ev.RolledInSecret():
            return "🤫 The GM rolls behind the screen."
        case ev.Called(call):
            return (
                f"The GM calls for a {call.attempt.attribute} check from "
                f"{who(call.attempt.character)}{reason_suffix(call.reason)}."
            )
        case ev.CalledOff(call):
            return f"The check from {who(call.attempt.character)} is called off."
        case ev.Opposed(first, second, winner):
            sides = "".join(
                f"{who(roll.character)}: {roll_text(roll)}.\n" for roll in (first, second)
            )
            return sides + ("Little changes." if winner is None else f"{who(winner)} prevails.")
        case ev.FameChecked(roll, left):
            return (
                f"⭐ {who(roll.character)} calls on Fame: {roll_text(roll)}. "
                f"{count(left, 'check')} left."
            )
        case ev.FightJoined(fighters, began):
            if not fighters:
                return "The GM changes how the next rounds are ordered."
            if began:
                return "⚔️ A fight breaks out!"
            return "\n".join(f"{who(fighter)} fights from the next round." for fighter in fighters)
        case ev.RoundBegan(number, order, rolls):
            return _round_text(table, number, order, dict(rolls))
        case ev.GoalStated(character, goal):
            return f"{who(character)} wants to: {table.text(goal)}"
        case ev.Attacked(attack, defender, intent, defence):
            line = (
                f"{who(attack.character)} tries to {intent} {who(defender)}: {roll_text(attack)}."
            )
            if defence:
                return f"{line}\n{who(defender)} defends: {roll_text(defence)}."
            return f"{line} {'There is no defence.' if attack.succeeded else 'A miss.'}"
        case ev.TurnTaken(characters, choice):
            return f"{_TURN_LABELS[choice]} {who(*characters)}."
        case ev.Harmed(character, Harm.NONE):
            return f"{who(character)} takes no new harm."
        case ev.Harmed(character, harm, rounds):
            # The event does not say whether they were stunned before.
            effect = {
                Harm.WOUNDED: ": -2 on checks",
                Harm.BADLY_WOUNDED: ": -4 on checks",
                Harm.STUNNED: f" for 🎲 {count(rounds, 'round')} (any longer stun stands)",
            }
            return f"{who(character)} is {harm}{effect.get(harm, '')}."
        case ev.StillStunned(character, left):
            return f"💫 {who(character)} loses a turn" + (
                f", with {left} more to lose." if left else ", and comes round."
            )
        case ev.FightEnded():
            return "The fight is over."
        case ev.Left(seat):
            return f"{table.name(seat)} leaves the film."
        case ev.Reviewed(roll, award, gain):
            prize = " 🏆 An outstanding performance!" if award else ""
            return (
                f"{who(roll.character)}: {roll_text(roll)}.{prize} Fame "
                f"{f'+{gain}' if gain else 'stays'}."
            )
        case ev.Ended(how):
            return (
                "## That's a wrap!"
                if how == "wrapped"
                else "With no director and no cast, the film is abandoned."
            )


def _joined_text(table: TableView, characters: Sequence[Character]) -> str:
    first = characters[0]
    job = "" if first.occupation is None else f"{table.text(first.occupation)}, "
    sheet = ", ".join(f"{name} {value}" for name, value in list(stats(first).items())[:4])
    names = bold_names(table, *(character.id for character in characters))
    if first.actor is None:
        return f"Enter {names} ({job}{sheet})."
    actor = f"**{table.text(first.actor.name)}** ({job}{sheet})"
    return (
        f"🎭 {actor} is cast as {names}, billed as {first.status}. "
        f"{table.name(first.actor.seat)} plays them."
    )


def _round_text(
    table: TableView, number: int, order: Sequence[Sequence[int]], rolls: dict[int, tuple[int, int]]
) -> str:
    lines = [f"**Round {number}**"]
    for place, slot in enumerate(order, 1):
        dice = f" (🎲 {sum(rolls[slot[0]])})" if slot[0] in rolls else ""
        lines.append(
            f"{place}. {bold_names(table, *slot)}{dice}{', at once' if len(slot) > 1 else ''}"
        )
    return "\n".join(lines)
