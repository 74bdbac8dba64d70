"""The model of a student. `tests/minds/` measures it on whole classes."""

from itertools import count
from random import Random
from statistics import mean

import pytest

from bot.rules.calendar import DAY
from bot.rules.cards import MAP, OwnLevel, Skill, Sum, Topic
from bot.rules.cards.decks import BUILT_IN, SKILL_DECKS, Listed
from bot.rules.cards.facts import by_heart, too_easy_to_tell
from bot.rules.cards.skills import skill_of, table_of
from bot.rules.learning.habits import Try, habits_in, slip_to_name
from bot.rules.learning.learner import Learner
from bot.rules.learning.records import Record, State
from bot.rules.learning.targets import Aim, gaps, next_target
from bot.rules.sheets.sheet import Sitting
from bot.rules.sheets.starters import next_sheet
from tests.minds import minds
from tests.minds.minds import SLIP
from tests.minds.pupils import Pupil, given, moved_to, on, pupils_of

SEEDS = count(1)


def answers(cards, right=True, day=0, **how):
    return [given(card, card.answer + (0 if right else 50), day, **how) for card in cards]


def some(skill, number, op=None):
    cards = [card for card in skill.cards if not too_easy_to_tell(card) and op in (None, card.op)]
    return Random(next(SEEDS)).sample(cards, number)


def skills_met(pupil, first=0):
    return [skill_of(card) for card, _ in pupil.history[first:]]


@pytest.mark.parametrize("passed", [0, 3])
@pytest.mark.parametrize("seed", range(5))
def test_a_strong_student_is_soon_near_the_top_of_every_topic_even_after_thirty_passes(passed, seed):
    student = Pupil(minds.hopeless(), seed)
    student.practise(0, sets=passed)
    student.mind = minds.perfect()
    student.practise(0, sets=6 + 3 * passed)
    assert all(student.off_by(topic) >= -1 for topic in Topic)


def test_a_student_who_can_do_nothing_gets_the_first_skill():
    student = Pupil(minds.hopeless())
    student.practise(0, sets=4)
    assert skills_met(student, -30).count(MAP[0]) >= 27


def test_a_student_who_is_weak_only_at_negatives_meets_everything_else():
    student = Pupil(minds.BySkill([0.2 if skill.topic is Topic.NEGATIVES else 0.97 for skill in MAP]))
    student.practise(0, sets=10)
    assert {skill.topic for skill in student.knowledge.can_do} == set(Topic) - {Topic.NEGATIVES}
    assert gaps(student.knowledge, None)[0].topic is Topic.NEGATIVES


@pytest.mark.parametrize("topic", Topic)
@pytest.mark.parametrize("mind", [minds.hopeless, minds.perfect, lambda: minds.up_to(Skill.CROSSING_ZERO)])
@pytest.mark.slow
def test_everyone_meets_every_skill_of_a_topic_that_is_set(topic, mind):
    student = Pupil(mind())
    student.practise(0, BUILT_IN[topic.value], 100)
    assert all(skills_met(student).count(skill) >= 1000 / 20 * 0.7 for skill in topic.skills)


def test_every_fact_of_the_first_tables_right_is_the_first_tables_done():
    cards = Skill.TABLES_2_5_10.cards[:51]
    assert Skill.TABLES_2_5_10 in Learner().after(answers(cards)).knowledge.can_do


def test_one_typo_moves_nobody():
    for student in pupils_of(minds.uneven, 1, 20, cards=60) + pupils_of(lambda _: minds.perfect(), 1, 20, cards=30):
        before = student.learner.after(answers([card for card, right in student.history if right][-35:], day=3))
        for skill in (skill for skill in MAP if not before.knowledge.of(skill).misses(2)):
            after = before.after(answers(some(skill, 1), right=False, day=3))
            assert after.knowledge.can_do == before.knowledge.can_do


@pytest.mark.parametrize(
    ("deck", "most"), [("within-10", {Skill.WITHIN_10}), ("within-100-addition", set()), ("10-times-table", set())]
)
def test_easy_cards_and_adding_alone_show_no_harder_skill(deck, most):
    student = Pupil(minds.perfect())
    student.practise(0, BUILT_IN[deck], sets=20)
    assert set(student.knowledge.can_do) == most


