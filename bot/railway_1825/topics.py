"""The rules by topic, for `/rules`, with the numbers of one set-up."""

from collections.abc import Mapping

from bot.game.tips import tips_in_words
from bot.railway_1825.formatting import phase_terms
from engine.core import Refused
from engine.core.money import money
from engine.core.phrases import (
    Phrase,
    Text,
    either,
    joined,
    lines,
    listed,
    phrase,
    plural,
    sentences,
)
from engine.railway_1825.edition import Phase, Train
from engine.railway_1825.setup import Setup
from engine.railway_1825.shares import FLOAT_PERCENT
from engine.railway_1825.trains import PRICE_STEP

TIPS = {  # each is tried by `backlot bench tips`
    "dividends": phrase("**Pay out, as a rule.** A treasury is no part of your score."),
    "shares": phrase(
        "**Buy shares in your rivals' companies too,** rather than let your cash lie idle."
    ),
    "trains": phrase("**Give a company more than one train,** once it has the track for them."),
}


def topics(setup: Setup) -> dict[Phrase, Text]:
    return {
        phrase("The game in short"): _in_short(setup),
        phrase("Playing well"): tips_in_words(TIPS),
        phrase("Stock rounds"): _stock_rounds(setup),
        phrase("Privates"): _privates(setup),
        phrase("Companies and bands"): _companies(setup),
        phrase("Directors", context="of a company"): _DIRECTORS,
        phrase("Minors", context="small companies"): _minors(setup),
        phrase("Operating rounds"): _OPERATING_ROUNDS,
        phrase("Laying track"): _track(setup),
        phrase("Tokens"): _TOKENS,
        phrase("Running trains"): _running(setup),
        phrase("Dividends and prices"): _prices(setup),
        phrase("Buying trains, and phases"): _trains(setup),
        phrase("Receivership"): _receivership(setup),
        phrase("The end", context="topic of the rules"): _end(setup),
        phrase("Units and kits"): _units(setup),
    }


def _in_short(setup: Setup) -> Text:
    return lines(
        phrase(
            "You are an investor in Britain's first railways. **The richest player wins**, "
            "counting cash, shares and privates (small lines that pay a fixed income)."
        ),
        phrase(
            "Two kinds of round take turns:\n"
            "- In a **stock round** you buy and sell shares with your own cash.\n"
            "- In an **operating round** each company lays track, runs its trains and buys more. "
            "Its **director**, the player with the most shares, decides for it and spends its "
            "treasury. That money is the company's, never yours."
        ),
        phrase(
            "What the trains earn is either paid to the shareholders, which can raise the share "
            "price, or kept to buy trains, which lowers it. Newer trains go further, and in time "
            "the oldest are scrapped."
        ),
        phrase(
            "The game ends when the bank runs out of money or a share price reaches {price}.",
            price=money(setup.ladder[-1]),
        ),
        phrase(
            "**New to this?** Buy shares in a company that is close to {percent}% sold, since it "
            "starts work then. If you direct one, buy it a train and join its home to another "
            "city.",
            percent=FLOAT_PERCENT,
        ),
    )


def _stock_rounds(setup: Setup) -> Text:
    limits = (
        # Translators: a certificate limit for a number of players, in a list that ends "players".
        phrase("{limit} for {players}", limit=setup.terms(count).certificate_limit, players=count)
        for count in _player_counts(setup)
    )
    return lines(
        phrase(
            "The player with **priority** goes first. On your turn you may sell, make **one "
            "purchase**, and sell again. You can buy:\n"
            "- the director's certificate of a company that is open to be started\n"
            "- an **unsold** share of a started company, at its **par** (the price it began "
            "at)\n"
            "- a share from the **pool** (those that players have sold), at the market price\n"
            "- a private that the bank has"
        ),
        phrase("Shares sell to the pool at the market price. Trading never moves a price."),
        phrase(
            "Nothing may be sold in the first stock round. You cannot sell a company in the turn "
            "in which you bought it, or buy back what you sold earlier in the round."
        ),
        # Translators: {limits} is like "24 for 2, 16 for 3 and 12 for 4".
        phrase(
            "You may hold only so many **certificates**: {limits} players. Each share, "
            "director's certificate and private counts as one, but shares priced {price} or less "
            "do not count. If you are over the limit, you must sell down first.",
            limits=listed(limits),
            price=money(setup.edition.exempt_price),
        ),
        phrase(
            "The round ends when everyone in a row has bought nothing, so passing does not put "
            "you out of it. Priority then goes to the player after the last buyer."
        ),
    )


