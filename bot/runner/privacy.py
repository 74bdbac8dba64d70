"""A student's choices about their data, and erasing it."""

import logging
import math
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from bot.rules.aliases import new_alias
from bot.rules.game import Ending
from bot.rules.homework import Done
from bot.rules.learner import Learner
from bot.rules.refusal import Refusal
from bot.rules.tournament.entries import Erased
from bot.runner import class_settings, invitations, levels, reports, roster, rounds, set_work, weeks
from bot.runner.reports import Played
from bot.runner.roster import Request, class_of
from db import attempts, classes, erasure, homework, learners, matches, notices, players, tournaments
from db.attempts import Entry
from db.classes import Class
from db.events import StudentErased
from db.homework import Homework
from db.learners import Summary, TermSummary
from db.players import Player
from db.tournaments import TournamentRow
from db.tx import Tx

log = logging.getLogger(__name__)


def me(tx: Tx, request: Request) -> Player:
    player = roster.player_of(tx, request)
    if player is None:
        raise Refusal("You have not played in this class yet. Type `/help`, and pick a game or tap **Practise**.")
    return player


def set_alias(tx: Tx, request: Request, on: bool) -> Player:
    """Each asking gives a new alias, as an earlier one may have been seen beside their name."""
    player = roster.enrol(tx, class_of(tx, request), request.person)
    if on:
        tx.change(player, alias=new_alias(players.aliases(tx, player.class_id), Random()), alias_since=tx.now)
    tx.change(player, uses_alias=on)
    return player


def set_hidden(tx: Tx, request: Request, on: bool) -> None:
    roster.enrol(tx, class_of(tx, request), request.person)
    for player in my_rows(tx, request):
        tx.change(player, hidden=on)


def my_rows(tx: Tx, request: Request) -> list[Player]:
    """This person's roster rows in every class on the server."""
    rows = players.on_server(tx, request.guild_id, request.person.user_id)
    if not rows:
        raise Refusal("Math Club has nothing stored about you on this server.")
    return rows


class Copy(NamedTuple):
    """What one class has stored about someone. Who they are kept apart from is for teachers alone."""

    player: Player
    zone: ZoneInfo
    benched: bool
    entered: list[TournamentRow]
    played: Iterator[Played]
    answers: Iterator[Entry]
    learner: Learner
    homework: list[tuple[Homework, Done]]
    terms: list[TermSummary]


def copies(tx: Tx, request: Request) -> Iterator[Copy]:
    for player in my_rows(tx, request):
        klass = classes.get(tx, player.class_id)
        zone = tx.zone(klass.zone)
        yield Copy(
            player,
            zone,
            benched=players.benched(tx, klass, player.user_id),
            entered=[
                tournament
                for tournament in tournaments.of_class(tx, klass.id)
                if player.id in tournament.state.entrants
            ],
            played=reports.matches_played(tx, reports.Scope(klass.id, zone, ""), {player.id}),
            answers=attempts.of_player(tx, player.id),
            learner=levels.peek(tx, player.id),
            homework=[
                (work, set_work.done_by(tx, work, player.id)) for work in homework.between(tx, klass.id, 0, math.inf)
            ],
            terms=learners.earlier_terms(tx, player.id),
        )


def erase_me(tx: Tx, request: Request) -> None:
    for player in my_rows(tx, request):
        _erase(tx, player, Ending.RESIGNED)
        notices.add(tx, player.class_id, StudentErased(len(players.students(tx, player.class_id))))
    for klass in classes.in_guild(tx, request.guild_id):
        invitations.forget(tx, klass.id, request.person.user_id)


def student(tx: Tx, request: Request, who: str) -> Player:
    """By Discord id, mention, or a name that only one person on the roster has."""
    wanted, everyone = who.strip().strip("<@!>").casefold(), players.of_class(tx, class_of(tx, request).id).values()
    found = [
        p
        for p in everyone
        if p.user_id and wanted in (str(p.user_id), p.name.casefold(), (p.real_name or p.name).casefold())
    ]
    if len(found) != 1:
        raise Refusal("I cannot tell who on this class's roster that is. They may not have played here yet.")
    return found[0]


def erase_student(tx: Tx, request: Request, user_id: int) -> None:
    _erase(tx, student(tx, request, str(user_id)), Ending.CORRECTED)


def erase_again(tx: Tx, erased: Iterable[erasure.Erased]) -> int:
    """In a backup that is being restored. Returns how many students it would have brought back."""
    brought_back = erasure.brought_back(tx, erased)
    for player in brought_back:
        _erase(tx, player, Ending.RESIGNED)
    erasure.finish_all(tx)
    return len(brought_back)


def _erase(tx: Tx, player: Player, ending: Ending) -> None:
    """Nothing that cannot be read may stand in the way."""
    with _if_readable(tx, player):
        if tournament := tournaments.live(tx, player.class_id):
            rounds.happen(tx, tournament, Erased(player.id, ending))
    with _if_readable(tx, player):
        class_settings.end_casual_play(tx, player)
    invitations.forget(tx, player.class_id, player.user_id)
    erasure.student(tx, player)


@contextmanager
def _if_readable(tx: Tx, player: Player) -> Iterator[None]:
    try:
        with tx.all_or_nothing():
            yield
    except msgspec.DecodeError:
        log.warning("Class %s has a match or tournament that cannot be read.", player.class_id)


def idle_class(tx: Tx, request: Request) -> Class:
    """The asker's class, unless play is under way: its boards would be left looking live."""
    klass = class_of(tx, request)
    if matches.live(tx, klass.id) or tournaments.live(tx, klass.id):
        raise Refusal("Play is still under way. End it first with `/tournament end` or `/class stop`.")
    return klass


def new_term(tx: Tx, request: Request, confirmed_for: int, kept: Mapping[int, tuple[Learner, Summary]]) -> bool:
    """Returns whether the old term has all gone already."""
    check_same(tx, request, confirmed_for)
    for player in players.students(tx, confirmed_for):
        if player.id in kept:
            learner, summary = kept[player.id]
            learners.save(tx, player, Learner(learner.level, learner.seen_up_to))
            if summary.skills:
                learners.keep_term(tx, player, summary)
    gone = erasure.term(tx, confirmed_for)
    weeks.reschedule(tx, class_of(tx, request))
    return gone


def erase_class(tx: Tx, request: Request, confirmed_for: int) -> bool:
    check_same(tx, request, confirmed_for)
    return erasure.whole_class(tx, class_of(tx, request))


def check_same(tx: Tx, request: Request, class_id: int) -> None:
    if idle_class(tx, request).id != class_id:
        raise Refusal("That button was for another class. Run the command again.")
