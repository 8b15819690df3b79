"""What players are shown in one language, for whoever checks its translation.

The real bot plays in SimCord. Ann's and Maud's private answers are printed with the channel's
messages. No line is printed twice, so a message shows only what has not been seen before.
"""

from tests.bot.transcripts import games, lessons, tour

SCRIPTS = {
    "movie-maker": games.movie_maker,
    "casting": games.casting,
    "lca": games.lca,
    "1825": games.railway_1825,
    "movie-maker-lesson": lessons.movie_maker,
    "casting-lesson": lessons.casting,
    "1825-lesson": lessons.railway_1825,
    "tour": tour.shared_commands,
    "rules": tour.help_and_rules,
}
