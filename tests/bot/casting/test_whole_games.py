"""Whole games through Discord's controls, with the money worked out here."""

from bot.cli import main
from engine.casting import LETTERS
from tests.bot.casting.crew import Crew
from tests.bot.club import choose, labels, press, private, said


async def play_round(crew, director, *, swapped, bets):
    """Everyone is recognised but for the first two agents, if they are `swapped`."""
    agents = [one for one in crew.people if one is not director]
    await crew.ask(director)
    faces = [await crew.face(agent) for agent in agents]
    for agent in agents:
        await crew.answer(agent, f"So says {agent.name}")
    await crew.cast(director, [faces[1], faces[0], *faces[2:]] if swapped else faces)
    for agent, bet in zip(agents, bets, strict=True):
        await crew.bet(agent, bet)


async def test_four_play_live_and_the_export_verifies_and_is_drawn(club, tmp_path, capsys):
    crew = await Crew(club).start(timing="live")
    for director, swapped, bets, money in (
        (club.ann, False, (3, 0, 1), [3, 3, 2, 2]),
        (club.bob, True, (1, 1, 3), [4, 4, 3, 4]),
        (club.cleo, True, (0, 2, 1), [4, 4, 4, 7]),
        (club.dev, False, (3, 2, 2), [7, 6, 6, 10]),
    ):
        await play_round(crew, director, swapped=swapped, bets=bets)
        assert await crew.money() == money
    last = club.last()
    assert "**Dev** wins, with $10m" in last.content
    assert [one.filename for one in last.attachments] == ["reveal.png", "credits.png"]
    assert "$10m" in said(await club.slash(club.dev, "stats"))

    export = tmp_path / "game.json"
    export.write_bytes(await club.export())
    assert main(["verify", str(export)]) == 0
    assert main(["render", str(export), "-o", str(tmp_path / "a.png"), "--picture", "reveal"]) == 0
    assert (tmp_path / "a.png").read_bytes() == await last.attachments[0].read()
    assert "Dev cast 3 of 3" in capsys.readouterr().out


async def test_eight_play_with_a_restart_in_mid_round(club):
    crew = await Crew(club).start(8)
    ann, *agents = crew.people
    await crew.ask(ann)
    faces = [await crew.face(agent) for agent in agents]
    assert sorted(faces) == sorted(LETTERS)
    form = await press(club.bob, club.last(), "Answer")
    await club.restart()
    await club.bob.submit_modal(form, {"answer": "Written across a restart"})
    for agent in agents[1:]:
        await crew.answer(agent, "Quite so")
    desk = await crew.place(ann, faces[:6])
    await club.restart()
    await press(ann, private(await choose(ann, desk, "Put it", faces[6])), "It's in the box")
    assert labels(club.last())[:8] == [f"{n} right" for n in range(8)]
    for agent, bet in zip(agents, range(1, 8), strict=True):
        await crew.bet(agent, bet)
    money = [7, 2, 2, 2, 2, 2, 2, 5]
    assert await crew.money() == money

    # From here on the first two agents are swapped, so five are right. Only the first bets on 5.
    for seat, director in enumerate(agents, 1):
        await play_round(crew, director, swapped=True, bets=(5, 4, 4, 6, 6, 7, 0))
        first, _, *recognised = (other for other in range(8) if other != seat)
        money[seat] += 5
        money[first] += 3
        for other in recognised:
            money[other] += 2
        assert await crew.money() == money
    assert "**Ann** wins, with $28m" in club.last().content


async def test_a_week_with_an_absent_agent_and_an_absent_director(club, crew):
    ann, bob, cleo, dev = crew.people

    # Dev neither answers nor bets.
    await crew.ask(ann)
    faces = [await crew.face(bob), await crew.face(cleo)]
    await crew.answer(bob, "Here")
    await crew.answer(cleo, "Present")
    await club.wait(hours=20)
    assert "I will pass on the question for you" in club.last().content
    await club.wait(hours=4)
    assert "**Dev** gives no answer" in club.last().content
    assert club.pinged(club.last()) == {ann.id}
    await crew.cast(ann, faces)
    await crew.bet(bob, 2)
    await club.restart()
    await crew.bet(cleo, 1)
    await club.wait(days=1)
    assert "and gave no answer. No bet." in club.showing("Pick a").content
    assert await crew.money() == [2, 3, 2, 0]

    # Bob picks no question, places one answer, and goes away again.
    await club.wait(days=1)
    assert "**Bob** draws a question at random" in club.showing("Answer").content
    faces = {agent: await crew.face(agent) for agent in (ann, cleo, dev)}
    for agent in faces:
        await crew.answer(agent, agent.name)
    await crew.place(bob, faces[ann])
    await club.restart()
    await club.wait(days=1)
    boxed = club.showing("0 right").content
    assert "Chance placed 2 answers" in boxed
    right = [one for one, face in faces.items() if f"**{face}** · **{one.name}**" in boxed]
    assert ann in right
    for agent, bet in ((ann, 0), (cleo, 0), (dev, len(right))):
        await crew.bet(agent, bet)
    money = [4, 3 + len(right), 2 + 2 * (cleo in right), 1 + 2 * (dev in right)]
    assert await crew.money() == money

    # Nobody is there for Cleo's round, and everybody for Dev's.
    await club.wait(days=2)
    assert any("Nobody answered" in one.content for one in club.public())
    await play_round(crew, dev, swapped=False, bets=(3, 0, 0))
    assert await crew.money() == [had + pay for had, pay in zip(money, (3, 2, 2, 3), strict=True)]
    assert not (await club.table()).live
