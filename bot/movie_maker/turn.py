"""Rolling, and answering a square's question."""

from discord import app_commands

from bot.handlers.autocomplete import Suggestions, suggest
from bot.handlers.context import Context
from bot.handlers.router import Routes
from bot.handlers.slash_commands import Typed
from bot.messages.controls import Button, Option, Reply, Row, Select, in_rows
from bot.messages.custom_ids import ControlRef
from bot.messages.matching import as_typed, pick
from bot.messages.text import plain
from bot.movie_maker import goods, spending
from bot.movie_maker.context import TableContext, TableView, as_player, autocomplete, command
from bot.movie_maker.summaries import film_name, value_and_income
from engine.core.money import brief
from engine.core.phrases import Template, Text, either, phrase
from engine.movie_maker import View, legality, questions
from engine.movie_maker import actions as do
from engine.movie_maker.films import film_of
from engine.movie_maker.names import card_name
from engine.movie_maker.state import ToBuy, ToGiveUp, ToRoll
from renders.movie_maker.cards import summary

routes = Routes()

_MOST_BUTTONS = 4  # more cards or films than this go in a select


@routes.add("mm.roll")
async def roll(ctx: Context) -> Reply | None:
    return await (await as_player(ctx)).play(do.Roll())


@routes.add("mm.roll-on")
async def roll_on(ctx: Context) -> Reply | None:
    """Roll through the squares that ask nothing, as far as the end of the turn."""
    table = await as_player(ctx)

    def next_roll(view: View) -> do.Roll | None:
        same_turn = view.position.turn_number == table.view.position.turn_number
        return do.Roll() if same_turn and legality.allowed(view, do.Roll()) else None

    return await table.play(do.Roll(), then=next_roll)


@routes.add("mm.buy")
async def buy(ctx: Context, count: int) -> Reply | None:
    return await spending.play(await as_player(ctx), do.Buy(count))


@routes.add("mm.decline")
async def decline(ctx: Context) -> Reply | None:
    return await (await as_player(ctx)).play(do.Decline())


@routes.add("mm.retake")
async def retake(ctx: Context, pay: int) -> Reply | None:
    return await (await as_player(ctx)).play(do.Retake(bool(pay)))


@routes.add("mm.give-up")
async def give_up(ctx: Context, card: int) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(do.GiveUp(goods.chosen_card(table, card)))


@routes.add("mm.oscar")
async def place_oscar(ctx: Context, card: int) -> Reply | None:
    table = await as_player(ctx)
    return await table.play(do.PlaceOscar(goods.chosen_card(table, card)))


def answer_label(table: TableView, action: do.Action) -> Text:
    view = table.view
    edition, question = view.edition, view.position.question
    match action, question:
        case do.Buy(count), ToBuy(on_offer, price) if on_offer.locations:
            # Translators: the number is of locations.
            return phrase("Buy {number} for {price}", number=count, price=brief(price * count))
        case do.Buy(), ToBuy(_, price):
            return phrase("Buy for {price}", price=brief(price))
        case do.Decline(), ToBuy(on_offer):
            return phrase("Auction it") if on_offer.cards else phrase("No thanks")
        case do.Retake(pay=True), _:
            return phrase("Pay {price}", price=brief(edition.prices.retake))
        case do.Retake(), _:
            return (
                phrase("Miss two rolls")
                if view.options.turns == "long"
                else phrase("Miss two turns")
            )
        case do.GiveUp(card), _:
            return card_name(edition.cards[card])
        case do.PlaceOscar(story), _:
            return film_name(table, film_of(view.position.producers[view.position.turn], story))
        case _:
            return phrase("Roll", context="the dice, on a button")


