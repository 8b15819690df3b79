"""The rules by topic, for `/rules`, with the numbers of one set-up."""

from collections.abc import Mapping

from bot.game.tips import tips_in_words
from engine.core import Refused
from engine.core.phrases import Text
from engine.core.words import count, listed, money
from engine.railway_1825.edition import Phase, Train
from engine.railway_1825.setup import Setup
from engine.railway_1825.shares import FLOAT_PERCENT

TIPS = {  # each is tried by `backlot bench tips`
    "dividends": "**Pay out, as a rule.** A treasury is no part of your score.",
    "shares": "**Buy shares in your rivals' companies too,** rather than let your cash lie idle.",
    "trains": "**Give a company more than one train,** once it has the track for them.",
}


def topics(setup: Setup) -> dict[str, Text]:
    return {
        "The game in short": _in_short(setup),
        "Playing well": tips_in_words(TIPS),
        "Stock rounds": _stock_rounds(setup),
        "Privates": _privates(setup),
        "Companies and bands": _companies(setup),
        "Directors": _DIRECTORS,
        "Minors": _minors(setup),
        "Operating rounds": _OPERATING_ROUNDS,
        "Laying track": _track(setup),
        "Tokens": _TOKENS,
        "Running trains": _running(setup),
        "Dividends and prices": _prices(setup),
        "Buying trains, and phases": _trains(setup),
        "Receivership": _receivership(setup),
        "The end": _end(setup),
        "Units and kits": _units(setup),
    }


def _in_short(setup: Setup) -> str:
    return f"""\
You are an investor in Britain's first railways. **The richest player wins**, counting cash, \
shares and privates (small lines that pay a fixed income).
Two kinds of round take turns:
- In a **stock round** you buy and sell shares with your own cash.
- In an **operating round** each company lays track, runs its trains and buys more. Its \
**director**, the player with the most shares, decides for it and spends its treasury. That money \
is the company's, never yours.
What the trains earn is either paid to the shareholders, which can raise the share price, or kept \
to buy trains, which lowers it. Newer trains go further, and in time the oldest are scrapped.
The game ends when the bank runs out of money or a share price reaches {money(setup.ladder[-1])}.
**New to this?** Buy shares in a company that is close to {FLOAT_PERCENT}% sold, since it starts \
work then. If you direct one, buy it a train and join its home to another city."""


def _stock_rounds(setup: Setup) -> str:
    limits = (
        f"{setup.terms(players).certificate_limit} for {players}"
        for players in _player_counts(setup)
    )
    return f"""\
The player with **priority** goes first. On your turn you may sell, make **one purchase**, and \
sell again. You can buy:
- the director's certificate of a company that is open to be started
- an **unsold** share of a started company, at its **par** (the price it began at)
- a share from the **pool** (those that players have sold), at the market price
- a private that the bank has
Shares sell to the pool at the market price. Trading never moves a price.
Nothing may be sold in the first stock round. You cannot sell a company in the turn in which you \
bought it, or buy back what you sold earlier in the round.
You may hold only so many **certificates**: {listed(limits)} players. Each share, director's \
certificate and private counts as one, but shares priced \
{money(setup.edition.exempt_price)} or less do not count. If you are over the limit, you must \
sell down first.
The round ends when everyone in a row has bought nothing, so passing does not put you out of it. \
Priority then goes to the player after the last buyer."""


def _privates(setup: Setup) -> str:
    privates = "\n".join(
        f"- **{name}**, {private.name}: costs {money(private.value)}, pays {money(private.income)}"
        for name, private in setup.privates.items()
    )
    short = f" If they run out, the remaining players buy into {setup.bands[0][0]} instead."
    enough = max(_player_counts(setup)) <= len(setup.privates)
    return f"""\
A private pays its owner at the start of every operating round. It has no other power, and it \
never closes.
{privates}
At the start each player is dealt one, cheapest first, and pays for it.{"" if enough else short} \
Any left over are sold in order, and no \
company can be started until they have gone.
You may sell one to the bank, before your turn's purchase, for \
{money(setup.edition.private_discount)} less than it cost. It is then for sale at its full price. \
At the end it is worth its full price."""


