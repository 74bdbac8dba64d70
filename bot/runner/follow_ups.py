"""What follows any tap or command: presence, the first-time notice, and notices for teachers."""

from typing import NamedTuple

from bot.runner import play, roster
from bot.runner.roster import Request, class_of
from db import matches, notices, players
from db.notices import Notice
from db.players import Player
from db.tx import Tx


class Untold(NamedTuple):
    newcomer: Player | None
    notices: list[Notice]


def seen(tx: Tx, request: Request) -> Untold:
    klass, person = class_of(tx, request), request.person
    player = players.find(tx, klass.id, person.user_id)
    if player:
        roster.refresh(tx, klass, player, person)
        match = matches.of_player(tx, player.id)
        if match and (seat := match.seat_of(person.user_id)) is not None:
            play.mark_present(tx, match, seat)
            if match.channel_id == request.channel_id and not match.paused:
                return Untold(None, [])  # it would sit under their board, so it waits
    newcomer = welcome(tx, request)
    return Untold(newcomer, notices.waiting(tx, klass.id) if person.teaches(klass) else [])


def welcome(tx: Tx, request: Request) -> Player | None:
    """The student, if they have not yet been told what is stored."""
    player = roster.player_of(tx, request)
    if player is None or not player.student or player.told:
        return None
    set_told(tx, player, True)  # now, or five quick taps would tell them five times
    return player


def set_told(tx: Tx, player: Player, told: bool) -> None:
    tx.change(player, told=told)