def answer_rows(table: TableView, ref: ControlRef) -> tuple[Row, ...]:
    """A control for each answer to the turn's question, less any that the view cannot afford."""
    view = table.view.as_seat(table.view.position.turn)
    buttons, options = [], []
    route = give_up if isinstance(view.position.question, ToGiveUp) else place_oscar
    for action in legality.answers(view):
        if isinstance(action, do.Buy | do.Retake) and not legality.allowed(view, action):
            continue
        label = table.say(answer_label(table, action))
        match action:
            case do.Buy(count):
                buttons.append(Button(label, buy.custom_id(ref, count), "success"))
            case do.Decline():
                buttons.append(Button(label, decline.custom_id(ref)))
            case do.Retake(pay):
                buttons.append(Button(label, retake.custom_id(ref, pay), "primary"))
            case do.GiveUp(card) | do.PlaceOscar(card):
                packed = goods.pack_card(view.edition, card)
                buttons.append(Button(label, route.custom_id(ref, packed), "primary"))
                detail = answer_detail(view, action)
                options.append(Option(label, str(packed), table.say(detail) if detail else None))
            case _:
                buttons.append(Button(label, roll.custom_id(ref), "primary", "🎲"))
    if len(options) > _MOST_BUTTONS:
        return ((Select(table.say("Choose…"), route.custom_id(ref, 0), tuple(options)),),)
    return in_rows(buttons)


def answer_detail(view: View, action: do.Action) -> Text | None:
    match action:
        case do.GiveUp(card):
            return summary(view.edition, card)
        case do.PlaceOscar(story):
            return value_and_income(view.edition, view.me, film_of(view.me, story))
        case _:
            return None


def _answers(table: TableContext) -> dict[Text, do.Action]:
    if isinstance(table.view.position.question, ToRoll):
        return {}
    return {answer_label(table, action): action for action in legality.answers(table.view)}


@autocomplete
def _suggest_answers(table: TableContext, typed: str) -> Suggestions:
    labels = {}
    for answer, action in _answers(table).items():
        if legality.allowed(table.view, action):
            label, detail = table.say(answer), answer_detail(table.view, action)
            labels[label] = f"{label} ({table.say(detail)})" if detail else label
    return suggest(typed, labels)


@autocomplete
def _suggest_counts(table: TableContext, typed: str) -> Suggestions:
    legal = legality.legal(table.view, table.view.position.question_id)
    buys = (action for action in legal if isinstance(action, do.Buy))
    labels = {
        str(buy.count): f"{buy.count} ({table.say(answer_label(table, buy))})" for buy in buys
    }
    return suggest(typed, labels)


@command(
    "roll", "roll the dice and move", on="In a long turn, roll on until there is a choice to make"
)
async def roll_command(ctx: Context, on: bool = False) -> Reply | None:
    return await (roll_on if on else roll)(ctx)


@command(
    "buy",
    "buy the card, company or locations that you landed on",
    count="How many locations; all that are on offer if left out",
    confirm=spending.CONFIRM,
)
@app_commands.autocomplete(count=_suggest_counts)
async def buy_command(
    ctx: Context, count: Typed | None = None, confirm: bool = False
) -> Reply | None:
    table = await as_player(ctx)
    on_offer = len(questions.check_asked(table.view, ToBuy).goods)
    counts = {str(number): number for number in range(1, on_offer + 1)}
    wanted = (
        pick(count, counts, Template("{typed} is not a number on offer.")) if count else on_offer
    )
    return await spending.play(table, do.Buy(wanted), sure=confirm)


@command("choose", "answer the question that your square asks", option="Your answer")
@app_commands.autocomplete(option=_suggest_answers)
async def choose_command(ctx: Context, option: Typed | None = None) -> Reply | None:
    table = await as_player(ctx)
    if not (answers := _answers(table)):
        questions.check_asked(table.view, ToBuy)
    if option is None:
        rows = answer_rows(table, table.ref(table.view.position.question_id))
        open_to = (
            plain(table.say(label))
            for label, one in answers.items()
            if legality.allowed(table.view, one)
        )
        return Reply(table.say("Choose: {choices}.", choices=either(open_to)), rows)
    return await spending.play(
        table,
        pick(
            option,
            as_typed(option, answers, table.say),
            Template("{typed} is not one of your choices."),
        ),
    )


commands = [roll_command, buy_command, choose_command]
