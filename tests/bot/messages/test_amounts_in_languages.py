"""Whatever the bot prints as a sum can be typed back."""

from contextlib import suppress

import discord
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.messages.amounts import LARGEST, looks_like_amount, read_amount
from data.languages import language, languages
from engine.core import Refused
from engine.core.money import brief, money
from engine.core.phrases import Language


@settings(max_examples=60)
@given(
    amount=st.integers(1, LARGEST) | st.integers(1, 99_999).map(lambda count: count * 1_000),
    locale=st.sampled_from([locale.value for locale in discord.Locale]),
    space=st.sampled_from(" \xa0\u202f"),
)
def test_a_printed_sum_is_read_back_and_never_misread(amount, locale, space):
    for code, say in languages().items():
        for printed in (say(money(amount)), say(brief(amount))):
            typed = space.join(printed.split())
            assert looks_like_amount(typed)
            assert read_amount(typed, locale, chosen=code, small=True) == amount
            with suppress(Refused):  # copied from a table by somebody who reads another language
                assert read_amount(typed, locale, small=True) == amount
            if language(locale) is say:
                assert read_amount(typed, locale, small=True) == amount


@pytest.mark.parametrize(
    ("typed", "locale", "amount"),
    [
        ("250.000 £", "en-GB", 250_000),
        ("250k £", "de", 250_000),
        ("250k £", "fr", 250_000),
        ("1,125 Mio. £", "en-GB", 1_125_000),
        ("250 k£", "pt-BR", 250_000),
        ("1,125 M£", "en-US", 1_125_000),
        ("£250 mil", "de", 250_000),
        ("£1,5 mi", "en-GB", 1_500_000),
        ("£1.125m", "de", 1_125_000),
    ],
)
def test_a_sum_can_be_copied_from_another_language(typed, locale, amount):
    assert read_amount(typed, locale) == amount


@pytest.mark.parametrize(
    ("typed", "locale", "chosen"),
    [("£250 mil", "en-GB", None), ("250 mil", "es-ES", "en"), ("250 mil", "en-GB", "pt-BR")],
)
def test_a_sum_that_differs_between_somebodys_languages_is_refused(typed, locale, chosen):
    with pytest.raises(Refused, match="two ways: £250,000 or £250,000,000"):
        read_amount(typed, locale, chosen=chosen)


class Slang(Language):
    def translate(self, message, context, several):
        return message.replace("£{thousands}k", "{thousands} Riesen")


def test_a_new_languages_own_units_need_no_code(monkeypatch):
    monkeypatch.setitem(languages(), "de", Slang())
    assert read_amount("250 riesen", "de") == 250_000
