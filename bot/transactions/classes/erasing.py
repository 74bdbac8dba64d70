"""Erasing a student, a term or a class."""

import logging
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

import msgspec

import db.homework
import db.progress
import db.sheets
from bot.rules.games.outcomes import Ending
from bot.rules.learning.progress import Summary
from bot.rules.refusal import Refusal
from bot.rules.tournaments.entries import Erased
from bot.transactions.classes import students
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import levels
from bot.transactions.matches import invitations, play
from bot.transactions.reports import weeks
from bot.transactions.tournaments import rounds
from db import (
    Class,
    Homework,
    Invitation,
    Player,
    Tx,
    classes,
    erased,
    erasing,
    matches,
    notices,
    outbox,
    players,
    tournaments,
)
from db.events import Announcement, HomeworkOver, Location, NoLongerWanted, StudentErased

log = logging.getLogger(__name__)


def newest_row(tx: Tx, request: Request) -> int:
    """0 if nothing is stored."""
    return max((player.id for player in players.on_server(tx, request.guild_id, request.person.user_id)), default=0)


def erase_me(tx: Tx, request: Request, confirmed_for: int) -> None:
    rows = players.on_server(tx, request.guild_id, request.person.user_id)
    if rows and not confirmed_for:
        raise Refusal("You have played since you were asked that. To erase what is stored now, use `/me erase`.")
    if confirmed_for and confirmed_for not in (player.id for player in rows):
        raise Refusal("That was about data that has been erased already. To erase what is stored now, use `/me erase`.")
    erased.add(tx, request.guild_id, request.person.user_id)
    for player in rows:
        _erase(tx, player, Ending.RESIGNED)
        notices.add(tx, player.class_id, StudentErased(len(players.students(tx, player.class_id))))
    for klass in classes.in_guild(tx, request.guild_id):
        invitations.forget(tx, klass.id, request.person.user_id)


def erase_student(tx: Tx, request: Request, player_id: int) -> None:
    klass = class_of(tx, request)
    player = players.of_class(tx, klass.id).get(player_id)
    if player is None or player.user_id is None:
        raise Refusal("That student's data has been erased already. If they have played since, ask again.")
    # What they took with them to another class is no longer this one's to erase, though a backup may have it here.
    rows = players.on_server(tx, klass.guild_id, player.user_id)
    moved_out = any(
        left.class_id == klass.id for row in rows if row.id != player.id for left in players.earlier_rows(tx, row)
    )
    spared = [other for other in classes.in_guild(tx, klass.guild_id) if other.id != klass.id or moved_out]
    erased.add(tx, klass.guild_id, player.user_id, spared=spared)
    _erase(tx, player, Ending.CORRECTED)


def erase_again(tx: Tx, lists: Iterable[erased.ErasedList]) -> int:
    """In a backup that is being restored. Returns how many students it would have brought back."""
    brought_back = erased.brought_back(tx, lists)
    for player in brought_back:
        _erase(tx, player, Ending.RESIGNED)
    _forget_erased_guests(tx)
    erasing.finish_all(tx)
    return len(brought_back)


def _forget_erased_guests(tx: Tx) -> None:
    """An invitation can name someone who is not on the roster yet."""
    people = erased.people(tx)
    for invitation in tx.select(Invitation, "1"):
        klass = classes.get(tx, invitation.class_id)
        for guest in invitation.named:
            if any(invitation.made <= person.at and person.matches(guest.user_id, klass) for person in people):
                invitations.forget(tx, klass.id, guest.user_id)


def _erase(tx: Tx, player: Player, ending: Ending) -> None:
    """Nothing that cannot be read may stand in the way."""
    with _if_readable(tx, player):
        if tournament := tournaments.live(tx, player.class_id):
            rounds.happen(tx, tournament, Erased(player.id, ending))
    with _if_readable(tx, player):
        students.end_casual_play(tx, player)
    invitations.forget(tx, player.class_id, player.user_id)
    erasing.student(tx, player)


@contextmanager
def _if_readable(tx: Tx, player: Player) -> Iterator[None]:
    try:
        with tx.all_or_nothing():
            yield
    except msgspec.DecodeError:
        log.warning("Class %s has a match or tournament that cannot be read.", player.class_id)


class Term(NamedTuple):
    """What a teacher was asked about."""

    class_id: int
    number: int


def idle_class(tx: Tx, request: Request) -> Class:
    """The asker's class, unless play is under way: its boards would be left looking live."""
    klass = class_of(tx, request)
    playing = [match for match in matches.live(tx, klass.id) if not match.game.options.together]
    if playing or tournaments.live(tx, klass.id):
        raise Refusal("Play is still under way. End it first with `/tournament end` or `/class stop`.")
    if db.sheets.live_starter(tx, klass.id):
        raise Refusal("A starter is under way. Wait for its bell, or tap **End the starter** in `/help`.")
    return klass


def new_term(tx: Tx, request: Request, confirmed: Term, summaries: Mapping[int, Summary]) -> bool:
    """Returns whether the old term has all gone already."""
    klass = check_same(tx, request, confirmed)
    for player in players.students(tx, klass.id):
        levels.begin_term(tx, player)
        if summary := summaries.get(player.id):
            db.progress.keep_term(tx, player, summary)
    closed = [work for work in db.homework.taking_work(tx, klass.id) if work.status == "closed"]
    _take_down(tx, klass.id, _what_would_look_live(tx, klass.id, closed))
    gone = erasing.term(tx, klass.id)
    weeks.reschedule(tx, klass, term=klass.term + 1, term_began=tx.now)
    return gone


def erase_class(tx: Tx, request: Request, confirmed: Term) -> bool:
    klass = check_same(tx, request, confirmed)
    left_up = _what_would_look_live(tx, klass.id, db.homework.due_between(tx, klass.id, 0, math.inf))
    gone = erasing.whole_class(tx, klass)
    _take_down(tx, class_of(tx, request).id, left_up)  # the channel's class from now on
    return gone


def _what_would_look_live(tx: Tx, class_id: int, ending: list[Homework]) -> list[tuple[Location, Announcement]]:
    """Messages, and what takes the place of each. A match on one screen gives way."""
    left_up: list[tuple[Location, Announcement]] = []
    for work in ending:
        left_up.append((Location(work.channel_id, work.message_id), HomeworkOver()))
        left_up.append((Location(work.channel_id, work.reminder_id), NoLongerWanted()))
    left_up += [(Location(c.channel_id, c.message_id), NoLongerWanted()) for c in db.sheets.checks_of(tx, class_id)]
    live = matches.live(tx, class_id)
    play.make_way(tx, live)
    return left_up + [(Location(match.channel_id or 0, match.message_id), NoLongerWanted()) for match in live]


def _take_down(tx: Tx, class_id: int, left_up: list[tuple[Location, Announcement]]) -> None:
    for place, instead in left_up:
        if place.message_id:
            outbox.send(tx, class_id, place.channel_id, instead, replacing=place.message_id)


def check_same(tx: Tx, request: Request, confirmed: Term) -> Class:
    klass = idle_class(tx, request)
    if klass.id != confirmed.class_id:
        raise Refusal("That button was for another class. Run the command again.")
    if klass.term != confirmed.number:
        raise Refusal("A new term has begun since you were asked that, so nothing more has been deleted.")
    return klass
