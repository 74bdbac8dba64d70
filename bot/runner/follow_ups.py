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
    newcomer = player if player and player.student and not player.told else None
    if newcomer:
        set_told(tx, newcomer, True)  # now, or five quick taps would tell them five times
    return Untold(newcomer, notices.waiting(tx, klass.id) if person.teaches(klass) else [])


def set_told(tx: Tx, player: Player, told: bool) -> None:
    tx.change(player, told=told)
