"""Lining up a steal in Tic Math Toe."""

from bot.rules.cards.card import is_answer_to
from bot.rules.games import steals
from bot.rules.games.tictac import Answer, TicTac
from bot.rules.refusal import Refusal
from bot.transactions.classes.roster import PAUSED, Request
from bot.transactions.matches import clocks, play
from bot.transactions.matches.clocks import TimeLeft
from bot.transactions.matches.play import BoardRef, MoveMade
from db import Match, Tx, matches


def open_form(tx: Tx, request: Request, board: BoardRef, square: int) -> tuple[Match, TimeLeft]:
    """A tap on a square, on this player's turn or out of it."""
    match, seat = play.in_play(tx, request, board)
    play.turn_to(tx, match, seat)
    if seat == match.game.seat or board.turn != match.game.turn:
        play.check_current(match, seat, request, board)
    else:
        steals.check_can_line_up(match.game, seat, square)
    return match, clocks.time_left(tx, match)


def submit_form(tx: Tx, request: Request, board: BoardRef, card_number: int, answer: Answer) -> MoveMade | TicTac:
    """It is a move only if it is right and the card has been passed meanwhile, so that this is the steal."""
    match, seat = play.own(tx, request, board)
    if match.paused:
        raise Refusal(PAUSED)
    game = steals.check_still_face_up(match.game, card_number)
    if steals.is_steal_for(game, seat) and is_answer_to(game.card, answer.value):
        return play.act(tx, request, answer, board._replace(turn=game.turn))
    return _line_up(tx, match, game, seat, answer)


def by_command(tx: Tx, request: Request, answer: Answer) -> MoveMade | TicTac:
    match, seat = play.in_play(tx, request, None)
    game, waited = match.game, clocks.waited(tx, match)
    is_open = steals.is_steal_for(game, seat)
    if is_open and (match.both_sides or not steals.meant_as_a_secret(game, answer.value, waited)):
        return play.act(tx, request, answer, None)
    if not is_open:
        steals.check_not_late(game, answer.value, waited)
        steals.check_can_line_up(game, seat)
    play.turn_to(tx, match, seat)
    assert isinstance(match.game, TicTac)
    return _line_up(tx, match, match.game, seat, answer)


def _line_up(tx: Tx, match: Match, game: TicTac, seat: int, answer: Answer) -> TicTac:
    match.game = game = steals.line_up(game, seat, answer.value, answer.square, clocks.waited(tx, match))
    matches.save(tx, match)
    return game
