"""A teacher's last word on a result."""

from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.tournaments.bracket import carry_forward, decide
from bot.rules.tournaments.machine import Award, Effects, Event
from bot.rules.tournaments.state import Pairing, Status, Tournament, Verdict, verdict_on

_BYES = {"win": Verdict.BYE, "loss": Verdict.NOBODY, "void": Verdict.VOID}


def match_to_correct(state: Tournament, player: int | None, number: int | None) -> tuple[int, Pairing]:
    """With no round given, their latest finished match. A bye is the last to be meant."""
    theirs = {n: pairing for n, round_ in enumerate(state.rounds, 1) for pairing in round_ if player in pairing.players}
    finished = [n for n, pairing in theirs.items() if pairing.verdict]
    number = number or max(finished, key=lambda n: (theirs[n].verdict is not Verdict.BYE, n), default=0)
    if theirs and not number:
        raise Refusal(f"That person's match is still being played. To decide it now, add `round: {max(theirs)}`.")
    if number not in theirs:
        raise Refusal("That person had no match in that round. `/tournament standings` shows the rounds.")
    return number, theirs[number]


class Correct(Event, frozen=True):
    player: int
    round: int
    result: str  # win, draw, loss or void, for that player

    def apply(self, draft: Tournament) -> Effects:
        number, pairing = match_to_correct(draft, self.player, self.round)
        if len(pairing.players) == 1:
            self._of_a_bye(draft, pairing)
        else:
            yield from self._of_a_match(draft, pairing)
        if pairing.through and draft.entrants[pairing.through] is Status.PARKED:
            draft.entrants[pairing.through] = Status.IN
        yield from carry_forward(draft, number, pairing)

    def _of_a_bye(self, draft: Tournament, pairing: Pairing) -> None:
        if self.result not in _BYES:
            raise Refusal("That round was a bye, which cannot be a draw. Choose win, loss or void.")
        pairing.showed = True  # or the round's end would make them sit out
        decide(draft, pairing, _BYES[self.result])

    def _of_a_match(self, draft: Tournament, pairing: Pairing) -> Effects:
        seat = pairing.players.index(self.player)
        winner = {"win": seat, "loss": 1 - seat}.get(self.result)
        outcome = Outcome(Ending.VOIDED) if self.result == "void" else Outcome(Ending.CORRECTED, winner)
        pairing.begun = pairing.under_way = True
        pairing.interrupted = False
        decide(draft, pairing, verdict_on(outcome))
        if pairing.match_id:
            yield Award(pairing.match_id, outcome)
