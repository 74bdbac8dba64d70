"""Events that move a tournament on: its start, pairings, news from the tables and time."""

from typing import NamedTuple

from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.games.referee import HEAD_START
from bot.rules.refusal import Refusal
from bot.rules.tournaments import timing
from bot.rules.tournaments.bracket import decide, fill
from bot.rules.tournaments.machine import Announce, CallPlayers, Effects, Event, ReportHoldUp, Stop
from bot.rules.tournaments.pairing import Round
from bot.rules.tournaments.state import Format, Pairing, Signal, Stage, Status, Tournament, Verdict, Why, verdict_on


class Start(Event, frozen=True):
    minutes: int | None = None
    as_swiss: bool = False

    def apply(self, draft: Tournament) -> Effects:
        field = len(draft.present)
        if draft.stage is not Stage.SIGN_UP:
            raise Refusal("The tournament has already started. Its rounds follow by themselves.")
        if draft.paused:
            raise Refusal("The class is paused. Tap **Resume** in `/help` first.")
        if field < 2:
            raise Refusal("A tournament needs at least two players. Ask the class to press Join.")
        draft.minutes = self.minutes or draft.minutes
        if self.as_swiss:
            draft.format = Format.SWISS
        if needed := timing.minutes_needed(draft, field):
            raise Refusal(
                f"A knockout of {field} players needs at least {needed} minutes. "
                f"Use `/tournament start minutes: {needed}`, or more."
            )
        draft.planned = timing.rounds_for(draft, field)
        draft.stage = Stage.RUNNING
        draft.next_round = 0
        return ()


class Paired(Event, frozen=True):
    """Pairing is slow, so it is done outside, once the state is `ready_to_pair`."""

    pairs: Round

    def apply(self, draft: Tournament) -> Effects:
        knockout = draft.format is Format.KNOCKOUT
        contested = sum(map(len, self.pairs)) > 1 if knockout else any(len(pair) == 2 for pair in self.pairs)
        if not contested:
            yield from finish(draft, Why.NOBODY_LEFT)
            if not (knockout and draft.rounds and any(self.pairs)):
                return
        elif draft.minutes and timing.round_length(draft, _rounds_left(draft)) is None:
            yield from finish(draft, Why.NO_TIME)
            return
        draft.rounds.append([Pairing(pair) for pair in self.pairs])
        draft.round_began = draft.clock
        draft.next_round = None
        draft.bell = None
        draft.signal = Signal.PLAY
        for slot in range(len(self.pairs)):
            yield from fill(draft, slot)


class Seated(Event, frozen=True):
    match_ids: dict[int, int | None]  # by slot. None is a pair who are kept apart

    def apply(self, draft: Tournament) -> Effects:
        for slot, match_id in self.match_ids.items():
            pairing = draft.this_round[slot]
            pairing.match_id = match_id
            if match_id is None:
                pairing.table = None
                decide(draft, pairing, Verdict.VOID)
        return ()


class Table(NamedTuple):
    """What can be seen of one match."""

    board_up: bool
    showed: tuple[bool, ...]
    begun: bool
    right: tuple[int, int]
    cards: tuple[int, int]
    outcome: Outcome | None = None
    under_way: bool = False
    stalled: bool = False  # untimed, and nobody has moved for a long while


class Results(Event, frozen=True):
    """How this round's tables stand. Whatever is due then happens."""

    tables: dict[int, Table]  # by match

    def apply(self, draft: Tournament) -> Effects:
        if draft.stage is not Stage.RUNNING:
            return
        seen = [(p, self.tables[p.match_id]) for p in draft.this_round if p.match_id in self.tables]
        for pairing, table in seen:
            _note(draft, pairing, table)
            if table.stalled:
                yield from _report_hold_up(draft, pairing)
        if not draft.paused and not draft.why_over:
            yield from _call(draft, seen)
            yield from _ring(draft, [pairing for pairing, table in seen if not table.outcome])
        if not draft.unfinished:
            yield from _close_round(draft)


