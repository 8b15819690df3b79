"""Whole games through Discord's controls, with the money worked out here."""

from bot.cli import main
from engine.casting import LETTERS
from tests.bot.casting.driver import CastingDriver
from tests.bot.sim_server import labels, private_text
from tests.made_up_language import in_english


async def test_four_play_live_and_the_export_verifies_and_is_drawn(server, tmp_path, capsys):
    casting = await CastingDriver(server).start(timing="live")
    for director, swapped, bets, money in (
        (server.ann, False, (3, 0, 1), [3, 3, 2, 2]),
        (server.bob, True, (1, 1, 3), [4, 4, 3, 4]),
        (server.cleo, True, (0, 2, 1), [4, 4, 4, 7]),
        (server.dev, False, (3, 2, 2), [7, 6, 6, 10]),
    ):
        await casting.play_round(director, swapped=swapped, bets=bets)
        assert await casting.money() == money
    last = server.last()
    assert "**Dev** wins!\n🥇 1. **Dev** · $10m" in last.content
    assert [file.filename for file in last.attachments] == ["credits.png", "reveal.png"]
    assert "$10m" in private_text(await server.slash(server.dev, "stats"))

    export = tmp_path / "game.json"
    export.write_bytes(await server.export())
    assert main(["verify", str(export)]) == 0
    assert main(["render", str(export), "-o", str(tmp_path / "a.png"), "--picture", "reveal"]) == 0
    assert (tmp_path / "a.png").read_bytes() == await last.attachments[1].read()
    assert "Dev cast 3 of 3" in capsys.readouterr().out


async def test_eight_play_with_a_restart_in_mid_round(server, made_up):
    made_up.allow("So says", "Written across a restart", "Quite so")
    casting = await CastingDriver(server).start(8)
    ann, *agents = casting.people
    await casting.ask(ann)
    faces = [await casting.face(agent) for agent in agents]
    assert sorted(faces) == sorted(LETTERS)
    form = await server.use(server.bob, "casting.answer-form")
    await server.restart()
    await server.bob.submit_modal(form, {"answer": "Written across a restart"})
    for agent in agents[1:]:
        await casting.answer(agent, "Quite so")
    panel = await casting.place(ann, faces[:6])
    await server.restart()
    await casting.cast(ann, faces[6:], panel)
    assert [*map(in_english, labels(server.last()))][:8] == [f"{n} right" for n in range(8)]
    for agent, bet in zip(agents, range(1, 8), strict=True):
        await casting.bet(agent, bet)
    money = [7, 2, 2, 2, 2, 2, 2, 5]
    assert await casting.money() == money

    # From here on the first two agents are swapped, so five are right. Only the first bets on 5.
    for seat, director in enumerate(agents, 1):
        await casting.play_round(director, swapped=True, bets=(5, 4, 4, 6, 6, 7, 0))
        first, _, *recognised = (other for other in range(8) if other != seat)
        money[seat] += 5
        money[first] += 3
        for other in recognised:
            money[other] += 2
        assert await casting.money() == money
    assert "**Ann** wins!\n🥇 1. **Ann** · $28m" in in_english(server.last().content)


async def test_a_week_with_an_absent_agent_and_an_absent_director(server, casting):
    ann, bob, cleo, dev = casting.people

    # Dev neither answers nor bets.
    await casting.ask(ann)
    faces = [await casting.face(bob), await casting.face(cleo)]
    await casting.answer(bob, "Here")
    await casting.answer(cleo, "Present")
    await server.wait(hours=20)
    assert "I will pass on the question for you" in server.last().content
    await server.wait(hours=4)
    assert "**Dev** gives no answer" in server.last().content
    assert server.pinged(server.last()) == {ann.id}
    await casting.cast(ann, faces)
    await casting.bet(bob, 2)
    await server.restart()
    await casting.bet(cleo, 1)
    await server.wait(days=1)
    assert any("and gave no answer. No bet." in one.content for one in server.public()[-4:])
    assert await casting.money() == [2, 3, 2, 0]

    # Bob picks no question, places one answer, and goes away again.
    await server.wait(days=1)
    assert "**Bob** draws a question at random" in server.last_with_button("Answer").content
    faces = {agent: await casting.face(agent) for agent in (ann, cleo, dev)}
    for agent in faces:
        await casting.answer(agent, agent.name)
    await casting.place(bob, faces[ann])
    await server.restart()
    await server.wait(days=1)
    boxed = server.last_with_button("0 right").content
    assert "Chance placed 2 answers" in boxed
    right = [agent for agent, face in faces.items() if f"**{face}** · **{agent.name}**" in boxed]
    assert ann in right
    for agent, bet in ((ann, 0), (cleo, 0), (dev, len(right))):
        await casting.bet(agent, bet)
    money = [4, 3 + len(right), 2 + 2 * (cleo in right), 1 + 2 * (dev in right)]
    assert await casting.money() == money

    # Nobody is there for Cleo's round, and everybody for Dev's.
    await server.wait(days=2)
    assert any("Nobody answered" in message.content for message in server.public())
    await casting.play_round(dev, swapped=False, bets=(3, 0, 0))
    assert await casting.money() == [
        had + pay for had, pay in zip(money, (3, 2, 2, 3), strict=True)
    ]
    assert not (await server.table()).live
