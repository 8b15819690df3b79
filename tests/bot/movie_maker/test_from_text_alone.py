"""Movie Maker with `/notify pictures:described`, by somebody who opens no picture."""

import re
import unicodedata
from dataclasses import dataclass

from engine.movie_maker.edition import Part
from tests.bot.sim_server import labels, press, text_of
from tests.engine.movie_maker.table import EDITION


def heard(result):
    """The text of every message of a private answer, as Discord shows it."""
    messages = [result.response, *result.followups]
    return "\n".join(text_of(message) for message in messages if message).replace("\\", "")


def pounds(text):
    """The first amount in a text."""
    number, millions = re.search(r"£([\d,.]*\d)( million)?", text).groups()
    return round(float(number.replace(",", "")) * (1_000_000 if millions else 1))


@dataclass
class Listener:
    """Chooses a button from a panel's words and labels. It is given nothing else."""

    text: str
    labels: list[str]

    def under(self, heading):
        found = re.search(rf"### {heading}\n(.*?)(?=\n###|\nThere is more|\Z)", self.text, re.S)
        return found[1].splitlines() if found else []

    def button(self, *starts):
        return next((one for start in starts for one in self.labels if one.startswith(start)), None)

    def wants(self, name):
        """Whether the card that the text names is of a kind that the listener lacks."""
        card = next(line for line in self.under("Cards at stake") if line.startswith(f"{name}:"))
        kind = re.search(r"story|director|(fe)?male star", card.partition(":")[2])[0]
        held = next(line for line in self.under("Your studio") if line.startswith("Cards:"))
        return not re.search(rf"\b{kind}", held)

    def choice(self):
        if label := self.button("Make ", "Sell for", "Borrow", "Decline"):
            return label
        cash = pounds(self.under("Your studio")[0].partition("with")[2])
        cards = [line.partition(":")[0] for line in self.under("Cards at stake")]
        if self.button("Auction it"):
            return (self.wants(cards[0]) and self.button("Buy")) or "Auction it"
        if self.button("No thanks"):
            is_wanted = "location" in self.text.partition("### Your")[0] and cash > 100_000
            return (is_wanted and self.button("Buy")) or "No thanks"
        if self.button("Pass"):
            for label in (one for one in self.labels if one.startswith("Bid £")):
                number = re.search(r"number (\d)", label)
                line = re.search(rf"^Number {number[1]}: .*", self.text, re.M) if number else None
                lot = next((one for one in cards if not line or one in line[0]), None)
                if lot and self.wants(lot) and pounds(label) <= cash / 2:
                    return label
            return self.button("Pass the rest", "Pass")
        return self.button("Roll on", "Roll", "Miss", *cards)

    def square_after(self, total):
        for line in self.under("Within your roll"):
            rolls, _, square = line.partition(": ")
            if line.startswith("Roll") and str(total) in re.findall(r"\d+", rolls):
                return square
        return None


def assert_true_to_the_game(listener, view):
    """What the listener goes by is checked against the rules' state, which it is never shown."""
    money, *studio = listener.under("Your studio")
    assert pounds(money.partition("with")[2]) == view.me.cash
    held = next(line for line in studio if line.startswith("Cards:"))
    kinds = {view.edition.cards[card].part for card in view.me.goods.cards}
    assert {part for part in Part if re.search(rf"\b{part}", held)} == kinds
    told = dict(line.split(": ", 1) for line in listener.under("Cards at stake"))
    for card in (card for auction in view.position.auctions for card in auction.lot.cards):
        card = view.edition.cards[card]
        assert re.search(rf"\b{card.part}", told[card.name])
        assert pounds(told[card.name]) == max(card.worth.values())


async def test_a_whole_game_is_played_from_text_alone(server):
    ann = server.ann
    await server.slash(ann, "notify", pictures="described")
    await server.set_default_format("days")
    await server.lobby([ann], variant="short")
    for _ in range(2):
        await press(server.mod, server.last_with_button("Options"), "Add")
    await server.slash(server.mod, "game start")
    result = await press(ann, server.last_with_button("My move"), "My move")
    pressed, foreseen = [], 0
    while "wins!" not in (text := heard(result)):
        assert len(pressed) < 300, text
        assert not [mark for mark in text if unicodedata.category(mark) == "So"], text
        panel = result.response or result.followups[0]
        listener = Listener(text, labels(panel))
        assert_true_to_the_game(listener, (await server.loaded()).view(0))
        pressed.append(listener.choice())
        assert pressed[-1], f"The words give no reason to press any of {listener.labels}:\n{text}"
        result = await press(ann, panel, pressed[-1])
        if pressed[-1].startswith("Roll") and (
            roll := re.search(r"You rolled (\d+) and landed on (\w+)", heard(result))
        ):
            assert listener.square_after(roll[1]).startswith(roll[2])
            foreseen += 1
    assert (await server.table()).status == "finished"
    assert foreseen > 10
    assert {"Buy", "Auction", "Bid", "Pass", "Make"} <= {label.split()[0] for label in pressed}


async def test_a_hand_too_large_for_one_message_gives_every_card_s_kind_and_worth(movie_maker):
    server, cards = movie_maker.server, list(EDITION.cards.values())[::2]
    await movie_maker.give(0, cards=tuple(card.id for card in cards))
    await server.slash(server.ann, "notify", pictures="described")
    result = await server.slash(server.ann, "hand")
    assert result.followups
    lines = heard(result).splitlines()
    for card in cards:
        (line,) = (line for line in lines if line.startswith(f"{card.name}: "))
        assert card.part in line
        assert pounds(line) == max(card.worth.values())
        assert pounds(line.partition("Face value")[2]) == card.face
        assert card.part is not Part.MALE_STAR or all(one.name in line for one in EDITION.genres)


async def test_the_board_gives_every_square_and_those_within_a_roll(movie_maker):
    server = movie_maker.server
    await server.slash(server.dev, "notify", pictures="described")
    listener = Listener(heard(await server.slash(server.dev, "board")), [])
    numbers = [line.partition(",")[0] for line in listener.under("Every square in order")]
    assert numbers == [str(number + 1) for number in range(len(EDITION.board))]
    on_turn = (await server.awaited_player()).name
    assert "Roll 7: Star Trouble: pay £50,000 and miss a turn." in listener.under(
        f"Within a roll for {on_turn}"
    )