def _privates(setup: Setup) -> Text:
    privates = (
        phrase(
            "- **{private}**, {name}: costs {price}, pays {income}",
            private=name,
            name=private.name,
            price=money(private.value),
            income=money(private.income),
        )
        for name, private in setup.privates.items()
    )
    too_few = phrase(
        "If they run out, the remaining players buy into {company} instead.",
        company=setup.bands[0][0],
    )
    return lines(
        phrase(
            "A private pays its owner at the start of every operating round. It has no other "
            "power, and it never closes."
        ),
        *privates,
        sentences(
            phrase("At the start each player is dealt one, cheapest first, and pays for it."),
            too_few if max(_player_counts(setup)) > len(setup.privates) else None,
            phrase(
                "Any left over are sold in order, and no company can be started until they have "
                "gone."
            ),
        ),
        phrase(
            "You may sell one to the bank, before your turn's purchase, for {discount} less than "
            "it cost. It is then for sale at its full price. At the end it is worth its full "
            "price.",
            discount=money(setup.edition.private_discount),
        ),
    )


def _companies(setup: Setup) -> Text:
    return lines(
        phrase(
            "A **major** company has a 20% director's certificate and eight 10% shares. Prices "
            "are always quoted for 10%, so you start one by paying twice its par."
        ),
        phrase(
            "It **floats** once {percent}% has been bought: it is given ten times its par as a "
            "treasury, and works from the next operating round. Until then it does nothing.",
            percent=FLOAT_PERCENT,
        ),
        phrase(
            "Companies come on sale in **bands**. The first opens when the privates are gone. "
            "Each of the others opens as soon as any one company in the band before it has no "
            "unsold shares."
        ),
        *(joined(". ", [number, _band(setup, band)]) for number, band in enumerate(setup.bands, 1)),
    )


def _band(setup: Setup, band: list[str]) -> Text:
    majors = [name for name in band if not setup.charters[name].minor]
    groups = []
    if majors:
        par = money(setup.charters[majors[0]].par)
        groups.append(phrase("{companies}, at {par}", companies=listed(majors), par=par))
    if minors := [name for name in band if name not in majors]:
        groups.append(
            plural(
                "the minor {companies}",
                "the minors {companies}",
                len(minors),
                companies=listed(minors),
            )
        )
    return joined("; ", groups)


_DIRECTORS = lines(
    phrase("The director makes all of a company's decisions. Whoever starts it is the first."),
    phrase(
        "Hold **more** than the director and you take over at once. A tie changes nothing. You "
        "swap two ordinary shares for the director's certificate, so nobody's percentage "
        "changes. You may own 100%."
    ),
    phrase(
        "A director may sell, even to nothing. If that leaves nobody with 20% (40% of a minor), "
        "the company goes into receivership. To sell only half of the director's certificate, "
        "there must be an ordinary share to take in exchange, from the pool or from a new "
        "director."
    ),
    phrase("A director never pays a company's bills, and nobody goes bankrupt."),
)


def _minors(setup: Setup) -> Text:
    minors = [
        phrase(
            "- **{company}**: a {train} train for {price}, par from {par}",
            company=name,
            train=charter.train,
            price=money(setup.trains[charter.train].price),
            par=money(setup.pars(name)[0]),
        )
        for name, charter in setup.charters.items()
        if charter.train
    ]
    if setup.printed_rules:
        par = phrase(
            "Its founder chooses the par, and ten times par must be at least the price of its "
            "train."
        )
    else:
        par = phrase(
            "Its founder chooses the par, and ten times par must be more than the price of its "
            "train."
        )
    none = phrase("This set-up has none. They come with Unit 3 and the kits R1, R2, R3, K5 and K7.")
    return lines(
        phrase(
            "A **minor** is a small company with one token and a train of its own. It has a 40% "
            "director's certificate and three 20% shares, which cost four times and twice the "
            "quoted price."
        ),
        sentences(
            par,
            phrase(
                "What players pay for its unsold shares goes into its treasury, and it floats as "
                "soon as that pays for its train. It can never sell that train, and getting it "
                "starts no phase."
            ),
        ),
        phrase(
            "Minors operate after the majors, in the same way. If a minor's home has no track, "
            "it may lay a tile there with no connection, and its token follows."
        ),
        *(minors or [none]),
    )


