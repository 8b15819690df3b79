"""A round of Casting, as each player sees it."""

import json
from dataclasses import replace

import pytest

from bot.casting.game import CastingGame
from bot.cli import main
from bot.messages.text import plain
from engine.core import Unreadable
from tests.bot.casting.driver import CastingDriver
from tests.bot.sim_server import choose, controls, labels, press, private, private_text


async def ask_and_answer(casting):
    director, *agents = casting.people
    await casting.ask(director)
    for agent in agents:
        await casting.answer(agent, f"So says {agent.name}")


async def test_the_lobby_offers_no_computer(server):
    lobby = await server.lobby(server.people, game="casting", timing="live")
    assert not any("computer" in label for label in labels(lobby))
    assert "computer" in await server.unchanged_by(
        server.slash(server.mod, "game options", computers=1)
    )
    await server.slash(server.mod, "game options", choose="director 6")
    assert "only 4 players" in await server.unchanged_by(server.slash(server.mod, "game start"))


async def test_each_step_pings_only_those_who_must_act(server, casting):
    agents = {server.bob.id, server.cleo.id, server.dev.id}
    assert server.pinged(server.last()) == {server.ann.id}
    await casting.ask(server.ann)
    assert server.pinged(server.last()) == agents
    for agent, called in ((server.bob, set()), (server.cleo, set()), (server.dev, {server.ann.id})):
        await casting.answer(agent, "Well")
        assert server.pinged(server.last()) == called
    await casting.cast(server.ann, "CAS")
    prompt = server.last()
    assert (server.pinged(prompt), prompt.attachments[0].filename) == (agents, "line-up.png")
    assert "You bet on 2" in private_text(await casting.bet(server.bob, 2))
    assert "chosen already" in await server.unchanged_by(casting.bet(server.bob, 2))
    assert (server.last().id, str(server.bob.id) in server.last().content) == (prompt.id, False)


async def test_nothing_public_differs_with_the_tickets_or_the_bets(server, casting):
    async def public():
        export = json.loads(await server.export())
        posts = [(m.content, [a.description for a in m.attachments]) for m in server.public()]
        log = private_text(await server.slash(server.mod, "game log"))
        standing = private_text(await server.slash(server.mod, "game status")).split("💰")[1]
        (picture,) = private(await server.slash(server.mod, "casting lineup")).attachments
        return export, posts, log, standing, picture.description, await picture.read()

    def redealt(state):
        return replace(state, tickets={at: (face + 1) % 7 for at, face in state.tickets.items()})

    await ask_and_answer(casting)
    before = await public()
    await casting.place(server.ann, "CA")
    assert await public() == before
    await casting.cast(server.ann, "S")
    await casting.bet(server.bob, 1)
    before, face = await public(), await casting.face(server.bob)
    await casting.bet(server.bob, 3)
    with server.bot_scope():
        async with server.bot.services.tables.change((await server.table()).id) as change:
            change.loaded = replace(change.loaded, state=redealt(change.loaded.state))
    assert await casting.face(server.bob) != face
    assert await public() == before
    assert "You have bet on 3" in private_text(await server.slash(server.bob, "game status"))


async def test_the_director_rearranges_on_a_private_panel(server, casting):
    await ask_and_answer(casting)
    ann, panel = server.ann, await casting.place(server.ann, "CA")
    assert controls(panel)[-1]["disabled"]
    panel = private(await choose(ann, panel, "Put it", "G"))
    panel = private(await choose(ann, panel, "Move an", "Bob"))
    panel = private(await choose(ann, panel, "Put it", "G (has Dev's"))
    await press(ann, panel, "It's in the box")
    assert "**C** · **Dev**: “So says Dev”\n> **A** · **Cleo**" in server.last().content


async def test_a_round_by_slash_commands_alone(server, casting):
    ann, slash = server.ann, server.slash
    assert await server.suggestions(server.bob, "casting ask", "question") == []
    *_, question = await server.suggestions(ann, "casting ask", "question")
    await slash(ann, "casting ask", question=question)
    assert question in server.last().content
    for agent in casting.people[1:]:
        await slash(agent, "casting answer", text="The same words")
    answers = await server.suggestions(ann, "casting place", "answer")
    assert await server.suggestions(ann, "casting place", "face", "s") == ["S"]
    await slash(ann, "casting place", answer=answers[0], face=await casting.face(server.bob))
    assert "2 answers still" in await server.unchanged_by(slash(ann, "casting box"))
    assert "not a face" in private_text(await slash(ann, "casting place", answer="cleo", face="x"))
    assert "Which one?" in private_text(await slash(ann, "casting place", answer="same", face="c"))
    for agent in (server.cleo, server.dev):
        face = (await casting.face(agent)).lower()
        await slash(ann, "casting place", answer=agent.name, face=face)
    await slash(ann, "casting box")
    assert "0 to 3" in await server.unchanged_by(slash(server.bob, "casting bet", correct=4))
    assert "No round" in private_text(await slash(server.mod, "casting reveal"))
    for agent in casting.people[1:]:
        await slash(agent, "casting bet", correct=3)
    assert "**Bob** $3m" in private_text(await slash(server.mod, "casting money"))
    (picture,) = private(await slash(server.mod, "casting reveal")).attachments
    assert "Ann cast 3 of 3" in picture.description


