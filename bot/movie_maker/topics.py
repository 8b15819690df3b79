"""The rules in short, for `/rules`."""

from bot.game.tips import tips_in_words
from engine.core.phrases import Text
from engine.core.words import brief
from engine.movie_maker import Edition, MovieMaker, fairness, supply
from engine.movie_maker.edition import SquareKind as Kind

_AFTER_A_CHARGE = {  # by the version of the rulings
    1: "A charge that needs that cash cancels your bids.",
    2: "A charge that needs that cash lowers your bids, the newest first.",
}
TIPS = {  # each is tried by `backlot bench tips`
    "locations": "**Buy locations whenever you can,** even before a story needs them.",
    "bids": "**Bid above face value** for a card that your films need.",
    "films": "**Make your films as you go.** They pay on every lap, which outweighs a flop's risk.",
    "companies": "**Buy a company** when you can spare the cash. It adds to every film of yours.",
}


def topics(rules: MovieMaker) -> dict[str, Text]:
    edition = rules.edition_for(rules.seats[0])
    pay = {name: brief(amount) for name, amount in edition.prices}
    genres = "\n".join(
        f"- {genre.name}: worth {brief(genre.worth)}, locations needed: {genre.locations}"
        for genre in edition.genres
    )
    return {
        "The goal": f"""\
You are a film producer with {pay["starting_cash"]}. Go round the board collecting a **story**, \
a **director**, a **male star**, a **female star** and **locations**, and turn them into films. \
Films are worth millions, and pay a tenth of their value on every lap.
The game ends when the last card is gone. The richest producer wins.""",
        "Playing well": tips_in_words(TIPS),
        "A turn": """\
Roll two dice, move, and do what the square says. If there is a choice, you get buttons. \
Doubles give no extra turn.
At any time, even off turn, you may make a film, trade, auction something of your own, \
borrow or repay. Everyone's cash and cards are open to see.""",
        "Long turns": f"""\
This option is for play over days, and is not in the rulebook. A turn is {edition.long_turn} rolls \
in a row, and the order snakes: A B C, then C B A. **Roll on** rolls until you have a choice.
A card that you turn down is auctioned while play goes on. Answer the auctions that await you \
before your own next roll.
A missed turn is only a missed roll, and a company can be passed on once your turn has ended. If \
your time runs out, your remaining rolls are played for you and buy nothing.""",
        "A generous supply": f"""\
This option is not in the rulebook. It lets nearly everyone make a film, at any size of table.
Until you have a film, passing Box Office gives you a location, unless you hold \
{supply.MOST_HELD_FOR_A_GIFT + 1}. \
There are at least {supply.LOCATIONS_EACH} locations for each producer.
A fifth and a sixth producer each add a roll to a long turn, and any further cards that the \
edition has for them.""",
        "Films": f"""\
A film is one story, one director, one male and one female star, and the story's locations:
{genres}
Its value is the story, the director and both stars added up. Stars are worth most in their own \
genre. An Oscar adds {pay["oscar"]}.
Each time you pass or land on Box Office, every film pays a tenth of its value. \
A film's cards can never be swapped or sold.""",
        "Squares": "\n".join(square_rules(edition).values()),
        "Companies": f"""\
Land on a distribution company that nobody owns, and you may buy it for {pay["company"]}. \
You cannot pass it on before your next turn.
Each company adds {pay["company_bonus"]} to each of your films, both for their pay and at the end.
Others who land on it pay you {pay["rent"]}, plus {pay["rent_per_film"]} \
for each film of theirs.""",
        "Auctions": f"""\
A card that its drawer does not buy is auctioned among the others. You may also auction a card, \
location or company of your own, with a reserve, and keep the money.
Bids go in steps of {pay["bid_step"]}. Cash behind a live bid cannot be spent on anything else. \
{_AFTER_A_CHARGE[rules.version]}
**Sealed:** everyone gives a secret maximum or passes. The highest wins, and pays one step above \
the runner-up, or the minimum if alone. A tie goes to the next in turn order.
**Open:** bids rise in public until all but the leader have passed. You may leave a secret \
maximum that raises for you.""",
        "Trades": """\
Swap unused cards, locations and companies with anyone at any time, for cash or for each other. \
Films, Oscars and charity cards cannot be traded, and producers may not lend.
The player on turn has first right to deal: while an offer that they made this turn is open, \
a deal between two others waits.
An offer is void once either side lacks what it names.""",
        "Fair deals": f"""\
This option is not in the rulebook. It limits gifts between friends: over the whole \
game, trades and your own auctions may gain you only {brief(fairness.allowance(edition, 4))} \
from any one producer ({brief(fairness.allowance(edition, 3))} with three players, \
{brief(fairness.allowance(edition, 2))} with two).
**What you get** counts at its fair value: {fairness.CARD_TIMES_FACE} times face for a card, \
{brief(fairness.location_value(edition))} for a location and \
{brief(fairness.company_value(edition))} for a company.
**What you give** counts the same if the other's next film lacks it, or if it is a company and \
they have a film. Otherwise it counts at face value.
**Once {fairness.late_cards(edition)} cards or fewer are left,** what you get counts for all that \
it adds to your score, if that is more, unless it is only cards that their owner has spare. \
What you give counts above face only as far as it adds to the other's score.
You need not work it out: each offer and auction shows the prices that are allowed.""",
        "Short of cash": f"""\
If you cannot pay, sell to the bank at half price, sell to another producer for at least that, \
or borrow on a film. The bank buys only when you are short.
You may borrow half a film's value at any time. Getting it back costs the loan plus \
{pay["loan_fee"]}. Until then it earns nothing and counts for nothing.
With no cash and nothing left to sell or pledge, you are bankrupt and out.""",
        "The end": f"""\
The game ends once the last card is bought, auctioned or boxed. Then your loans are repaid where \
that pays, and your best possible films are made for you.
Your score is your films, plus {pay["company_bonus"]} a film for each company \
({pay["company"]} if you have no film), unused cards at face value, {pay["location"]} for each \
unused location, and your cash.""",
        "Variants": f"""\
**Short:** everyone is dealt {edition.short_deal} cards at the start.
**Extended:** when the deck runs out, the cards that went out of play become a second deck, once.
Whoever opens the lobby chooses these under **Options**.
-# The board, cards and prices are those of the edition “{edition.name}”.""",
    }


