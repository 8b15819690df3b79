"""The rules in short, for `/rules`."""

from bot.game.tips import tips_in_words
from engine.core.money import brief
from engine.core.phrases import Phrase, Text, lines, phrase, sentences
from engine.movie_maker import Edition, MovieMaker, fairness, supply
from engine.movie_maker.edition import SquareKind as Kind
from engine.movie_maker.names import genre_name

_AFTER_A_CHARGE = {  # by the version of the rulings
    1: phrase("A charge that needs that cash cancels your bids."),
    2: phrase("A charge that needs that cash lowers your bids, the newest first."),
}
TIPS = {  # each is tried by `backlot bench tips`
    "locations": phrase("**Buy locations whenever you can,** even before a story needs them."),
    "bids": phrase("**Bid above face value** for a card that your films need."),
    "films": phrase(
        "**Make your films as you go.** They pay on every lap, which outweighs a flop's risk."
    ),
    "companies": phrase(
        "**Buy a company** when you can spare the cash. It adds to every film of yours."
    ),
}


def topics(rules: MovieMaker) -> dict[Phrase, Text]:
    edition = rules.edition_for(rules.seats[0])
    pay = {name: brief(amount) for name, amount in edition.prices}
    genres = lines(
        *(
            phrase(
                "- {genre}: worth {worth}, locations needed: {number}",
                genre=genre_name(genre),
                worth=brief(genre.worth),
                number=genre.locations,
            )
            for genre in edition.genres
        )
    )
    return {
        phrase("The goal"): lines(
            phrase(
                "You are a film producer with {starting_cash}. Go round the board collecting "
                "a **story**, a **director**, a **male star**, a **female star** and "
                "**locations**, and turn them into films. Films are worth millions, and pay a "
                "tenth of their value on every lap.",
                starting_cash=pay["starting_cash"],
            ),
            phrase("The game ends when the last card is gone. The richest producer wins."),
        ),
        phrase("Playing well"): tips_in_words(TIPS),
        phrase("A turn"): lines(
            phrase(
                "Roll two dice, move, and do what the square says. If there is a choice, you "
                "get buttons. Doubles give no extra turn."
            ),
            phrase(
                "At any time, even off turn, you may make a film, trade, auction something of "
                "your own, borrow or repay. Everyone's cash and cards are open to see."
            ),
        ),
        phrase("Long turns"): lines(
            phrase(
                "This option is for play over days, and is not in the rulebook. A turn is "
                "{long_turn} rolls in a row, and the order snakes: A B C, then C B A. **Roll "
                "on** rolls until you have a choice.",
                long_turn=edition.long_turn,
            ),
            phrase(
                "A card that you turn down is auctioned while play goes on. Answer the "
                "auctions that await you before your own next roll."
            ),
            phrase(
                "A missed turn is only a missed roll, and a company can be passed on once "
                "your turn has ended. If your time runs out, your remaining rolls are played "
                "for you and buy nothing."
            ),
        ),
        phrase("A generous supply"): lines(
            phrase(
                "This option is not in the rulebook. It lets nearly everyone make a film, at "
                "any size of table."
            ),
            phrase(
                "Until you have a film, passing Box Office gives you a location, unless you "
                "hold {most}. There are at least {locations_each} locations for each "
                "producer.",
                most=supply.MOST_HELD_FOR_A_GIFT + 1,
                locations_each=supply.LOCATIONS_EACH,
            ),
            phrase(
                "A fifth and a sixth producer each add a roll to a long turn, and any further "
                "cards that the edition has for them."
            ),
        ),
        phrase("Films"): lines(
            phrase(
                "A film is one story, one director, one male and one female star, and the "
                "story's locations:"
            ),
            genres,
            phrase(
                "Its value is the story, the director and both stars added up. Stars are "
                "worth most in their own genre. An Oscar adds {oscar}.",
                oscar=pay["oscar"],
            ),
            phrase(
                "Each time you pass or land on Box Office, every film pays a tenth of its "
                "value. A film's cards can never be swapped or sold."
            ),
        ),
        phrase("Squares"): lines(*square_rules(edition).values()),
        phrase("Companies"): lines(
            phrase(
                "Land on a distribution company that nobody owns, and you may buy it for "
                "{company}. You cannot pass it on before your next turn.",
                company=pay["company"],
            ),
            phrase(
                "Each company adds {company_bonus} to each of your films, both for their pay "
                "and at the end.",
                company_bonus=pay["company_bonus"],
            ),
            phrase(
                "Others who land on it pay you {rent}, plus {rent_per_film} for each film of "
                "theirs.",
                rent=pay["rent"],
                rent_per_film=pay["rent_per_film"],
            ),
        ),
        phrase("Auctions"): lines(
            phrase(
                "A card that its drawer does not buy is auctioned among the others. You may "
                "also auction a card, location or company of your own, with a reserve, and "
                "keep the money."
            ),
            sentences(
                phrase(
                    "Bids go in steps of {bid_step}. Cash behind a live bid cannot be spent on "
                    "anything else.",
                    bid_step=pay["bid_step"],
                ),
                _AFTER_A_CHARGE[rules.version],
            ),
            phrase(
                "**Sealed:** everyone gives a secret maximum or passes. The highest wins, and "
                "pays one step above the runner-up, or the minimum if alone. A tie goes to "
                "the next in turn order."
            ),
            phrase(
                "**Open:** bids rise in public until all but the leader have passed. You may "
                "leave a secret maximum that raises for you."
            ),
        ),
        phrase("Trades"): lines(
            phrase(
                "Swap unused cards, locations and companies with anyone at any time, for cash "
                "or for each other. Films, Oscars and charity cards cannot be traded, and "
                "producers may not lend."
            ),
            phrase(
                "The player on turn has first right to deal: while an offer that they made "
                "this turn is open, a deal between two others waits."
            ),
            phrase("An offer is void once either side lacks what it names."),
        ),
        phrase("Fair deals"): lines(
            phrase(
                "This option is not in the rulebook. It limits gifts between friends: over "
                "the whole game, trades and your own auctions may gain you only {limit} from "
                "any one producer ({with_three} with three players, {with_two} with two).",
                limit=brief(fairness.allowance(edition, 4)),
                with_three=brief(fairness.allowance(edition, 3)),
                with_two=brief(fairness.allowance(edition, 2)),
            ),
            phrase(
                "**What you get** counts at its fair value: {card_times_face} times face for "
                "a card, {location} for a location and {company} for a company.",
                card_times_face=fairness.CARD_TIMES_FACE,
                location=brief(fairness.location_value(edition)),
                company=brief(fairness.company_value(edition)),
            ),
            phrase(
                "**What you give** counts the same if the other's next film lacks it, or if "
                "it is a company and they have a film. Otherwise it counts at face value."
            ),
            phrase(
                "**Once {number} cards or fewer are left,** what you get counts for all that "
                "it adds to your score, if that is more, unless it is only cards that their "
                "owner has spare. What you give counts above face only as far as it adds to "
                "the other's score.",
                number=fairness.late_cards(edition),
            ),
            phrase(
                "You need not work it out: each offer and auction shows the prices that are "
                "allowed."
            ),
        ),
        phrase("Short of cash"): lines(
            phrase(
                "If you cannot pay, sell to the bank at half price, sell to another producer "
                "for at least that, or borrow on a film. The bank buys only when you are "
                "short."
            ),
            phrase(
                "You may borrow half a film's value at any time. Getting it back costs the "
                "loan plus {loan_fee}. Until then it earns nothing and counts for nothing.",
                loan_fee=pay["loan_fee"],
            ),
            phrase("With no cash and nothing left to sell or pledge, you are bankrupt and out."),
        ),
        phrase("The end", context="topic of the rules"): lines(
            phrase(
                "The game ends once the last card is bought, auctioned or boxed. Then your "
                "loans are repaid where that pays, and your best possible films are made for "
                "you."
            ),
            phrase(
                "Your score is your films, plus {company_bonus} a film for each company "
                "({company} if you have no film), unused cards at face value, {location} for "
                "each unused location, and your cash.",
                company_bonus=pay["company_bonus"],
                company=pay["company"],
                location=pay["location"],
            ),
        ),
        phrase("Variants"): lines(
            phrase(
                "**Short:** everyone is dealt {short_deal} cards at the start.",
                short_deal=edition.short_deal,
            ),
            phrase(
                "**Extended:** when the deck runs out, the cards that went out of play become "
                "a second deck, once."
            ),
            phrase("Whoever opens the lobby chooses these under **Options**."),
            phrase(
                "-# The board, cards and prices are those of the edition “{edition}”.",
                edition=edition.name,
            ),
        ),
    }


