"""Answering the other side's Tic Math Toe card in secret, in case they cannot (T16).

None of this counts as a turn, so it never makes the other side's tap or form stale.
"""

from bot.rules.cards import Mark, Number
from bot.rules.cards.card import is_answer_to
from bot.rules.games.game import Game, LinedUp
from bot.rules.games.referee import LATE_WITHIN
from bot.rules.games.tictac import Phase, TicTac
from bot.rules.refusal import Refusal

JUST_OPENED = 3  # seconds


def check_can_line_up(game: Game, seat: int, square: int | None = None) -> TicTac:
    if not isinstance(game, TicTac):
        raise Refusal("Only Tic Math Toe has steals.")
    if seat == game.seat:
        raise Refusal("It is your own turn, so there is nothing to steal. Tap a square, or use `/answer`.")
    if seat % 2 == game.side:
        raise Refusal("It is your partner's turn.")
    if game.phase is not Phase.ANSWER:
        raise Refusal("It is not your turn yet, and this card cannot be stolen.")
    if game.up_next(seat % 2) != seat:
        raise Refusal("It is not your turn yet. If this card is passed, the steal is your partner's.")
    _check_untried(game, seat)
    if square is not None:
        game.check_open(square)
    return game


def _check_untried(game: TicTac, seat: int) -> None:
    if game.lined_up and game.lined_up.attempt.seat != seat:
        raise Refusal("Your partner has answered this card already.")
    if game.lined_up:
        raise Refusal("You have already given your secret answer to this card. It is one try for each card.")


def check_not_late(game: Game, typed: Number, waited: float) -> None:
    """A command does not say which card it was typed for."""
    if isinstance(game, TicTac) and game.news and waited <= LATE_WITHIN:
        last = game.news[-1].attempt.card
        if last and is_answer_to(last, typed) and not is_answer_to(game.card, typed):
            raise Refusal("⌛ Too late: that looks like an answer to the card before. It costs nothing.")


def meant_as_a_secret(game: Game, typed: Number, waited: float) -> bool:
    """A wrong command that arrives just as the steal opens was typed while the card was still theirs."""
    just_opened = waited <= JUST_OPENED
    return isinstance(game, TicTac) and just_opened and not game.lined_up and not is_answer_to(game.card, typed)


def is_steal_for(game: Game, seat: int) -> bool:
    return isinstance(game, TicTac) and game.phase is Phase.STEAL and game.seat == seat and not game.outcome


def check_still_face_up(game: Game, card_number: int) -> TicTac:
    """A form can stay open while the board prints its answer."""
    if not isinstance(game, TicTac) or game.card_number != card_number or game.phase is Phase.PLACE or game.outcome:
        raise Refusal("⌛ Too late: that card was turned over before your answer came. It costs nothing.")
    return game


def line_up(game: TicTac, seat: int, typed: Number, square: int | None, seconds: float) -> TicTac:
    """An answer that was promised secrecy keeps it, even if the steal has opened while it was typed."""
    if is_steal_for(game, seat):
        _check_untried(game, seat)
    else:
        check_can_line_up(game, seat, square)
    value = game.card.read(typed)
    attempt = game.attempt(seat, Mark.RIGHT if value == game.card.answer else Mark.WRONG, value, steal=True)
    return game.with_seat(seat, played=True).but(lined_up=LinedUp(attempt, seconds, game.card_number, square))
