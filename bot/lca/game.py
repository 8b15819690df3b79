"""Lights, Camera, Action!, as the shared table sees it."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import JsonValue

from bot.game import Game, Words
from bot.lca import actors, cast, checks, directing, fights, narration, prompts
from bot.lca.careers import CAREERS, save_career
from bot.lca.table import TITLE, Stage, group
from bot.lca.topics import TOPICS
from bot.store import Transaction
from bot.ui.controls import Download, Prompt
from bot.ui.text import unmarked
from engine.core import Decision
from engine.lca import LightsCameraAction, View
from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca.career import Credit
from renders.lca import draw_credits, draw_slate, draw_tracker
from renders.lca.people import name_of, title_of
from renders.picture import Picture


class LcaGame(Game[do.Action, ev.Event, View]):
    rules = LightsCameraAction
    title = TITLE
    blurb = (
        "A light role-playing game. You are actors, the adventure is a film, and the GM directs."
    )
    goal = (
        "🎭 You play an actor: make one with `/lca actor new`, and the GM gives them a role.\n"
        "🎲 Tell the story in the chat. When it matters, roll two dice at or under an attribute.\n"
        "⭐ Each film can raise your Fame, which lets you get away with the impossible."
    )
    credit = f"{TITLE} is by Mikko Kauppinen (1994). This is an unofficial fan version."
    help = (
        "`/lca actor new` `sheet` `retire` your actors\n"
        "`/lca check` `answer` `oppose` `fame` rolls\n"
        "`/lca attack` `goal` `turn` `roster` in a fight\n"
        "`/lca title` `cast` `scene` `narrate` `call` `support` `drop` for the GM\n"
        "`/lca fight` `harm` `correct` `chair` `wrap` for the GM too"
    )
    commands = (group,)
    routes = (*actors.routes, *cast.routes, *checks.routes, *directing.routes, *fights.routes)
    first_seat = "GM"
    open_door = True
    rated = False

    def __init__(self) -> None:
        self.pictures = {"film": _picture}

    def edition(self) -> JsonValue:
        return {}

    def topics(self, rules: Any) -> Mapping[str, str]:
        return TOPICS

    def narrate(self, stage: Stage, events: Sequence[ev.Event]) -> list[str]:
        return narration.narrate(stage, events)

    def prompt(self, stage: Stage, decision: Decision) -> Prompt:
        return prompts.prompt(stage, decision)

    def summary(self, stage: Stage) -> str:
        return prompts.summary(stage)

    def describe(self, view: View, default: do.Action) -> str:
        if isinstance(default, do.Rule):
            return f"rule that they are {default.harm}"
        return "roll" if isinstance(default, do.Answer) else "end the turn"

    def aside(self, before: View, action: do.Action, after: View) -> str | None:
        secret = isinstance(action, do.Check) and action.secret
        return f"🤫 {narration.rolled(after.secret[-1])}." if secret else None

    def illustrated(self, events: Sequence[ev.Event]) -> bool:
        return any(
            isinstance(one, ev.Titled | ev.SceneBegan | ev.RoundBegan | ev.Reviewed)
            for one in events
        )

    def illustrate(self, view: View, words: Words, events: Sequence[ev.Event]) -> list[Picture]:
        return [_picture(view, words, events)]

    async def conclude(self, db: Transaction, stage: Stage) -> None:
        film, text = stage.view.film, stage.words.text
        for character, gain in ((film[number], gain) for number, gain in film.gains):
            # An actor may have retired, or been erased, while the film was being made.
            if character.actor and (stored := await db.keepsakes.get(character.actor.id)):
                credit = Credit(
                    title_of(film, text), name_of(character, text), character.status, gain
                )
                await save_career(
                    db, character.actor.id, CAREERS.validate_json(stored).after(credit)
                )

    def script(self, stage: Stage, events: Sequence[ev.Event]) -> Download:
        film, text = stage.view.film, stage.words.text
        lines = [
            title_of(film, text).upper(),
            f"Directed by {stage.words.names[film.gm]}",
            "",
            "CAST",
        ]
        lines += (
            f"  {name_of(one, text)}" + (f", played by {text(one.actor.name)}" if one.actor else "")
            for one in film.characters
        )
        lines.append("")
        for line in narration.narrate(stage, events):
            lines += (
                ["", unmarked(line).upper(), ""]
                if line.startswith("## ")
                else [f"  {unmarked(line)}"]
            )
        return Download(f"script-{stage.table.id}.txt", "\n".join([*lines, ""]).encode())


def _picture(view: View, words: Words, events: Sequence[ev.Event]) -> Picture:
    film, gm = view.film, words.names[view.film.gm]
    if film.ended == "wrapped":
        return draw_credits(film, gm, words.text)
    if film.fight and not any(isinstance(event, ev.Titled | ev.SceneBegan) for event in events):
        return draw_tracker(film, film.fight, words.text)
    return draw_slate(film, gm, words.text)
