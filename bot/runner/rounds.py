"""A tournament running by itself: seating rounds, calling tables, caps and results."""

from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

from bot.rules import referee
from bot.rules.cards import Card
from bot.rules.game import Ending, Level, Timeout
from bot.rules.pairing import Round
from bot.rules.tournament import (
    BREAK,
    SHORTEST_ROUND,
    Format,
    Pairing,
    Stage,
    Status,
    Tournament,
    Verdict,
    next_cap,
    no_shows,
    send_through,
    verdict_on,
)
from bot.runner import invitations, play
from db import classes, matches, notices, outbox, players, practice_runs, timers, tournaments
from db.classes import Class
from db.events import KeptApartMet, LastMinute, NotPosted, Obstacle, Place, TableHoldsUpRound, TablesCalled
from db.matches import Match
from db.players import Player
from db.timers import Job
from db.tournaments import TournamentRow
from db.tx import Tx

TICK = 15  # the most that an outage can cost the lesson, and how often tables' progress is drawn
REDRAW_AFTER = 2  # so that 29 presses of Join make a few edits, not 29
CALL_WITHIN = 12  # tables that are ready wait this long for the rest, to share one message
WARNING = 60
LOOK_AGAIN = 5


class ToPair(NamedTuple):
    class_id: int
    state: Tournament
    apart: set[frozenset[int]]


def save(tx: Tx, tournament: TournamentRow) -> None:
    tx.change(tournament, state=tournament.state, ticked=tournament.ticked, ended=tournament.ended)
    timers.put_by(tx, Job.STANDINGS, tournament.id, tournament.class_id, tx.now + REDRAW_AFTER)


def stand_still(tx: Tx, class_id: int, *, count_until_now: bool) -> None:
    """Stop the tournament's clock for a pause or an outage. It starts again at the next tick."""
    if tournament := tournaments.live(tx, class_id):
        if count_until_now:
            _wind(tx, tournament)
        tournament.ticked = None
        if tournament.state.next_round is not None:
            tournament.state.next_round = tournament.state.clock  # the class has had its break
        save(tx, tournament)
        timers.put(tx, Job.ROUND, tournament.id, class_id)


def _wind(tx: Tx, tournament: TournamentRow) -> None:
    if tournament.ticked is not None:
        # A longer gap than a tick means that the bot was not running.
        passed = min(max(0, tx.now - tournament.ticked), TICK + 1)
        tournament.state.clock += passed
        stuck = timers.failing(tx, Job.BOARD)
        for pairing in tournament.state.unfinished:
            if pairing.ends and pairing.match_id in stuck:  # nobody can play on a board that Discord will not draw
                pairing.ends += passed
    tournament.ticked = tx.now


def _running(tx: Tx, tournament_id: int) -> TournamentRow | None:
    tournament = tournaments.get(tx, tournament_id)
    if tournament is None or tournament.state.stage is not Stage.RUNNING or classes.get(tx, tournament.class_id).paused:
        return None
    _wind(tx, tournament)
    return tournament


def tick(tx: Tx, tournament_id: int) -> ToPair | None:
    """Do whatever is due. Pairing is too slow for a transaction, so that is handed back to the caller."""
    tournament = _running(tx, tournament_id)
    if tournament is None:
        return None
    state = tournament.state
    _call_tables(tx, tournament)
    _enforce_caps(tx, tournament)
    _watch_untimed(tx, tournament)
    gather_results(tx, tournament)
    if not state.unfinished and state.next_round is None:
        state.next_round = state.clock + BREAK
        if len(state.rounds) == state.planned:
            finish(tx, tournament, None)
            return None
    save(tx, tournament)
    if state.next_round is not None and state.clock >= state.next_round:
        return ToPair(tournament.class_id, state, players.kept_apart(tx, classes.get(tx, tournament.class_id)))
    moments = [state.next_round, state.round_began + CALL_WITHIN]
    moments += [p.ends - early for p in state.unfinished if p.ends for early in (0, WARNING)]
    wait = min([TICK, *(moment - state.clock for moment in moments if moment and moment > state.clock)])
    timers.put(tx, Job.ROUND, tournament.id, tournament.class_id, tx.now + max(wait, 0.01))
    return None


def stretch(tx: Tx, tournament: TournamentRow, playing: Iterable[int]) -> float:
    """The most extra time that any of these players has, leaving the untimed to the teacher."""
    roster = players.of_class(tx, tournament.class_id)
    return max([1, *(roster[player].extra_time for player in playing)])


