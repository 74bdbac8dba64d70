from random import Random
from statistics import mean, median

import pytest

from bot.rules.cards import OWN_LEVEL, Skill, Sum, Topic
from bot.rules.cards.decks import BUILT_IN, Listed
from bot.rules.cards.facts import fact_of, too_easy_to_tell
from bot.rules.cards.skills import table_of
from bot.rules.learning import dealer
from bot.rules.learning.facts import Fluency
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.learner import Learner
from bot.rules.learning.practice import Practice
from tests.minds import minds
from tests.minds.pupils import Pupil, given, pupils_of

FACT = Sum(7, "+", 5)
TABLES = BUILT_IN["times-tables"]


def knowing(*tries, knowledge=None, **how):
    """Each try is a card, whether it was right, and perhaps its seconds."""
    knowledge = knowledge or Knowledge()
    for card, right, *seconds in tries:
        knowledge = knowledge.after(given(card, card.answer + (not right), seconds=next(iter(seconds), None), **how))
    return knowledge


@pytest.mark.parametrize(
    ("tries", "known"),
    [("r", True), ("w", False), ("wr", False), ("wrr", True), ("rwr", True), ("rrww", False), ("wrwr", True)],
)
def test_a_missed_fact_is_not_known_until_two_of_its_last_three_tries_are_right(tries, known):
    assert knowing(*((FACT, letter == "r") for letter in tries)).knows(FACT) is known


def test_one_fact_informs_its_turnaround_and_its_divisions():
    missed = knowing((Sum(7, "×", 8), False))
    family = [Sum(8, "×", 7), Sum(56, "÷", 8), Sum(56, "÷", 7)]
    assert [missed.knows(card) for card in family] == [False] * 3
    assert missed.knows(Sum(54, "÷", 9)) is None


def test_a_missed_fact_is_known_again_once_it_is_right_on_a_later_day():
    missed = knowing((FACT, False), (FACT, False))
    assert [knowing((FACT, True), knowledge=missed, day=day).knows(FACT) for day in (0, 1)] == [False, True]


def test_a_student_who_is_learning_the_7_times_table_soon_meets_all_of_it_and_little_filler():
    met, filler, right = [], [], []
    for seed in range(20):
        pupil = Pupil(minds.knows_three_tables(learning=0.3), seed)
        right += [mark for day in range(5) for mark in pupil.practise(day, BUILT_IN["7-times-table"], 2)]
        cards = [card for card, _ in pupil.history]
        met.append(next((n for n in range(100) if len(set(cards[:n])) == 12), 100))
        filler += map(too_easy_to_tell, cards)
        assert Skill.TABLES_6_TO_9 not in pupil.knowledge.can_do
    print(f"All twelve in {median(met)} cards, {mean(filler):.0%} filler, {mean(right):.0%} right")
    assert median(met) <= 60
    assert mean(filler) < 0.25
    assert mean(right) > 0.65


def test_three_unknown_facts_come_back_at_a_time():
    sevens = BUILT_IN["7-times-table"]
    unknown = [Sum(n, "×", 7) for n in (3, 4, 5, 6, 7, 8, 9, 11, 12)]
    knowledge = knowing(*((card, False) for card in unknown))
    dealt = {dealer.deal(knowledge, sevens, [], bool, Random(seed)) for seed in range(300)}
    assert dealt & set(unknown) == set(unknown[:3])


def test_a_match_deals_a_stuck_student_mostly_facts_that_they_know():
    pupil = Pupil(minds.knows_three_tables(learning=0))
    pupil.practise(0, TABLES, 10)
    decks = [dealer.for_a_match(pupil.knowledge, Topic.TABLES, True, Random(seed)) for seed in range(20)]
    assert mean(pupil.mind.chance(deck[index]) for deck in decks for index in range(0, 10**6, 997)) > 0.45


@pytest.mark.parametrize("name", ["within-10", "within-20", "integers"])
@pytest.mark.slow
def test_ten_missed_facts_come_up_more_often_than_in_a_plain_shuffle_but_crowd_out_nothing(name):
    deck, met = BUILT_IN[name], []
    for seed in range(50):
        shaky = [deck[index] for index in Random(seed).sample(range(len(deck)), 10)]
        pupil = Pupil(minds.perfect(), seed, Learner(knowing(*((card, False) for card in shaky))))
        pupil.practise(0, deck, 3)
        met += [fact_of(card) in map(fact_of, shaky) for card, _ in pupil.history]
    assert 10 / len(deck) < mean(met) < 0.35


