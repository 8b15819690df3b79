"""A round of Casting as each person meets it."""

import json
from dataclasses import replace

import pytest

from bot.casting import CastingGame
from bot.cli import main
from bot.ui.text import plain
from engine.core import Unreadable
from tests.bot.casting.crew import Crew
from tests.bot.club import choose, controls, labels, press, private, said


async def answered(crew):
    director, *agents = crew.people
    await crew.ask(director)
    for agent in agents:
        await crew.answer(agent, f"So says {agent.name}")


async def test_the_lobby_offers_no_computer(club):
    lobby = await club.lobby(club.people, game="casting", timing="live")
    assert not any("computer" in label for label in labels(lobby))
    assert "computer" in await club.unchanged_by(club.slash(club.mod, "game options", computers=1))
    await club.slash(club.mod, "game options", choose="director 6")
    assert "only 4 players" in await club.unchanged_by(club.slash(club.mod, "game start"))


async def test_each_step_pings_only_those_who_must_act(club, crew):
    agents = {club.bob.id, club.cleo.id, club.dev.id}
    assert club.pinged(club.last()) == {club.ann.id}
    await crew.ask(club.ann)
    assert club.pinged(club.last()) == agents
    for agent, called in ((club.bob, set()), (club.cleo, set()), (club.dev, {club.ann.id})):
        await crew.answer(agent, "Well")
        assert club.pinged(club.last()) == called
    await crew.cast(club.ann, "CAS")
    prompt = club.last()
    assert (club.pinged(prompt), prompt.attachments[0].filename) == (agents, "line-up.png")
    assert "You bet on 2" in said(await crew.bet(club.bob, 2))
    assert "chosen already" in await club.unchanged_by(crew.bet(club.bob, 2))
    assert (club.last().id, str(club.bob.id) in club.last().content) == (prompt.id, False)


async def test_nothing_public_differs_with_the_tickets_or_the_bets(club, crew):
    async def public():
        export = json.loads(await club.export())
        posts = [(m.content, [a.description for a in m.attachments]) for m in club.public()]
        log = said(await club.slash(club.mod, "game log"))
        standing = said(await club.slash(club.mod, "game status")).split("💰")[1]
        (picture,) = private(await club.slash(club.mod, "casting lineup")).attachments
        return export, posts, log, standing, picture.description, await picture.read()

    def redealt(state):
        return replace(state, tickets={at: (face + 1) % 7 for at, face in state.tickets.items()})

    await answered(crew)
    before = await public()
    await crew.place(club.ann, "CA")
    assert await public() == before
    await crew.cast(club.ann, "S")
    await crew.bet(club.bob, 1)
    before, face = await public(), await crew.face(club.bob)
    await crew.bet(club.bob, 3)
    with club.backstage():
        async with club.bot.tables.changing((await club.table()).id) as change:
            change.session = replace(change.session, state=redealt(change.session.state))
    assert await crew.face(club.bob) != face
    assert await public() == before
    assert "You have bet on 3" in said(await club.slash(club.bob, "game status"))


async def test_the_director_rearranges_on_a_private_desk(club, crew):
    await answered(crew)
    ann, desk = club.ann, await crew.place(club.ann, "CA")
    assert controls(desk)[-1]["disabled"]
    desk = private(await choose(ann, desk, "Put it", "G"))
    desk = private(await choose(ann, desk, "Move an", "Bob"))
    desk = private(await choose(ann, desk, "Put it", "G (has Dev's"))
    await press(ann, desk, "It's in the box")
    assert "**C** · **Dev**: “So says Dev”\n> **A** · **Cleo**" in club.last().content


async def test_a_round_by_slash_commands_alone(club, crew):
    ann, slash = club.ann, club.slash
    assert await club.suggestions(club.bob, "casting ask", "question") == []
    *_, question = await club.suggestions(ann, "casting ask", "question")
    await slash(ann, "casting ask", question=question)
    assert question in club.last().content
    for agent in crew.people[1:]:
        await slash(agent, "casting answer", text="The same words")
    answers = await club.suggestions(ann, "casting place", "answer")
    assert await club.suggestions(ann, "casting place", "face", "s") == ["S"]
    await slash(ann, "casting place", answer=answers[0], face=await crew.face(club.bob))
    assert "2 answers still" in await club.unchanged_by(slash(ann, "casting box"))
    assert "not a face" in said(await slash(ann, "casting place", answer="cleo", face="x"))
    assert "Which one?" in said(await slash(ann, "casting place", answer="same", face="c"))
    for agent in (club.cleo, club.dev):
        face = (await crew.face(agent)).lower()
        await slash(ann, "casting place", answer=agent.name, face=face)
    await slash(ann, "casting box")
    assert "0 to 3" in await club.unchanged_by(slash(club.bob, "casting bet", correct=4))
    assert "No round" in said(await slash(club.mod, "casting reveal"))
    for agent in crew.people[1:]:
        await slash(agent, "casting bet", correct=3)
    assert "**Bob** $3m" in said(await slash(club.mod, "casting money"))
    (picture,) = private(await slash(club.mod, "casting reveal")).attachments
    assert "Ann cast 3 of 3" in picture.description


