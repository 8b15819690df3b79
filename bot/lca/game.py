"""Lights, Camera, Action!: what a table needs to play it."""

from collections.abc import Collection, Iterator, Sequence

from pydantic import JsonValue

from bot.game import Formats, Game, Manual
from bot.game.formats import AT_LEISURE, OVER_DAYS, TONIGHT
from bot.game.parts import GameMaster, Highlights, News, Storytelling, Wording, Writing
from bot.lca import narration, prompts
from bot.lca.context import TITLE, TableView, bold_names
from bot.lca.figures import roll_text
from bot.lca.pictures import PICTURES
from bot.lca.saved_characters import career_updates
from bot.lca.screenplay.downloads import final_buttons, script
from bot.lca.text_numbers import shared_texts, text_numbers
from bot.lca.topics import TOPICS
from engine.core import Seat
from engine.core.phrases import Text, joined, phrase
from engine.lca import LightsCameraAction, View
from engine.lca import actions as do
from engine.lca import events as ev
from engine.lca.names import ATTRIBUTES
from engine.lca.state import THE_SET, Harm

_DEFAULT_RULINGS = {
    Harm.NONE: phrase("Then I will rule that the hit does no new harm."),
    Harm.WOUNDED: phrase("Then I will rule that the hit wounds."),
    Harm.BADLY_WOUNDED: phrase("Then I will rule that the hit wounds badly."),
    Harm.STUNNED: phrase("Then I will rule that the hit stuns."),
    Harm.UNCONSCIOUS: phrase("Then I will rule that the hit knocks out."),
}


def _nobody_present_fights(view: View, absent: Collection[Seat]) -> bool:
    film = view.film
    if film.fight is None:
        return False
    standing = (fighter for fighter in film.fight.fighters if not film[fighter].unconscious)
    return all(film.player_of(fighter) in absent for fighter in standing)


def _first_line_is_about(seat: Seat, events: Sequence[ev.Event]) -> bool:
    # A ruling is the GM's move, and its line is about whoever was hit.
    return not isinstance(events[0], ev.Harmed)


def _post_in(events: Sequence[ev.Event]) -> int | None:
    return next((event.post.words for event in events if isinstance(event, ev.Posted)), None)


def _news(events: Sequence[ev.Event]) -> Iterator[News]:
    for event in events:
        if isinstance(event, ev.Joined) and (actor := event.characters[0].actor):
            # Translators: this follows the player's name and a comma.
            text = phrase("the GM has cast you in the film.")
            yield News(actor.seat, phrase("you have a role"), text)
        elif isinstance(event, ev.ChairTaken):
            # Translators: this follows the player's name and a comma.
            text = phrase("the film is yours to direct. **Direct** opens your panel.")
            yield News(event.gm, phrase("you are the GM"), text)


def _receipt(before: View, action: do.Action, after: View) -> Text | None:
    secret = isinstance(action, do.Check) and action.secret
    return joined("", ["🤫 ", roll_text(after.secret[-1]), "."]) if secret else None


class LcaGame(Game[do.Action, ev.Event, View]):
    rules = LightsCameraAction
    title = TITLE
    manual = Manual(
        blurb=phrase(
            "A light role-playing game. "
            "You are actors, the adventure is a film, and the GM directs."
        ),
        goal=phrase(
            "🎭 You play an actor, whom the GM gives a role. Make one with `/lca actor new`, "
            "or **New actor** once the film has begun.\n"
            "🎲 Tell the story with **Say or do**. "
            "When it matters, roll two dice at or under an attribute.\n"
            "⭐ Each film can raise your Fame, which lets you get away with the impossible."
        ),
        commands=phrase(
            "`/lca actor new` `/lca actor sheet` `/lca actor retire` your actors\n"
            "`/lca say` a post as your character\n"
            "`/lca check` `/lca answer` `/lca oppose` `/lca fame` rolls\n"
            "`/lca attack` `/lca goal` `/lca turn` `/lca roster` in a fight\n"
            "`/lca direct` the GM's panel, which runs the whole film\n"
            "`/lca title` `/lca cast` `/lca scene` `/lca narrate` `/lca call` `/lca support` "
            "`/lca drop` `/lca fight start` `/lca fight end` `/lca harm` `/lca correct` "
            "`/lca rename` `/lca chair` `/lca wrap` the same, typed"
        ),
        credit=phrase(
            "{game} is by Mikko Kauppinen (1994). This is an unofficial fan version.", game=TITLE
        ),
        topics=lambda rules: TOPICS,
        by_purpose={
            "board": ["/lca roster"],
            "holdings": ["/lca actor sheet"],
            "move": ["/lca check"],
            "answer": ["/lca answer"],
        },
    )
    pictures = PICTURES
    formats = Formats((OVER_DAYS, TONIGHT, AT_LEISURE))
    gm = GameMaster(phrase("GM"), lambda view: view.film.gm, do.HandOver, _nobody_present_fights)
    wording = Wording(
        _first_line_is_about,
        _receipt,
        final_buttons=final_buttons,
        recall=narration.with_characters_from,
        news=_news,
        highlights=Highlights(
            lambda event: isinstance(event, ev.Titled | ev.SceneBegan),
            phrase("I will DM you as each scene begins, and when the film ends."),
        ),
    )
    writing = Writing(
        lambda view, events: text_numbers(view.film, events),
        lambda view: shared_texts(view.film),
        script,
        career_updates,
        can_be_reset=True,
        storytelling=Storytelling(_post_in, phrase("Previously, in this film")),
    )

    narrate = staticmethod(narration.narrate)
    prompt = staticmethod(prompts.prompt)
    summary = staticmethod(prompts.summary)

    def edition(self) -> JsonValue:
        return {}

    def describe_decision(self, table: TableView, decision: int) -> Text:
        film = table.view.film
        if decision == THE_SET:
            return (
                phrase("move the scene on") if table.view.is_gm else phrase("say or do something")
            )
        for call in film.calls:
            if call.id == decision:
                attempt = call.attempt
                return phrase(
                    "roll {attribute} for {character}",
                    attribute=ATTRIBUTES[attempt.attribute],
                    character=bold_names(table, attempt.character),
                )
        acting = film.fight.acting if film.fight else ()
        own = [fighter for fighter in acting if film.player_of(fighter) == table.view.seat]
        if own:
            # Translators: the player fights as their own character.
            return phrase("fight with {character}", character=bold_names(table, own[0]))
        return phrase("rule on a hit")

    def describe_default(self, view: View, default: do.Action) -> Text:
        if isinstance(default, do.Pass):
            return phrase("Then I will pass for you.")
        if isinstance(default, do.Rule):
            return _DEFAULT_RULINGS[default.harm]
        if isinstance(default, do.Answer):
            return phrase("Then I will roll for you.")
        return phrase("Then I will end the turn for you.")
