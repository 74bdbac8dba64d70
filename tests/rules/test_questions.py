from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.cards import Question, Sum, number
from bot.rules.cards.answers import TypeItAgain, as_number, value_of
from bot.rules.cards.card import answer_off_by, is_answer_to
from bot.rules.cards.questions import as_quantity
from bot.rules.learning.knowledge import GivenAnswer, Knowledge

parts = st.integers(1, 10**6)
signs = st.sampled_from(["", "-", "−", "– "])


def card(written, question="How much?"):
    return Question(question, as_quantity(written).number, written)


@pytest.mark.parametrize(
    ("written", "ways"),
    [
        ("0.5", [".5", "0.50", "0,5", " +0.5 ", "٠٫٥", "00.5"]),
        ("-1 1/2", ["−1 1/2", "-1½", "(-1 1/2)", "- 1  1 / 2"]),
        ("1/2", ["½", "1⁄2", "0 1/2"]),
        ("25%", ["25", "25 %", "25.0％"]),
        ("2°C", ["2", "2c", "2 ºC", "2 degrees C", "2℃"]),
        ("-£4.50", ["-4.5", "−£4.50", "£-4,50"]),
        ("12 cm²", ["12", "12cm2", "12 CM^2"]),
        ("x = 4", ["4", "x=4"]),
        ("1,250", ["1250", "1,250"]),
    ],
)
def test_one_answer_can_be_typed_in_many_ways(written, ways):
    assert [way for way in ways if not is_answer_to(card(written), way)] == []


@pytest.mark.parametrize(
    ("written", "typed", "words"),
    [
        ("1/2", "2/4", "simplest form"),
        ("2/4", "1/2", "another denominator"),
        ("1/2", "0.5", "as a fraction"),
        ("1 1/2", "3/2", "mixed number"),
        ("3/2", "1 1/2", "as a fraction"),
        ("0.25", "25%", "a decimal"),
        ("25%", "1/4", "a percentage"),
        ("4", "8/2", "whole number"),
        ("1.125", "1,125", "with a point"),
        ("12", "7+5", "one number"),
        ("12", "3x4", "one number"),
        ("3", "3x", "one number"),
        ("300 cm", "300 m", "without that unit"),
        ("1500", "1500%", "without that unit"),
        ("1500", "1.500", "whole number"),
        ("1", "1/0", "one number"),
        ("1000", "1.000", "one number"),
    ],
)
def test_it_is_asked_for_again(written, typed, words):
    with pytest.raises(TypeItAgain, match=words):
        card(written).read(typed)


def test_a_unit_may_come_from_the_question():
    assert card("2", "It is −3°C, and gets 5 degrees warmer").read("2 °C") == 2
    assert card("25", "Write 1/4 as a percentage").read("25%") == 25
    assert not is_answer_to(card("5000", "Convert 5 km to m"), "5000 km")
    assert not is_answer_to(card("0.5", "Write 50% as a decimal"), "0.5%")


@given(signs, st.integers(0, 10**6), parts, parts)
def test_a_fraction_keeps_its_value_and_its_form(sign, whole, top, bottom):
    read = as_number(f"{sign}{whole or ''} {top}/{bottom}")
    assert value_of(read) == (whole + Fraction(top, bottom)) * (-1 if sign else 1)
    assert read.endswith(f"{top}/{bottom}")
    assert as_number(number(read)) == read


@given(signs, st.integers(0, 10**6), st.from_regex(r"[0-9]{0,4}[1-9]", fullmatch=True), st.integers(0, 4))
def test_a_decimal_is_exact_whatever_zeros_follow_it(sign, whole, places, zeros):
    read = as_number(f"{sign}{whole}.{places}{'0' * zeros}")
    assert value_of(read) == Fraction(f"{whole}.{places}") * (-1 if sign else 1)
    assert read == as_number(f"{sign}{whole}.{places}")


@given(st.text(max_size=30) | st.text("0123456789-+/.,() %½²x£", max_size=12), st.sampled_from(["1/2", "7", "5%"]))
def test_whatever_is_typed_is_a_number_or_is_asked_for_again(typed, written):
    for each in (card(written), Sum(7, "+", 5)):
        try:
            read = each.read(typed)
        except TypeItAgain:
            continue
        assert as_number(str(read)) == read
        assert (read == each.answer) == (value_of(read) == value_of(each.answer))


@given(st.sampled_from(["1/2", "0.5", "-3", "100%", "2 1/2 kg"]), st.integers(-9, 9))
def test_the_computer_is_wrong_only_when_it_means_to_be(written, error):
    asked = card(written)
    assert (asked.read(answer_off_by(asked, error)) == asked.answer) == (error == 0)


@pytest.mark.parametrize("typed", ["3/4", "9/7", None])
def test_answering_one_changes_nothing_that_levels_rest_on(typed):
    question, today = card("3/4"), date(2027, 1, 4)
    before = Knowledge().on(today)
    after = before.after(GivenAnswer(1, 0, today, question, typed, "practice"))
    assert after.but(facts={}, just_missed=False, pace=before.pace) == before
    assert [fact.card for fact in after.facts.values()] == ([] if typed == "3/4" else [question])
