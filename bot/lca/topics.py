"""The rules in short, for `/rules`."""

from engine.core.phrases import Phrase, Text, phrase

TOPICS: dict[Phrase, Text] = {
    phrase("The idea", context="topic of Lights, Camera, Action!"): phrase(
        "You play an actor, and each adventure is a film. One person is the GM, who directs and "
        "has the last word. I keep the story, the sheets, the dice and the order of play.\n"
        "Make an actor with **New actor** or `/lca actor new`. The GM casts them in a role, and "
        "their Fame grows from film to film."
    ),
    # Translators: "Add to the film" is the name of a command, which stays English.
    phrase("Posts", context="topic of Lights, Camera, Action!"): phrase(
        "**Say or do**, or `/lca say`, posts as your character, with a check if you like. A "
        "message of your own has **Add to the film** in its Apps menu. **My last post** corrects "
        "or withdraws your latest.\n"
        "After each of the GM's posts, the **spotlight** is on the players in the scene. When "
        "all have posted or pressed **Pass**, I call the GM. If your time runs out you pass, and "
        "nothing else happens. Anyone may post at any time."
    ),
    phrase("Actors", context="topic of Lights, Camera, Action!"): phrase(
        "**Body** is everything physical, **Smarts** everything mental, and **Style** looks and "
        "charm. Each is rolled on two dice. **Fame** starts at 3. An **occupation** gives +1 "
        "where it helps.\n"
        "A role has a status, usually the actor's own:\n"
        "- Extra (Fame 3-4): no bonus\n"
        "- Co-Star (5-6): +1 to the best attribute\n"
        "- Star (7-10): +1 to all three\n"
        "- Superstar (11): +2 to the best, +1 to the others"
    ),
    phrase("Checks", context="topic of Lights, Camera, Action!"): phrase(
        "Roll two dice, at or under the attribute plus the role's bonus, the occupation, the "
        "GM's modifier and any wounds. Trivial is +4, easy +2, hard -2 and very hard -4.\n"
        "A 2 always succeeds, and is a critical unless the target was under 3. A 12 always "
        "fails, and is a fumble unless the target was over 11.\n"
        "In an **opposed check** both sides roll, and the modifier counts against the second. "
        "One prevails only by succeeding where the other fails."
    ),
    phrase("Fame checks", context="topic of Lights, Camera, Action!"): phrase(
        "Roll at or under your Fame to do the impossible, survive a mortal wound or overturn a "
        "bad result. Nothing modifies it. You have as many in each film as you have Fame, and "
        "failed ones count."
    ),
    phrase("Fights", context="topic of Lights, Camera, Action!"): phrase(
        "The highest Fame acts first. Ties roll two dice, and act at once if they tie again. You "
        "may wait, and cut in later in the round.\n"
        "Say your goal. An attacker says whether to scratch, wound or kill, and checks. On a hit "
        "the defender checks too, and the GM says what happened.\n"
        "Wounded is -2 on checks, and badly wounded -4. A stun costs one die's worth of turns. "
        "There are no hit points. Anyone may flee or surrender."
    ),
    phrase("Directing", context="topic of Lights, Camera, Action!"): phrase(
        "**Direct** on the film's newest message, or `/lca direct`, opens your private panel. "
        "Give the film a **Title**, **Cast** the actors, and move on by **Scene** and "
        "**Narrate**, which also speaks for the supporting cast. **Spotlight** says whom the "
        "scene waits for.\n"
        "**Call a check** asks for a roll that the player makes in one tap, or rolls behind the "
        "screen. **Goons and others** adds supporting cast, and remembers them. **Start a "
        "fight** runs one.\n"
        "Pick a character to rename, harm, heal or write them out, or to change any figure. "
        "**Hand over** gives the film to another GM, and **Wrap** ends it. Each also has a "
        "command."
    ),
    phrase("After the film", context="topic of Lights, Camera, Action!"): phrase(
        "At the wrap each actor checks their best attribute, unmodified. Success is worth 1 "
        "Fame, and the GM may award 1 more for an outstanding performance. Fame stops at 11. "
        "Nothing else ever rises, and wounds end with the film."
    ),
}
