"""Movie Maker's lesson: one lap, in which the learner makes the Epic Pharaoh's Gold.

The seed deals that story and three male stars, and takes the learner to a female star, two
locations, Box Office Flop, Bad Publicity and Odeon. On the way a rival draws a director, and buys
the locations that the learner lacks. The rivals' bid and the deal leave the learner just so short
for Bad Publicity that one spare star covers it. The figures are those of the bundled edition.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from types import UnionType

from bot.game.practice import LEARNER, Lesson, Step
from bot.messages.controls import MOST_COMPONENTS, Part
from bot.movie_maker import descriptions, films, lots, summaries, trades, turn
from bot.movie_maker.context import TableView
from engine.core.phrases import phrase
from engine.movie_maker import Goods, View
from engine.movie_maker import actions as do
from engine.movie_maker import events as ev
from engine.movie_maker.scripted import Scripted
from renders.movie_maker import draw_lot
from renders.picture import Picture

_RIVAL = Scripted(unwanted="otis-p-goopher", bid=20_000)
_OFFER = do.Propose(to=2, give=Goods(cards=("dan-thacker",)), get=Goods(locations=2), cash=50_000)


def _only(kind: type | UnionType) -> Callable[[View, do.Action], bool]:
    return lambda view, action: isinstance(action, kind)


def _is_winning_bid(view: View, action: do.Action) -> bool:
    return isinstance(action, do.Bid) and action.amount > _RIVAL.bid


def _is_the_offer(view: View, action: do.Action) -> bool:
    return isinstance(action, do.Propose) and replace(action, note=None) == _OFFER


def _hand(table: TableView) -> Picture:
    return descriptions.hand(table.view, table.words, LEARNER)


def _dice(table: TableView) -> list[Part]:
    return [Part("", turn.answer_rows(table, table.ref(table.view.position.question_id)))]


def _lot(table: TableView) -> Picture:
    (auction,) = table.view.position.auctions
    return draw_lot(table.say, table.view.edition, auction.lot.cards[0], auction.minimum)


def _bids(table: TableView) -> list[Part]:
    """The real prompt, less its button for a standing order."""
    return lots.lot_parts(table, MOST_COMPONENTS)[:1]


def _deal(table: TableView) -> list[Part]:
    button = trades.draft_button(table, LEARNER, _OFFER, table.say("Make an offer…"))
    return [Part("", [(replace(button, style="primary"),)])]


def _film(table: TableView) -> list[Part]:
    film = summaries.ready_film(table.view, LEARNER)
    assert film
    return [Part("", [(films.make_button(table, film), films.name_button(table, film))])]


# Roll is such a step's one button, since the real prompt would suggest deals too soon.
_roll = partial(Step, allows=_only(do.Roll), steer=phrase("Press **Roll** first."), prompts=_dice)

_STEPS: tuple[Step[do.Action, ev.Event, View], ...] = (
    _roll(
        phrase(
            "Welcome to 1968, producer! You have £750k and two rivals. **When the cards "
            "run out, the richest wins.**\n\n"
            "Films make millions. Each needs a **story**, a **director**, a **male "
            "star**, a **female star** and **locations**. Go round the board to find what "
            "you lack!"
        ),
        picture=_hand,
        tells_story=False,
    ),
    Step(
        phrase(
            "You may buy a card that you draw at its face value. Stars add most in their "
            "own genre, and your story is an Epic. **Buy her.**"
        ),
        _only(do.Buy),
        phrase("Don't let a rival snap her up! Press **Buy**."),
    ),
    Step(
        phrase(
            "Computer B drew a director and said no, so **everyone else bids once, in "
            "secret**. The highest wins, but pays the bank only £10k over the runner-up. "
            "With no bids, a card leaves the game. **Bid for him.**\n"
        ),
        _is_winning_bid,
        phrase("Your film needs a director. Bid £30k or more."),
        prompts=_bids,
        picture=_lot,
        tells_story=False,
    ),
    _roll(
        phrase(
            "He's yours! Next, somewhere to shoot. An Epic story is worth **£5m**, the "
            "most, but needs **four locations**. A Horror, at £1m, needs just one."
        ),
        picture=_hand,
    ),
    Step(
        phrase("What luck! **Buy both.**"),
        lambda view, action: action == do.Buy(2),
        phrase("An Epic needs four locations. Press **Buy 2**."),
    ),
    _roll(
        phrase(
            "Other squares help or hurt:\n"
            "- The bank pays you £200k or £300k.\n"
            "- An **Oscar** adds £500k to a film.\n"
            "- **Bad Weather** costs £100k for each unfilmed story.\n"
            "- You may miss turns, or lose an unused star, director or location.\n"
            "- **Box Office Flop** destroys your newest film.\n\n"
            "You are the red camera, and the Flop is close…"
        )
    ),
    Step(
        phrase(
            "Phew! You still need two locations, and Computer B has three.\n\n"
            "**Trade at any time,** even off turn: unused cards, locations, companies and "
            "cash, but never films."
        ),
        _is_the_offer,
        phrase("Computer B wants Dan Thacker and £50k for two locations. Send just that offer."),
        tip=phrase("You can spare a male star. Press **Send offer**."),
        prompts=_deal,
    ),
    Step(
        phrase(
            "Deal! **A film is worth its story, director and two stars added up:**\n"
            "£5m + £100k + £400k + £500k = **£6m**\n\n"
            "Make films at any time, for free. Their cards and locations are then locked "
            "in. Action!"
        ),
        _only(do.MakeFilm),
        phrase("Your public is waiting. Make the film!"),
        prompts=_film,
        picture=_hand,
        tells_story=False,
    ),
    _roll(phrase("You're famous! What could go wrong?")),
    Step(
        phrase(
            "Ouch: that costs £500k for each film.\n\n"
            "**Short of cash?** Sell to the bank at **half price**, or **borrow half** a "
            "film's value. That film counts for nothing until you repay, plus £1m. With "
            "nothing left, you are bankrupt and out.\n\n"
            "**Sell your spare star.**"
        ),
        _only(do.Sell),
        phrase("Keep your film, which is about to pay. Press **Sell**."),
    ),
    _roll(
        phrase(
            "You're down to £5k, but payday is near. Whenever you pass **Box Office**, "
            "each of your films pays **a tenth of its value**."
        )
    ),
    Step(
        phrase(
            "Payday! And a **company** is for sale. Each one adds £500k to every film of "
            "yours, for its pay and at the end. You choose."
        ),
        _only(do.Buy | do.Decline),
        phrase("First buy Odeon, or press **No thanks**."),
    ),
)

LESSON = Lesson(
    seed="take 7581389",
    players=3,
    options={"variant": "short", "supply": "generous"},
    opponent=lambda rules, random: _RIVAL,
    steps=_STEPS,
    shows_replies=False,
    closing=(
        phrase(
            "**You're ready!** The game ends once the last card is drawn and settled. Any "
            "film that you could still make is made for you.\n\n"
            "Your **worth** is your films, companies and cash, plus unused cards and "
            "locations at face value. **The highest wins,** so make more films!\n"
            "-# Games over days usually have six rolls a turn, and no starting cards."
        )
    ),
)