def test_tricks_and_one_memorised_sum_show_nothing():
    tricks = [Sum(tens, op, 1) for tens in range(22, 98, 5) for op in "+-"] + [Sum(70, "-", 20), Sum(44, "-", 44)]
    for cards in (tricks, [Sum(63, "-", 29), Sum(45, "+", 38)]):
        student = Pupil(minds.perfect())
        student.practise(0, Listed.of("Mine", tuple(cards)), sets=20)
        assert student.knowledge.can_do == []
        assert student.knowledge.chance(Skill.REGROUPING) < 0.85


@pytest.mark.parametrize("topic", [Topic.ADDING, Topic.TABLES])
def test_erring_on_purpose_buys_easier_practice_but_not_easier_homework(topic):
    student, deck = Pupil(minds.perfect()), BUILT_IN[topic.value]
    student.practise(0, deck, 10)
    student.mind = minds.hopeless()
    student.practise(1, deck, 40)
    assert mean(skill.step for skill in skills_met(student, -100)) < 2
    student.mind, student.before = minds.perfect(), None
    student.practise(2, deck, 5, homework_id=1)
    assert mean(skill.step for skill in skills_met(student, -50)) > 2.5
    assert len({card for card, _ in student.history[-50:]}) > 20


def test_speed_never_decides_a_level():
    cards = [card for skill in MAP[1:4] for card in some(skill, 20)]
    quick, slow = (Learner().after(answers(cards, seconds=seconds)).knowledge for seconds in (2, 100))
    assert (quick.belief, quick.can_do) == (slow.belief, slow.can_do)
    assert quick.can_do


def test_a_move_puts_many_of_a_students_cards_there_and_lowers_their_floor():
    student = Pupil(minds.perfect())
    student.practise(0, sets=10)
    student.learner, student.mind = moved_to(Skill.ADDING_NEGATIVES, student.learner, 1), minds.BySkill([0.7] * 18)
    assert student.level_in(Topic.NEGATIVES) == 1
    assert not student.knowledge.is_beneath_them(Skill.CROSSING_ZERO)
    assert next_target(student.knowledge, None) == (Aim.LEARN, Skill.ADDING_NEGATIVES)
    student.practise(1, sets=10)
    assert skills_met(student, -100).count(Skill.ADDING_NEGATIVES) >= 25


def test_a_skill_is_learnt_only_from_being_far_off_and_counts_while_it_is_held():
    skill = Skill.REGROUPING
    assert Learner().after(answers(some(skill, 30))).learnt_between(0, DAY) == []
    learner = Learner().after(answers(some(skill, 8), right=False) + answers(some(skill, 25), day=1))
    assert [learner.learnt_between(day * DAY, (day + 1) * DAY) for day in (0, 1)] == [[], [skill]]
    elsewhere = learner.after(answers(some(Skill.PERCENTAGES, 30) + some(Skill.CROSSING_ZERO, 30), False, day=2))
    assert elsewhere.learnt_between(0, 9 * DAY) == moved_to(MAP[9], learner, 2).learnt_between(0, 9 * DAY) == [skill]
    assert learner.after(answers(some(skill, 10), right=False, day=2)).learnt_between(0, 9 * DAY) == []
    assert learner.in_a_new_term().learnt_between(0, 9 * DAY) == []


def test_checkers_informs_only_the_negative_skills_and_not_from_zero_and_a_steal_shows_no_skill():
    useless = [Sum(0, "+", -7), Sum(4, "+", 9), Sum(0, "-", -3)]
    untouched = Learner().after(answers(useless, game="checkers") + answers(some(MAP[1], 9), steal=True)).knowledge
    assert (untouched.records, untouched.belief.abilities) == ({}, Learner().knowledge.belief.abilities)
    knowledge = Learner().after(answers(some(Skill.CROSSING_ZERO, 12), game="checkers")).knowledge
    assert (knowledge.can_do, knowledge.facts) == ([Skill.CROSSING_ZERO], {})


def test_a_star_is_due_on_a_day_whatever_the_hour_and_is_never_lost():
    skill = Skill.TWO_DIGITS
    learner = Learner().after(answer._replace(at=DAY - 1) for answer in answers(some(skill, 12)))
    for day, stars in ((6, 0), (7, 1), (27, 1), (28, 2), (87, 2), (88, 3), (300, 3)):
        learner = learner.after(answers(some(skill, 3), day=day))
        assert learner.knowledge.of(skill).stars == stars
    fallen = learner.after(answers(some(skill, 10), right=False, day=301))
    assert (fallen.knowledge.of(skill).state, fallen.knowledge.of(skill).stars) == (State.LEARNING, 3)
    assert moved_to(MAP[0], learner, 302).knowledge.of(skill).stars == 3


