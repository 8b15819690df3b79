import hashlib
import hmac
from collections import Counter

from engine.core import Chance


def test_dice_follow_the_published_recipe():
    key = hmac.new(b"seed", b"1234", hashlib.sha256).digest()
    by_hand = [
        int(hmac.new(key, b"dice:%d" % n, hashlib.sha256).hexdigest(), 16) % 6 + 1 for n in range(4)
    ]
    first, chance = Chance.seeded("seed", "1234").two_dice("dice")
    assert [*first, *chance.two_dice("dice")[0]] == by_hand


def test_going_back_or_using_another_stream_never_rerolls():
    chance = Chance.seeded("seed")
    _, shuffled = chance.shuffled("deck", range(48))
    assert chance.two_dice("dice")[0] == chance.two_dice("dice")[0] == shuffled.two_dice("dice")[0]


def test_every_order_is_about_as_likely():
    chance, seen = Chance.seeded("seed"), Counter()
    for _ in range(3000):
        order, chance = chance.shuffled("deck", "abc")
        seen[order] += 1
    assert len(seen) == 6
    assert all(430 < times < 570 for times in seen.values())


def test_the_key_stays_out_of_logs():
    chance = Chance.seeded("seed")
    assert chance.key not in repr(chance)