def _companies(setup: Setup) -> str:
    bands = "\n".join(
        f"{number}. {_band(setup, band)}" for number, band in enumerate(setup.bands, 1)
    )
    return f"""\
A **major** company has a 20% director's certificate and eight 10% shares. Prices are always \
quoted for 10%, so you start one by paying twice its par.
It **floats** once {FLOAT_PERCENT}% has been bought: it is given ten times its par as a treasury, \
and works from the next operating round. Until then it does nothing.
Companies come on sale in **bands**. The first opens when the privates are gone. Each of the \
others opens as soon as any one company in the band before it has no unsold shares.
{bands}"""


def _band(setup: Setup, band: list[str]) -> str:
    majors = [name for name in band if not setup.charters[name].minor]
    minors = [name for name in band if name not in majors]
    groups = [f"{listed(majors)}, at {money(setup.charters[majors[0]].par)}"] if majors else []
    if minors:
        groups.append(f"the minor{'s' * (len(minors) > 1)} {listed(minors)}")
    return "; ".join(groups)


_DIRECTORS = """\
The director makes all of a company's decisions. Whoever starts it is the first.
Hold **more** than the director and you take over at once. A tie changes nothing. You swap two \
ordinary shares for the director's certificate, so nobody's percentage changes. You may own 100%.
A director may sell, even to nothing. If that leaves nobody with 20% (40% of a minor), the company \
goes into receivership. To sell only half of the director's certificate, there must be an \
ordinary share to take in exchange, from the pool or from a new director.
A director never pays a company's bills, and nobody goes bankrupt."""


def _minors(setup: Setup) -> str:
    minors = "\n".join(
        f"- **{name}**: a {charter.train} train for {money(setup.trains[charter.train].price)}, "
        f"par from {money(setup.pars(name)[0])}"
        for name, charter in setup.charters.items()
        if charter.train
    )
    enough = "at least" if setup.printed_rules else "more than"
    return f"""\
A **minor** is a small company with one token and a train of its own. It has a 40% director's \
certificate and three 20% shares, which cost four times and twice the quoted price.
Its founder chooses the par, and ten times par must be {enough} the price of its train. \
What players pay for its unsold shares goes into its treasury, and it \
floats as soon as that pays for its train. It can never sell that train, and getting it starts no \
phase.
Minors operate after the majors, in the same way. If a minor's home has no track, it may lay a \
tile there with no connection, and its token follows.
{minors or "This set-up has none. They come with Unit 3 and the kits R1, R2, R3, K5 and K7."}"""


_OPERATING_ROUNDS = """\
One, two or three operating rounds follow each stock round. The phase when that stock round ends \
decides how many.
Privates pay first. Then each floated company takes a turn: majors before minors, the highest par \
first, and equal pars in the order in which they floated. The director chooses how to:
1. **Build:** lay track and place a token, in either order.
2. **Run** its trains, to earn revenue.
3. **Pay out** the revenue to the shareholders, or **withhold** it for the treasury.
4. **Buy trains.**
Trains are bought last, so a new major earns nothing in its first turn and its price drops a step. \
That is normal."""


def _track(setup: Setup) -> str:
    return f"""\
Each turn a company may lay **up to two new tiles**, on hexes that do not touch, or make **one \
upgrade**. Track belongs to nobody: any company may use it.
- A new tile is yellow, or green on a hex that is printed yellow.
- An upgrade replaces what is there with the next colour, and keeps all its track. Later phases \
bring green, brown and sometimes grey tiles. The supply of each tile is limited.
- The tile must be on a hex with the company's token, or join track that it can trace from one. \
It cannot trace through a city that is full of other companies' tokens, or reverse at a junction.
- Track may not run off the map, across a barrier, or into a blank side of a fixed hex.
- A cost printed on a hex is paid from the treasury, for the first tile only.
- To upgrade a tile with a city or town, the company needs a train that could reach it from one of \
its tokens. To upgrade plain track, it must be able to reach some of the track that is added.
{_reserved_hexes(setup)}"""


