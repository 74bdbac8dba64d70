"""A teacher's say over a tournament's rounds."""

from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.tournaments.machine import Award, Effects, Event, Stop
from bot.rules.tournaments.rounds import finish
from bot.rules.tournaments.state import Format, Tournament, Verdict, Why

MORE_MINUTES = 2
_OVER = "Round {} is over, so nothing has changed. Tap **Refresh** to see how things stand."


class Pause(Event, frozen=True):
    on: bool

    def apply(self, draft: Tournament) -> Effects:
        draft.paused = self.on
        _skip_the_break(draft)
        return ()


def _skip_the_break(draft: Tournament) -> None:
    if draft.next_round is not None:
        draft.next_round = min(draft.next_round, draft.clock)  # the class has had one


class Hold(Event, frozen=True):
    """The next round waits until they let it start. The lesson's clock waits too, as in a pause."""

    round: int
    on: bool

    def apply(self, draft: Tournament) -> Effects:
        if self.round != len(draft.rounds):
            raise Refusal(_OVER.format(self.round))
        if not draft.rounds or draft.last_round:
            raise Refusal("There is no round after this one to hold.")
        if draft.held and not self.on:
            _skip_the_break(draft)
        draft.holding = self.on
        return ()


class LastRound(Event, frozen=True):
    round: int  # the one that the teacher was looking at
    on: bool

    def apply(self, draft: Tournament) -> Effects:
        _check_still_on(draft, self.round)
        if draft.format is Format.KNOCKOUT or (draft.last_round and not draft.cut_from):
            raise Refusal("This tournament's last round cannot be changed.")
        planned = draft.cut_from or draft.planned
        draft.planned = self.round if self.on else planned
        draft.cut_from = planned if self.on else None
        return ()


class AddTime(Event, frozen=True):
    """To this round and so to the whole tournament: later rounds keep their length."""

    round: int

    def apply(self, draft: Tournament) -> Effects:
        _check_still_on(draft, self.round)
        if draft.bell is None or draft.minutes is None:
            raise Refusal("This round has no time limit.")
        draft.bell += 60 * MORE_MINUTES
        draft.minutes += MORE_MINUTES
        return ()


def _check_still_on(state: Tournament, number: int) -> None:
    if number != len(state.rounds) or not state.unfinished:
        raise Refusal(_OVER.format(number))


def rounds_that_would_count(state: Tournament) -> int:
    """If it were ended now. A Swiss round is all or nothing, so that no table scores for being quick off the mark."""
    tables = [pairing for pairing in state.this_round if len(pairing.players) == 2]
    has_a_result = any(
        pairing.under_way and pairing.showed if pairing.verdict is None else pairing.contested for pairing in tables
    )
    mostly_played = 2 * sum(pairing.under_way or pairing.verdict is not None for pairing in tables) > len(tables)
    counts = has_a_result and (mostly_played or state.format is Format.KNOCKOUT)
    return len(state.rounds) - bool(state.rounds and not counts)


class End(Event, frozen=True):
    """This round is decided as it stands, byes and all, or else dropped if it has barely begun."""

    why: Why

    def apply(self, draft: Tournament) -> Effects:
        draft.why_over = self.why
        if rounds_that_would_count(draft) < len(draft.rounds):
            yield from _drop_round(draft)
        elif draft.unfinished:
            for pairing in draft.unfinished:
                if pairing.match_id:
                    yield Stop(pairing.match_id, Ending.STOPPED if pairing.showed else Ending.VOIDED)
            return  # it is over once their results are in
        yield from finish(draft, self.why)


def _drop_round(draft: Tournament) -> Effects:
    """A match that was played to its end keeps its points for the week."""
    for pairing in draft.rounds.pop():
        if pairing.match_id and not pairing.contested and pairing.verdict is not Verdict.NOBODY:
            yield Award(pairing.match_id, Outcome(Ending.VOIDED))
