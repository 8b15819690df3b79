"""The rules in short, for `/rules`."""

from engine.casting.contracts import AGENTS_FEE, DIRECTORS_FEE, bet_prize
from engine.casting.names import dollars
from engine.casting.play import FEWEST_TO_GO_ON
from engine.core.phrases import Phrase, Text, phrase

TOPICS: dict[Phrase, Text] = {
    phrase("A round", context="topic of Casting"): phrase(
        "One player is the Director. Everyone else is an agent, who secretly speaks for one of "
        "seven faces.\n"
        "1. The Director picks a question.\n"
        "2. Each agent answers as their face would, hoping to be recognised.\n"
        "3. The Director puts each answer under a face.\n"
        "4. The agents secretly bet on how many are right.\n"
        "5. All is revealed and paid.\n"
        "Everyone directs once. The most money wins, and a tie shares the win."
    ),
    phrase("Answers", context="topic of Casting"): phrase(
        "Write what your face would say. You may not describe their looks, or give hints "
        "afterwards: I cannot judge that, so the table does. An answer is public at once, and "
        "final. No two agents have the same face, and some faces may have no agent."
    ),
    phrase("Directing", context="topic of Casting"): phrase(
        "Your card has three questions, less any that this game has heard. Once the answers are "
        "in, put each under a different face. Nobody sees you rearrange them. "
        "**It's in the box!** shows the table your placement, which is then final."
    ),
    phrase("Bets and money", context="topic of Casting"): phrase(
        "Each agent secretly bets on how many answers are under the right face, and may change "
        "that until the last bet is in.\n"
        "- The Director earns {directors_fee} for each that is right.\n"
        "- An agent who is recognised earns {agents_fee}.\n"
        "- An exact bet earns {small} with 4 players, {medium} with 5 or 6, "
        "and {large} with 7 or 8.",
        directors_fee=dollars(DIRECTORS_FEE),
        agents_fee=dollars(AGENTS_FEE),
        small=dollars(bet_prize(4)),
        medium=dollars(bet_prize(5)),
        large=dollars(bet_prize(7)),
    ),
    phrase("Absence and leaving", context="topic of Casting"): phrase(
        "An agent who runs out of time gives no answer, or no bet. A Director who does gets a "
        "random question, or has the remaining answers placed at random.\n"
        "One who leaves loses their round as Director, earns no more and cannot win. With fewer "
        "than {fewest} players left, the game ends and is scored.",
        fewest=FEWEST_TO_GO_ON,
    ),
}
