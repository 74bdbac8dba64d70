"""Lining up a steal in Tic Math Toe."""

from bot.rules import lining_up
from bot.rules.refusal import Refusal
from bot.rules.tictac import Answer
from bot.runner import play
from bot.runner.play import BoardRef, Played
from bot.runner.roster import PAUSED, Request
from db import matches
from db.matches import Match
from db.tx import Tx


def open_form(tx: Tx, request: Request, board: BoardRef, square: int) -> Match:
    """A tap on a square, on this player's turn or out of it."""
    match, seat = play.in_play(tx, request, board)
    if seat == match.game.seat:
        play.prompt_at(tx, request, board, match, seat)
    else:
        play.turn_to(tx, match, seat)
        match.game = lining_up.open_form(match.game, seat, square)
        matches.save(tx, match)
    return match


def submit_form(tx: Tx, request: Request, board: BoardRef, deal: int, answer: Answer) -> Played | None:
    """Returns a move only if the card has been passed meanwhile, so that this is the steal."""
    match, seat = play.own(tx, request, board)
    if match.paused:
        raise Refusal(PAUSED)
    game, card = lining_up.close_form(match.game, seat, deal)
    match.game = game
    if not lining_up.still_face_up(game, deal):
        play.record_practice(tx, match, lining_up.marked(seat, card, answer.value), None)
    elif lining_up.is_steal_for(game, seat):
        matches.save(tx, match)
        return play.act(tx, request, answer, board._replace(turn=game.turn))
    else:
        match.game = lining_up.line_up(game, seat, answer.value, answer.square, play.waited(tx, match))
    matches.save(tx, match)
    return None


def by_command(tx: Tx, request: Request, answer: Answer) -> Played | None:
    match, seat = play.in_play(tx, request, None)
    if lining_up.is_steal_for(match.game, seat):
        return play.act(tx, request, answer, None)
    play.turn_to(tx, match, seat)
    lining_up.check_not_late(match.game, seat, answer.value, play.waited(tx, match))
    match.game = lining_up.line_up(match.game, seat, answer.value, answer.square, play.waited(tx, match))
    matches.save(tx, match)
    return None
