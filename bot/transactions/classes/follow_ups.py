"""What follows any tap or command: presence, the first-time notice, and notices for teachers."""

from typing import NamedTuple

from bot.rules.cards import Skill
from bot.rules.tournaments.entries import Seen
from bot.transactions.classes import roster
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import levels
from bot.transactions.matches import play
from bot.transactions.tournaments import rounds
from db import Player, Tx, matches, notices, players, tournaments
from db.notices import Notice

NOTICES_AT_ONCE = 10  # which fit one message


class Untold(NamedTuple):
    newcomer: Player | None
    notices: list[Notice]
    earned: dict[Skill, int]
    words: bool = False  # they are told the board in words after every move


def seen(tx: Tx, request: Request) -> Untold:
    klass = class_of(tx, request)
    person = request.person
    player = players.find(tx, klass.id, person.user_id)
    if player:
        roster.refresh(tx, klass, player, person)
        _note_bye(tx, player)
        match = matches.of_player(tx, player.id)
        if match and (seat := match.seat_of(person.user_id)) is not None:
            play.mark_present(tx, match, seat)
            if match.channel_id == request.channel_id and not match.paused:
                return Untold(None, [], {}, words=player.words)  # it would sit under their board, so it waits
    newcomer = welcome(tx, request)
    earned = levels.take_news(tx, player, levels.current(tx, player)) if player else {}
    waiting = notices.waiting(tx, klass.id)[:NOTICES_AT_ONCE] if person.teaches(klass) else []
    return Untold(newcomer, waiting, earned, player is not None and player.words)


def _note_bye(tx: Tx, player: Player) -> None:
    tournament = tournaments.live(tx, player.class_id)
    pairing = tournament.state.pairing_of(player.id) if tournament else None
    if tournament and pairing and len(pairing.players) == 1 and not pairing.showed:
        rounds.happen(tx, tournament, Seen(player.id))


def welcome(tx: Tx, request: Request) -> Player | None:
    """The student, if they have not yet been told what is stored."""
    player = roster.player_of(tx, request)
    if player is None or not player.student or player.told:
        return None
    tx.change(player, told=True)  # now, or five quick taps would tell them five times
    return player
