"""A lesson as its teacher sees it, and what they can do for one student from there."""

from enum import IntEnum
from typing import NamedTuple

from bot.rules.learning.needs import LESSON, Need, Sign
from bot.rules.refusal import Refusal
from bot.rules.tournaments.corrections import match_to_correct
from bot.rules.tournaments.state import Pairing, Stage, Status
from bot.transactions.classes import needs, students
from bot.transactions.classes.needs import Needs
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.sheets import checks
from bot.transactions.tournaments import rounds, tournaments
from bot.transactions.tournaments.tournaments import Correction, EntryChange
from db import Class, Player, TournamentRow, Tx, players, sheets
from db import tournaments as stored
from db.sheets import Check, Starter

MORE_TIME = {1: 1.5, 1.5: 2}
LESS_TIME = {2: 1.5, 1.5: 1}  # an untimed student is left so, as no tap could undo that


class ClassNow(NamedTuple):
    klass: Class
    roster: dict[int, Player]
    needs: Needs
    tournament: TournamentRow | None
    seconds_left: float | None  # in this round
    starter: Starter | None  # under way
    check: Check | None  # the latest
    finished: int  # that check, while it is open


def of_class(tx: Tx, request: Request) -> ClassNow:
    klass = class_of(tx, request)
    roster = players.of_class(tx, klass.id)
    tournament = stored.live(tx, klass.id)
    state = tournament.state if tournament else None
    found = needs.of_class(tx, klass, [player for player in roster.values() if player.student], state)
    seconds_left = rounds.seconds_left(tx, tournament) if tournament else None
    check = sheets.latest_check(tx, klass.id)
    finished = checks.results(tx, check.id).marks if check and not check.closed else {}
    pressing = {s: need for s, need in found.by_student.items() if not (s in finished and need.sign is Sign.IDLE)}
    found = found._replace(by_student=pressing)
    return ClassNow(
        klass, roster, found, tournament, seconds_left, sheets.live_starter(tx, klass.id), check, len(finished)
    )


class StudentNow(NamedTuple):
    player: Player
    roster: dict[int, Player]
    need: Need | None
    easier: bool
    benched: bool
    tournament_id: int | None  # of this lesson
    status: Status | None  # in it, while that can be changed
    result: tuple[int, Pairing] | None  # their latest, and its round


def _student(tx: Tx, request: Request, user_id: int) -> Player:
    player = players.find(tx, class_of(tx, request).id, user_id)
    if player is None or not player.student:
        raise Refusal("That person is not a student on this class's roster. They join it when they first play.")
    return player


def of_student(tx: Tx, request: Request, user_id: int) -> StudentNow:
    player = _student(tx, request, user_id)
    now = of_class(tx, request)
    tournament = now.tournament or stored.last_played(tx, player.class_id)
    if tournament and tournament.ended and tournament.ended < tx.now - LESSON:
        tournament = None
    status = tournament.state.entrants.get(player.id) if tournament else None
    over = tournament is not None and tournament.state.stage is Stage.OVER
    return StudentNow(
        player,
        now.roster,
        now.needs.by_student.get(player.id),
        tx.now < player.easier_until,
        players.benched(tx, now.klass, user_id),
        tournament.id if tournament else None,
        status if not over or status is Status.REMOVED else None,
        _latest_result(tournament, player) if tournament else None,
    )


def _latest_result(tournament: TournamentRow, player: Player) -> tuple[int, Pairing] | None:
    try:
        number, pairing = match_to_correct(tournament.state, player.id, None)
    except Refusal:
        return None
    return (number, pairing) if pairing.verdict else None


class Support(IntEnum):
    EASIER_CARDS = 0
    USUAL_CARDS = 1
    MORE_TIME = 2
    LESS_TIME = 3


def give(tx: Tx, request: Request, user_id: int, support: Support) -> None:
    player = _student(tx, request, user_id)
    changes: dict[Support, dict[str, float]] = {
        Support.EASIER_CARDS: {"easier_until": tx.now + LESSON},
        Support.USUAL_CARDS: {"easier_until": 0},
        Support.MORE_TIME: {"extra_time": MORE_TIME.get(player.extra_time, player.extra_time)},
        Support.LESS_TIME: {"extra_time": LESS_TIME.get(player.extra_time, player.extra_time)},
    }
    students.adjust(tx, player, **changes[support])


def _check_latest(tx: Tx, request: Request, tournament_id: int) -> None:
    class_id = class_of(tx, request).id
    latest = stored.live(tx, class_id) or stored.last_played(tx, class_id)
    if latest is None or latest.id != tournament_id:
        raise Refusal("That button was for an earlier tournament, so nothing has changed.")


def remove(tx: Tx, request: Request, user_id: int, tournament_id: int, undo: bool) -> EntryChange | None:
    _check_latest(tx, request, tournament_id)
    return tournaments.remove(tx, request, user_id, undo)


def correct(tx: Tx, request: Request, user_id: int, tournament_id: int, number: int, result: str) -> Correction:
    _check_latest(tx, request, tournament_id)
    return tournaments.correct(tx, request, user_id, number, result)