def _reserved_hexes(setup: Setup) -> str:
    if not setup.printed_rules:
        return "In this game, anyone may build on a hex that is printed as reserved."
    hexes = listed(f"{hex_} for {name}" for hex_, name in setup.reserved_hexes.items())
    return (
        f"Some hexes are **reserved**: {hexes}. Only that company may lay the first tile there, "
        "even if it has not started yet. Once the hex has a tile, or the company has closed, "
        "anyone may build on it."
    )


_TOKENS = """\
A token is a company's station in a city. Every route that it runs must include one.
Its **home** token is free, and goes down when it first comes to operate. A slot is kept for it \
until then.
It may place **one more each turn**, in a free slot of a city that its track reaches, but never \
two in one hex. The first costs £40 and each later one £100, from the treasury. Its charter shows \
how many it has.
A city whose slots are all full of other companies' tokens is **blocked**: your trains may start \
or end there, but not pass through. So a token both opens routes for you and may close them to \
others."""


def _running(setup: Setup) -> str:
    owned = {charter.train for charter in setup.charters.values()}
    special = "".join(
        f"\n- **{name}**: {_reach(train)}."
        for name, train in setup.trains.items()
        if not name.isdigit() and (name in owned or name in _for_sale(setup))
    )
    works = any(setup.edition.tiles[tile].works for tile, left in setup.supply.items() if left)
    return f"""\
Each train runs one **route** and earns the value of the stops on it. I can find the best routes \
for you. A route:
- joins two or more stops, one of them a city with the company's token
- counts every stop that it passes, and has at most one in each hex
- never reverses at a junction or passes through a blocked city
- shares no track with the company's other routes this turn, though they may share stops
A numbered train visits up to that many stops, towns included, and must have a city at each end. \
Two 2-trains may run together as one 3-train. Halts never count as stops, and pay only tank \
trains.{special}{_WORKS if works else ""}"""


_WORKS = """
A route that passes through the company's own token on tile 200 may visit one more stop. The train \
is still paid for its usual number, taking the best."""


def _reach(train: Train) -> str:
    """What sets apart a train that is not simply numbered."""
    reach = {
        "stops": f"{train.reach} stops",
        "cities": f"{train.reach} cities and any number of towns",
        "best-cities": f"any distance, paid for its best {train.reach} cities",
    }[train.counts]
    traits = (
        ("earns double", train.multiplier == 2),
        ("may end at a town", train.ends_at_towns),
        ("a tank train, which may visit both towns of a hex", train.tank),
    )
    return "; ".join([reach, *(trait for trait, has in traits if has)])


def _prices(setup: Setup) -> str:
    return f"""\
The director **pays out** all of the revenue or **withholds** all of it. Paid out, each 10% that \
you hold brings you a tenth, and the part for unsold and pool shares goes to nobody. Withheld, it \
all goes to the treasury.
The price then moves along the ladder. Compare the whole payout with the price of one 10% share:
- nothing paid: down 1 step
- up to half the price: no change
- more than half: up 1
- twice the price or more: up 2
- three times: up 3
- four times: up 4
So at £100, paying £60 moves it to £112, and paying £200 moves it to £126.
At {money(setup.edition.exempt_price)} or less, shares are outside the certificate limit. At £0 \
the company **closes** and its shares are lost. At {money(setup.ladder[-1])} the game ends.
The ladder: {", ".join(map(str, setup.ladder))}."""


def _trains(setup: Setup) -> str:
    stock, reached = _for_sale(setup), {phase.name for phase in setup.phases}
    trains = "\n".join(
        f"- **{name}-train**, {money(train.price)}: {stock[name]} in all"
        + (f", on sale from phase {train.on_sale_from}" if train.on_sale_from in reached else "")
        for name, train in setup.trains.items()
        if name in stock
    )
    phases = "\n".join(_phase(phase) for phase in setup.phases if phase.train in (None, *stock))
    receivers = " A company in receivership never sells one." if setup.printed_rules else ""
    return f"""\
A company buys trains at the end of its turn, from its treasury alone. It never has to own one. \
The bank sells them in this order:
{trains}
It may also buy a discarded train from the pool at full price, or another company's for any \
multiple of £10 that both agree on.{receivers}
The first train of some types starts a new **phase** at once:
{phases}
A company at the train limit cannot buy. If a new phase puts it over the limit, it discards trains \
to the pool, unpaid."""


