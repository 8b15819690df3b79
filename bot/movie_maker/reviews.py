"""A film's review in one line, chosen by how its stars suit its genre and by its director's class.

Both are judged against the edition's own numbers, so any edition's films get fitting reviews.
Each line belongs to one director or one story, so no two films of a game share it.
"""

from engine.core.phrases import Language, Template
from engine.movie_maker import Edition
from engine.movie_maker.edition import Card, Genre
from engine.movie_maker.state import Film

_POOR_FIT = 0.5

# {lead} is the star who suits the genre better, and {support} is the other.
_TRIUMPH = (
    # Translators: a critic's quips; adapt them freely. {lead} and {support} are of either sex.
    Template("{director} has made a masterpiece, and will be telling us so for years."),
    Template("{lead}, {support}, {director}: start polishing the statuettes."),
    Template("Our critic wept, cheered, and paid to see it again."),
)
_WELL_CAST = (
    Template("{lead} and {support} were born for these parts."),
    Template("{lead} smoulders, {support} sparkles, and the queue goes round the block."),
    Template("{director} points the camera at {lead} and {support}, and wisely leaves it there."),
)
_SAVED_BY_ITS_STARS = (
    Template("{lead} and {support} triumph, despite the best efforts of {director}."),
    Template("Perfectly cast. {director} even gets some of it in focus."),
    Template("{lead} and {support} are superb whenever {director} finds them with the camera."),
)
_CARRIED = (
    Template("{lead} is magnificent. {support} appears to be in a different picture."),
    Template("{lead} carries the film, and for long stretches carries {support} too."),
    Template("See it for {lead}. Buy your choc ice when {support} comes on."),
)
_ONE_MISCAST = (
    Template("{support} has the look of someone who came in to ask the way."),
    Template("{lead} copes. {support} should have a word with that agent."),
    Template("Casting {support} was brave, and bravery is not always rewarded."),
)
_WASTED_DIRECTOR = (
    Template("Not even {director} can explain what {lead} and {support} are doing here."),
    Template("Every frame by {director} is a painting. Sadly, the cast is standing in it."),
)
_MISCAST = (
    Template("{lead} and {support} are so wrong for it that you cannot look away."),
    Template("{lead} and {support} seem to have been sent each other’s scripts."),
    Template("The locations give the performance of their lives."),
)
_WELL_DIRECTED = (
    Template("{director} spins a decent cast into something close to gold."),
    Template("The real star is {director}, as {director} would be the first to agree."),
)
_BADLY_DIRECTED = (
    Template("{lead} does fine work. {director} is understood to have been present."),
    Template("A willing cast, in search of the exit and of {director}."),
)
_STOLEN = (
    Template("{lead} steals every scene, and {support} is too polite to ask for them back."),
    Template("{support} is good, but this is the picture that {lead} will be remembered for."),
)
_FAIR = (
    Template("{lead} and {support} know their lines and miss the furniture."),
    Template("{director} delivers a beginning, a middle and an end, in that order."),
)

