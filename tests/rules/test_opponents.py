from collections import Counter
from random import Random

import pytest

from bot.rules.cards.attempts import Mark
from bot.rules.cards.decks import BUILT_IN
from bot.rules.games import checkers, tictac
from bot.rules.games.difficulty import Difficulty
from bot.rules.games.grid import OPEN, squares_of
from bot.rules.games.referee import play

DECKS = [BUILT_IN["within-20"]] * 2


@pytest.mark.parametrize("computer", [0, 1])
def test_hard_loses_no_line_of_tic_math_toe(computer):
    def winners(game):
        if game.outcome:
            return {game.outcome.winner}
        actions = [tictac.Answer(game.card.answer, square) for square in squares_of(game.grid, OPEN)]
        if game.seat == computer:
            actions = [game.computer_move(Difficulty.HARD)]
        return set().union(*(winners(play(game, game.seat, action)[0]) for action in actions))

    for seed in range(5):
        assert winners(tictac.TicTacOptions().deal(seed, DECKS, 30)) == {computer, None}


@pytest.mark.slow
def test_hard_wins_four_in_five_checkers_games_against_random_moves():
    wins = 0
    for seed in range(1000):
        game, dice, computer = checkers.CheckersOptions().deal(seed, [], 45), Random(seed), seed % 2
        while not game.outcome:
            start = dice.choice(game.legal_starts())
            random_move = checkers.Move(start, game.sum_from(start).answer)
            game, _ = play(
                game, game.seat, game.computer_move(Difficulty.HARD) if game.seat == computer else random_move
            )
        wins += game.outcome.winner == computer
    print(f"hard won {wins} of 1000")
    assert wins >= 800


@pytest.mark.parametrize("level", [Difficulty.EASY, Difficulty.MEDIUM])
@pytest.mark.parametrize("options", [tictac.TicTacOptions(), checkers.CheckersOptions()], ids=["tictac", "checkers"])
def test_the_gentler_levels_miss_cards_and_can_be_beaten(level, options):
    marks, winners = Counter(), Counter()
    for seed in range(40):
        game = options.deal(seed, DECKS, 30)
        while not game.outcome:
            game, attempt = play(game, game.seat, game.computer_move(level if game.seat else Difficulty.MEDIUM))
            marks[attempt.mark] += attempt.seat
        winners[game.outcome.winner] += 1
    assert marks[Mark.RIGHT] > marks[Mark.WRONG] > 0
    assert bool(marks[Mark.PASS]) == isinstance(options, tictac.TicTacOptions)
    assert winners[0] >= 8
