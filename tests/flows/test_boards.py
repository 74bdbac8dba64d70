"""The widest boards that the rules allow, against a phone's width and Discord's limits."""

import re
import unicodedata
from random import Random

import pytest

from bot.rules import checkers, tictac
from bot.rules.decks import BUILT_IN
from bot.rules.game import Level, Timeout
from bot.rules.referee import play
from bot.views.board import GAME_VIEWS, board
from db.matches import Match, Participant
from tests.flows.limits import check_message
from tests.reading import text_of

PHONE = 26  # characters of a code block at 360 px


def shown(game):
    participants = {seat: Participant(seat, seat, f"{seat}" + "_*" * 16) for seat in range(len(game.seats))}
    blank = dict.fromkeys(Match.__struct_fields__, 1) | {"paused": 0}
    return board(Match(**blank | {"game": game, "participants": participants}), 0).payload()


def width(line):
    return sum(1 + (unicodedata.east_asian_width(char) == "W") for char in line)


@pytest.mark.parametrize(
    ("options", "seats"), [(tictac.Options(best_of=15, two_cards=True), 4), (checkers.Options(True, True), 2)]
)
def test_every_board_of_many_matches_fits(options, seats):
    for seed in range(8):
        game, dice = options.deal(seed, [BUILT_IN["within-1000"]] * seats, 30), Random(seed)
        while not game.outcome:
            game, _ = play(game, game.seat, Timeout() if dice.random() < 0.05 else game.computer_move(Level.EASY))
            message = shown(game)
            check_message(message)
            assert max(map(width, message["content"].splitlines())) <= PHONE
            assert len(re.findall(r"\*\*.+?\*\*|[^\x00-\u2600]", text_of(message))) < 100


def test_the_number_line_runs_in_order_and_gives_each_position_as_a_number():
    game = checkers.Options().deal(1, [], 45).but(buttons=((-19, -3, 0, 0), (0, 2, 19)), op="+", value=7)
    game, _ = play(game, 0, checkers.Move(-3, 4))
    assert shown(game)["content"].splitlines()[1:-1] == [
        "+19 ┬─ 🔷",
        "+15 ┼",
        "+10 ┼",
        " +4 ┼─ 🔴 ↑ from −3",
        " +2 ┼  💥",
        "  0 ╪═ 🔴×2 🔷×1",
        " −5 ┼",
        "−10 ┼",
        "−15 ┼",
        "−19 ┴─ 🔴",
    ]


def test_the_rules_are_short_enough_for_one_screen():
    assert all(len(look.RULES) < 650 for look in GAME_VIEWS.values())
