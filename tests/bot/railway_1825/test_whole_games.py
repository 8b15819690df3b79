import re
from pathlib import Path
from random import Random

import pytest

from bot.cli import main
from bot.railway_1825.browser import Subject
from data.railway_1825.transcript import Transcript, replay
from engine.railway_1825 import Financier, legality
from engine.railway_1825.steps import waiting
from tests.bot.sim_server import (
    assert_accepted,
    choose,
    controls,
    labels,
    press,
    private,
    private_text,
    use,
)
from tests.made_up_language import in_english

RECORDED = Path(__file__).parents[4] / "shared/rules/1825/games/recorded-unit1-2p.jsonl"


def command_for(entry, following):
    """The command that a player would type for an entry of a transcript."""
    more = following["do"] != "end_turn"
    match entry["do"]:
        case "start":
            return "buy", {"what": entry["company"], "par": entry["par"], "more": more}
        case "buy":
            return "buy", {"what": entry["company"], "source": entry["from"], "more": more}
        case "buy_private":
            return "buy", {"what": entry["private"], "more": more}
        case "sell":
            return "sell", {"what": entry["company"], "percent": entry["percent"]}
        case "sell_private":
            return "sell", {"what": entry["private"]}
        case "lay":
            return "lay", {key: str(entry[key]) for key in ("hex", "tile", "rotation")}
        case "token" | "home_token":
            return "token", {"city": entry["at"]}
        case "lease":
            return "lease", {"train": entry["train"]}
        case "run":
            routes = (f"{route['train']}: {' '.join(route['hexes'])}" for route in entry["routes"])
            return "run", {"routes": ", ".join(routes) or "none"}
        case "dividend":
            return entry["choice"], {}
        case "buy_train" if entry["from"] in ("bank", "pool"):
            return "train", {"train": entry["train"], "source": entry["from"]}
        case "buy_train":
            price = str(entry["price"])
            return "offer", {"company": entry["from"], "train": entry["train"], "price": price}
        case "end_turn":
            return "done", {}


@pytest.mark.skipif(not RECORDED.exists(), reason="the recorded games are in ../shared")
async def test_the_recorded_game_is_typed_from_lobby_to_its_recorded_scores(server, railway):
    transcript = Transcript.read(RECORDED)
    await railway.start(2, kits="R1", numbers="recorded")
    seating = (await railway.position()).seating
    people = [server.people[seat] for seat in seating]
    entries = transcript.lines
    had_choice = posted = False
    for (view, entry), following in zip(
        replay(transcript), [*entries[1:], entries[-1]], strict=True
    ):
        person, forced = people[waiting(view).seats[0]], legality.forced(view) is not None
        if entry["do"] == "end_turn":
            # The bot ends a turn by itself only if its player had no choice to make in it.
            typed, had_choice, posted = not posted and (had_choice or not forced), False, False
        else:
            typed = not forced and entry["do"] != "end_build"
            had_choice |= not forced
        if typed:
            name, options = command_for(entry, following)
            result = await railway.slash(person, name, **options)
            answer = result.response.content if result.response else "###"
            assert answer.startswith("###"), (entry, answer)
            posted = options.get("more") is False
            if "Somebody else must answer" in answer:
                assert_accepted(await railway.slash(person, "done"))
                (seller,) = set(people) - {person}
                await press(
                    seller, private(await railway.slash(seller, "answer", accept=True)), "Sell"
                )
                had_choice = False
    outcome = (await server.loaded()).rules.outcome(await railway.view())
    scores = {f"P{number}": outcome.scores[seat] for number, seat in enumerate(seating, 1)}
    assert scores == transcript.result["scores"]
    assert "The bank has run out" in server.last().content


async def trade_by_buttons(server, person):
    """Buy the first thing on offer, which floats companies one after another, or else pass."""
    prompt = server.last()
    menu = next((control for control in controls(prompt) if "options" in control), None)
    if menu and not menu["options"][0]["label"].endswith("…"):
        assert_accepted(await choose(person, prompt, "Buy", menu["options"][0]["label"]))
    else:
        assert_accepted(await press(person, prompt, "Pass"))


async def test_three_play_a_stock_round_and_two_operating_rounds_by_buttons_alone(server, railway):
    lobby = await server.lobby(game="1825")
    for person in server.people[:3]:
        await press(person, lobby, "Join")
    await press(server.mod, lobby, "Start")
    turns, restarted = [], False
    while (position := await railway.position()).round != "SR3":
        person = await server.awaited_player()
        if not position.operating_round:
            await trade_by_buttons(server, person)
            continue
        prompt, panel = server.last(), await railway.operate(person)
        await (await panel.press("V12" if panel.has("V12") else panel.labels[0])).press("1")
        if position.round == "OR2.1" and not restarted:
            await server.restart()
            again, restarted = await railway.operate(person), True
            assert again.text == panel.text
            assert "lays tile" in again.text
        for label in ("Run the best", "Go on", "Pay"):
            if panel.has(label):
                await panel.press(label)
        if not position.companies[position.turn.company].trains:
            await panel.press("Buy a 2-train")
        await panel.post()
        turns.append((position.round, panel.taps, len(server.since(prompt))))
    assert restarted
    assert {round_ for round_, _, _ in turns} == {"OR1.1", "OR2.1"}
    assert all(taps <= 6 and messages == 1 for _, taps, messages in turns)
    assert any(company.last_revenue for company in position.companies.values())


async def test_one_person_finishes_unit_3_against_the_computer(server, made_up, railway, tmp_path):
    await server.lobby([server.ann], game="1825", units="3")
    await server.use(server.mod, "lobby.computer")
    await server.slash(server.mod, "game start")
    assert (await server.loaded()).table.members[1].computer == "magnate"
    computer = Financier(Random(1))
    while await railway.step():
        view = (await server.loaded()).view(0)
        await railway.type_turn(server.ann, computer.choose(view, 0))
    assert [*map(in_english, labels(server.last()))] == ["Rematch", "Map", "Shares", "History"]
    history = private(await server.use(server.dev, "rail.look", Subject.REVENUE))
    assert in_english(history.content).startswith("**Revenue**")
    assert private(await use(server.dev, history, "rail.view", Subject.WORTH)).attachments
    assert re.search("🏆 .* wins!\n🥇 1. .* · £", in_english(server.last().content))
    assert "1825" in private_text(await server.slash(server.ann, "stats"))

    export = tmp_path / "game.json"
    export.write_bytes(await server.export())
    assert main(["verify", str(export)]) == 0
    for move in (0, 40, 41):
        assert main(["render", str(export), "-o", str(tmp_path / "a.png"), f"--move={move}"]) == 0
