"""Draw the pictures of the manual's first turn of 1825, as the bot would show them."""

from pathlib import Path
from random import Random

from bot.railway_1825.option_sheets import tile_sheet
from bot.railway_1825.pictures import close_up
from data.railway_1825 import default_edition
from engine.core import Match
from engine.core.phrases import ENGLISH
from engine.railway_1825 import Financier, Railway1825, prospects
from engine.railway_1825 import actions as do
from engine.railway_1825.round_ends import round_ends
from engine.railway_1825.turns import Sketch
from renders.railway_1825.holdings import draw_holdings
from renders.railway_1825.maps import draw_map
from renders.railway_1825.wording import START
from renders.railway_1825.worth import RoundWorth, draw_worth

FOLDER = Path("docs/pictures")


def main():
    match, player = Match(Railway1825(default_edition()), 3, "manual"), Financier(Random(0))

    def play_until(reached):
        while not reached(view := match.view(match.decisions()[0].seats[0])):
            match.play(view.seat, player.choose(view, 0))
        return view

    def operating(view):
        return view.position.operating_round and view.turn.company == "GWR"

    view = play_until(lambda view: len(view.position.companies) == 2)
    save("shares", draw_holdings(ENGLISH, view, ["Ann", "Bob", "Cleo"]))

    view = play_until(operating)
    save("hexes", close_up(ENGLISH, view, (), prospects.sites(view)))
    sheet = tile_sheet(ENGLISH, view, "V12")
    save("tiles", sheet.picture)
    turn = Sketch(view).then(sheet.choices[1]).skipping_to(do.BuyTrain("2")).then(do.EndTurn())
    match.play(view.seat, turn.turn)

    sketch = Sketch(play_until(operating)).skipping_to(do.Dividend(pay=True))
    save("run", close_up(ENGLISH, sketch.view, sketch.events))
    match.play_out([player] * 3)
    save("map", draw_map(ENGLISH, match.view()))
    save(
        "worth",
        draw_worth(ENGLISH, match.view(), ["Ann", "Bob", "Cleo"], list(worth_by_round(match))),
    )


def worth_by_round(played):
    again = Match(played.rules, 3, played.seed)
    yield RoundWorth(START, played.rules.scores(again.view()))
    for move in played.moves:
        for end in round_ends(again.view(move.seat), move.action):
            yield RoundWorth(end.round, played.rules.scores(played.rules.view(end, None)))
        again.play(move.seat, move.action)
    yield RoundWorth(played.state.round, played.rules.scores(played.view()))


def save(name, picture):
    (FOLDER / f"1825-{name}.png").write_bytes(picture.png)


if __name__ == "__main__":
    main()