def test_a_teachers_deck_is_met_whole_by_a_weak_student_and_a_strong_one():
    cards = (Sum(3, "+", 4), Sum(70, "-", 20), Sum(63, "-", 29), Sum(8, "-", -4), Sum(25, "%", 80))
    deck = Listed.of("Mine", (*cards, *(Sum(n, "×", 7) for n in (2, 6, 8, 9))))
    for mind in (minds.up_to(Skill.TEENS), minds.perfect()):
        pupil = Pupil(mind)
        pupil.practise(0, deck, 4)
        assert {card for card, _ in pupil.history} == set(deck.cards)


@pytest.mark.parametrize("deck", [OWN_LEVEL, TABLES, BUILT_IN["within-100"], BUILT_IN["7-times-table"]])
@pytest.mark.slow
def test_the_cards_that_will_come_back_are_in_the_next_set(deck):
    promised = 0
    for pupil in pupils_of(minds.uneven, 1, 30):
        for _ in range(8):
            owed = pupil.before.owed if pupil.before else ()
            pupil.practise(0, deck)
            assert set(owed) <= {card for card, _ in pupil.history[-10:]}
            promised += len(owed)
    assert promised > 100


@pytest.mark.parametrize("size", [3, 4, 12])
def test_no_card_is_dealt_within_two_of_its_answer_even_from_one_set_to_the_next(size):
    pupil = Pupil(minds.hopeless())
    pupil.practise(0, Listed.of("Mine", tuple(Sum(n, "+", 1) for n in range(size))), 40)
    dealt = [card for card, _ in pupil.history]
    assert all(card not in dealt[max(0, at - 2) : at] for at, card in enumerate(dealt))


def timed(hands, thinking):
    """Four easy facts, and then one that takes some thought."""
    return [*((Sum(2, "×", n), True, hands) for n in range(3, 7)), (Sum(7, "×", 8), True, hands + thinking)]


@pytest.mark.parametrize("hands", [2, 7])
def test_a_fact_is_slow_beside_the_students_own_quickest_so_a_phone_costs_nothing(hands):
    assert knowing(*timed(hands, 1)).fluency(Topic.TABLES) == Fluency(5, 0, 0, 127)
    assert knowing(*timed(hands, 4)).fluency(Topic.TABLES) == Fluency(4, 1, 0, 127)


def test_a_student_who_takes_25_seconds_over_everything_is_not_fluent():
    assert knowing(*timed(25, 0)).fluency(Topic.TABLES).quick == 0


@pytest.mark.parametrize("change", [{"day": 1}, {"game": "tictac"}])
def test_a_laptops_times_are_not_held_against_the_next_sitting_or_a_match(change):
    assert knowing(*timed(7, 1), knowledge=knowing(*timed(2, 0)), **change).fluency(Topic.TABLES).slow == 0


@pytest.mark.parametrize(("extra_time", "thinking", "slow"), [(2, 5, 0), (2, 7, 1), (0, 60, 0)])
def test_extra_time_is_respected(extra_time, thinking, slow):
    assert knowing(*timed(14, thinking), extra_time=extra_time).fluency(Topic.TABLES).slow == slow


def test_walking_away_or_reading_a_worked_answer_makes_no_fact_slow():
    assert knowing(*timed(2, 600)).fluency(Topic.TABLES).slow == 0
    *easy, hard = timed(2, 20)
    assert knowing(*easy, (FACT, False), hard).fluency(Topic.TABLES).slow == 0


def test_slow_facts_come_back():
    class SlowAtOne(minds.BySkill):
        def seconds(self, card):
            return 12 if table_of(card) == (6, 7) else 4

    pupil = Pupil(SlowAtOne([1] * 18))
    pupil.practise(0, BUILT_IN["7-times-table"], 40)
    assert pupil.knowledge.fluency(Topic.TABLES).slow >= 1
    assert mean(table_of(card) == (6, 7) for card, _ in pupil.history) > 0.115


def test_a_student_who_takes_minutes_over_every_card_is_not_called_fluent():
    assert knowing(*timed(130, 0)).fluency(Topic.TABLES).quick == 0


def test_easier_cards_stay_with_the_deck_that_they_were_for():
    before = Practice.of(1, BUILT_IN["within-10"]).but(easier=(Sum(2, "+", 3),))
    assert Practice.of(2, BUILT_IN["within-10"], before).easier == before.easier
    assert Practice.of(2, OWN_LEVEL, before).easier == ()
