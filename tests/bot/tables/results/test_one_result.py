"""A game has one result, and every place that shows it agrees."""

import json
from dataclasses import replace
from random import Random

import pytest

from bot.cli import main
from bot.hosting.english import listed
from bot.tables import moves
from bot.tables.results.skill import NEWCOMER, rate
from engine.movie_maker.state import ToRoll
from tests.bot.casting.driver import CastingDriver
from tests.bot.commands.test_server_editions import upload
from tests.bot.privacy.test_names_and_erasure import on_disk
from tests.bot.seasons.test_seasons import Cup
from tests.bot.sim_server import press, private, private_text
from tests.bot.tables.players.test_absence_and_leaving import erase
from tests.bot.tables.results import views
from tests.bot.tables.results.views import final_picture, last_result, ratings, record, standings_in
from tests.engine.movie_maker.table import about_to_land, with_producer


async def resign(server, *people):
    for person in people:
        await server.slash(person, "game resign", confirm=True)


async def buy_last_card(server):
    def last_card(state):
        state = about_to_land(state, "Production Card")
        return replace(state, position=replace(state.position, cards_left=1), deck=state.deck[:1])

    while not isinstance((await server.loaded()).state.position.question, ToRoll):
        await server.play_by_default(1)
    await server.arrange(last_card)
    buyer = await server.awaited_player()
    await server.slash(buyer, "roll")
    await server.slash(buyer, "buy")


async def play_until_a_company_has_operated(server):
    """In 1825, defaults only pass, and so the computer chooses the moves."""
    loaded = await server.loaded()
    computer = loaded.game.computers.players[loaded.game.computers.stand_in](
        loaded.rules, Random(1)
    )
    while not (await server.loaded()).view().position.active:
        await server.play_as(computer.choose, 1)
    await server.play_one_round()


async def whole_log(server):
    page = private(await server.slash(server.mod, "game log"))
    text = page.content
    while "Page 1 of" not in page.content:
        page = private(await press(server.mod, page, "Earlier"))
        text = f"{page.content}\n{text}"
    return text


async def test_joint_winners_of_casting_are_rated_above_the_third(server):
    await CastingDriver(server).start()
    await server.play_one_round()
    await server.arrange(lambda s: replace(s, position=replace(s.position, money=(3, 3, 2, 0))))
    await server.play_by_default(99)
    assert await ratings(server, "casting") == {"Ann": 1100, "Bob": 1100, "Cleo": 1017, "Dev": 868}


async def test_a_stood_in_seat_that_ends_richest_does_not_get_the_trophy(server):
    await server.start(3)
    await server.slash(server.mod, "mod replace", player=server.cleo)
    await server.play_one_round()
    await server.arrange(lambda state: with_producer(state, 2, cash=10**8))
    await server.arrange(lambda state: with_producer(state, 1, cash=10**7))
    await buy_last_card(server)

    last = last_result(server)
    status = private_text(await server.slash(server.cleo, "game status"))
    assert standings_in(status)[-3:] == standings_in(last.content)
    assert "£100," not in status
    assert "🏆 **Bob** wins!" in last.content
    assert standings_in(last.content)[2] == (3, "Cleo", "absent at the end")
    assert final_picture(last).startswith("Awards night. Bob wins! Bob: £")
    assert final_picture(last).count("Cleo: absent, ") == 1


async def test_with_everyone_absent_nobody_wins_anywhere(server):
    await CastingDriver(server).start()
    await server.wait(days=12)
    last = last_result(server)
    assert "Nobody wins this game." in last.content
    assert final_picture(last).endswith("Nobody wins.")
    assert "finished with no winner" in (await views.in_history(server)).content
    assert await ratings(server, "casting") == {}


async def test_a_bankrupt_is_in_the_last_standings_and_has_no_medal(movie_maker, server):
    await movie_maker.give(0, cash=0)
    await movie_maker.land("Star Trouble")
    await buy_last_card(server)
    assert "▫️ 3. **Ann** · bankrupt" in last_result(server).content
    assert "▫️ 3. **Ann** · bankrupt" in (await views.in_history(server)).content


async def test_the_log_keeps_a_replaced_players_moves_under_their_name(server):
    await server.start(3)
    await server.play_one_round()
    before = (await whole_log(server)).rpartition("\n")[0]
    await server.slash(
        server.mod, "mod replace", player=server.ann, newcomer=server.dev, confirm=True
    )
    await server.slash(server.mod, "mod kick", player=server.bob, confirm=True)
    await server.restart()
    assert (await whole_log(server)).startswith(before)


