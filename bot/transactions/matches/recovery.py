"""Carrying on after the bot's own outages."""

import logging
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

from bot.transactions.matches import board_places, clocks, play
from bot.transactions.tournaments import rounds
from db import Match, Tx, classes, matches, notices, tournaments
from db.database import is_outage
from db.events import DamageFound

log = logging.getLogger(__name__)

BLIP = 5


class Outage(NamedTuple):
    since: float | None  # unknown after a restart
    connection_only: bool = False


def recover(tx: Tx, outage: Outage) -> None:
    """After a restart, a lost connection or a failed save: that time counts against nobody."""
    # Discord asks every bot to reconnect every few hours, and replays what it missed. Nobody need notice.
    blip = outage.connection_only and outage.since is not None and tx.now - outage.since < BLIP
    tx.prove_writable()
    for class_id in {*matches.classes_at_play(tx), *tournaments.classes_at_play(tx)}:
        with _alone(tx, class_id):
            if not classes.get(tx, class_id).paused:
                _recover_class(tx, class_id, outage, blip)


def _recover_class(tx: Tx, class_id: int, outage: Outage, blip: bool) -> None:
    left_waiting = []
    for match_id in matches.live_ids(tx, class_id):
        with _alone(tx, class_id):
            match = matches.get(tx, match_id)
            assert match
            if _needs_calling_back(tx, match, outage):
                left_waiting.append(match)
            if outage.since and match.clock_started and (blip or match.game.untimed):
                match.clock_started += tx.now - max(outage.since, match.clock_started)
                matches.save(tx, match)
                if not blip:
                    play.redraw_later(tx, match)
            else:
                play.redraw_with_fresh_clock(tx, match)
    board_places.call_back(tx, left_waiting)
    if not blip:
        with _alone(tx, class_id):
            rounds.after_outage(tx, class_id)


def _needs_calling_back(tx: Tx, match: Match, outage: Outage) -> bool:
    # After a restart, a player cannot be told the board in words until they next do something.
    if outage.since is None and any(person.words for person in match.participants.values()):
        return True
    long_break = outage.since is None or tx.now - outage.since > board_places.LONG_BREAK
    return long_break and bool(match.game.seconds) and clocks.waited(tx, match) > board_places.LONG_BREAK


@contextmanager
def _alone(tx: Tx, class_id: int) -> Iterator[None]:
    """A row that cannot be read is left as it is, and must hold up nothing else."""
    try:
        with tx.all_or_nothing():
            yield
    except Exception as error:
        if is_outage(error):
            raise
        log.exception("Class %s has something stored that cannot be read. Everything else plays on.", class_id)
        with suppress(sqlite3.DatabaseError):
            notices.add(tx, class_id, DamageFound(whole_file=False))


def warn_of_damage(tx: Tx) -> None:
    for class_id in classes.every_id(tx):
        notices.add(tx, class_id, DamageFound(whole_file=True))