def _phase(phase: Phase) -> str:
    start = f"the first {phase.train}-train" if phase.train else "the start"
    limit = f"up to {phase.train_limit} trains" if phase.train_limit else "no train limit"
    scraps = f"; **{phase.scraps}-trains are scrapped**" if phase.scraps else ""
    return (
        f"- **Phase {phase.name}**, from {start}: {phase.colours[-1]} tiles, {limit}, "
        f"{count(phase.operating_rounds, 'operating round')}{scraps}"
    )


def _receivership(setup: Setup) -> str:
    idle = "\nA minor in receivership does nothing at all, and drops a step each turn."
    selling = (
        "no other company may buy its trains"
        if setup.printed_rules
        else "whoever runs it answers offers for its trains"
    )
    return f"""\
A company is in **receivership** while no player holds 20% of it (40% of a minor). The first to \
buy up to that becomes its director. If the pool has only the director's certificate, you need an \
ordinary share to swap for it, and pay for one more.
Meanwhile it is run by the first player from priority who directs no company, or else by the \
player with priority. It builds and runs as usual, except that:
- it always withholds, so its price falls every turn
- it may **lease** one train of a type on sale, for {money(setup.edition.lease_price)} a turn
- it may spend beyond its treasury, if this turn's revenue can cover the difference
- {selling}
- it must buy a train from the bank or pool when it has the room, the cash and track that joins \
two stops, and it never buys from another company{idle if setup.minors_need_a_director else ""}"""


def _end(setup: Setup) -> str:
    bank = setup.terms(_player_counts(setup)[0]).bank
    return f"""\
The game ends in one of two ways:
- **The bank breaks.** It has {money(bank)}, less all the cash in players' hands; treasuries do \
not come out of it. Once a sale or a dividend leaves it below zero, everyone is still paid in \
full, and the game ends with that operating round. If it breaks in a stock round, one more \
operating round is played.
- **A price reaches {money(setup.ladder[-1])}.** The game ends at once, after that payout.
Your score is your cash, your shares at their market prices, and your privates at what they cost. \
Treasuries and trains count for nothing. The highest score wins, and equal scores share the win.
If you resign, your shares go to the pool and the rest to the bank. The last player left wins."""


def _units(setup: Setup) -> str:
    options = setup.options
    tables = "\n".join(
        f"- **{name}**: {listed(map(str, units.players), 'or')} players"
        for name, units in setup.edition.units.items()
    )
    kits = f"with {listed(options.kits)}" if options.kits else "with no kits"
    sixes = ". Its three 6-trains replace Unit 2's" if setup.printed_rules else ""
    return f"""\
1825 comes in three **units**, each with its own map and companies: 1 is the south, 2 the Midlands \
and 3 the north. Neighbouring units join up.
{tables}
**Kits** add to them:
- R1, R2, R3: Wales, the South West and Norfolk, with their minors. They need Unit 1, and nine \
players need one of them
- K5 (with Unit 2), K7 (with Unit 1): more minors
- K1, K6, D1: more tiles. D1 cannot go with the other two
- K3: later phases, with 6- and 7-trains and grey tiles{sixes}
- K2: special trains. It needs K3, and Unit 1 or 2
- U3+: 3T and U3 trains for Unit 3, which the sheet's numbers already have
- DB1, DB2, DB3: small revisions to tiles, the south-east and Scotland
These rules are for units **{options.units}**, {kits}. `/1825 setup` \
gives the figures for any table.{"" if setup.printed_rules else _UNCORRECTED}"""


_UNCORRECTED = """
This game follows 18xx.games on reserved hexes, a receiver's trains, a minor's lowest par and K3's \
6-trains. A new game with the sheet's numbers follows the printed rules on those."""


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
