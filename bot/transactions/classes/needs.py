"""Who in a class needs their teacher now."""

from typing import NamedTuple

from bot.rules.games import referee
from bot.rules.learning.needs import IDLE_AFTER, LESSON, LOOKED_AT, LatestCard, Need, Sign, need_in
from bot.rules.tournaments.entries import has_a_round_left
from bot.rules.tournaments.state import Stage, Status, Tournament
from bot.transactions.matches import clocks
from db import Class, Match, Player, Tx, attempts, matches, players, practice, results, sheets


class Needs(NamedTuple):
    by_student: dict[int, Need]  # the most pressing first
    working: int  # students who are in a match, or have just done something


class _Room(NamedTuple):
    tournament: Tournament | None
    playing: dict[int, tuple[Match, int]]  # with their seat
    latest: dict[int, list[LatestCard]]
    last_active: dict[int, float]  # in this lesson
    stopped: bool  # by the teacher, so nobody is expected to be working
    began: float  # when they were last told to get on


def of_class(tx: Tx, klass: Class, students: list[Player], tournament: Tournament | None) -> Needs:
    room = _room(tx, klass, tournament)
    working = sum(_is_working(tx, room, student.id) for student in students)
    active = sum(student.id in room.last_active for student in students)
    # Or one student at their homework in the evening would make all the others late.
    lesson_on = (working > 0 and 3 * active >= len(students)) or sheets.live_starter(tx, klass.id) is not None
    found = {}
    for student in students:
        need = _need_of(tx, room, student.id, lesson_on)
        if need and not (student.gone or players.benched(tx, klass, student.user_id) or _removed(room, student.id)):
            found[student.id] = need
    in_order = sorted(found, key=lambda student: (found[student].sign, -found[student].amount))
    return Needs({student: found[student] for student in in_order}, working)


def _is_working(tx: Tx, room: _Room, student: int) -> bool:
    return student in room.playing or room.last_active.get(student, 0) > tx.now - IDLE_AFTER


def _need_of(tx: Tx, room: _Room, student: int, lesson_on: bool) -> Need | None:
    out = _out_of_the_tournament(room, student)
    if out and out.sign is Sign.MISSED_MATCH:  # nothing else helps until they are back in
        return out
    if need := _at_a_board(tx, room, student) or need_in(room.latest.get(student, []), tx.now) or out:
        return need
    running = room.tournament is not None and room.tournament.stage is Stage.RUNNING
    if room.stopped or _is_working(tx, room, student) or not (lesson_on or running):
        return None
    return _not_working(tx, room, student, lesson_on)


def _room(tx: Tx, klass: Class, tournament: Tournament | None) -> _Room:
    since = tx.now - LESSON
    live = matches.live(tx, klass.id)
    playing = {
        person.player_id: (match, seat)
        for match in live
        for seat, person in match.participants.items()
        if match.tournament_id or clocks.waited(tx, match) < LESSON
    }
    latest = attempts.latest_of_each(tx, klass.id, since, LOOKED_AT)
    last_active = {player: cards[-1].at for player, cards in latest.items()}
    for last_in in (practice.last_shown, results.last_ended, sheets.last_seen):
        moments = last_in(tx, klass.id, since)
        last_active |= {player: max(at, last_active.get(player, 0)) for player, at in moments.items()}
    round_began = max((match.made for match in live if match.tournament_id), default=0)
    waiting_to_start = tournament is not None and (
        tournament.held or tournament.ready_to_pair or tournament.stage is Stage.SIGN_UP
    )
    return _Room(
        tournament,
        playing,
        latest,
        last_active,
        bool(klass.paused) or waiting_to_start,
        max(klass.resumed, round_began),
    )


def _at_a_board(tx: Tx, room: _Room, student: int) -> Need | None:
    if student not in room.playing:
        return None
    match, seat = room.playing[student]
    waited = clocks.waited(tx, match)
    if match.paused or match.game.options.together:
        return None
    if seat in referee.away(match.game, waited) or (match.table_number and _never_came(match, seat)):
        return Need(Sign.NOT_AT_BOARD)
    if seat != match.game.seat:
        return None
    if match.game.options.computer:
        return Need(Sign.IDLE, waited) if waited >= IDLE_AFTER else None
    return Need(Sign.HOLDING_UP, waited) if match.game.untimed and waited >= referee.LONG_WAIT else None


def _never_came(match: Match, seat: int) -> bool:
    """To their bye."""
    return match.game.seats[seat].cards > 0 and not match.game.seats[seat].showed


def _removed(room: _Room, student: int) -> bool:
    return room.tournament is not None and room.tournament.entrants.get(student) is Status.REMOVED


def _out_of_the_tournament(room: _Room, student: int) -> Need | None:
    state = room.tournament
    if state is None:
        return None
    status = state.entrants.get(student)
    can_join = state.stage is Stage.SIGN_UP or has_a_round_left(state, student)
    if status is Status.PARKED and can_join:
        return Need(Sign.MISSED_MATCH)
    # Someone who has been here in this lesson comes before someone who may be off school.
    return Need(Sign.NOT_JOINED, student in room.last_active) if status is None and can_join else None


def _not_working(tx: Tx, room: _Room, student: int, lesson_on: bool) -> Need | None:
    if student in room.last_active:
        idle = tx.now - max(room.last_active[student], room.began)
        return Need(Sign.IDLE, idle) if idle >= IDLE_AFTER else None
    entered = room.tournament is not None and student in room.tournament.present
    return Need(Sign.NOT_STARTED) if lesson_on and not entered else None