async def test_wrong_people_and_old_buttons_get_a_private_word(club, crew):
    refused, opening = club.unchanged_by, club.last()
    assert "Director, who is Ann" in await refused(press(club.bob, opening, "Pick a"))
    assert "no face" in await refused(press(club.ann, opening, "My face"))
    assert "not playing" in await refused(press(club.mod, opening, "My face"))
    assert "Casting" in await refused(club.slash(club.ann, "roll"))
    spare_card = private(await club.slash(club.ann, "casting ask"))
    await crew.ask(club.ann)
    assert "dealt with" in await refused(press(club.ann, spare_card, "Ask 2"))
    assert "only agents" in await refused(press(club.ann, club.last(), "Answer"))
    assert "1 to 100" in await refused(club.slash(club.bob, "casting answer", text="\u202e"))
    ticket = private(await press(club.bob, club.last(), "My face"))
    forms = [await press(club.bob, ticket, "Answer"), await press(club.bob, club.last(), "Answer")]
    await club.bob.submit_modal(forms[0], {"answer": "Once"})
    assert "final" in await refused(club.bob.submit_modal(forms[1], {"answer": "Twice"}))


async def test_simultaneous_answers_stay_with_their_authors(club, crew):
    await crew.ask(club.ann)
    agents = crew.people[1:]
    await club.at_once(*(club.slash(one, "casting answer", text=one.name) for one in agents))
    desk = await crew.desk(club.ann)
    assert all(f"**{one.name}**: “{one.name}”" in desk.content for one in agents)


async def test_a_bet_is_taken_back_freely_but_an_answer_only_by_vote(club, crew):
    await answered(crew)
    assert "asked the table" in said(await club.slash(club.dev, "game undo"))
    await crew.cast(club.ann, "CAS")
    await crew.bet(club.bob, 1)
    await club.slash(club.bob, "game undo")
    assert str(club.bob.id) in club.showing("0 right").content


async def test_resigning_below_three_ends_the_game(club, crew):
    await club.slash(club.ann, "game resign", confirm=True)
    assert "scrapped" in club.last().content
    assert club.pinged(club.last()) == {club.bob.id}
    await club.slash(club.bob, "game resign", confirm=True)
    assert "**Cleo** and **Dev** share the win" in club.last().content


async def test_odd_and_long_words_show_as_typed_and_within_discords_limits(club):
    names = [f"{n}{'*_' * 15}" for n in range(6)] + ["@everyone 🎬", "李小龍"]
    answers = [
        f"@everyone <@{club.mod.id}> **bold** [a](https://example.com) ||x||",
        "مرحبا שלום สวัสดี 🎬",
        *("*_" * 50 for _ in range(5)),
    ]
    crew = await Crew(club).start(names=names)
    director, *agents = crew.people
    await crew.ask(director)
    for agent, answer in zip(agents, answers, strict=True):
        await crew.answer(agent, answer)
        assert f"**{plain(agent.name)}**: “{plain(answer)}”" in club.last().content
        assert club.pinged(club.last()) <= {director.id}
    before = len(club.public())
    await crew.cast(director, "CASTING")
    boxed = "\n".join(one.content for one in club.public()[before:])
    assert all(f"“{plain(answer)}”" in boxed for answer in answers)
    assert boxed.count(plain(answers[-1])) == 5
    for agent in agents:
        await crew.bet(agent, 0)
    assert 0 < len(club.last().attachments[0].description) <= 1024


async def test_help_and_rules_cover_casting(club, crew):
    assert "/casting face" in said(await club.slash(club.bob, "help"))
    assert "$3m with 7 or 8" in said(await club.slash(club.bob, "rules", topic="bets"))


@pytest.mark.parametrize("players", ["scripted", "random"])
def test_simulate(players, capsys):
    options = f"--players 5 --games 2 --seed 1 --option players={players} --json"
    assert main(["simulate", "casting", *options.split()]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["finished"], figures["mean"]["answers"]) == (2, 20)


def test_a_hosts_edition_needs_real_portraits_and_printable_questions():
    game = CastingGame()
    text = game.edition_text()
    assert game.read_edition(text) == game.edition()
    with pytest.raises(Unreadable, match="no portrait named nobody"):
        game.read_edition(text.replace("actor-48", "nobody"))
    with pytest.raises(Unreadable, match=r"cards\.0: no font"):
        game.read_edition(text.replace("school report", "ᚠᚢᚦ"))
