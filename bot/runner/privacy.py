"""A student's choices about their data, and erasing it."""

import logging
from collections.abc import Iterable, Iterator
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from bot.rules.aliases import new_alias
from bot.rules.game import Ending
from bot.rules.refusal import Refusal
from bot.runner import classes, invitations, reports, roster, weeks
from bot.runner.reports import Played
from bot.runner.roster import Visit, class_of
from db import attempts, erasure, matches, notices, players, tournaments
from db import classes as class_rows
from db.attempts import Entry
from db.classes import Class
from db.players import Player
from db.tournaments import Event
from db.tx import Tx

log = logging.getLogger(__name__)


def me(tx: Tx, visit: Visit) -> Player:
    player = roster.player_of(tx, visit)
    if player is None:
        raise Refusal("You have not played in this class yet. Try `/practice`, or `/tictac play`.")
    return player


def set_alias(tx: Tx, visit: Visit, on: bool) -> Player:
    """Asking again gives a new alias."""
    player = roster.enrol(tx, class_of(tx, visit), visit.person)
    if on and player.uses_alias:
        tx.change(player, alias=new_alias(players.aliases(tx, player.class_id), Random()))
    tx.change(player, uses_alias=on)
    return player


def set_hidden(tx: Tx, visit: Visit, on: bool) -> None:
    tx.change(roster.enrol(tx, class_of(tx, visit), visit.person), hidden=on)


def my_rows(tx: Tx, visit: Visit) -> list[Player]:
    """This person's roster rows in every class on the server."""
    found = (players.find(tx, klass.id, visit.person.user_id) for klass in class_rows.in_guild(tx, visit.guild_id))
    rows = list(filter(None, found))
    if not rows:
        raise Refusal("Math Club has nothing stored about you on this server.")
    return rows


class Copy(NamedTuple):
    """What one class has stored about someone. Who they are kept apart from is for teachers alone."""

    player: Player
    zone: ZoneInfo
    benched: bool
    entered: list[Event]
    played: Iterator[Played]
    answers: Iterator[Entry]


def copies(tx: Tx, visit: Visit) -> Iterator[Copy]:
    for player in my_rows(tx, visit):
        klass = class_rows.get(tx, player.class_id)
        zone = tx.zone(klass.zone)
        yield Copy(
            player,
            zone,
            benched=players.benched(tx, klass, player.user_id),
            entered=[event for event in tournaments.of_class(tx, klass.id) if player.id in event.state.entrants],
            played=reports.matches_played(tx, reports.Scope(klass.id, zone, ""), {player.id}),
            answers=attempts.of_player(tx, player.id),
        )


def erase_me(tx: Tx, visit: Visit) -> None:
    for player in my_rows(tx, visit):
        _erase(tx, player, Ending.RESIGNED)
        left = len(players.students(tx, player.class_id))
        text = f"A student erased their data, which leaves {left} on the roster."
        notices.add(tx, player.class_id, f"{text} If they play again, set any extra time or personal deck afresh.")
    for klass in class_rows.in_guild(tx, visit.guild_id):
        invitations.forget(tx, klass.id, visit.person.user_id)


def student(tx: Tx, visit: Visit, who: str) -> Player:
    """By Discord id, mention, or a name that only one person on the roster has."""
    wanted, everyone = who.strip().strip("<@!>").casefold(), players.of_class(tx, class_of(tx, visit).id).values()
    found = [
        p
        for p in everyone
        if p.user_id and wanted in (str(p.user_id), p.name.casefold(), (p.real_name or p.name).casefold())
    ]
    if len(found) != 1:
        raise Refusal("I cannot tell who on this class's roster that is. They may not have played here yet.")
    return found[0]


def erase_student(tx: Tx, visit: Visit, user_id: int) -> None:
    _erase(tx, student(tx, visit, str(user_id)), Ending.CORRECTED)


def erase_again(tx: Tx, erased: Iterable[erasure.Erased]) -> int:
    """In a backup that is being restored. Returns how many students it would have brought back."""
    brought_back = erasure.brought_back(tx, erased)
    for player in brought_back:
        try:
            with tx.all_or_nothing():
                classes.send_off(tx, player, Ending.RESIGNED)
        except msgspec.DecodeError:
            log.warning("Class %s has a match or tournament that cannot be read.", player.class_id)
        erasure.student(tx, player)
    erasure.finish_all(tx)
    return len(brought_back)


def _erase(tx: Tx, player: Player, ending: Ending) -> None:
    classes.send_off(tx, player, ending)
    erasure.student(tx, player)


def idle_class(tx: Tx, visit: Visit) -> Class:
    """The visitor's class, unless play is under way: its boards would be left looking live."""
    klass = class_of(tx, visit)
    if matches.live(tx, klass.id) or tournaments.live(tx, klass.id):
        raise Refusal("Play is still under way. End it first with `/tournament end` or `/class stop`.")
    return klass


def new_term(tx: Tx, visit: Visit, confirmed_for: int) -> bool:
    """Returns whether the old term has all gone already."""
    _check_same(tx, visit, confirmed_for)
    gone = erasure.term(tx, confirmed_for)
    weeks.reschedule(tx, class_of(tx, visit))
    return gone


def erase_class(tx: Tx, visit: Visit, confirmed_for: int) -> bool:
    _check_same(tx, visit, confirmed_for)
    return erasure.whole_class(tx, class_of(tx, visit))


def _check_same(tx: Tx, visit: Visit, class_id: int) -> None:
    if idle_class(tx, visit).id != class_id:
        raise Refusal("That button was for another class. Run the command again.")