def test_a_perfect_student_earns_stars_and_has_more_to_earn_after_twelve():
    student, earned = Pupil(minds.perfect()), []
    for week in range(12):
        for day in range(5):
            student.practise(7 * week + day, sets=2)
        earned.append(sum(1 + student.knowledge.of(skill).stars for skill in student.knowledge.can_do))
    assert student.knowledge.can_do == list(MAP)
    assert len(set(earned)) >= 3
    assert earned[-1] < 4 * len(MAP)
    assert next_target(student.knowledge.on(on(200)), None).aim is Aim.STAR


@pytest.mark.parametrize("unit", ["times-tables", "negative-numbers", "crossing-ten"])
@pytest.mark.slow
def test_what_was_taught_comes_back_for_a_fortnight_and_then_less_often(unit):
    soon, later = [], []
    for student in pupils_of(minds.steady, 1, 8, cards=60):
        for day in range(3, 13):
            student.practise(day, BUILT_IN[unit], sets=2)
        for shares, days in ((soon, range(14, 28)), (later, range(84, 98))):
            student.history.clear()
            for day in days:
                student.practise(day)
            shares.append(mean(card in BUILT_IN[unit] for card, _ in student.history))
    print(f"{unit}: {mean(soon):.0%} in the fortnight after, {mean(later):.0%} ten weeks on")
    assert mean(soon) >= 0.25
    assert mean(later) < 0.8 * mean(soon)


def test_a_unit_on_one_table_brings_back_that_table():
    def sevens_after(sets, seed):
        student = Pupil(minds.knows_three_tables(learning=0.3), seed)
        student.practise(0, BUILT_IN["7-times-table"], sets)
        for day in range(1, 15):
            student.practise(day, sets=2)
        return mean(7 in (table_of(card) or ()) for card, _ in student.history[-280:])

    without, after = (mean(sevens_after(sets, seed) for seed in range(5)) for sets in (0, 10))
    assert after > max(0.07, 3 * without)


def test_a_times_table_is_the_share_of_its_facts_that_they_know():
    skill = Skill.TABLES_6_TO_9
    cards = [card for card in skill.cards if card.a <= card.b]
    knowledge = Learner().after(answers(cards[:5]) * 20 + answers(cards[5:], right=False)).knowledge
    assert (len(by_heart(skill)), round(knowledge.chance(skill), 2), knowledge.of(skill).can_do) == (10, 0.5, False)


def test_the_worst_gap_leads_and_the_topic_lately_taught_comes_first():
    learner = Learner().after(
        answers(some(Skill.TEENS, 4), right=False) + answers(some(Skill.PERCENTAGES, 27), right=False)
    )
    assert gaps(learner.knowledge, None) == [Skill.PERCENTAGES, Skill.TEENS]
    few_of_each = answers(some(Skill.TEENS, 4) + some(Skill.PERCENTAGES, 6), right=False)
    assert gaps(Learner().after(few_of_each).knowledge, None) == [Skill.TEENS, Skill.PERCENTAGES]
    learner = learner.after(answers(some(Skill.CROSSING_ZERO, 5), right=False, taught=True))
    assert gaps(learner.knowledge, None) == [Skill.CROSSING_ZERO, Skill.PERCENTAGES, Skill.TEENS]
    assert next_target(learner.knowledge, Topic.ADDING) == (Aim.LEARN, Skill.TEENS)
    assert next_target(learner.knowledge, Topic.TABLES).aim is Aim.TRY


def slipping(*cards, slip="smaller-from-larger"):
    return [Try(card, SLIP[slip].answers(card)[0]) for card in cards]


def test_where_two_slips_fit_an_answer_the_students_own_is_named():
    either = [Sum(72, "-", 37), Sum(61, "-", 26), Sum(83, "-", 48)]
    habits = habits_in(slipping(*either, Sum(63, "-", 29)))
    assert [(habit.slip.key, len(habit.made), habit.chances) for habit in habits] == [("smaller-from-larger", 4, 4)]
    assert slip_to_name(habits, either[0], 45).key == "smaller-from-larger"
    assert slip_to_name([], either[0], 45).key == "forgets-a-borrow"


