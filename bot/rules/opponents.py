"""Computer players. They return the same actions that a student would send."""

from functools import cache
from random import Random

from bot.rules import checkers, tictac
from bot.rules.checkers import Buttons, Checkers, Move
from bot.rules.game import Action, Level
from bot.rules.referee import AnyGame
from bot.rules.tictac import Answer, Pass, Phase, Place, TicTac

PASSES = {Level.EASY: 0.25, Level.MEDIUM: 0.12, Level.HARD: 0}
SLIPS = {Level.EASY: 0.2, Level.MEDIUM: 0.08, Level.HARD: 0}


def choose(game: AnyGame, level: Level) -> Action:
    # Not the game's own dice, or the computer's choice would foretell the next card.
    dice = Random(f"{game.seed}/{game.turn}")
    slip = dice.choice((-2, -1, 1, 2)) if dice.random() < SLIPS[level] else 0
    if isinstance(game, Checkers):
        start = _button(game, level, dice)
        return Move(start, game.sum_from(start).answer + slip)
    if game.phase is Phase.PLACE:
        return Place(_square(game, level, dice))
    if dice.random() < PASSES[level]:
        return Pass()
    return Answer(game.card.answer + slip, _square(game, level, dice))


def _square(game: TicTac, level: Level, dice: Random) -> int:
    def wins(square: int, side: int) -> bool:
        return tictac.winning_line(tictac.with_token(game.grid, square, side)) is not None

    squares = tictac.open_squares(game.grid)
    dice.shuffle(squares)
    if level is Level.HARD:
        return max(squares, key=lambda square: _worth(tictac.with_token(game.grid, square, game.side), game.side))
    blocks = level is Level.MEDIUM
    return max(squares, key=lambda square: (wins(square, game.side), blocks and wins(square, 1 - game.side)))


@cache
def _worth(grid: str, moved: int) -> int:
    """Minimax for the side that has just moved. A sooner win is worth more."""
    squares = tictac.open_squares(grid)
    if tictac.winning_line(grid):
        return len(squares) + 1
    return -max((_worth(tictac.with_token(grid, square, 1 - moved), 1 - moved) for square in squares), default=0)


def _button(game: Checkers, level: Level, dice: Random) -> int:
    starts = game.legal_starts()
    dice.shuffle(starts)
    if level is Level.EASY:
        return starts[0]
    lead = game.kept[game.side] - game.kept[1 - game.side]
    step = game.card.step
    replies = int(level is Level.HARD)
    return max(starts, key=lambda start: _prospect(game.mine, game.theirs, lead, start, step, replies))


def _prospect(mine: Buttons, theirs: Buttons, lead: int, start: int, step: int, replies: int) -> float:
    """The mover's expected lead after this move and the best reply to each card."""
    before = len(mine)
    mine, theirs, captured = checkers.jump(mine, theirs, start, start + step)
    lead += len(captured) + before - len(mine)
    if not mine or not theirs:
        return lead + 5 * ((lead > 0) - (lead < 0))
    if not replies:
        return lead
    best = (
        max(
            (_prospect(theirs, mine, -lead, at, card, replies - 1) for at in checkers.legal_starts(theirs, mine, card)),
            default=-lead,
        )
        for card in checkers.NUMBERS
    )
    return -sum(best) / len(checkers.NUMBERS)
