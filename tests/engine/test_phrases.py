"""Words as values."""

import pickle

import pytest

from engine.core import Refused
from engine.core.money import brief
from engine.core.phrases import ENGLISH, UnsaidText, listed, phrase, plural, sentences
from tests.made_up_language import MadeUp, in_english


def test_braces_in_an_argument_stay_as_they_are():
    assert ENGLISH("{a} met {b}.", a="{b}", b="{0.__class__}") == "{b} met {0.__class__}."


def test_a_name_that_is_also_a_phrase_is_not_translated():
    assert MadeUp()("{player}!", player="Pass") == "Pass!"


def test_a_value_inside_another_is_said_in_the_same_language():
    films = plural("{count} film", "{count} films", 2)
    text = sentences(phrase("You get {things}.", things=listed([films, brief(50_000)])), None, "")
    assert ENGLISH(text) == in_english(MadeUp()(text)) == "You get 2 films and £50k."
    assert "film" not in MadeUp()(text)


def test_a_refusal_is_english_as_a_string_and_survives_another_process():
    refusal = pickle.loads(pickle.dumps(Refused("{player} has {sum}.", about=1, sum=brief(1000))))
    assert str(refusal) == "Player 2 has £1k."
    assert refusal.reason(["Ann", "Bob"], say=MadeUp()) == "Bob ĥášŧŧ £1ķŧ."


def test_a_refusal_is_made_and_read_with_no_language():
    refusal = Refused(reason="{player} is out.", about=1)
    assert refusal.reason() == "Player 2 is out."
    assert refusal.reason(["Ann", "Bob"]) == "Bob is out."


def test_a_value_in_a_string_is_english_and_fails_any_test():
    with pytest.warns(UnsaidText):
        assert f"{brief(2000)}" == "£2k"
    with pytest.raises(UnsaidText):
        f"{brief(2000)}"
