from itertools import count
from random import Random

import pytest

from bot.rules.calendar import DAY
from bot.rules.cards import MAP, Card, Skill, Topic
from bot.rules.cards.decks import BUILT_IN, SKILL_DECKS, Listed
from bot.rules.cards.facts import too_easy_to_tell
from bot.rules.cards.skills import table_of
from bot.rules.learning.choosing import at_their_level
from bot.rules.learning.knowledge import GivenAnswer
from bot.rules.learning.learner import Learner
from bot.rules.learning.targets import Aim, next_target
from tests.lesson import term

IDS = count(1)


def given(cards, right=True, at=0, game="practice", **how):
    return [GivenAnswer(next(IDS), at, "day", card, right, game, **how) for card in cards]


def some(skill, number, op=None):
    cards = [card for card in skill.cards if not too_easy_to_tell(card) and op in (None, card.op)]
    return Random(next(IDS)).sample(cards, number)


def pupil(mind, at=None, seed=1):
    return term.Pupil(mind, Random(seed), Learner().moved_to(at) if at else None)


def hopeless():
    return term.BySkill([0] * len(MAP))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("figure", "least"),
    [
        (term.placed, 0.85),
        (term.placed_after_sixty, 0.9),
        (term.placed_after_a_thousand, 0.9),
        (term.suited, 0.9),
        (term.named_within_six_weeks, 0.9),
    ],
)
def test_simulated_students_whom_the_rules_were_not_tuned_on(figure, least):
    shares = [figure(kind, seed=7) for kind in (term.uneven, term.weak_at_subtracting)]
    print(f"{figure.__name__}: {shares[0]:.3f} and {shares[1]:.3f}")
    assert sum(shares) / 2 >= least


@pytest.mark.slow
def test_the_kind_that_they_were_tuned_on_is_placed_too():
    assert term.placed(term.steady, seed=7, cards=60) >= 0.9


@pytest.mark.parametrize("passed", [0, 3])
@pytest.mark.parametrize("seed", range(5))
def test_forty_right_answers_bring_a_strong_student_to_their_level_even_after_thirty_passes(passed, seed):
    student = pupil(hopeless(), seed=seed)
    student.practise(0, sets=passed)
    assert student.knowledge.level is (MAP[0] if passed else MAP[1])
    student.mind = term.perfect()
    student.practise(0, sets=4)
    assert student.off_by >= -1


@pytest.mark.parametrize("deck", ["within-10", "within-100-addition", "10-times-table"])
def test_nobody_is_placed_or_moved_up_on_easy_cards_or_on_adding_alone(deck):
    student = pupil(term.perfect())
    student.practise(0, BUILT_IN[deck], sets=20)
    assert (student.knowledge.level, student.knowledge.placed) == (Skill.TEENS, False)
    assert student.knowledge.level_in(Topic.TABLES).step == 0
    assert set(student.knowledge.mastered) <= {Skill.WITHIN_10}


def test_tricks_and_one_memorised_sum_lift_no_level():
    tricks = [Card(tens, op, 1) for tens in range(22, 98, 5) for op in "+-"] + [Card(70, "-", 20), Card(44, "-", 44)]
    for cards in (tricks, [Card(63, "-", 29), Card(45, "+", 38)]):
        student = pupil(term.perfect(), Skill.TWO_DIGITS)
        student.practise(0, Listed.of("Mine", tuple(cards)), sets=20)
        assert (student.knowledge.level, student.knowledge.mastered) == (Skill.TWO_DIGITS, [])


def test_erring_on_purpose_buys_easier_practice_but_not_easier_matches():
    student = pupil(term.BySkill([1] * 8 + [0.8] + [0] * 9), Skill.REGROUPING)
    student.practise(0, sets=20)
    risen = student.knowledge.level
    student.mind = hopeless()
    student.practise(1, sets=20)
    assert risen.place >= 8
    assert student.knowledge.level is MAP[0]
    assert at_their_level(student.knowledge, None, 0, contest=True).level.place >= risen.place - 2


def test_speed_never_decides_a_level():
    cards = [card for skill in MAP[1:4] for card in some(skill, 20)]
    quick, slow = (Learner().after(given(cards, seconds=seconds)).knowledge for seconds in (2, 100))
    assert quick.levels == slow.levels != {}


