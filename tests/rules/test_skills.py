import shutil
import subprocess
import sys
from pathlib import Path

import msgspec
import pytest

from bot.rules.cards import MAP, Skill, Sum
from bot.rules.cards.facts import fact_of, too_easy_to_tell
from bot.rules.cards.skills import skill_of
from bot.rules.cards.sums import Blank
from tests.minds import minds
from tests.minds.pupils import Pupil

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize("skill", MAP)
def test_each_skill_deals_its_own_cards_and_its_example_is_one(skill):
    assert {skill_of(card) for card in skill.cards} == {skill}
    assert skill.example in map(str, skill.cards)
    assert sum(not too_easy_to_tell(card) for card in skill.cards) >= 16


def test_the_released_keys_stand():
    released = "within-10 teens crossing-ten two-digits carrying-and-borrowing crossing-zero adding-a-negative "
    released += "subtracting-a-negative larger-integers hundreds multiplying dividing missing-numbers"
    assert set(released.split()) <= {skill.key for skill in Skill}


@pytest.mark.parametrize(
    ("card", "skill"),
    [
        (Sum(4, "+", 6), Skill.WITHIN_10),
        (Sum(15, "-", 5), Skill.TEENS),
        (Sum(15, "-", 6), Skill.CROSSING_TEN),
        (Sum(40, "-", 13), Skill.REGROUPING),
        (Sum(2, "-", 3), Skill.CROSSING_ZERO),
        (Sum(99, "+", 2), Skill.HUNDREDS),
        (Sum(12, "×", 5), Skill.TABLES_2_5_10),
        (Sum(3, "×", 11), Skill.TABLES_11_12),
        (Sum(13, "×", 2), Skill.MULTIPLYING),
        (Sum(26, "÷", 2), Skill.DIVIDING),
        (Sum(-6, "÷", -2), Skill.SIGNED_PRODUCTS),
        (Sum(6, "+", 2, Blank.FIRST), Skill.MISSING_NUMBERS),
        (Sum(42, "÷", 7, Blank.SECOND), Skill.MISSING_FACTORS),
    ],
)
def test_cards_on_the_edge_of_a_skill(card, skill):
    assert skill_of(card) is skill


def test_the_further_cards_read_and_come_out_as_they_should():
    cards = [Sum(12, "²", 2), Sum(49, "√", 2), Sum(25, "%", 80)]
    assert [card.solved for card in cards] == ["12² = 144", "√49 = 7", "25% of 80 = 20"]
    assert all(card.a * card.b % 100 == 0 for card in Skill.PERCENTAGES.cards)


def test_a_fact_is_the_same_either_way_round():
    assert fact_of(Sum(7, "×", 8)) == fact_of(Sum(8, "×", 7)) != fact_of(Sum(56, "÷", 8))
    assert fact_of(Sum(56, "÷", 8)) == fact_of(Sum(56, "÷", 7)) == fact_of(Sum(7, "×", 8, Blank.FIRST))


NEW_ROW = """    DOUBLES = ("doubles", "Doubles", "120 + 120", Topic.{topic},
               lambda card: card.is_jump and card.a == card.b > 100, _every(("+",), range(101, 140)))
"""
CARRY_ON = """
import sys, msgspec
from bot.rules.cards.skills import skill_of
from bot.rules.learning.learner import Learner
from tests.minds import minds, pupils
pupil = pupils.Pupil(minds.perfect(), 1, msgspec.json.decode(sys.stdin.read(), type=Learner))
before = len(pupil.knowledge.can_do)
pupil.practise(30, sets=15)
print(before, "doubles" in {skill.key for skill in pupil.knowledge.can_do})
"""


@pytest.mark.parametrize(
    ("topic", "before"), [("ADDING", "TWO_DIGITS"), ("NEGATIVES", "TABLES_2_5_10"), ("FURTHER", "HUNDREDS")]
)
def test_a_stored_student_loses_nothing_to_a_newly_added_skill_and_comes_to_master_it(tmp_path, topic, before):
    """One row is added to a copy of the source: inside a topic, at the end of one, and at the end of the map."""
    pupil = Pupil(minds.perfect())
    pupil.practise(0, sets=60)
    assert len(pupil.knowledge.can_do) == len(MAP)
    for folder in ("bot/rules", "tests/lesson", "tests/minds"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
        (tmp_path / folder).with_name("__init__.py").touch()
    source = tmp_path / "bot/rules/cards/skills.py"
    rows = source.read_text(encoding="utf-8")
    source.write_text(
        rows.replace(f"    {before} = ", f"{NEW_ROW.format(topic=topic)}    {before} = "), encoding="utf-8"
    )
    stored = msgspec.json.encode(pupil.learner)
    ran = subprocess.run(
        [sys.executable, "-X", "utf8", "-c", CARRY_ON], input=stored, capture_output=True, cwd=tmp_path, check=True
    )
    assert ran.stdout.split() == [b"18", b"True"]
