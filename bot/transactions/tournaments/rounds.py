"""Feeding a tournament's state machine, and saving what comes of it."""

from math import inf
from typing import NamedTuple

from bot.rules.games import referee
from bot.rules.tournaments import timing
from bot.rules.tournaments.controls import End
from bot.rules.tournaments.entries import Answered
from bot.rules.tournaments.machine import Event, step
from bot.rules.tournaments.pairing import Round
from bot.rules.tournaments.rounds import Paired, Results, Table, Tick
from bot.rules.tournaments.state import Stage, Tournament, Why
from bot.transactions.matches import clocks
from bot.transactions.tournaments import tables
from db import (
    Job,
    Match,
    TournamentRow,
    Tx,
    attempts,
    classes,
    matches,
    notices,
    outbox,
    players,
    tallies,
    timers,
    tournaments,
)
from db.events import NotPosted, Obstacle, RoundDelayed, RoundNotStarted

TICK = 15  # the most that an outage can cost the lesson, and how often tables' progress is drawn
REDRAW_AFTER = 2  # so that 29 presses of Join make a few edits, not 29


def happen(tx: Tx, tournament: TournamentRow, *events: Event) -> None:
    """The only writer of a tournament's state. It is brought up to date before the events, and after."""
    was_running = tournament.state.stage is Stage.RUNNING
    if was_running:
        _feed(tx, tournament, Tick(_time_passed(tx, tournament)))
        _note_who_has_answered(tx, tournament)
        _take_results(tx, tournament)
    for event in events:
        _feed(tx, tournament, event)
        _take_results(tx, tournament)

    state = tournament.state
    just_ended = state.stage is Stage.OVER and tournament.ended is None
    tx.change(tournament, state=state, ticked=tx.now, ended=tx.now if just_ended else tournament.ended)
    timers.put_by(tx, Job.STANDINGS, tournament.id, tournament.class_id, tx.now + (0 if just_ended else REDRAW_AFTER))
    if state.clock_runs:
        wait = 0 if state.ready_to_pair else max(0.01, min(TICK, timing.until_next(state) or TICK))
        timers.put(tx, Job.ROUND, tournament.id, tournament.class_id, tx.now + wait)


def _feed(tx: Tx, tournament: TournamentRow, event: Event) -> bool:
    """Returns whether it had any effect on the tables."""
    tournament.state, effects = step(tournament.state, event)
    if answer := tables.carry_out(tx, tournament, effects):
        _feed(tx, tournament, answer)
    return bool(effects)


def _note_who_has_answered(tx: Tx, tournament: TournamentRow) -> None:
    silent = tournament.state.entrants.keys() - tournament.state.answered
    began = matches.first_made(tx, tournament.id) if silent else None
    if began and (answered := attempts.answered_since(tx, silent, began)):
        _feed(tx, tournament, Answered(answered))


def _take_results(tx: Tx, tournament: TournamentRow) -> None:
    while tournament.state.stage is Stage.RUNNING:
        playing = (matches.get(tx, pairing.match_id) for pairing in tournament.state.this_round if pairing.match_id)
        if not _feed(tx, tournament, Results({match.id: _table(tx, match) for match in playing if match})):
            return


def _table(tx: Tx, match: Match) -> Table:
    game = match.game
    first, second = game.seats
    if game.options.computer:  # a bye, in which practice counts as much as the game
        [theirs] = tallies.of_players(tx, [match.participants[0].player_id], match.made, inf).values()
        first = first.but(right=theirs.total.right, cards=theirs.total.tried)
    return Table(
        board_up=match.message_id is not None,
        showed=(first.showed, second.showed and not game.options.computer),
        begun=game.begun,
        right=(first.right, second.right),
        cards=(first.cards, second.cards),
        outcome=game.outcome,
        under_way=referee.under_way(game, clocks.waited(tx, match)),
        stalled=game.untimed and clocks.waited(tx, match) >= referee.LEAVE_AFTER,
    )


def _time_passed(tx: Tx, tournament: TournamentRow) -> float:
    playing = {pairing.match_id for pairing in tournament.state.unfinished}
    undrawn = playing & timers.failing(tx, Job.BOARD)
    if tournament.state.ready_to_pair:  # the class is waiting for us
        return 0
    if tournament.ticked is None or 2 * len(undrawn) > len(playing):  # most of the class cannot see its boards
        return 0
    return min(max(0, tx.now - tournament.ticked), TICK + 1)  # a longer gap means that the bot was not running


def seconds_left(tx: Tx, tournament: TournamentRow) -> float | None:
    """To the bell, while a round that has one is being played."""
    state = tournament.state
    if state.bell is None or not state.unfinished:
        return None
    return max(0, state.bell - state.clock - (_time_passed(tx, tournament) if state.clock_runs else 0))


def after_outage(tx: Tx, class_id: int) -> None:
    if tournament := tournaments.live(tx, class_id):
        tournament.ticked = None
        happen(tx, tournament)


class ToPair(NamedTuple):
    class_id: int
    state: Tournament
    apart: set[frozenset[int]]


def tick(tx: Tx, tournament_id: int) -> ToPair | None:
    """Do whatever is due. Pairing is too slow for a transaction, so that is handed back to the caller."""
    tournament = tx.get(TournamentRow, tournament_id)
    if tournament is None or tournament.state.stage is not Stage.RUNNING:
        return None
    happen(tx, tournament)
    return _to_pair(tx, tournament)


def _to_pair(tx: Tx, tournament: TournamentRow) -> ToPair | None:
    if not tournament.state.ready_to_pair:
        return None
    return ToPair(tournament.class_id, tournament.state, players.kept_apart(tx, classes.get(tx, tournament.class_id)))


def seat_round(tx: Tx, tournament_id: int, asked: ToPair, paired: Round) -> None:
    """Every match of the round is created together, so a crash leaves all of them or none."""
    tournament = tx.get(TournamentRow, tournament_id)
    if tournament is None or (now := _to_pair(tx, tournament)) is None:
        return
    # If somebody came or went meanwhile, the timer that is due will pair again.
    if (now.state.present, now.state.rounds, now.apart) == (asked.state.present, asked.state.rounds, asked.apart):
        happen(tx, tournament, Paired(paired))


def cannot_start(tx: Tx, tournament_id: int, *, overloaded: bool) -> None:
    """Said once, however often it is tried again."""
    tournament = tx.get(TournamentRow, tournament_id)
    if tournament and tournament_id not in timers.failing(tx, Job.ROUND):
        number = len(tournament.state.rounds) + 1
        outbox.send(tx, tournament.class_id, tournament.channel_id, RoundDelayed(number))
        notices.add(tx, tournament.class_id, RoundNotStarted(number, overloaded))


def cannot_post(tx: Tx, tournament_id: int, obstacle: Obstacle) -> None:
    """Discord will not take the standings. Go back to the channel, or else end, as nobody can be called."""
    tournament = tx.get(TournamentRow, tournament_id)
    if tournament is None:
        return
    if tournament.channel_id != tournament.home_id:
        tx.change(tournament, channel_id=tournament.home_id, message_id=None)
        happen(tx, tournament)
    elif tournament.ended is None:
        happen(tx, tournament, End(Why.NO_CHANNEL))
        notices.add(tx, tournament.class_id, NotPosted("tournament", tournament.home_id, obstacle))
