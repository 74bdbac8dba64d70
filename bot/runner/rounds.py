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
from bot.runner import boards, invitations
from bot.runner import matches as play
from db import classes, matches, notices, outbox, players, practices, timers, tournaments
from db.classes import Class
from db.matches import Match
from db.players import Player
from db.timers import Job
from db.tournaments import Event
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


def save(tx: Tx, event: Event) -> None:
    tx.change(event, state=event.state, ticked=event.ticked, ended=event.ended)
    timers.put_by(tx, Job.STANDINGS, event.id, event.class_id, tx.now + REDRAW_AFTER)


def stand_still(tx: Tx, class_id: int, *, count_until_now: bool) -> None:
    """Stop the tournament's clock for a pause or an outage. It starts again at the next tick."""
    if event := tournaments.live(tx, class_id):
        if count_until_now:
            _wind(tx, event)
        event.ticked = None
        if event.state.next_round is not None:
            event.state.next_round = event.state.clock  # the class has had its break
        save(tx, event)
        timers.put(tx, Job.ROUND, event.id, class_id)


def _wind(tx: Tx, event: Event) -> None:
    if event.ticked is not None:
        # A longer gap than a tick means that the bot was not running.
        passed = min(max(0, tx.now - event.ticked), TICK + 1)
        event.state.clock += passed
        stuck = timers.failing(tx, Job.BOARD)
        for pairing in event.state.unfinished:
            if pairing.ends and pairing.match_id in stuck:  # nobody can play on a board that Discord will not draw
                pairing.ends += passed
    event.ticked = tx.now


def _running(tx: Tx, event_id: int) -> Event | None:
    event = tournaments.get(tx, event_id)
    if event is None or event.state.stage is not Stage.RUNNING or classes.get(tx, event.class_id).paused:
        return None
    _wind(tx, event)
    return event


def tick(tx: Tx, event_id: int) -> ToPair | None:
    """Do whatever is due. Pairing is too slow for a transaction, so that is handed back to the caller."""
    event = _running(tx, event_id)
    if event is None:
        return None
    state = event.state
    _call_tables(tx, event)
    _enforce_caps(tx, event)
    _watch_untimed(tx, event)
    gather_results(tx, event)
    if not state.unfinished and state.next_round is None:
        state.next_round = state.clock + BREAK
        if len(state.rounds) == state.planned:
            finish(tx, event, None)
            return None
    save(tx, event)
    if state.next_round is not None and state.clock >= state.next_round:
        return ToPair(event.class_id, state, players.kept_apart(tx, classes.get(tx, event.class_id)))
    moments = [state.next_round, state.round_began + CALL_WITHIN]
    moments += [p.ends - early for p in state.unfinished if p.ends for early in (0, WARNING)]
    wait = min([TICK, *(moment - state.clock for moment in moments if moment and moment > state.clock)])
    timers.put(tx, Job.ROUND, event.id, event.class_id, tx.now + max(wait, 0.01))
    return None


def stretch(tx: Tx, event: Event, playing: Iterable[int]) -> float:
    """The most extra time that any of these players has, leaving the untimed to the teacher."""
    roster = players.of_class(tx, event.class_id)
    return max([1, *(roster[player].extra_time for player in playing)])


