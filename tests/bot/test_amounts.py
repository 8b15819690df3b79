from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.messages.amounts import LARGEST, read_amount
from engine.core import Refused
from engine.core.words import brief, money


@pytest.mark.parametrize(
    "typed",
    [
        "250k",
        "250 K",
        "£250,000",
        "250 000",
        "250\u00a0000",
        "250.000",
        "250'000",
        "0,25m",
        ".25M",
        "２５０ｋ",
        "250,000.00",
        "250000£",
        " 250 thousand ",
    ],
)
def test_the_ways_of_writing_an_amount(typed):
    assert read_amount(typed) == 250_000


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("1,500k", "two ways"),
        ("1.500k", "two ways"),
        ("1,500m", "two ways"),
        ("120", "write `120k`"),
        ("1.5", "whole number"),
        ("9999m", "more money"),
        *(
            (typed, "not an amount")
            for typed in ("", "k", "-50k", "1e6", "25,00,00", "1,000.000", "5 0k", "nan")
        ),
    ],
)
def test_an_ambiguous_or_impossible_amount_is_refused(typed, reason):
    with pytest.raises(Refused, match=reason):
        read_amount(typed)


@given(
    st.integers(1_000, LARGEST) | st.integers(1, 99_999).map(lambda thousands: thousands * 1_000)
)
def test_whatever_the_bot_writes_it_reads(amount):
    assert read_amount(money(amount)) == read_amount(brief(amount)) == amount


@given(st.text("0123456789 .,'km£٣-", max_size=12) | st.text())
def test_any_text_is_an_amount_or_a_refusal(typed):
    with suppress(Refused):
        assert 0 <= read_amount(typed) <= LARGEST