def _note(draft: Tournament, pairing: Pairing, table: Table) -> None:
    pairing.showed = pairing.showed or any(table.showed)
    pairing.right = table.right
    pairing.cards = table.cards
    if len(pairing.players) == 1:
        return
    pairing.begun = pairing.begun or table.begun
    if pairing.verdict:
        return
    pairing.under_way = table.under_way
    if table.outcome is None:
        return
    pairing.under_way = table.outcome.ending is not Ending.TOO_EARLY
    decide(draft, pairing, verdict_on(table.outcome))
    ending, winner = table.outcome.ending, table.outcome.winner
    for seat, player in enumerate(pairing.players):
        gave_up = ending in (Ending.ABANDONED, Ending.FORFEIT) and seat != winner
        if gave_up or (ending is Ending.PLAYED and not table.showed[seat]):
            _park(draft, player)


def _report_hold_up(draft: Tournament, pairing: Pairing) -> Effects:
    if not (pairing.verdict or pairing.reported or draft.minutes):
        pairing.reported = True
        yield ReportHoldUp(pairing.table or 0)


def _park(draft: Tournament, player: int) -> None:
    draft.missed_a_match.add(player)
    if draft.entrants[player] is Status.IN:
        draft.entrants[player] = Status.PARKED


def _ready_to_call(draft: Tournament, seen: list[tuple[Pairing, Table]]) -> list[tuple[Pairing, Table]]:
    waiting = [(pairing, table) for pairing, table in seen if not pairing.called]
    ready = [(pairing, table) for pairing, table in waiting if table.board_up or table.outcome]
    return ready if len(ready) == len(waiting) or draft.clock >= draft.round_began + timing.CALL_WITHIN else []


def _call(draft: Tournament, seen: list[tuple[Pairing, Table]]) -> Effects:
    """Ping each player once, when their board is up. The first call sets the bell."""
    if not (ready := _ready_to_call(draft, seen)):
        return
    for pairing, _ in ready:
        pairing.called = True
    if draft.minutes and draft.bell is None:
        draft.bell = draft.clock + (timing.round_length(draft, _rounds_left(draft) + 1) or timing.SHORTEST_ROUND)
    if live := [pairing.match_id for pairing, table in ready if pairing.match_id and not table.outcome]:
        yield CallPlayers(live)


def _ring(draft: Tournament, playing: list[Pairing]) -> Effects:
    if draft.bell is None or not draft.unfinished:
        return
    due = (signal for signal, early in timing.BEFORE_THE_BELL.items() if draft.clock >= draft.bell - early)
    signal = max(due, default=Signal.PLAY)
    before = draft.signal
    draft.signal = signal
    for pairing in playing:
        assert pairing.match_id
        if signal is Signal.BELL:
            yield Stop(pairing.match_id, Ending.CAPPED)
        elif signal != before:
            yield Announce(pairing.match_id, signal)


def _close_round(draft: Tournament) -> Effects:
    if draft.next_round is None:
        draft.next_round = draft.clock + (0 if draft.last_round else timing.BREAK)
        yield from _settle_byes(draft)
    if draft.why_over or (draft.last_round and draft.clock >= draft.held_until):
        yield from finish(draft, draft.why_over)


def _settle_byes(draft: Tournament) -> Effects:
    """A bye is a win. But in a Swiss, whoever never came to it sits out, as after any other match."""
    had_time = draft.clock - draft.round_began >= HEAD_START
    for pairing in draft.this_round:
        if pairing.verdict is not Verdict.BYE or pairing.match_id is None:
            continue
        if draft.to_the_bell:
            yield Stop(pairing.match_id, Ending.CAPPED)
        if draft.format is Format.SWISS and had_time and not pairing.showed:
            _park(draft, pairing.players[0])


def _rounds_left(draft: Tournament) -> int:
    return (draft.planned or 0) - len(draft.rounds)


def finish(draft: Tournament, why: Why | None) -> Effects:
    draft.stage = Stage.OVER
    draft.why_over = why
    draft.holding = False
    draft.barred.clear()
    draft.benched.clear()
    for pairing in draft.this_round:
        if len(pairing.players) == 1 and pairing.match_id:
            yield Stop(pairing.match_id, Ending.CAPPED)
    if len(draft.rounds) > 1 and draft.format is Format.SWISS and not _begun(draft):
        draft.rounds.pop()  # its bye would be the only thing to score


def _begun(draft: Tournament) -> bool:
    return any(pairing.begun or pairing.contested for pairing in draft.this_round)


class Tick(Event, frozen=True):
    seconds: float

    def apply(self, draft: Tournament) -> Effects:
        if draft.clock_runs:
            draft.clock += self.seconds
        return ()