_OPERATING_ROUNDS = lines(
    phrase(
        "One, two or three operating rounds follow each stock round. The phase when that stock "
        "round ends decides how many."
    ),
    phrase(
        "Privates pay first. Then each floated company takes a turn: majors before minors, the "
        "highest par first, and equal pars in the order in which they floated. The director "
        "chooses how to:\n"
        "1. **Build:** lay track and place a token, in either order.\n"
        "2. **Run** its trains, to earn revenue.\n"
        "3. **Pay out** the revenue to the shareholders, or **withhold** it for the treasury.\n"
        "4. **Buy trains.**"
    ),
    phrase(
        "Trains are bought last, so a new major earns nothing in its first turn and its price "
        "drops a step. That is normal."
    ),
)


def _track(setup: Setup) -> Text:
    return lines(
        phrase(
            "Each turn a company may lay **up to two new tiles**, on hexes that do not touch, or "
            "make **one upgrade**. Track belongs to nobody: any company may use it."
        ),
        phrase("- A new tile is yellow, or green on a hex that is printed yellow."),
        phrase(
            "- An upgrade replaces what is there with the next colour, and keeps all its track. "
            "Later phases bring green, brown and sometimes grey tiles. The supply of each tile "
            "is limited."
        ),
        phrase(
            "- The tile must be on a hex with the company's token, or join track that it can "
            "trace from one. It cannot trace through a city that is full of other companies' "
            "tokens, or reverse at a junction."
        ),
        phrase(
            "- Track may not run off the map, across a barrier, or into a blank side of a fixed "
            "hex."
        ),
        phrase("- A cost printed on a hex is paid from the treasury, for the first tile only."),
        phrase(
            "- To upgrade a tile with a city or town, the company needs a train that could reach "
            "it from one of its tokens. To upgrade plain track, it must be able to reach some "
            "of the track that is added."
        ),
        _reserved_hexes(setup),
    )


def _reserved_hexes(setup: Setup) -> Text:
    if not setup.printed_rules:
        return phrase("In this game, anyone may build on a hex that is printed as reserved.")
    hexes = (
        # Translators: a hex that is reserved for a company, in a list.
        phrase("{hex} for {company}", hex=hex_, company=name)
        for hex_, name in setup.reserved_hexes.items()
    )
    return phrase(
        "Some hexes are **reserved**: {hexes}. Only that company may lay the first tile there, "
        "even if it has not started yet. Once the hex has a tile, or the company has closed, "
        "anyone may build on it.",
        hexes=listed(hexes),
    )


_TOKENS = lines(
    phrase("A token is a company's station in a city. Every route that it runs must include one."),
    phrase(
        "Its **home** token is free, and goes down when it first comes to operate. A slot is "
        "kept for it until then."
    ),
    phrase(
        "It may place **one more each turn**, in a free slot of a city that its track reaches, "
        "but never two in one hex. The first costs {first} and each later one {later}, from the "
        "treasury. Its charter shows how many it has.",
        first=money(40),
        later=money(100),
    ),
    phrase(
        "A city whose slots are all full of other companies' tokens is **blocked**: your trains "
        "may start or end there, but not pass through. So a token both opens routes for you and "
        "may close them to others."
    ),
)


def _running(setup: Setup) -> Text:
    owned = {charter.train for charter in setup.charters.values()}
    special = (
        phrase("- **{train}**: {traits}.", train=name, traits=_traits(train))
        for name, train in setup.trains.items()
        if not name.isdigit() and (name in owned or name in _for_sale(setup))
    )
    works = any(setup.edition.tiles[tile].works for tile, left in setup.supply.items() if left)
    return lines(
        phrase(
            "Each train runs one **route** and earns the value of the stops on it. I can find "
            "the best routes for you. A route:\n"
            "- joins two or more stops, one of them a city with the company's token\n"
            "- counts every stop that it passes, and has at most one in each hex\n"
            "- never reverses at a junction or passes through a blocked city\n"
            "- shares no track with the company's other routes this turn, though they may share "
            "stops"
        ),
        phrase(
            "A numbered train visits up to that many stops, towns included, and must have a city "
            "at each end. Two 2-trains may run together as one 3-train. Halts never count as "
            "stops, and pay only tank trains."
        ),
        *special,
        _WORKS if works else None,
    )