def test_a_student_left_alone_goes_on_to_the_next_topic_and_is_told_once():
    student = pupil(term.BySkill([1] * 9 + [0.8] + [0.3] * 8), Skill.LARGER_INTEGERS)
    while student.knowledge.level is Skill.LARGER_INTEGERS:
        student.learner = student.learner.after(given(some(Skill.LARGER_INTEGERS, 1), at=77))
    assert (student.knowledge.level, student.learner.to_celebrate) == (Skill.TABLES_2_5_10, Skill.TABLES_2_5_10)
    assert student.learner.milestones == ((77, "level"),)
    student.practise(1, sets=2)
    assert sum(card.op == "×" for card, _ in student.history) >= 8


def test_a_placed_student_needs_ten_cards_at_their_level_with_subtractions_among_them():
    placed = Learner().moved_to(Skill.TWO_DIGITS)
    harder = given(some(Skill.REGROUPING, 10, "-"))
    assert placed.after(harder[:9]).knowledge.level is Skill.TWO_DIGITS
    assert placed.after(harder).knowledge.level is Skill.REGROUPING
    assert placed.after(given(some(Skill.REGROUPING, 60, "+"))).knowledge.level is Skill.TWO_DIGITS
    assert placed.after(given(some(Skill.TEENS, 60))).knowledge.level is Skill.TWO_DIGITS


def test_only_the_moves_up_that_a_student_holds_on_to_are_counted():
    risen = Learner().moved_to(Skill.TEENS).after(given(some(Skill.REGROUPING, 20, "-"), at=5))
    moves = risen.knowledge.level.place - 1
    assert risen.moves_up_between(0, 9) == moves >= 2
    assert (risen.moves_up_between(6, 9), risen.to_celebrate) == (0, risen.knowledge.level)
    assert [risen.moved_to(skill).moves_up_between(0, 9) for skill in (MAP[8], MAP[2], MAP[0])] == [moves, 1, 0]
    fallen = risen.after(given(some(Skill.TEENS, 30), right=False))
    assert (fallen.moves_up_between(0, 9), fallen.to_celebrate) == (0, None)


def test_a_student_is_stuck_after_200_cards_at_their_level_with_no_step_up():
    student = pupil(hopeless(), MAP[0])
    student.practise(0, sets=19)
    assert not student.knowledge.level_in(None).stuck
    student.practise(0)
    assert student.knowledge.level_in(None).stuck


def test_checkers_informs_only_the_negative_skills_and_not_from_zero_and_a_steal_sets_no_level():
    useless = [Card(0, "+", -7), Card(4, "+", 9), Card(0, "-", -3)]
    assert Learner().after(given(useless, game="checkers") + given(some(MAP[1], 5), steal=True)).knowledge.levels == {}
    sums = [card for skill in Topic.NEGATIVES.skills[:2] for card in some(skill, 12)]
    knowledge = Learner().after(given(sums, game="checkers")).knowledge
    assert knowledge.level_in(Topic.NEGATIVES).skill is Skill.SUBTRACTING_NEGATIVES
    assert (knowledge.level, knowledge.mastered, knowledge.facts) == (Skill.TEENS, [], {})


def test_a_skill_is_mastered_by_nine_in_ten_earns_stars_as_it_is_kept_and_can_be_lost():
    skill = Skill.CROSSING_TEN
    learner = Learner().moved_to(Skill.REGROUPING).after(given(some(skill, 8, "-")))
    assert learner.knowledge.mastered == []
    learner = learner.after(given(some(skill, 12, "+")[:1]))
    assert learner.knowledge.mastered == [skill]
    assert learner.moved_to(skill).knowledge.mastered == []
    for day, stars in ((6, 0), (7, 1), (27, 1), (28, 2), (87, 2), (88, 3), (300, 3)):
        learner = learner.after(given(some(skill, 12), at=day * DAY))
        assert learner.knowledge.mastery(skill).stars == stars
    assert learner.after(given(some(skill, 4), right=False)).knowledge.mastered == [skill]
    assert learner.after(given(some(skill, 5), right=False)).knowledge.mastered == []


def test_a_perfect_student_earns_something_most_weeks_and_has_more_to_earn_after_twelve():
    student, earned = pupil(term.perfect()), []
    for week in range(12):
        for day in range(5):
            student.practise(7 * week + day, sets=2)
        earned.append(sum(1 + student.knowledge.mastery(skill).stars for skill in student.knowledge.mastered))
    print(f"badges by week: {earned}")
    assert student.knowledge.mastered == list(MAP)
    assert len(set(earned)) >= 7
    assert next_target(student.knowledge, None, 84 * DAY).aim in (Aim.WAIT, Aim.STAR)


