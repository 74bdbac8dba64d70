import pytest

from bot.rules.cards import MAP, Topic
from bot.rules.cards.card import Card
from bot.rules.cards.dealing import CardSource
from bot.rules.cards.decks import BUILT_IN, OWN_LEVEL, OwnLevel
from bot.rules.homework.grades import Assignment, Done, Grade, Stand

DUE = 100


def grade(right, wrong=0, asked=10, days=1, at=50, excused=False):
    done = Done(excused=excused)
    for was_right in [True] * right + [False] * wrong:
        done = done.after(was_right, at, "mon")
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
    assert grade(2, wrong=3).done == Done(2, 5, ("mon",), 50)


def source(deck, rung=0, assigned=False, picked=False):
    return CardSource.of(BUILT_IN[deck] if isinstance(deck, str) else deck, MAP[rung], assigned=assigned, picked=picked)


@pytest.mark.parametrize(
    ("homework", "came", "card", "counts"),
    [
        ("integers", {"deck": "integers", "picked": True}, (2, "+", 3), True),
        ("integers", {"deck": "within-5", "picked": True}, (2, "+", 3), False),
        ("integers", {"deck": OWN_LEVEL}, (2, "+", 3), False),
        ("integers", {"deck": OWN_LEVEL}, (3, "-", 3), False),
        ("integers", {"deck": OWN_LEVEL}, (2, "-", 3), True),
        ("integers", {"deck": OWN_LEVEL}, (12, "-", 30), False),
        ("within-100", {"deck": "within-20"}, (15, "+", 5), False),
        ("within-100", {"deck": OWN_LEVEL}, (15, "+", 6), True),
        ("within-5", {"deck": "within-20"}, (1, "+", 1), True),
        ("times-tables", {"deck": "2-times-table", "picked": True}, (3, "×", 2), False),
        ("times-tables", {"deck": "2-times-table", "assigned": True, "picked": True}, (3, "×", 2), True),
        ("crossing-ten", {"deck": "within-20"}, (8, "+", 7), True),
        (None, {"deck": OWN_LEVEL, "rung": 7}, (1, "+", 7), True),
        (None, {"deck": OwnLevel(eased=True), "rung": 7}, (1, "+", 7), False),
        (None, {"deck": OwnLevel(eased=True), "rung": 7}, (6, "+", -9), True),
        (None, {"deck": "integers", "rung": 7, "picked": True}, (3, "-", 8), False),
        ("times-tables", {"deck": OwnLevel(Topic.TABLES, eased=True)}, (3, "×", 2), False),
        ("times-tables", {"deck": "times-tables", "picked": True}, (3, "×", 2), True),
        ("times-tables", {"deck": OWN_LEVEL}, (3, "+", 2), False),
        (None, {"deck": "times-tables", "picked": True}, (3, "×", 2), False),
        (None, {"deck": "times-tables", "rung": 7, "assigned": True}, (3, "×", 2), True),
    ],
)
def test_which_cards_count(homework, came, card, counts):
    assert source(**came).counts_for(BUILT_IN[homework] if homework else OWN_LEVEL, Card(*card)) is counts


def test_only_a_picked_card_from_three_skills_down_earns_no_point():
    easy = Card(1, "+", 1)
    assert [source("within-5", rung, picked=True).scores(easy) for rung in (2, 3)] == [True, False]
    assert source("within-5", 8).scores(easy)
    assert source(OWN_LEVEL, 8, picked=True).scores(easy)
    assert source("times-tables", 8, picked=True).scores(Card(1, "×", 2))


def test_how_far_below_is_measured_from_the_cards_own_skill():
    assert [source("within-100", rung, picked=True).scores(Card(8, "+", 7)) for rung in (1, 4, 5)] == [
        True,
        True,
        False,
    ]
    assert source("within-5", 8, picked=True).scores(None)