def seat_round(tx: Tx, event_id: int, asked: ToPair, paired: Round) -> None:
    """Every match of the round is created together, so a crash leaves all of them or none."""
    event = _running(tx, event_id)
    if event is None:
        return
    state, klass = event.state, classes.get(tx, event.class_id)
    timers.put(tx, Job.ROUND, event.id, klass.id)
    unchanged = state.entrants == asked.state.entrants and state.rounds == asked.state.rounds
    if not unchanged or players.kept_apart(tx, klass) != asked.apart:
        return  # somebody came or went meanwhile: pair again
    playing = [player for pair in paired if len(pair) == 2 for player in pair]
    cap = next_cap(state, stretch(tx, event, playing)) if state.minutes else None
    if state.minutes and cap is None:
        finish(tx, event, "There was no time for another round.")
        return
    contested = sum(map(len, paired)) > 1 if state.format is Format.KNOCKOUT else bool(playing)
    if not contested:
        if state.format is Format.KNOCKOUT and any(paired):
            state.rounds.append([Pairing(p, verdict=Verdict.BYE, through=p[0]) for p in paired if p])
        finish(tx, event, "There was nobody left to pair.")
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
            text = "Two students you keep apart met in the bracket, so a tie-break decided it."
            notices.add(tx, klass.id, f"{text} `/tournament correct` can change that.")
        else:
            _seat(tx, klass, event, pairing, seated, next(tables), cap)
    save(tx, event)


def _seat(
    tx: Tx, klass: Class, event: Event, pairing: Pairing, seated: list[Player], table: int, cap: float | None
) -> None:
    interrupted = [_interrupt(tx, player) for player in seated]
    options = event.state.options
    if len(seated) == 1:
        options = options.but(computer=Level.EASY)
        _decide(event.state, pairing, Verdict.BYE)
    elif cap:
        pairing.cap = cap * referee.longest(player.extra_time for player in seated) or None
    match = play.start(
        tx, klass, options, dict(enumerate(seated)), event.home_id, tournament_id=event.id, table_number=table
    )
    for seat, card in enumerate(interrupted):
        match.game = match.game.with_seat(seat, late=card)
    matches.save(tx, match)
    pairing.table, pairing.match_id = table, match.id


def _interrupt(tx: Tx, player: Player) -> Card | None:
    """Call a player away. Returns the card that they may be half-way through typing an answer to."""
    if casual := matches.of_player(tx, player.id):
        play.stop(tx, casual, Ending.CALLED)
        return casual.game.card
    sitting = practices.of_player(tx, player)
    return sitting.state.card if sitting and not sitting.state.over else None


def _decide(state: Tournament, pairing: Pairing, verdict: Verdict) -> None:
    pairing.verdict = verdict
    if state.format is Format.KNOCKOUT:
        send_through(state, pairing)


def _with_matches(tx: Tx, pairings: Iterable[Pairing]) -> list[tuple[Pairing, Match]]:
    return [(p, match) for p in pairings if p.match_id and (match := matches.get(tx, p.match_id))]


def _call_tables(tx: Tx, event: Event) -> None:
    """Ping each player once, when their board is up. That is also when their cap starts."""
    state = event.state
    waiting = _with_matches(tx, (p for round_ in state.rounds[-1:] for p in round_ if not p.called))
    ready = [(pairing, match) for pairing, match in waiting if match.message_id or match.ended]
    if len(ready) < len(waiting) and state.clock < state.round_began + CALL_WITHIN:
        return
    lines = []
    for pairing, match in ready:
        pairing.called, pairing.ends = True, pairing.cap and state.clock + pairing.cap
        who = " v ".join(f"<@{sitter.user_id}>" for sitter in match.sitters.values())
        bye = " has a bye, which counts as a win. Play the computer meanwhile" * (len(pairing.players) == 1)
        if not match.ended:
            lines.append(f"**Table {pairing.table}** · {who}{bye} → {boards.link(match)}")
    if lines and event.message_id:
        guild_id = classes.get(tx, event.class_id).guild_id
        lines.append(f"-# {boards.jump('Live standings', guild_id, event.channel_id, event.message_id)}")
    outbox.send_list(tx, event.class_id, event.channel_id, f"## Round {len(state.rounds)}: to your tables!", lines)