_WORKS = phrase(
    "A route that passes through the company's own token on tile 200 may visit one more stop. "
    "The train is still paid for its usual number, taking the best."
)


def _traits(train: Train) -> Text:
    """What sets apart a train that is not simply numbered."""
    reach = {
        "stops": plural("{count} stop", "{count} stops", train.reach),
        "cities": plural(
            "{count} city and any number of towns",
            "{count} cities and any number of towns",
            train.reach,
        ),
        "best-cities": plural(
            "any distance, paid for its best city",
            "any distance, paid for its best {count} cities",
            train.reach,
        ),
    }[train.counts]
    traits = (
        (phrase("earns double", context="of a train"), train.multiplier == 2),
        (phrase("may end at a town", context="of a train"), train.ends_at_towns),
        (phrase("a tank train, which may visit both towns of a hex"), train.tank),
    )
    return joined("; ", [reach, *(trait for trait, has in traits if has)])


def _prices(setup: Setup) -> Text:
    return lines(
        phrase(
            "The director **pays out** all of the revenue or **withholds** all of it. Paid out, "
            "each 10% that you hold brings you a tenth, and the part for unsold and pool shares "
            "goes to nobody. Withheld, it all goes to the treasury."
        ),
        phrase(
            "The price then moves along the ladder. Compare the whole payout with the price of "
            "one 10% share:\n"
            "- nothing paid: down 1 step\n"
            "- up to half the price: no change\n"
            "- more than half: up 1\n"
            "- twice the price or more: up 2\n"
            "- three times: up 3\n"
            "- four times: up 4"
        ),
        phrase(
            "So at {price}, paying {less} moves it to {one_up}, and paying {more} moves it to "
            "{two_up}.",
            price=money(100),
            less=money(60),
            one_up=money(112),
            more=money(200),
            two_up=money(126),
        ),
        phrase(
            "At {low} or less, shares are outside the certificate limit. At {zero} the company "
            "**closes** and its shares are lost. At {top} the game ends.",
            low=money(setup.edition.exempt_price),
            zero=money(0),
            top=money(setup.ladder[-1]),
        ),
        phrase("The ladder: {prices}.", prices=joined(", ", setup.ladder)),
    )


def _trains(setup: Setup) -> Text:
    stock = _for_sale(setup)
    receivers = phrase("A company in receivership never sells one.")
    return lines(
        phrase(
            "A company buys trains at the end of its turn, from its treasury alone. It never has "
            "to own one. The bank sells them in this order:"
        ),
        *(_train(setup, name, stock[name]) for name in setup.trains if name in stock),
        sentences(
            phrase(
                "It may also buy a discarded train from the pool at full price, or another "
                "company's for any multiple of {step} that both agree on.",
                step=money(PRICE_STEP),
            ),
            receivers if setup.printed_rules else None,
        ),
        phrase("The first train of some types starts a new **phase** at once:"),
        *(_phase(phase) for phase in setup.phases if phase.train in (None, *stock)),
        phrase(
            "A company at the train limit cannot buy. If a new phase puts it over the limit, it "
            "discards trains to the pool, unpaid."
        ),
    )


def _train(setup: Setup, name: str, number: int) -> Text:
    train = setup.trains[name]
    line = phrase(
        "- **{train}-train**, {price}: {number} in all",
        train=name,
        price=money(train.price),
        number=number,
    )
    late = (
        phrase("on sale from phase {phase}", phase=phase.name)
        for phase in setup.phases
        if phase.name == train.on_sale_from
    )
    return joined(", ", [line, *late])


def _phase(phase: Phase) -> Text:
    name, terms = phase.name, phase_terms(phase)
    if phase.scraps:
        terms = joined("; ", [terms, phrase("**{train}-trains are scrapped**", train=phase.scraps)])
    if phase.train:
        return phrase(
            "- **Phase {phase}**, from the first {train}-train: {terms}",
            phase=name,
            train=phase.train,
            terms=terms,
        )
    return phrase("- **Phase {phase}**, from the start: {terms}", phase=name, terms=terms)


