"""A lobby's public message."""

from collections.abc import Iterator

from bot.messages.controls import Button, Prompt
from bot.messages.text import mentions, plain
from bot.tables import table_options
from bot.tables.buttons import TableButton
from bot.tables.prompts.presets import preset_buttons
from bot.tables.session import Session
from bot.tables.timing import DAY, HOUR, MINUTE, TIMINGS, timing_of
from engine.core.words import count, listed


def lobby_prompt(session: Session) -> Prompt:
    table, game, ref = session.table, session.game, session.ref
    sizes = session.rules.table_sizes()
    players = [f"{number}. {plain(name)}" for number, name in enumerate(table.names, 1)]
    if game.first_seat and players:
        players[0] += f" ({game.first_seat})"
    host = f"<@{table.host_id}>" if table.host_id else "A moderator"
    lines = [
        f"**Players** ({sizes[0]}{f' to {sizes[-1]}' if sizes[1:] else ''})",
        *(players or ["Nobody yet."]),
        "",
        *_options(session),
        "",
        *_likely_length(session),
        f"Press **Join** to play. {host} presses **Start** when everyone is in.",
    ]
    first = (
        Button("Join", TableButton.JOIN.custom_id(ref), "success"),
        Button("Leave", TableButton.LEAVE.custom_id(ref)),
        Button("Options", TableButton.OPTIONS.custom_id(ref)),
        Button("Start", TableButton.START.custom_id(ref), "primary"),
    )
    computer = Button("Add a computer", TableButton.ADD_COMPUTER.custom_id(ref), emoji="🤖")
    second = (*([computer] if game.stand_in else []), *preset_buttons(game, ref))
    return Prompt("\n".join(lines), (first, second))


def _options(session: Session) -> Iterator[str]:
    table = session.table
    chosen = {**table.options, **table.table_options}
    for setting in (*session.game.settings, *table_options.SETTINGS):
        value = chosen[setting.key]
        meaning = "" if setting.several else setting.values[value]
        yield f"**{setting.label}:** {value.replace(',', ', ') or 'none'}. {meaning}".strip()
    if table_options.EDITION in chosen:
        yield f"**Edition:** {plain(chosen[table_options.EDITION])}"
    if table.invite_only:
        yield f"**Invited:** {listed(mentions(table.invited) or ['nobody yet'])}"


def _likely_length(session: Session) -> list[str]:
    table, game = session.table, session.game
    players = max(len(table.members), session.rules.table_sizes()[0])
    people = players - sum(bool(member.computer) for member in table.members)
    waits = game.usual_waits(session.rules, players) * people / players
    # One person against computers never waits for anybody.
    seconds = waits * (TIMINGS["live"] if people < 2 else timing_of(table)).usual_wait
    line = f"⏱️ Likely to take about {_duration(seconds)}"
    if game.presets:
        quickest = min(game.presets.values(), key=lambda preset: preset.share_of_waits)
        shorter = _duration(seconds * quickest.share_of_waits)
        line += f", or {shorter} if everyone picks **{quickest.label}**"
    return [f"{line}."] if waits else []


def _duration(seconds: float) -> str:
    for unit, length in (("week", 7 * DAY), ("day", DAY), ("hour", HOUR)):
        if seconds >= 1.5 * length:
            return count(round(seconds / length), unit)
    return f"{max(5, 5 * round(seconds / MINUTE / 5))} minutes"
