"""Scripts for the commands that belong to no table: seasons, lists, records and settings."""

from bot.bench.commands.script import SUGGESTED, Person, Place, Scripts
from bot.bench.movie_maker.commands import largest_edition_file

scripts = Scripts()


@scripts.add()
async def deals(place: Place) -> None:
    """This comes before the season, while the server's newest games are whole ones."""
    await place.moderator.type("mod deals", everywhere=True)


@scripts.add()
async def season(place: Place) -> None:
    """This comes early, since the tables that it opens are a quarter of the server's."""
    moderator, name = place.moderator, place.server.coming_season
    *_, leaver, removed, replaced, last = (Person(place, user) for user in place.server.entrants)
    await last.type("season standings")
    await last.press("season.sign-up", "season.withdraw-ask")
    await last.type("season join")
    await moderator.type("season start")
    await leaver.type("season withdraw")
    await leaver.press("season.withdraw")
    await moderator.type("season remove", player=removed.user)
    await moderator.type("season substitute", player=replaced.user, newcomer=place.newcomer().user)
    await moderator.type("season extend", days=2)
    await moderator.type("season move", season=name)
    await last.type("season standings", season=name)
    await moderator.type("season cancel")
    await moderator.press("season.cancel")
    await moderator.type("season new", name="Summer", options=SUGGESTED)


@scripts.add()
async def past_season(place: Place) -> None:
    entrant, name = Person(place, place.server.entrants[2]), place.server.finished_season
    await entrant.type("season standings", season=name)
    await entrant.press("season.mine", "season.export")
    await entrant.type("season export", season=name)
    await entrant.type("stats", season=name)
    await entrant.type("game history", season=name)
    await place.moderator.type(
        "season correct",
        season=name,
        player=place.server.first_winner,
        round=1,
        place=4,
        reason="A slip",
    )


@scripts.add()
async def records(place: Place) -> None:
    regular, rival = Person(place, place.server.regulars[0]), place.server.regulars[1]
    await regular.type("stats", versus=rival)
    await regular.type("stats")
    await regular.press("stats.page", "stats.post")
    await regular.type("game history", player=rival)
    await regular.type("game history")
    await regular.press("history.older", "history.older", "history.newer", "history.open")
    await regular.press("past.log", "past.export", "past.pictures", "past.replay")


@scripts.add()
async def lists(place: Place) -> None:
    member, moderator = Person(place, place.server.regulars[0]), place.moderator
    await member.type("mygames")
    await member.type("games")
    await member.press("games.page")
    await moderator.type("mod games")
    await member.type("help")
    await member.type("rules", topic=SUGGESTED)
    await member.press("rules.topic")


@scripts.add()
async def practice(place: Place) -> None:
    learner = place.newcomer()
    await learner.type("help")
    await learner.press("practice.learn")
    await learner.press_unshown("practice.play-on")
    await learner.type("practice", game="1825", start="game")
    await learner.press("rail.pass", "practice.undo", "practice.more", "practice.log")
    await learner.type("practice")
    await learner.press("practice.more", "practice.dm")
    await learner.type("practice")
    await learner.press("practice.more", "practice.again", "practice.more", "practice.find")
    await learner.press("find.leave")
    await learner.type("practice")
    await learner.press("practice.more", "practice.delete")


@scripts.add()
async def lessons(place: Place) -> None:
    learner = place.newcomer()
    await learner.type("practice", game="casting")
    await learner.press("casting.lesson-face", "casting.lesson-say", "casting.bet")
    await learner.type("practice", game="1825")
    await learner.press("rail.lesson-buy", "rail.lesson-buy", "rail.pass", "rail.turn")


@scripts.add()
async def finding_players(place: Place) -> None:
    first, second = place.newcomer(), place.newcomer()
    await first.type("game find")
    await first.press("find.choose", "find.leave")
    await first.type("game find", players=2)
    await second.type("game find", game="movie-maker", players=2)


@scripts.add()
async def settings(place: Place) -> None:
    member, moderator = Person(place, place.server.regulars[0]), place.moderator
    await member.type("notify", zone="Lisbon", quiet="23-7")
    await member.type("notify", zone="IST")
    await member.press("notify.zone")
    await moderator.type("setup", starters="everyone", games=SUGGESTED)
    file = place.session.discord.upload("Large.toml", largest_edition_file())
    await moderator.type("mod edition upload", game="movie-maker", file=file)
    await moderator.type("mod edition list", game="movie-maker")
    await moderator.press("edition.default")
    await moderator.type("mod edition default", game="movie-maker", name="Large")
    await moderator.type("mod edition download", game="movie-maker")
    await moderator.type("game new")
    await moderator.press("lobby.options", "lobby.edition", "lobby.cancel-ask", "lobby.cancel")
    await moderator.type("mod edition remove", game="movie-maker", name="Large")


@scripts.add()
async def erasure(place: Place) -> None:
    regular = Person(place, place.server.regulars[1])
    await regular.type("privacy")
    await regular.press("privacy.ask", "privacy.erase")