async def test_a_kicked_player_keeps_their_name_until_they_erase_it(server):
    server.people[1] = kicked = server.member("Zebedee")
    await CastingDriver(server).start()
    await server.play_one_round()
    await server.slash(server.mod, "mod kick", player=kicked, confirm=True)
    await server.play_by_default(99)
    assert "**Zebedee** gives no answer." in await whole_log(server)
    assert standings_in(last_result(server).content)[-1] == (4, "Zebedee", "left the game")

    await erase(kicked, server)
    assert "**A former player** gives no answer." in await whole_log(server)
    assert on_disk(server, "Zebedee", kicked.id) == []


async def test_the_computer_cannot_win_from_a_seat_that_it_minds(server):
    await server.start(3)
    await server.slash(server.mod, "mod kick", player=server.cleo, confirm=True)
    await resign(server, server.bob, server.ann)
    assert "Nobody wins this game." in last_result(server).content
    assert {name for _, name, _ in standings_in(last_result(server).content)} == {
        "Ann",
        "Bob",
        "Cleo",
    }


@pytest.mark.parametrize(("game", "players"), [("movie-maker", 4), ("casting", 4), ("1825", 2)])
async def test_a_game_resigned_before_any_play_counts_for_nothing(server, game, players):
    await server.start(players, game=game)
    while (await server.table()).live:  # a resignation on turn passes the turn on
        await resign(server, await server.awaited_player())
    assert "did not play a full round" in last_result(server).content
    assert await ratings(server, game) == {}
    assert [await record(server, person, game) for person in server.people] == [(0, 0)] * 4


@pytest.mark.parametrize("operated", [False, True])
async def test_1825_counts_only_once_a_company_has_operated(server, operated):
    await server.start(2, game="1825")
    await server.play_one_round()
    if operated:
        await play_until_a_company_has_operated(server)
    await resign(server, server.bob)
    assert await record(server, server.ann, "1825") == (operated, operated)


async def test_computers_playing_a_game_out_do_not_make_it_count(server):
    await server.lobby(server.people[:2], variant="short")
    await server.slash(server.mod, "game options", computers=2)
    await server.slash(server.mod, "game start")
    await resign(server, server.ann, server.bob)
    assert await record(server, server.ann, "movie-maker") == (0, 0)


async def test_an_edition_of_the_servers_own_sets_no_best_score(server):
    await upload(server)
    await server.start(2, edition="Rich")
    await server.play_one_round()
    await resign(server, server.bob)
    assert await record(server, server.ann, "movie-maker") == (1, 1)
    for options in ({}, {"versus": server.bob}):
        assert "Best score" not in private_text(await server.slash(server.ann, "stats", **options))


async def play_season_table(server, cup, round_, order):
    """Play a round at its one table, and end it with the players in this order."""
    home, (server.channel,) = server.channel, cup.threads(round_)
    await server.play_one_round()
    for place, person in enumerate(order):
        seat = (await server.table()).seat_of(person.id)
        await server.arrange(lambda s, at=seat, n=place: with_producer(s, at, cash=(9 - n) * 10**7))
    await buy_last_card(server)
    server.channel = home


async def test_a_correction_reaches_stats_and_the_ratings_of_later_games(server):
    ann, bob, cleo, _ = server.people
    cup = await Cup(server).open(3, rounds=2, final=False)
    await cup.start()
    await play_season_table(server, cup, "round 1", [ann, bob, cleo])
    await play_season_table(server, cup, "round 2", [bob, cleo, ann])
    await server.slash(server.mod, "season correct", player=ann, round=1, place=3, reason="Oops")

    assert await record(server, bob, "movie-maker", season="Spring Cup") == (2, 2)
    assert await record(server, ann, "movie-maker", season="Spring Cup") == (0, 2)
    assert await record(server, bob, "movie-maker") == (2, 2)
    as_if_played_so = rate(rate([NEWCOMER] * 3, [3, 1, 2]), [3, 1, 2])
    points = [round(skill.points) for skill in as_if_played_so]
    assert await ratings(server, "movie-maker") == dict(
        zip(["Ann", "Bob", "Cleo"], points, strict=True)
    )
    corrected = last_result(server, *cup.threads("round 1"))
    assert "won by **Bob**" in corrected.content
    assert final_picture(corrected).startswith("Awards night. Bob wins!")


async def test_a_champion_on_fewer_points_is_said_to_have_won_the_final(server):
    ann, bob, cleo, _ = server.people
    cup = await Cup(server).open(3, rounds=1, table_size=3)
    await cup.start()
    await play_season_table(server, cup, "round 1", [ann, bob, cleo])
    await play_season_table(server, cup, "final", [bob, ann, cleo])
    assert "**Bob** is the champion. **Bob** won the final" in cup.message.content
    assert "1. **Bob**: place 1 in the final; 30 points" in cup.message.content
    assert "1. Bob, 30, won the final" in cup.message.attachments[0].description


