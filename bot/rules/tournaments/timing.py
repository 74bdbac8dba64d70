"""Fitting rounds into a lesson. Extra time stretches a student's cards, and never a round."""

from math import ceil, log2

from bot.rules.tournaments.state import Format, Signal, Tournament

USUAL_ROUNDS = 4
FEWEST_ROUNDS = 3  # if they fit. Fewer is hardly a tournament
SHORTEST_ROUND = 120
BREAK = 12  # seconds between rounds, to see a result
TIME_TO_UNDO = 30
CALL_WITHIN = 12  # tables that are ready wait this long for the rest, to share one message
SLACK = 30  # for the seconds that pairing and posting boards take
BEFORE_THE_BELL = {Signal.LAST_MINUTE: 60, Signal.LAST_CALL: 12, Signal.BELL: 0}


def rounds_that_fit(minutes: int, length: float) -> int:
    return int((minutes * 60 + BREAK) // (length + BREAK))


def rounds_for(tournament: Tournament, field: int) -> int:
    """How many rounds to plan for this many players."""
    if tournament.format is Format.KNOCKOUT:
        return ceil(log2(field))
    rounds = tournament.planned or min(USUAL_ROUNDS, field - 1 + field % 2)
    if tournament.minutes is None:
        return rounds
    if not tournament.planned:
        rounds = min(rounds, max(FEWEST_ROUNDS, rounds_that_fit(tournament.minutes, tournament.options.usual_length)))
    return min(rounds, rounds_that_fit(tournament.minutes, SHORTEST_ROUND))


def minutes_needed(tournament: Tournament, field: int) -> int | None:
    """None if it has enough. Only a knockout can need more, as it cannot drop a round."""
    needed = ceil((rounds_for(tournament, field) * (SHORTEST_ROUND + BREAK) - BREAK) / 60)
    return needed if tournament.minutes and needed > tournament.minutes else None


def round_length(tournament: Tournament, rounds_left: int) -> float | None:
    """A fair share of the time that is left, or None if no round could finish."""
    assert tournament.minutes
    left = tournament.minutes * 60 - tournament.clock
    shares = ((left + BREAK) / rounds - BREAK for rounds in range(rounds_left, 0, -1))
    return next((share for share in shares if share >= SHORTEST_ROUND - SLACK), None)


def until_next(tournament: Tournament) -> float | None:
    """Seconds until something is next due."""
    moments = [tournament.next_round, tournament.held_until, tournament.round_began + CALL_WITHIN]
    if tournament.bell is not None:
        moments += [tournament.bell - early for early in BEFORE_THE_BELL.values()]
    return min((moment - tournament.clock for moment in moments if moment and moment > tournament.clock), default=None)