def square_rules(edition: Edition) -> dict[Kind, Text]:
    """The rules of the squares that are on this edition's board."""
    pay = {name: brief(amount) for name, amount in edition.prices}
    meanings: dict[Kind, Text] = {
        Kind.PRODUCTION_CARD: (
            phrase(
                "**Production Card:** buy the top card at face value, or auction it among the "
                "others."
            )
        ),
        Kind.LOCATIONS: phrase(
            "**Locations:** buy up to that many at {location} each.", location=pay["location"]
        ),
        Kind.OSCAR: phrase("**Win an Oscar:** for one of your films that has none."),
        Kind.BEARER: phrase("**Bank to Pay Bearer:** collect the sum shown."),
        Kind.CHARITY: phrase(
            "**Charity Performance:** pay {charity} and take a charity card.",
            charity=pay["charity"],
        ),
        Kind.PUBLICITY_BREAK: (
            phrase(
                "**Publicity Break:** hand in a charity card for {publicity_break}.",
                publicity_break=pay["publicity_break"],
            )
        ),
        Kind.STAR_TROUBLE: phrase(
            "**Star Trouble:** pay {star_trouble} and miss a turn.",
            star_trouble=pay["star_trouble"],
        ),
        Kind.RETAKE: phrase(
            "**Retake Required:** pay {retake}, or miss two turns.", retake=pay["retake"]
        ),
        Kind.STAR_WALKOUT: phrase("**Star Walkout:** give up an unused star."),
        Kind.DIRECTOR_LOSS: phrase("**Director Loss:** give up an unused director."),
        Kind.LICENCE_LOST: phrase("**Licence Lost:** give up an unused location."),
        Kind.BAD_WEATHER: (
            phrase(
                "**Bad Weather:** pay {bad_weather} for each story not yet filmed.",
                bad_weather=pay["bad_weather"],
            )
        ),
        Kind.BAD_PUBLICITY: phrase(
            "**Bad Publicity:** pay {bad_publicity} for each film.",
            bad_publicity=pay["bad_publicity"],
        ),
        Kind.FLOP: phrase("**Box Office Flop:** lose your newest film."),
    }
    on_board = {square.kind for square in edition.board}
    return {kind: meaning for kind, meaning in meanings.items() if kind in on_board}