# By the genre's name, since an edition may keep an id and change what it stands for.
# Each has a line for each of the genre's stories.
_PRAISE = {
    "epic": (
        Template("Four hours long, and {lead} makes it feel like three."),
        Template("Empires fall, seas part, and nobody looks at anything but {lead}."),
        Template("They built a city for it, and {lead} is still the biggest thing there."),
    ),
    "historical": (
        Template("History was never this good, but then history did not have {lead}."),
        Template("{lead} wears the ruff as if born in it."),
        Template("We all knew how it ended, and {lead} still had us hoping."),
    ),
    "comedy": (
        Template("{lead} and {support} had even the usherettes on the floor."),
        Template("{lead} raises one eyebrow, and the balcony needs oxygen."),
        Template("The projectionist laughed so hard at {lead} that a reel went missing."),
    ),
    "musical": (
        Template("You will go in humming nothing and come out humming {lead}."),
        Template("{lead} dances as if the floor were paying for it."),
        Template("{lead} stops the show, and nobody wants it started again."),
    ),
    "western": (
        Template("{lead} rides tall, shoots straight and out-acts a very good horse."),
        Template("The town is not big enough for {lead}. Nor is the screen."),
        Template("{lead} says eleven words, and every one hits the tin can."),
    ),
    "horror": (
        Template("{lead} is terrifying. Our critic filed this from under the seat."),
        Template("After {lead}, the whole of Row F slept with the light on."),
        Template("{lead} smiles once. A nurse is on duty in the foyer."),
    ),
}
_SCORN = {
    "epic": (
        Template("Ten thousand extras, and any of them would have done better than {support}."),
        Template("The pillars are plaster, and still more moving than {support}."),
        Template("{support} faces the fall of an empire like someone missing a bus."),
    ),
    "historical": (
        Template("The costumes are of the period. {support} is of another."),
        Template("People went to the Tower for less than {support} does here."),
        Template("{support} says “forsooth” as if ordering it from a menu."),
    ),
    "comedy": (
        Template("{support} gets the biggest laughs, none of them on purpose."),
        Template("{support} reaches every punchline a day late."),
        Template("The custard pie has better timing than {support}."),
    ),
    "musical": (
        Template("{support} pursues the tune bravely, but it gets away."),
        Template("{support} has two left feet, and sings with both."),
        Template("The orchestra plays louder for {support}, out of kindness."),
    ),
    "western": (
        Template("{support} and the horse never come to an understanding."),
        Template("{support} is the slowest draw west of Ealing."),
        Template("{support} rides into the sunset, an hour too late."),
    ),
    "horror": (
        Template("The most frightening thing in it is the casting of {support}."),
        Template("{support} could not startle a pigeon."),
        Template("The dead rise, take one look at {support}, and lie down again."),
    ),
}


def review(edition: Edition, film: Film, say: Language) -> str:
    """The same cast always gets the same review.

    The directors who could earn a verdict have one of its lines each, while those last. The rest
    get their story's line. Only an edition with other genres or more stories has to share.
    """
    genre = edition.genre(film.story)
    _, director, *stars = (edition.cards[card] for card in film.cards)
    support, lead = sorted(stars, key=lambda star: _fit(star, genre))
    verdicts = {
        one.id: _fitting(edition, genre, edition.cards[one.id], lead, support)
        for one in edition.directors
    }
    lines = verdicts[director.id]
    place = [one for one, verdict in verdicts.items() if verdict is lines].index(director.id)
    by_genre = _SCORN if _fit(support, genre) <= _POOR_FIT else _PRAISE
    if place >= len(lines):
        lines = by_genre.get(genre.name.casefold(), lines)
        place = [one.id for one in edition.stories if one.genre == genre.id].index(film.story)
    line = lines[place % len(lines)](director=director.name, lead=lead.name, support=support.name)
    # A name such as John Haines Jnr. can end a sentence.
    return say(line).replace("..", ".")


def _fit(star: Card, genre: Genre) -> float:
    """What a star adds to this genre, as a share of what they add to their best."""
    return star.worth[genre.id] / max(star.worth.values())


def _fitting(
    edition: Edition, genre: Genre, director: Card, lead: Card, support: Card
) -> tuple[Template, ...]:
    classes = {one.worth for one in edition.directors}
    is_best = director.worth[genre.id] == max(classes) != min(classes)
    is_worst = director.worth[genre.id] == min(classes) != max(classes)
    if _fit(support, genre) == 1:
        return _SAVED_BY_ITS_STARS if is_worst else _TRIUMPH if is_best else _WELL_CAST
    if _fit(lead, genre) <= _POOR_FIT:
        return _WASTED_DIRECTOR if is_best else _MISCAST
    if _fit(support, genre) <= _POOR_FIT:
        return _CARRIED if _fit(lead, genre) == 1 else _ONE_MISCAST
    if is_best or is_worst:
        return _WELL_DIRECTED if is_best else _BADLY_DIRECTED
    return _STOLEN if _fit(lead, genre) == 1 else _FAIR