def seat_round(tx: Tx, tournament_id: int, asked: ToPair, paired: Round) -> None:
    """Every match of the round is created together, so a crash leaves all of them or none."""
    tournament = _running(tx, tournament_id)
    if tournament is None:
        return
    state, klass = tournament.state, classes.get(tx, tournament.class_id)
    timers.put(tx, Job.ROUND, tournament.id, klass.id)
    unchanged = state.entrants == asked.state.entrants and state.rounds == asked.state.rounds
    if not unchanged or players.kept_apart(tx, klass) != asked.apart:
        return  # somebody came or went meanwhile: pair again
    playing = [player for pair in paired if len(pair) == 2 for player in pair]
    cap = next_cap(state, stretch(tx, tournament, playing)) if state.minutes else None
    if state.minutes and cap is None:
        finish(tx, tournament, "There was no time for another round.")
        return
    contested = sum(map(len, paired)) > 1 if state.format is Format.KNOCKOUT else bool(playing)
    if not contested:
        if state.format is Format.KNOCKOUT and any(paired):
            state.rounds.append([Pairing(p, verdict=Verdict.BYE, through=p[0]) for p in paired if p])
        finish(tx, tournament, "There was nobody left to pair.")
        return

    roster, tables = players.of_class(tx, klass.id), count(1)
    called = [roster[player] for pair in paired for player in pair]
    invitations.withdraw(tx, klass.id, {player.user_id for player in called})
    state.rounds.append([Pairing(pair) for pair in paired])
    state.round_began, state.next_round = state.clock, None
    for pairing in state.rounds[-1]:
        seated = [roster[player] for player in pairing.players]
        if not seated:
            pairing.verdict = Verdict.NOBODY
        elif frozenset(pairing.players) in asked.apart:
            _decide(state, pairing, Verdict.VOID)
            notices.add(tx, klass.id, KeptApartMet())
        else:
            _seat(tx, klass, tournament, pairing, seated, next(tables), cap)
    save(tx, tournament)


def _seat(
    tx: Tx,
    klass: Class,
    tournament: TournamentRow,
    pairing: Pairing,
    seated: list[Player],
    table: int,
    cap: float | None,
) -> None:
    interrupted = [_interrupt(tx, player) for player in seated]
    options = tournament.state.options
    if len(seated) == 1:
        options = options.but(computer=Level.EASY)
        _decide(tournament.state, pairing, Verdict.BYE)
    elif cap:
        pairing.cap = cap * referee.longest(player.extra_time for player in seated) or None
    match = play.start(
        tx, klass, options, dict(enumerate(seated)), tournament.home_id, tournament_id=tournament.id, table_number=table
    )
    for seat, card in enumerate(interrupted):
        match.game = match.game.with_seat(seat, late=card)
    matches.save(tx, match)
    pairing.table, pairing.match_id = table, match.id


def _interrupt(tx: Tx, player: Player) -> Card | None:
    """Call a player away. Returns the card that they may be half-way through typing an answer to."""
    if casual := matches.of_player(tx, player.id):
        play.stop(tx, casual, Ending.CALLED)
        return casual.game.live_card
    run = practice_runs.of_player(tx, player)
    return run.state.card if run and not run.state.over else None


def _decide(state: Tournament, pairing: Pairing, verdict: Verdict) -> None:
    pairing.verdict = verdict
    if state.format is Format.KNOCKOUT:
        send_through(state, pairing)


def _with_matches(tx: Tx, pairings: Iterable[Pairing]) -> list[tuple[Pairing, Match]]:
    return [(p, match) for p in pairings if p.match_id and (match := matches.get(tx, p.match_id))]


def _call_tables(tx: Tx, tournament: TournamentRow) -> None:
    """Ping each player once, when their board is up. That is also when their cap starts."""
    state = tournament.state
    waiting = _with_matches(tx, (p for round_ in state.rounds[-1:] for p in round_ if not p.called))
    ready = [(pairing, match) for pairing, match in waiting if match.message_id or match.ended]
    if len(ready) < len(waiting) and state.clock < state.round_began + CALL_WITHIN:
        return
    for pairing, _ in ready:
        pairing.called, pairing.ends = True, pairing.cap and state.clock + pairing.cap
    if calls := tuple(match.call for _, match in ready if not match.ended):
        standings = Place(tournament.channel_id, tournament.message_id) if tournament.message_id else None
        outbox.send(tx, tournament.class_id, tournament.channel_id, TablesCalled(len(state.rounds), calls, standings))