def _receivership(setup: Setup) -> Text:
    idle = phrase("A minor in receivership does nothing at all, and drops a step each turn.")
    return lines(
        phrase(
            "A company is in **receivership** while no player holds 20% of it (40% of a minor). "
            "The first to buy up to that becomes its director. If the pool has only the "
            "director's certificate, you need an ordinary share to swap for it, and pay for one "
            "more."
        ),
        phrase(
            "Meanwhile it is run by the first player from priority who directs no company, or "
            "else by the player with priority. It builds and runs as usual, except that:\n"
            "- it always withholds, so its price falls every turn\n"
            "- it may **lease** one train of a type on sale, for {price} a turn\n"
            "- it may spend beyond its treasury, if this turn's revenue can cover the difference",
            price=money(setup.edition.lease_price),
        ),
        phrase("- no other company may buy its trains")
        if setup.printed_rules
        else phrase("- whoever runs it answers offers for its trains"),
        phrase(
            "- it must buy a train from the bank or pool when it has the room, the cash and "
            "track that joins two stops, and it never buys from another company"
        ),
        idle if setup.minors_need_a_director else None,
    )


def _end(setup: Setup) -> Text:
    return lines(
        phrase(
            "The game ends in one of two ways:\n"
            "- **The bank breaks.** It has {bank}, less all the cash in players' hands; "
            "treasuries do not come out of it. Once a sale or a dividend leaves it below zero, "
            "everyone is still paid in full, and the game ends with that operating round. If it "
            "breaks in a stock round, one more operating round is played.\n"
            "- **A price reaches {price}.** The game ends at once, after that payout.",
            bank=money(setup.terms(_player_counts(setup)[0]).bank),
            price=money(setup.ladder[-1]),
        ),
        phrase(
            "Your score is your cash, your shares at their market prices, and your privates at "
            "what they cost. Treasuries and trains count for nothing. The highest score wins, "
            "and equal scores share the win."
        ),
        phrase(
            "If you resign, your shares go to the pool and the rest to the bank. The last player "
            "left wins."
        ),
    )


def _units(setup: Setup) -> Text:
    tables = (
        phrase("- **{units}**: {numbers} players", units=name, numbers=either(units.players))
        for name, units in setup.edition.units.items()
    )
    return lines(
        phrase(
            "1825 comes in three **units**, each with its own map and companies: 1 is the south, "
            "2 the Midlands and 3 the north. Neighbouring units join up."
        ),
        *tables,
        phrase(
            "**Kits** add to them:\n"
            "- R1, R2, R3: Wales, the South West and Norfolk, with their minors. They need Unit "
            "1, and nine players need one of them\n"
            "- K5 (with Unit 2), K7 (with Unit 1): more minors\n"
            "- K1, K6, D1: more tiles. D1 cannot go with the other two"
        ),
        joined(
            ". ",
            [
                phrase("- K3: later phases, with 6- and 7-trains and grey tiles"),
                phrase("Its three 6-trains replace Unit 2's") if setup.printed_rules else None,
            ],
        ),
        phrase(
            "- K2: special trains. It needs K3, and Unit 1 or 2\n"
            "- U3+: 3T and U3 trains for Unit 3, which the sheet's numbers already have\n"
            "- DB1, DB2, DB3: small revisions to tiles, the south-east and Scotland"
        ),
        sentences(_units_in_play(setup), phrase("`/1825 setup` gives the figures for any table.")),
        None if setup.printed_rules else _UNCORRECTED,
    )


def _units_in_play(setup: Setup) -> Text:
    units, kits = setup.options.units, setup.options.kits
    if not kits:
        return phrase("These rules are for units **{units}**, with no kits.", units=units)
    return phrase(
        "These rules are for units **{units}**, with {kits}.", units=units, kits=listed(kits)
    )


_UNCORRECTED = phrase(
    "This game follows 18xx.games on reserved hexes, a receiver's trains, a minor's lowest par "
    "and K3's 6-trains. A new game with the sheet's numbers follows the printed rules on those."
)


def _player_counts(setup: Setup) -> list[int]:
    """The numbers of players that this set-up seats."""
    return [
        players
        for players in setup.edition.units[setup.options.units].players
        if _can_seat(setup, players)
    ]


def _can_seat(setup: Setup, players: int) -> bool:
    try:
        setup.terms(players)
    except Refused:
        return False
    return True


def _for_sale(setup: Setup) -> Mapping[str, int]:
    return setup.terms(_player_counts(setup)[0]).trains
