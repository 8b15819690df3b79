"""Rolling, and answering a square's question."""

from discord import app_commands

from bot.movie_maker import goods
from bot.movie_maker.advice import prospects
from bot.movie_maker.table import Sitting, Stage, command, completes, sit
from bot.ui.anchor import Anchor
from bot.ui.choices import Suggestions, Typed, pick, suggest
from bot.ui.controls import Button, Option, Reply, Row, Select, in_rows
from bot.ui.routes import Routes
from bot.ui.visit import Visit, slash
from engine.core.words import brief, listed
from engine.movie_maker import View, legality, questions
from engine.movie_maker import actions as do
from engine.movie_maker.films import film_of
from engine.movie_maker.state import ToBuy, ToGiveUp, ToRoll
from renders.movie_maker.cards import summary

routes = Routes()

_MOST_BUTTONS = 4  # more cards or films than this go in a select


@routes.add("mm.roll")
async def roll(visit: Visit) -> Reply | None:
    return await (await sit(visit)).play(do.Roll())


@routes.add("mm.buy")
async def buy(visit: Visit, count: int) -> Reply | None:
    return await (await sit(visit)).play(do.Buy(count))


@routes.add("mm.decline")
async def decline(visit: Visit) -> Reply | None:
    return await (await sit(visit)).play(do.Decline())


@routes.add("mm.retake")
async def retake(visit: Visit, pay: int) -> Reply | None:
    return await (await sit(visit)).play(do.Retake(bool(pay)))


@routes.add("mm.give-up")
async def give_up(visit: Visit, card: int) -> Reply | None:
    at = await sit(visit)
    return await at.play(do.GiveUp(goods.unpack_card(at.view.edition, card or sum(visit.numbers))))


@routes.add("mm.oscar")
async def place_oscar(visit: Visit, card: int) -> Reply | None:
    at = await sit(visit)
    return await at.play(
        do.PlaceOscar(goods.unpack_card(at.view.edition, card or sum(visit.numbers)))
    )


def answer_label(view: View, action: do.Action) -> str:
    edition, question = view.edition, view.position.question
    match action, question:
        case do.Buy(count), ToBuy(on_offer, price):
            return f"Buy {f'{count} ' if on_offer.locations else ''}for {brief(price * count)}"
        case do.Decline(), ToBuy(on_offer):
            return "Auction it" if on_offer.cards else "No thanks"
        case do.Retake(pay), _:
            return f"Pay {brief(edition.prices.retake)}" if pay else "Miss two turns"
        case do.GiveUp(card) | do.PlaceOscar(card), _:
            return edition.cards[card].name
        case _:
            return "Roll"


def answer_rows(stage: Stage, anchor: Anchor) -> tuple[Row, ...]:
    """A control for each answer to the turn's question."""
    view = stage.view.as_seat(stage.view.position.turn)
    buttons, options = [], []
    route = give_up if isinstance(view.position.question, ToGiveUp) else place_oscar
    for action in legality.answers(view):
        label = answer_label(view, action)
        match action:
            case do.Buy(count):
                buttons.append(Button(label, buy.at(anchor, count), "success"))
            case do.Decline():
                buttons.append(Button(label, decline.at(anchor)))
            case do.Retake(pay):
                buttons.append(Button(label, retake.at(anchor, pay), "primary"))
            case do.GiveUp(card) | do.PlaceOscar(card):
                packed = goods.pack_card(view.edition, card)
                buttons.append(Button(label, route.at(anchor, packed), "primary"))
                options.append(Option(label, str(packed), answer_detail(view, action)))
            case _:
                buttons.append(Button(label, roll.at(anchor), "primary", "🎲"))
    if len(options) > _MOST_BUTTONS:
        return ((Select("Choose…", route.at(anchor, 0), tuple(options)),),)
    return in_rows(buttons)


def answer_detail(view: View, action: do.Action) -> str | None:
    match action:
        case do.GiveUp(card):
            return summary(view.edition, card)
        case do.PlaceOscar(story):
            return prospects(view.edition, view.me, film_of(view.me, story))
        case _:
            return None


def _answers(at: Sitting) -> dict[str, do.Action]:
    if isinstance(at.view.position.question, ToRoll):
        return {}
    return {answer_label(at.view, action): action for action in legality.answers(at.view)}


@completes
def _choices(at: Sitting, typed: str) -> Suggestions:
    labels = {}
    for label, action in _answers(at).items():
        if legality.allowed(at.view, action):
            detail = answer_detail(at.view, action)
            labels[label] = f"{label} ({detail})" if detail else label
    return suggest(typed, labels)


@completes
def _counts(at: Sitting, typed: str) -> Suggestions:
    buys = (
        one
        for one in legality.legal(at.view, at.view.position.question_id)
        if isinstance(one, do.Buy)
    )
    return suggest(
        typed, {str(one.count): f"{one.count} ({answer_label(at.view, one)})" for one in buys}
    )


@command("roll", "roll the dice and move")
@slash
async def roll_command(visit: Visit) -> Reply | None:
    return await roll(visit)


@command("buy", "buy the card, company or locations that you landed on")
@app_commands.describe(count="How many locations; all that are on offer if left out")
@app_commands.autocomplete(count=_counts)
@slash
async def buy_command(visit: Visit, count: Typed | None = None) -> Reply | None:
    at = await sit(visit)
    on_offer = len(questions.check_asked(at.view, ToBuy).goods)
    counts = {str(number): number for number in range(1, on_offer + 1)}
    return await at.play(do.Buy(pick(count, counts, "a number on offer") if count else on_offer))


@command("choose", "answer the question that your square asks")
@app_commands.describe(option="Your answer")
@app_commands.autocomplete(option=_choices)
@slash
async def choose_command(visit: Visit, option: Typed | None = None) -> Reply | None:
    at = await sit(visit)
    if not (answers := _answers(at)):
        questions.check_asked(at.view, ToBuy)
    if option is None:
        rows = answer_rows(at, at.anchor(at.view.position.question_id))
        return Reply(f"Choose: {listed(answers, 'or')}.", rows)
    return await at.play(pick(option, answers, "one of your choices"))


commands = [roll_command, buy_command, choose_command]
