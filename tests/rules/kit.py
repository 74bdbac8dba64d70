"""Playing Tic Math Toe by its rules alone."""

from bot.rules.cards import Sum
from bot.rules.cards.decks import BUILT_IN
from bot.rules.games.referee import play
from bot.rules.games.tictac import Answer, TicTacOptions

SEVEN_AND_FIVE = Sum(7, "+", 5)


def new(seats=2, seconds=30, decks=None, **options):
    decks = [BUILT_IN[name] for name in decks or ["within-20"] * seats]
    return TicTacOptions(**options).deal(1, decks, seconds).but(card=SEVEN_AND_FIVE)


def then(game, *actions):
    for action in actions:
        game, _ = play(game, game.seat, action)
    return game


def right(game, *squares):
    for square in squares or [None]:
        game = then(game, Answer(game.card.answer, square))
    return game


def wrong(game):
    return then(game, Answer(999))