@pytest.mark.parametrize(
    ("unit", "level"), [("times-tables", MAP[3]), ("negative-numbers", MAP[2]), ("crossing-ten", MAP[16])]
)
@pytest.mark.parametrize("sets", [1, 6])
def test_what_was_taught_comes_back_for_a_fortnight_and_then_less_often(unit, level, sets):
    student = pupil(term.BySkill([0.97] * level.place + [0.8] + [0.55] * (17 - level.place)), level)
    for day in (0, 1, 2, 3, 4, 7, 8, 9, 10, 11):
        student.practise(day, BUILT_IN[unit], sets=2)

    def share_from(days):
        student.history.clear()
        for day in days:
            student.practise(day, sets=sets)
        return term.share(card in BUILT_IN[unit] for card, _ in student.history)

    soon, later = share_from(range(14, 28)), share_from(range(84, 98))
    print(f"{unit}: {soon:.0%} in the fortnight after, {later:.0%} ten weeks on")
    assert soon >= 0.15
    assert later < soon


def after_days(*days):
    """Each day is a string of r and w."""
    tries = [(number, letter) for number, day in enumerate(days) for letter in day]
    answers = (
        GivenAnswer(n, day, str(day), Card(n, "×", 2), letter == "r", "practice")
        for n, (day, letter) in enumerate(tries)
    )
    return Learner().after(answers)


def test_a_best_day_that_rises_every_day_is_news_every_day_but_the_first():
    learner = after_days(*("rw" * count for count in (10, 20, 30, 40, 50)))
    assert [learner.bests_between(day, day + 1) for day in range(5)] == [0, 1, 1, 1, 1]
    assert (learner.most_in_a_day.count, learner.longest_run.count) == (50, 1)


def test_equalling_a_best_is_not_news_and_a_run_goes_on_overnight():
    assert after_days("rrw", "rrw").milestones == ()
    assert after_days("rr", "r").milestones == ((1, "run"),)
    assert after_days("w", "rrr").milestones == ()


def test_a_new_term_clears_bests_and_keeps_what_they_know_and_what_a_teacher_set():
    first, second = (MAP[0].cards[0],), (MAP[0].cards[1],)
    before = after_days("rr", "rrr").moved_to(MAP[3]).but(set_by_teacher=(first, second))
    learner = before.in_a_new_term()
    assert (learner.longest_run.count, learner.most_in_a_day.count, learner.milestones) == (0, 0, ())
    assert (learner.knowledge, learner.without_practice(first).set_by_teacher) == (before.knowledge, (second,))


def test_a_student_who_is_sure_of_their_skill_goes_on_to_the_next_though_it_is_hard_and_is_eased_through_it():
    student = pupil(term.BySkill([0.98, 0.97, 0.95, 0.6] + [0.3] * 14), Skill.CROSSING_TEN)
    student.practise(0, sets=20)
    assert (student.knowledge.level, student.knowledge.has_mastered(Skill.CROSSING_TEN)) == (Skill.TWO_DIGITS, True)
    assert term.share(student.practise(1, sets=100)) >= 0.75


class CannotLearnTheTwelves(term.BySkill):
    def chance(self, card):
        table = table_of(card)
        return 0.02 if table and table[1] == 12 and table[0] in (6, 7, 8, 9) else 0.98


@pytest.mark.parametrize("seed", range(4))
def test_three_hard_facts_from_above_their_level_do_not_stop_a_students_tables(seed):
    student = term.Pupil(CannotLearnTheTwelves([]), Random(seed))
    for day in range(20):
        student.practise(day, BUILT_IN["times-tables"], sets=2)
    assert student.knowledge.level_in(Topic.TABLES).step >= 3


def test_a_unit_on_one_table_brings_back_that_table():
    student = pupil(term.BySkill([0.97, 0.95, 0.85, 0.5] + [0.2] * 5 + [0.95] * 9), Skill.CROSSING_TEN)
    student.practise(0, BUILT_IN["7-times-table"], sets=10)
    for day in range(1, 15):
        student.practise(day, sets=2)
    assert term.share(7 in (table_of(card) or ()) for card, _ in student.history[100:]) >= 0.15


def test_a_skill_that_they_have_not_met_for_weeks_is_no_longer_a_struggle():
    student = pupil(term.BySkill([0.97] * 3 + [0.02] * 15), Skill.TEENS)
    student.practise(0, SKILL_DECKS[MAP[-1]])
    assert MAP[-1] in [struggle.skill for struggle in student.knowledge.struggles]
    student.practise(200)
    assert MAP[-1] not in [struggle.skill for struggle in student.knowledge.struggles]