async def test_wrong_people_and_old_buttons_are_refused_privately(server, casting):
    refused, opening = server.unchanged_by, server.last()
    assert "Director, who is Ann" in await refused(press(server.bob, opening, "Pick a"))
    assert "no face" in await refused(press(server.ann, opening, "My face"))
    assert "not playing" in await refused(press(server.mod, opening, "My face"))
    assert "Casting" in await refused(server.slash(server.ann, "roll"))
    spare_card = private(await server.slash(server.ann, "casting ask"))
    await casting.ask(server.ann)
    assert "dealt with" in await refused(press(server.ann, spare_card, "Ask 2"))
    assert "only agents" in await refused(press(server.ann, server.last(), "Answer"))
    assert "1 to 100" in await refused(server.slash(server.bob, "casting answer", text="\u202e"))
    ticket = private(await press(server.bob, server.last(), "My face"))
    forms = [
        await press(server.bob, ticket, "Answer"),
        await press(server.bob, server.last(), "Answer"),
    ]
    await server.bob.submit_modal(forms[0], {"answer": "Once"})
    assert "final" in await refused(server.bob.submit_modal(forms[1], {"answer": "Twice"}))


async def test_simultaneous_answers_stay_with_their_authors(server, casting):
    await casting.ask(server.ann)
    agents = casting.people[1:]
    await server.at_once(
        *(server.slash(agent, "casting answer", text=agent.name) for agent in agents)
    )
    panel = await casting.open_placement_panel(server.ann)
    assert all(f"**{agent.name}**: “{agent.name}”" in panel.content for agent in agents)


async def test_a_bet_is_taken_back_freely_but_an_answer_only_by_vote(server, casting):
    await ask_and_answer(casting)
    assert "asked the table" in private_text(await server.slash(server.dev, "game undo"))
    await casting.cast(server.ann, "CAS")
    await casting.bet(server.bob, 1)
    await server.slash(server.bob, "game undo")
    assert str(server.bob.id) in server.last_with_button("0 right").content


async def test_resigning_below_three_ends_the_game(server, casting):
    await server.slash(server.ann, "game resign", confirm=True)
    assert "scrapped" in server.last().content
    assert server.pinged(server.last()) == {server.bob.id}
    await server.slash(server.bob, "game resign", confirm=True)
    assert "**Cleo** and **Dev** share the win" in server.last().content


async def test_odd_and_long_words_show_as_typed_and_within_discords_limits(server):
    names = [f"{n}{'*_' * 15}" for n in range(6)] + ["@everyone 🎬", "李小龍"]
    answers = [
        f"@everyone <@{server.mod.id}> **bold** [a](https://example.com) ||x||",
        "مرحبا שלום สวัสดี 🎬",
        *("*_" * 50 for _ in range(5)),
    ]
    casting = await CastingDriver(server).start(names=names)
    director, *agents = casting.people
    await casting.ask(director)
    for agent, answer in zip(agents, answers, strict=True):
        await casting.answer(agent, answer)
        assert f"**{plain(agent.name)}**: “{plain(answer)}”" in server.last().content
        assert server.pinged(server.last()) <= {director.id}
    before = len(server.public())
    await casting.cast(director, "CASTING")
    boxed = "\n".join(message.content for message in server.public()[before:])
    assert all(f"“{plain(answer)}”" in boxed for answer in answers)
    assert boxed.count(plain(answers[-1])) == 5
    for agent in agents:
        await casting.bet(agent, 0)
    assert 0 < len(server.last().attachments[0].description) <= 1024


async def test_help_and_rules_cover_casting(server, casting):
    assert "/casting face" in private_text(await server.slash(server.bob, "help"))
    assert "$3m with 7 or 8" in private_text(await server.slash(server.bob, "rules", topic="bets"))


@pytest.mark.parametrize("players", ["scripted", "random"])
def test_simulate(players, capsys):
    options = f"--players 5 --games 2 --seed 1 --option players={players} --json"
    assert main(["simulate", "casting", *options.split()]) == 0
    figures = json.loads(capsys.readouterr().out)
    assert (figures["finished"], figures["mean"]["answers"]) == (2, 20)


def test_a_hosts_edition_needs_real_portraits_and_printable_questions():
    game = CastingGame()
    text = game.edition_format.example()
    assert game.edition_format.read(text) == game.edition()
    with pytest.raises(Unreadable, match="no portrait named nobody"):
        game.edition_format.read(text.replace("actor-48", "nobody"))
    with pytest.raises(Unreadable, match=r"cards\.0: no font"):
        game.edition_format.read(text.replace("school report", "ᚠᚢᚦ"))
