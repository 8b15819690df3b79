import re
from pathlib import Path
from random import Random

import pytest

from bot.cli import main
from data.railway_1825.transcript import Transcript, replay
from engine.railway_1825 import Financier, legality
from engine.railway_1825 import actions as do
from engine.railway_1825.steps import waiting
from tests.bot.club import choose, controls, labels, press, private, quiet, said

RECORDED = Path(__file__).parents[4] / "shared/rules/1825/games/recorded-unit1-2p.jsonl"


def command_for(line, following):
    """The command that a player would type for a line of a transcript."""
    more = following["do"] != "end_turn"
    match line["do"]:
        case "start":
            return "buy", {"what": line["company"], "par": line["par"], "more": more}
        case "buy":
            return "buy", {"what": line["company"], "source": line["from"], "more": more}
        case "buy_private":
            return "buy", {"what": line["private"], "more": more}
        case "sell":
            return "sell", {"what": line["company"], "percent": line["percent"]}
        case "sell_private":
            return "sell", {"what": line["private"]}
        case "lay":
            return "lay", {key: str(line[key]) for key in ("hex", "tile", "rotation")}
        case "token" | "home_token":
            return "token", {"city": line["at"]}
        case "lease":
            return "lease", {"train": line["train"]}
        case "run":
            routes = (f"{one['train']}: {' '.join(one['hexes'])}" for one in line["routes"])
            return "run", {"routes": ", ".join(routes) or "none"}
        case "dividend":
            return line["choice"], {}
        case "buy_train" if line["from"] in ("bank", "pool"):
            return "train", {"train": line["train"], "source": line["from"]}
        case "buy_train":
            price = str(line["price"])
            return "offer", {"company": line["from"], "train": line["train"], "price": price}
        case "end_turn":
            return "done", {}


@pytest.mark.skipif(not RECORDED.exists(), reason="the recorded games are in ../shared")
async def test_the_recorded_game_is_typed_from_lobby_to_its_recorded_scores(club, line):
    transcript = Transcript.read(RECORDED)
    await line.open(2, kits="R1", numbers="recorded")
    seating = (await line.position()).seating
    people = [club.people[seat] for seat in seating]
    lines = transcript.lines
    spoke = posted = False
    for (view, one), following in zip(replay(transcript), [*lines[1:], lines[-1]], strict=True):
        person, forced = people[waiting(view).seats[0]], legality.forced(view) is not None
        if one["do"] == "end_turn":
            # The bot ends a turn by itself only if its player has had no say in it.
            typed, spoke, posted = not posted and (spoke or not forced), False, False
        else:
            typed = not forced and one["do"] != "end_build"
            spoke |= not forced
        if typed:
            name, options = command_for(one, following)
            result = await line.type(person, name, **options)
            answer = result.response.content if result.response else "###"
            assert answer.startswith("###"), (one, answer)
            posted = options.get("more") is False
            if "Somebody else must answer" in answer:
                quiet(await line.type(person, "done"))
                (seller,) = set(people) - {person}
                await press(seller, private(await line.type(seller, "answer", accept=True)), "Sell")
                spoke = False
    outcome = (await club.session()).rules.outcome(await line.view())
    scores = {f"P{number}": outcome.scores[seat] for number, seat in enumerate(seating, 1)}
    assert scores == transcript.result["scores"]
    assert "The bank has run out" in club.last().content


async def trade_by_buttons(club, person):
    """Buy the first thing on offer, which floats companies one after another, or else pass."""
    prompt = club.last()
    menu = next((one for one in controls(prompt) if "options" in one), None)
    if menu and not menu["options"][0]["label"].endswith("…"):
        quiet(await choose(person, prompt, "Buy", menu["options"][0]["label"]))
    else:
        quiet(await press(person, prompt, "Pass"))


async def test_three_play_a_stock_round_and_two_operating_rounds_by_buttons_alone(club, line):
    lobby = await club.lobby(game="1825")
    for person in club.people[:3]:
        await press(person, lobby, "Join")
    await press(club.mod, lobby, "Start")
    turns, restarted = [], False
    while (position := await line.position()).round != "SR3":
        person = await club.awaited()
        if not position.operating_round:
            await trade_by_buttons(club, person)
            continue
        prompt, panel = club.last(), await line.operate(person)
        await (await panel.press("V12" if panel.has("V12") else panel.labels[0])).press("1")
        if position.round == "OR2.1" and not restarted:
            await club.restart()
            again, restarted = await line.operate(person), True
            assert again.text == panel.text
            assert "lays tile" in again.text
        for label in ("Run the best", "Go on", "Pay"):
            if panel.has(label):
                await panel.press(label)
        if not position.companies[position.turn.company].trains:
            await panel.press("Buy a 2-train")
        await panel.post()
        turns.append((position.round, panel.taps, len(club.since(prompt))))
    assert restarted
    assert {round_ for round_, _, _ in turns} == {"OR1.1", "OR2.1"}
    assert all(taps <= 6 and messages == 1 for _, taps, messages in turns)
    assert any(company.last_revenue for company in position.companies.values())


async def test_one_person_finishes_unit_3_against_the_computer(club, line, tmp_path, capsys):
    await club.lobby([club.ann], game="1825", units="3")
    await press(club.mod, club.last(), "Add a computer")
    await club.slash(club.mod, "game start")
    mind = Financier(Random(1))
    while await line.step():
        view = (await club.session()).stage(0).view
        for action in mind.choose(view, 0).actions:
            if typing := typed_form(action):
                answer = (await line.type(club.ann, typing[0], **typing[1])).response
                assert answer is None or answer.content.startswith("###"), answer.content
                if answer is None:
                    break
        else:
            quiet(await line.type(club.ann, "done"))
    assert labels(club.last()) == ["Rematch"]
    assert re.search("🏆 .*: £", club.last().content)
    assert "1825" in said(await club.slash(club.ann, "stats"))

    export = tmp_path / "game.json"
    export.write_bytes(await club.export())
    assert main(["verify", str(export)]) == 0
    for move in (0, 40, 41):
        assert main(["render", str(export), "-o", str(tmp_path / "a.png"), f"--move={move}"]) == 0


def typed_form(action):
    match action:
        case do.Start(company, par):
            return "buy", {"what": company, "par": par}
        case do.Buy(company, source):
            return "buy", {"what": company, "source": source}
        case do.BuyPrivate(private):
            return "buy", {"what": private}
        case do.Sell(company, percent):
            return "sell", {"what": company, "percent": percent}
        case do.SellPrivate(private):
            return "sell", {"what": private}
        case do.Lay(hex_, tile, rotation):
            return "lay", {"hex": hex_, "tile": tile, "rotation": str(rotation)}
        case do.PlaceToken(city) | do.ChooseHome(city):
            return "token", {"city": city}
        case do.Dividend(pay):
            return "pay" if pay else "withhold", {}
        case do.BuyTrain(train, source):
            return "train", {"train": train, "source": source}
        case do.OfferForTrain(seller, train, price):
            return "offer", {"company": seller, "train": train, "price": str(price)}
        case do.Discard(company, train):
            return "discard", {"train": train, "company": company}