@pytest.mark.parametrize(("made", "right", "held"), [(2, 0, False), (3, 2, True), (3, 3, False), (5, 4, True)])
def test_a_slip_is_a_habit_if_it_is_made_three_times_and_more_often_than_not(made, right, held):
    cards = [card for card in some(Skill.REGROUPING, 40, "-") if card.b % 10 - card.a % 10 != 5]
    no_chance = some(Skill.REGROUPING, 6, "+")
    tries = slipping(*cards[:made]) + [Try(card, card.answer) for card in (*cards[made : made + right], *no_chance)]
    assert bool(habits_in(tries)) is held


def test_a_slip_in_a_skill_that_they_have_not_met_for_weeks_is_no_longer_listed():
    student = Pupil(minds.BySkill([1] * 18, slip=SLIP["drops-a-minus"], slips_in=Skill.SUBTRACTING_NEGATIVES))
    student.practise(0, SKILL_DECKS[Skill.SUBTRACTING_NEGATIVES])
    assert [habit.slip.key for habit in student.knowledge.habits] == ["drops-a-minus"]
    assert student.knowledge.on(on(60)).habits == []


def after_days(*days):
    """Each day is a string of r and w."""
    tries = [(number, letter) for number, day in enumerate(days) for letter in day]
    return Learner().after(given(Sum(n, "×", 2), 2 * n + (letter == "w"), day) for n, (day, letter) in enumerate(tries))


def test_a_best_day_that_rises_every_day_is_news_every_day_but_the_first():
    learner = after_days(*("rw" * count for count in (10, 20, 30, 40, 50)))
    assert [learner.bests_between(day * DAY, (day + 1) * DAY) for day in range(5)] == [0, 1, 1, 1, 1]
    assert (learner.most_in_a_day.count, learner.longest_run.count) == (50, 1)


def test_equalling_a_best_is_not_news_and_a_run_goes_on_overnight():
    assert [len(after_days(*days).bests) for days in (("rrw", "rrw"), ("rr", "r"), ("w", "rrr"))] == [0, 1, 0]


def test_a_new_term_clears_bests_and_keeps_what_they_know_and_what_a_teacher_set():
    before = moved_to(MAP[3], after_days("rr", "rrr"), 2).but(set_by_teacher=((MAP[0].cards[0],),))
    learner = before.in_a_new_term()
    assert (learner.longest_run.count, learner.most_in_a_day.count, learner.bests) == (0, 0, ())
    assert (learner.knowledge, learner.set_by_teacher) == (before.knowledge, before.set_by_teacher)


@pytest.mark.parametrize(
    ("was", "chance", "now"),
    [(State.CAN_DO, 0.7, State.CAN_DO), (State.CAN_DO, 0.6, State.LEARNING), (State.NOT_SEEN, 0.7, State.LEARNING)],
)
def test_a_skill_is_lost_at_a_lower_chance_than_it_is_gained(was, chance, now):
    two_misses = (Try(Sum(8, "+", 7), 14),) * 2
    assert Record(was, latest=two_misses).after_a_miss(chance).state is now


def test_a_best_or_a_new_skill_at_the_turn_of_a_week_is_in_the_later_week_alone():
    learner = Learner(bests=(100,))
    learner = learner.but(knowledge=learner.knowledge.but(records={Skill.TEENS: Record(State.CAN_DO, learnt=100)}))
    assert [learner.bests_between(0, 100), learner.bests_between(100, 200)] == [0, 1]
    assert [learner.learnt_between(0, 100), learner.learnt_between(100, 200)] == [[], [Skill.TEENS]]


def test_a_starter_eases_off_for_a_student_who_has_forgotten_as_practice_does():
    learner = moved_to(Skill.REGROUPING)
    for skill in reversed(Topic.ADDING.skills[1:]):
        learner = learner.after(answers(some(skill, 12), right=False))
    sheets = [next_sheet(Sitting(), learner.knowledge, OwnLevel(Topic.ADDING), Random(seed)) for seed in range(20)]
    assert {len(sheet) for sheet in sheets} == {5}
    assert mean(skill_of(card) is Skill.WITHIN_10 for sheet in sheets for card in sheet) > 0.5
