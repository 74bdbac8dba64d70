import pytest

from bot.rules.cards import Attempt, Mark, Sum
from bot.rules.homework.grades import Assignment, Done, Grade, Stand

DUE = 100
CARD = Sum(7, "+", 5)
RIGHT, WRONG, HINT = (Attempt(0, CARD, mark) for mark in (Mark.RIGHT, Mark.WRONG, Mark.HINT))
HELPED = Attempt(0, CARD, Mark.RIGHT, helped=True)


def grade(right, wrong=0, asked=10, days=1, at=50, excused=False):
    done = Done(excused=excused)
    for attempt in [RIGHT] * right + [WRONG] * wrong:
        done = done.after(attempt, at, "mon")
    return Grade(Assignment(asked, days), DUE, done)


def test_a_mark_is_exact_and_100_only_when_finished():
    assert [grade(right, asked=50).percent for right in (0, 29, 49, 50, 70)] == [0, 58, 98, 100, 100]
    assert [grade(999, asked=1000).percent, grade(10, days=3).percent] == [99, 33]


@pytest.mark.parametrize(
    ("work", "stand", "counts"),
    [
        (grade(0), Stand.NOT_STARTED, [False, True]),
        (grade(0, wrong=12), Stand.PART_WAY, [False, True]),
        (grade(9, at=DUE), Stand.PART_WAY, [False, True]),
        (grade(10), Stand.DONE, [True, True]),
        (grade(10, at=DUE), Stand.LATE, [True, True]),
        (grade(3, excused=True), Stand.EXCUSED, [False, False]),
        (grade(10, excused=True), Stand.DONE, [True, True]),
    ],
)
def test_where_a_student_stands_and_whether_it_counts_before_and_after_it_is_due(work, stand, counts):
    assert work.stand is stand
    assert [work.counts(DUE - 1), work.counts(DUE)] == counts


def test_homework_that_only_needs_another_day_wants_nothing_more_today():
    assert [grade(10, days=2).wants(day) for day in ("mon", "tue")] == [False, True]
    assert [grade(9).wants("mon"), grade(10).wants("tue"), grade(0, excused=True).wants("mon")] == [True, False, False]


def test_a_helped_answer_goes_towards_finishing_but_is_not_right_first_time():
    done = Done()
    for attempt in (RIGHT, WRONG, HELPED, HINT, HELPED, WRONG):
        done = done.after(attempt, 50, "mon")
    assert (done.right, done.first_time, done.cards) == (3, 1, 4)


@pytest.mark.parametrize(
    ("asked", "days", "stand"), [(2, 1, Stand.DONE), (3, 1, Stand.LATE), (2, 2, Stand.LATE), (5, 1, Stand.PART_WAY)]
)
def test_it_is_late_only_if_an_answer_that_it_needed_was(asked, days, stand):
    done = grade(2).done.after(RIGHT, DUE, "tue").after(RIGHT, DUE, "tue")
    assert Grade(Assignment(asked, days), DUE, done).stand is stand
