"""The board in words: what it is made from, and who wants it after every move."""

from typing import NamedTuple

from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.matches import clocks, play
from bot.transactions.matches.clocks import TimeLeft
from db import Match, Tx, matches


class Position(NamedTuple):
    match: Match
    left: TimeLeft


def of_match(tx: Tx, match_id: int) -> Position | None:
    match = matches.get(tx, match_id)
    return Position(match, clocks.time_left(tx, match)) if match else None


def ask(tx: Tx, request: Request, every_move: bool | None = None) -> tuple[Position | None, bool]:
    """Their present or last match, and whether they are told of every move. `every_move` changes that."""
    if every_move is not None:
        tx.change(roster.enrol(tx, class_of(tx, request), request.person), words=every_move)
    player = roster.player_of(tx, request)
    if player is None:
        return None, False
    match = matches.latest(tx, player.id)
    if match is None:
        return None, player.words
    seat = match.seat_of(request.person.user_id)
    if seat is not None and not match.game.outcome:
        play.turn_to(tx, match, seat)
    return Position(match, clocks.time_left(tx, match)), player.words