def _enforce_caps(tx: Tx, event: Event) -> None:
    state, warn = event.state, dict[int, list[str]]()
    for pairing, match in _with_matches(
        tx, (p for p in state.unfinished if p.ends and state.clock >= p.ends - WARNING)
    ):
        if match.ended:
            continue
        if pairing.ends and state.clock >= pairing.ends:
            _cap(tx, state, pairing, match)
        elif not pairing.warned and match.channel_id:
            pairing.warned = True
            warn.setdefault(match.channel_id, []).append(str(pairing.table))
    for channel_id, tables in warn.items():
        text = f"⏳ **One minute left** in round {len(state.rounds)} at table {', '.join(tables)}."
        outbox.send(tx, event.class_id, channel_id, f"{text} An unfinished match counts as it stands.")


def _cap(tx: Tx, state: Tournament, pairing: Pairing, match: Match) -> None:
    """At a silent table the second player may be there, waiting. Only a card of their own can show it."""
    away = referee.away(match.game, play.waited(tx, match))
    if match.game.attended or len(away) == 2:
        play.stop(tx, match, Ending.CAPPED)
        return
    if away == [match.game.seat]:
        play.act_for(tx, match, Timeout())
    pairing.ends = state.clock + LOOK_AGAIN


def _watch_untimed(tx: Tx, event: Event) -> None:
    """An untimed table is left to the teacher, who is told once if it holds up the round."""
    state = event.state
    uncapped = [pairing for pairing in state.unfinished if not pairing.cap and not pairing.warned]
    for pairing, match in _with_matches(tx, uncapped):
        last_one = state.minutes and all(not other.cap for other in state.unfinished)
        overdue = last_one and state.clock - state.round_began > SHORTEST_ROUND
        if not match.ended and not match.game.seconds and (overdue or play.waited(tx, match) >= referee.LEAVE_AFTER):
            pairing.warned = True
            text = f"Table {pairing.table} has no cap, and round {len(state.rounds)} is waiting for it."
            notices.add(tx, event.class_id, f"{text} `/class stop` counts it as it stands.")


def gather_results(tx: Tx, event: Event) -> None:
    state = event.state
    for pairing, match in _with_matches(tx, state.unfinished):
        if match.game.outcome is None:
            continue
        first, second = match.game.seats
        pairing.right, pairing.cards = (first.right, second.right), (first.cards, second.cards)
        _decide(state, pairing, verdict_on(match.game.outcome))
        for seat in no_shows(match.game):
            if state.entrants[pairing.players[seat]] is Status.IN:
                state.entrants[pairing.players[seat]] = Status.PARKED


def finish(tx: Tx, event: Event, why: str | None) -> None:
    """Matches under way count as they stand. A round that nobody has begun is dropped, byes and all."""
    state = event.state
    tables = _with_matches(tx, (p for round_ in state.rounds[-1:] for p in round_ if len(p.players) == 2))
    cut_short = [(pairing, match) for pairing, match in tables if not match.ended]
    begun = not cut_short or any(match.game.turn or match.ended for _, match in tables)
    for _, match in cut_short:
        play.stop(tx, match, Ending.STOPPED if begun else Ending.VOIDED)
    gather_results(tx, event)
    if not begun:
        state.rounds.pop()
    elif len(state.rounds) != state.planned:
        for pairing in (pairing for pairing, _ in cut_short if pairing.verdict is Verdict.DRAW):
            pairing.through = pairing.tie_break = None  # there is no next round, so nobody need be knocked out
    state.stage, state.why_over, event.ended = Stage.OVER, why, tx.now
    state.barred.clear()
    save(tx, event)
    timers.put(tx, Job.STANDINGS, event.id, event.class_id)


def shut_out(tx: Tx, event_id: int, advice: str) -> None:
    """Discord will not take the standings. Go back to the channel, or else end, as nobody can be called."""
    event = tournaments.get(tx, event_id)
    if event is None:
        return
    if event.channel_id != event.home_id:
        tx.change(event, channel_id=event.home_id, message_id=None)
        save(tx, event)
    elif event.ended is None:
        finish(tx, event, "I could no longer post in its channel.")
        text = f"I could not post in <#{event.home_id}>, so the tournament ended as it stood. {advice}"
        notices.add(tx, event.class_id, f"{text} `/tournament standings` has the results.")