def _enforce_caps(tx: Tx, tournament: TournamentRow) -> None:
    state, warn = tournament.state, dict[int, list[int]]()
    for pairing, match in _with_matches(
        tx, (p for p in state.unfinished if p.ends and state.clock >= p.ends - WARNING)
    ):
        if match.ended:
            continue
        if pairing.ends and state.clock >= pairing.ends:
            _cap(tx, state, pairing, match)
        elif not pairing.warned and match.channel_id:
            pairing.warned = True
            warn.setdefault(match.channel_id, []).append(pairing.table or 0)
    for channel_id, tables in warn.items():
        outbox.send(tx, tournament.class_id, channel_id, LastMinute(len(state.rounds), tuple(tables)))


def _cap(tx: Tx, state: Tournament, pairing: Pairing, match: Match) -> None:
    """At a silent table the second player may be there, waiting. Only a card of their own can show it."""
    away = referee.away(match.game, play.waited(tx, match))
    if match.game.attended or len(away) == 2:
        play.stop(tx, match, Ending.CAPPED)
        return
    if away == [match.game.seat]:
        play.act_for(tx, match, Timeout())
    pairing.ends = state.clock + LOOK_AGAIN


def _watch_untimed(tx: Tx, tournament: TournamentRow) -> None:
    """An untimed table is left to the teacher, who is told once if it holds up the round."""
    state = tournament.state
    uncapped = [pairing for pairing in state.unfinished if not pairing.cap and not pairing.warned]
    for pairing, match in _with_matches(tx, uncapped):
        last_one = state.minutes and all(not other.cap for other in state.unfinished)
        overdue = last_one and state.clock - state.round_began > SHORTEST_ROUND
        if not match.ended and match.game.untimed and (overdue or play.waited(tx, match) >= referee.LEAVE_AFTER):
            pairing.warned = True
            notices.add(tx, tournament.class_id, TableHoldsUpRound(pairing.table or 0, len(state.rounds)))


def gather_results(tx: Tx, tournament: TournamentRow) -> None:
    state = tournament.state
    for pairing, match in _with_matches(tx, state.unfinished):
        if match.game.outcome is None:
            continue
        first, second = match.game.seats
        pairing.right, pairing.cards = (first.right, second.right), (first.cards, second.cards)
        _decide(state, pairing, verdict_on(match.game.outcome))
        for seat in no_shows(match.game):
            if state.entrants[pairing.players[seat]] is Status.IN:
                state.entrants[pairing.players[seat]] = Status.PARKED


def finish(tx: Tx, tournament: TournamentRow, why: str | None) -> None:
    """Matches under way count as they stand. A round that nobody has begun is dropped, byes and all."""
    state = tournament.state
    tables = _with_matches(tx, (p for round_ in state.rounds[-1:] for p in round_ if len(p.players) == 2))
    cut_short = [(pairing, match) for pairing, match in tables if not match.ended]
    begun = not cut_short or any(match.game.turn or match.ended for _, match in tables)
    for _, match in cut_short:
        play.stop(tx, match, Ending.STOPPED if begun else Ending.VOIDED)
    gather_results(tx, tournament)
    if not begun:
        state.rounds.pop()
    elif len(state.rounds) != state.planned:
        for pairing in (pairing for pairing, _ in cut_short if pairing.verdict is Verdict.DRAW):
            pairing.through = pairing.tie_break = None  # there is no next round, so nobody need be knocked out
    state.stage, state.why_over, tournament.ended = Stage.OVER, why, tx.now
    state.barred.clear()
    save(tx, tournament)
    timers.put(tx, Job.STANDINGS, tournament.id, tournament.class_id)


def cannot_post(tx: Tx, tournament_id: int, obstacle: Obstacle) -> None:
    """Discord will not take the standings. Go back to the channel, or else end, as nobody can be called."""
    tournament = tournaments.get(tx, tournament_id)
    if tournament is None:
        return
    if tournament.channel_id != tournament.home_id:
        tx.change(tournament, channel_id=tournament.home_id, message_id=None)
        save(tx, tournament)
    elif tournament.ended is None:
        finish(tx, tournament, "I could no longer post in its channel.")
        notices.add(tx, tournament.class_id, NotPosted("tournament", tournament.home_id, obstacle))
