import pytest

from bot.rules.cards import Sum
from bot.rules.cards.attempts import Attempt, Mark
from bot.rules.games import steals
from bot.rules.games.checkers import CheckersOptions
from bot.rules.games.game import LinedUp
from bot.rules.games.referee import LATE_WITHIN, Resign, present
from bot.rules.games.tictac import Answer, Pass
from bot.rules.refusal import Refusal
from tests.rules.kit import SEVEN_AND_FIVE, new, right, then, wrong

CHECKERS = CheckersOptions().deal(1, [], 45)


@pytest.mark.parametrize(
    ("game", "seat", "square", "words"),
    [
        (CHECKERS, 1, None, "Only Tic Math Toe"),
        (new(), 0, None, "your own turn"),
        (new(4), 2, None, "your partner's turn"),
        (wrong(new(4)), 3, None, "your partner's turn"),
        (new(4), 3, None, "the steal is your partner's"),
        (right(new()), 1, None, "cannot be stolen"),
        (then(new(), Pass()), 0, None, "cannot be stolen"),
        (steals.line_up(new(), 1, 12, None, 3), 1, None, "one try"),
        (right(new(), 4), 0, 4, "Square 5 is taken"),
    ],
)
def test_who_may_not_line_up(game, seat, square, words):
    with pytest.raises(Refusal, match=words):
        steals.line_up(game, seat, 12, square, 3)


@pytest.mark.parametrize(("value", "mark"), [(12, Mark.RIGHT), (13, Mark.WRONG)])
def test_a_lined_up_answer_is_marked_and_kept_without_taking_a_turn(value, mark):
    game = steals.line_up(new(), 1, value, 4, 3.5)
    assert game.lined_up == LinedUp(Attempt(1, SEVEN_AND_FIVE, mark, value, steal=True), 3.5, 0, 4)
    assert (game.turn, game.seat, game.seats[1].played, game.seats[0].played) == (0, 0, True, False)


def test_the_next_partner_may_line_up():
    assert steals.line_up(wrong(new(4)), 2, 0, None, 1).lined_up.attempt.seat == 2


@pytest.mark.parametrize("game", [CHECKERS, right(new()), right(new(), 4), wrong(new()), then(new(), Resign())])
def test_a_form_is_no_good_once_its_card_has_been_turned_over(game):
    with pytest.raises(Refusal, match="turned over"):
        steals.check_still_face_up(game, 0)


def test_a_passed_card_is_still_face_up_and_is_the_other_sides_steal():
    passed = then(new(), Pass())
    steals.check_still_face_up(passed, 0)
    games = [(passed, 1), (passed, 0), (new(), 0), (then(passed, Resign()), 1), (CHECKERS, 0)]
    assert [steals.is_steal_for(game, seat) for game, seat in games] == [True, False, False, False, False]


def test_a_quick_command_that_answers_the_last_card_is_not_lined_up_on_the_next():
    game = then(right(new().but(card=Sum(1, "+", 1)), 0).but(card=SEVEN_AND_FIVE), Answer(12, 1))
    with pytest.raises(Refusal, match=r"an answer to the card before"):
        steals.check_not_late(game, 12, LATE_WITHIN)
    same_answer = game.but(card=SEVEN_AND_FIVE)
    for fine, value, waited in ((game, 12, LATE_WITHIN + 1), (game, 99, 0), (same_answer, 12, 0), (new(), 12, 0)):
        steals.check_not_late(fine, value, waited)


def test_a_right_answer_keeps_its_steal_when_a_partner_who_was_away_comes_back():
    away = new(4).with_seat(1, timeouts=3)
    back = present(steals.line_up(away, 3, 12, 4, 1), 1)
    with pytest.raises(Refusal, match="Your partner has answered"):
        steals.check_can_line_up(back, 1)
    assert then(back, Pass()).lined_up_move() == (Answer(12, 4), 1)