async def test_a_season_that_ends_early_says_why(server):
    cup = await Cup(server).open(2)
    await cup.start()
    await server.slash(server.mod, "season remove", player=server.bob)
    await cup.finish(*cup.threads())
    for text in (cup.message.content, cup.announced()):
        assert "ended after round 1, as too few entrants were left for a table" in text


async def disturb(server, random, in_season):
    """One of the things that make a result differ from the scores."""
    loaded, spare = await server.loaded(), server.member(f"Spare{random.randrange(10**6)}")
    members = loaded.table.members
    playing = [members[seat].user_id for seat in loaded.people()]
    player = random.choice([person for person in server.people if person.id in playing])
    match random.choice(["replace", "stand in", "kick", "resign", "erase"]):
        case "replace" if in_season:
            await server.slash(server.mod, "season substitute", player=player, newcomer=spare)
        case "replace":
            await server.slash(
                server.mod, "mod replace", player=player, newcomer=spare, confirm=True
            )
        case "stand in":
            await server.slash(server.mod, "mod replace", player=player, confirm=True)
        case "kick":
            await server.slash(server.mod, "mod kick", player=player, confirm=True)
        case "resign":
            await resign(server, player)
        case "erase":
            await erase(player, server)
    server.people.append(spare)


@pytest.mark.parametrize("seed", range(12))
async def test_every_view_of_a_result_agrees(server, seed, tmp_path):
    random, game = Random(seed), ("movie-maker", "casting", "1825")[seed % 3]
    in_season, rating = seed % 2 == 0, "unrated" if seed % 5 == 0 else "rated"
    home, results = server.channel, server.guild.create_text_channel("results")
    await server.env.settle()
    await server.slash(server.mod, "setup", results_channel=results)
    if in_season:
        cup = Cup(server)
        await (
            await cup.open(4, game=game, rounds=1, final=False, options=f"rating {rating}")
        ).start()
        (server.channel,) = cup.threads()
    else:
        await server.start(4, game=game, rating=rating)
    await (play_until_a_company_has_operated(server) if game == "1825" else server.play_one_round())
    for _ in range(2):
        await disturb(server, random, in_season)
        await server.play_by_default(random.randrange(4))
    while (loaded := await server.loaded()).table.live:
        # Computers would take long over the rest, so the last people end it on the clock.
        if in_season:
            await server.slash(server.mod, "mod timing", timing="relaxed")
            await server.wait(days=(await server.bot.services.seasons.get(1)).plan.days + 1)
        elif game == "casting":
            await server.play_by_default(99)
        else:
            seat = next((s for s in loaded.in_play() if loaded.table.members[s].computer), None)
            seat = loaded.in_play()[0] if seat is None else seat
            with server.bot_scope():
                async with server.bot.services.tables.change(loaded.table.id) as change:
                    await moves.resign(change, seat)
            await server.env.settle()
    table_channel, server.channel = server.channel, home
    if in_season:
        season = await server.bot.services.seasons.get(1)
        for entrant in random.sample([one for one in season.entrants if one.user_id], 2):
            person = next(one for one in server.people if one.id == entrant.user_id)
            await server.slash(
                server.mod, "season correct", player=person, round=1, place=1, reason="x"
            )

    last, past = last_result(server, table_channel), await views.in_history(server)
    standings = standings_in(last.content)
    winners = [name for place, name, _ in standings if f"🥇 {place}. **{name}**" in last.content]
    assert standings_in(past.content) == standings
    assert standings_in(last_result(server, results).content) == standings
    assert (
        standings_in(private_text(await press(server.mod, past, "Log")))[-len(standings) :]
        == standings
    )

    export = await views.exported(server, past)
    seated = [(row["place"], export["players"][row["seat"]]) for row in export["standings"]]
    assert seated == [(place, name) for place, name, why in standings if why != "was replaced"]
    (tmp_path / "game.json").write_text(json.dumps(export))
    assert main(["verify", str(tmp_path / "game.json")]) == 0
    verdict = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'}!"
    for shown in (last, private(await press(server.mod, past, "Pictures"))):
        assert (verdict if winners else "Nobody wins.") in final_picture(shown)

    places = {name: place for place, name, _ in standings}
    for person in server.people:
        own = (int(person.name in winners), int(person.name in places))
        assert await record(server, person, game) == (own if rating == "rated" else (0, 0))
        if in_season:
            assert await record(server, person, game, season="Spring Cup") == own
    points = await ratings(server, game)
    assert sorted(points, key=places.get) == sorted(points, key=lambda name: -points[name])
    if in_season:
        in_csv = {row["Name"]: int(row["Round 1 place"]) for row in await cup.rows()}
        assert sum(int(row["Wins"]) for row in await cup.rows()) == len(winners)
        assert sorted(in_csv.values()) == [place for place, _ in seated]
        assert all(in_csv[name] == places[name] for name in in_csv.keys() & points.keys())