def square_rules(edition: Edition) -> dict[Kind, str]:
    """The rules of the squares that are on this edition's board."""
    pay = {name: brief(amount) for name, amount in edition.prices}
    meanings = {
        Kind.PRODUCTION_CARD: (
            "**Production Card:** buy the top card at face value, or auction it among the others."
        ),
        Kind.LOCATIONS: f"**Locations:** buy up to that many at {pay['location']} each.",
        Kind.OSCAR: "**Win an Oscar:** for one of your films that has none.",
        Kind.BEARER: "**Bank to Pay Bearer:** collect the sum shown.",
        Kind.CHARITY: f"**Charity Performance:** pay {pay['charity']} and take a charity card.",
        Kind.PUBLICITY_BREAK: (
            f"**Publicity Break:** hand in a charity card for {pay['publicity_break']}."
        ),
        Kind.STAR_TROUBLE: f"**Star Trouble:** pay {pay['star_trouble']} and miss a turn.",
        Kind.RETAKE: f"**Retake Required:** pay {pay['retake']}, or miss two turns.",
        Kind.STAR_WALKOUT: "**Star Walkout:** give up an unused star.",
        Kind.DIRECTOR_LOSS: "**Director Loss:** give up an unused director.",
        Kind.LICENCE_LOST: "**Licence Lost:** give up an unused location.",
        Kind.BAD_WEATHER: (
            f"**Bad Weather:** pay {pay['bad_weather']} for each story not yet filmed."
        ),
        Kind.BAD_PUBLICITY: f"**Bad Publicity:** pay {pay['bad_publicity']} for each film.",
        Kind.FLOP: "**Box Office Flop:** lose your newest film.",
    }
    on_board = {square.kind for square in edition.board}
    return {kind: meaning for kind, meaning in meanings.items() if kind in on_board}
