from contextlib import suppress

import discord
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.messages.amounts import LARGEST, read_amount
from engine.core import Refused
from engine.core.money import brief, money
from engine.core.phrases import ENGLISH

LOCALES = st.sampled_from([locale.value for locale in discord.Locale])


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
        "250 grand",
        "250k pounds",
        "250000 pounds",
        "250.000,00 €",
        "250 tys.",
        "250 тыс",
        "250 Tsd.",
        "250mila",
        "2.5 lakh",
        "2,50,000",
        "25万",
        "0,25 Mio.",
        "0.25mn",
        "0,25 millones",
        "0,25 milhão",
        "0.00025bn",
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
        ("1250,000", "two ways: £1,250 or £1,250,000"),
        ("250 mil", "two ways"),
        ("1,000,00", "not an amount"),
        ("2 mil millones", "not an amount"),
        ("2bn", "more money"),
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


@pytest.mark.parametrize(
    ("typed", "locale", "amount"),
    [
        ("250 mil", "es-ES", 250_000),
        ("250 mil", "es-419", 250_000),
        ("250mil libras", "pt-BR", 250_000),
        ("250 mil", "en-US", 250_000_000),
        ("1.5 mill", "en-GB", 1_500_000),
        ("1,5 mil.", "cs", 1_500_000),
        ("1,5 mi", "pt-BR", 1_500_000),
        ("1,250m", "de", 1_250_000),
        ("250b", "tr", 250_000),
    ],
)
def test_an_amount_is_read_in_the_users_language(typed, locale, amount):
    assert read_amount(typed, locale) == amount


@pytest.mark.parametrize(
    ("typed", "locale"),
    [
        ("250 mil", "fr"),
        ("250 mill", "es-ES"),
        ("2mm", "es-419"),
        ("1.500 mil", "pt-BR"),
        ("1,250m", "en-GB"),
        ("1,250m", "es-419"),
    ],
)
def test_what_could_be_either_is_refused_with_an_example(typed, locale):
    with pytest.raises(Refused, match=r"two ways.*`250k`"):
        read_amount(typed, locale)


@given(
    st.integers(1_000, LARGEST) | st.integers(1, 99_999).map(lambda thousands: thousands * 1_000),
    LOCALES,
)
def test_whatever_the_bot_writes_it_reads(amount, locale):
    assert {read_amount(ENGLISH(form(amount)), locale) for form in (money, brief)} == {amount}


@given(st.text("0123456789 .,'km£٣-", max_size=12) | st.text())
def test_any_text_is_an_amount_or_a_refusal(typed):
    with suppress(Refused):
        assert 0 <= read_amount(typed) <= LARGEST
