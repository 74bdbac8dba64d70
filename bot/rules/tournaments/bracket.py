"""Giving a pairing its verdict, and what follows from that in a knockout."""

from bot.rules.games.game import ahead
from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.tournaments.machine import Award, Effects, SetTable
from bot.rules.tournaments.standings import share_of, standings
from bot.rules.tournaments.state import Format, Pairing, Signal, Stage, Status, TieBreak, Tournament, Verdict
from bot.rules.tournaments.timing import SHORTEST_ROUND


def decide(draft: Tournament, pairing: Pairing, verdict: Verdict | None) -> None:
    pairing.verdict = verdict
    pairing.through = None
    pairing.tie_break = None
    if draft.format is Format.SWISS or verdict in (None, Verdict.NOBODY):
        return
    if verdict is Verdict.VOID and len(pairing.players) == 1:
        return
    if verdict not in (Verdict.DRAW, Verdict.VOID):
        pairing.through = pairing.players[verdict is Verdict.SECOND]
        return
    if _needs_a_winner(draft, pairing):
        _break_tie(draft, pairing)


def _needs_a_winner(draft: Tournament, level: Pairing) -> bool:
    """A tie-break is for filling the next round, or for crowning someone after a final that was played out."""
    if not any(level is other for other in draft.this_round):
        return True
    if not draft.last_round:
        return draft.why_over is None
    being_ended = draft.why_over is not None and draft.stage is Stage.RUNNING
    return level.verdict is Verdict.DRAW and level.under_way and not being_ended


def _break_tie(draft: Tournament, pairing: Pairing) -> None:
    overall = {row.player: row.share for row in standings(draft, with_teachers=True)}
    tie_breaks = {
        TieBreak.MATCH: ahead(*map(share_of, pairing.right, pairing.cards)) if all(pairing.cards) else None,
        TieBreak.OVERALL: ahead(*(overall.get(player, -1) for player in pairing.players)),
        TieBreak.COIN: draft.dice(pairing.players).randrange(2),
    }
    why, seat = next((why, seat) for why, seat in tie_breaks.items() if seat is not None)
    pairing.through = pairing.players[seat]
    pairing.tie_break = why if pairing.match_id else None  # or it would give away a pair who are kept apart


def fill(draft: Tournament, slot: int) -> Effects:
    """Set a pairing of this round going."""
    pairing = draft.this_round[slot]
    if len(pairing.players) < 2:
        decide(draft, pairing, Verdict.BYE if pairing.players else Verdict.NOBODY)
    elif draft.stage is Stage.OVER:
        decide(draft, pairing, Verdict.VOID)
    if pairing.players and draft.stage is Stage.RUNNING:
        pairing.table = pairing.table or 1 + max(other.table or 0 for other in draft.this_round)
        yield SetTable(slot)


def carry_forward(draft: Tournament, number: int, pairing: Pairing) -> Effects:
    """Put whoever now goes through from this pairing of round `number` into the next, unless that has begun."""
    if draft.format is Format.SWISS or number == len(draft.rounds):
        return
    later = draft.rounds[number]
    pairing.overtaken = False
    if any(pairing.through in other.players for other in later):
        return
    slot = _slot_after(pairing, draft.rounds[number - 1], later)
    old = later[slot]
    players = (*(player for player in old.players if player not in pairing.players), *_going_on(draft, pairing))
    if players == old.players:
        return
    too_late = number + 1 < len(draft.rounds) or (len(old.players) == 2 and old.begun)
    if too_late or len(players) > 2:
        pairing.overtaken = True
    else:
        yield from _reseat(draft, slot, players)


def _slot_after(pairing: Pairing, its_round: list[Pairing], later: list[Pairing]) -> int:
    """The slot that one of its players holds, or else its own if that has room, or else any with room."""
    own = next(index for index, other in enumerate(its_round) if other is pairing) // 2
    held = [slot for slot, other in enumerate(later) if set(other.players) & set(pairing.players)]
    free = [slot for slot in (own, *range(len(later))) if len(later[slot].players) < 2]
    return [*held, *free, own][0]


def _going_on(draft: Tournament, pairing: Pairing) -> tuple[int, ...]:
    if pairing.through is None:
        return ()
    keeps_place = draft.stage is Stage.OVER and draft.entrants[pairing.through] is not Status.REMOVED
    return (pairing.through,) if pairing.through in draft.present or keeps_place else ()


def _reseat(draft: Tournament, slot: int, players: tuple[int, ...]) -> Effects:
    old = draft.this_round[slot]
    if old.match_id:
        yield Award(old.match_id, Outcome(Ending.VOIDED))
    draft.this_round[slot] = Pairing(players, old.table)
    if len(players) == 2 and draft.stage is Stage.RUNNING:
        draft.next_round = None
        if draft.bell is not None and draft.bell < draft.clock + SHORTEST_ROUND:
            draft.bell = draft.clock + SHORTEST_ROUND
            draft.signal = Signal.PLAY
    yield from fill(draft, slot)
