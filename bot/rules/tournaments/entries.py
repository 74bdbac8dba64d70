"""Events that change who is in."""

from bot.rules.games.outcomes import Ending, Outcome
from bot.rules.refusal import Refusal
from bot.rules.tournaments.bracket import carry_forward, decide
from bot.rules.tournaments.machine import Award, Effects, Event, Reopen, Stop
from bot.rules.tournaments.state import MOST_ENTRANTS, Format, Stage, Status, Tournament, Verdict, verdict_on
from bot.rules.tournaments.timing import TIME_TO_UNDO


class Join(Event, frozen=True):
    player: int
    fingerprint: str
    teacher: bool = False

    def apply(self, draft: Tournament) -> Effects:
        status = draft.entrants.get(self.player)
        if self.fingerprint in draft.barred:
            raise Refusal("Your teacher has taken you out of this tournament. Please talk to them.")
        if draft.stage is not Stage.SIGN_UP and not has_a_round_left(draft, self.player):
            kind = "knockout" if draft.format is Format.KNOCKOUT else "tournament"
            raise Refusal(f"This {kind} has no round left for you. Try `/practice`, or challenge a classmate.")
        if status is Status.IN:
            raise Refusal("You are already in. I will ping you when your table is ready.")
        if status is None and len(draft.entrants) >= MOST_ENTRANTS:
            raise Refusal(f"This tournament is full, at {MOST_ENTRANTS} players.")
        draft.entrants[self.player] = Status.IN
        draft.benched.discard(self.player)  # nobody on the bench gets this far
        if self.teacher:
            draft.teachers.add(self.player)
        return ()


def has_a_round_left(state: Tournament, player: int) -> bool:
    if state.last_round or state.stage is Stage.OVER:
        return False
    if state.format is Format.SWISS:
        return True
    if not state.rounds:
        return player in state.present
    pairing = state.pairing_of(player)
    return pairing is not None and (pairing.verdict is None or pairing.through == player)


class Withdraw(Event, frozen=True):
    """A match under way is played on, so a slip of the thumb loses nothing."""

    player: int | None

    def apply(self, draft: Tournament) -> Effects:
        if self.player is None or draft.entrants.get(self.player) not in (Status.IN, Status.PARKED):
            raise Refusal("You are not in this tournament.")
        if draft.stage is Stage.SIGN_UP:
            del draft.entrants[self.player]
        else:
            draft.entrants[self.player] = Status.LEFT
        return ()


class Erased(Event, frozen=True):
    player: int
    ending: Ending  # how they lose a match that is under way

    def apply(self, draft: Tournament) -> Effects:
        if self.player not in draft.entrants:
            return
        draft.benched.discard(self.player)
        draft.before_removal.pop(self.player, None)
        if draft.entrants[self.player] is not Status.REMOVED:
            draft.entrants[self.player] = Status.LEFT
        yield from _give_up_match(draft, self.player, self.ending)
        if pairing := draft.pairing_of(self.player):
            pairing.erased = True


class Bench(Event, frozen=True):
    player: int
    on: bool

    def apply(self, draft: Tournament) -> Effects:
        if self.player not in draft.entrants or self.on == (self.player in draft.benched):
            return ()
        if self.on:
            draft.benched.add(self.player)
            return _take_out(draft, self.player)
        draft.benched.remove(self.player)
        return _put_back(draft, self.player)


class Remove(Event, frozen=True):
    player: int | None  # None once they have erased their data
    fingerprint: str
    undo: bool = False

    def apply(self, draft: Tournament) -> Effects:
        player = self.player if self.player in draft.entrants else None
        if player is None and self.fingerprint not in draft.barred:
            raise Refusal("That person is not in this tournament.")
        removed = self.fingerprint in draft.barred or (player and draft.entrants[player] is Status.REMOVED)
        if self.undo != bool(removed):
            raise Refusal("That person has not been removed." if self.undo else "That person is out already.")
        if self.undo:
            draft.barred.discard(self.fingerprint)
            if player:
                draft.entrants[player] = draft.before_removal.pop(player, Status.IN)
                yield from _put_back(draft, player)
        elif player:
            draft.barred.add(self.fingerprint)
            draft.before_removal[player] = draft.entrants[player]
            draft.entrants[player] = Status.REMOVED
            yield from _take_out(draft, player)


def _take_out(draft: Tournament, player: int) -> Effects:
    if draft.stage is Stage.RUNNING and (not draft.rounds or draft.pairing_of(player)):
        draft.held_until = draft.clock + TIME_TO_UNDO
    return _give_up_match(draft, player, Ending.CORRECTED)


def _give_up_match(draft: Tournament, player: int, ending: Ending) -> Effects:
    pairing = draft.pairing_of(player)
    if pairing is None or pairing.match_id is None:
        return
    if pairing.verdict is Verdict.BYE:
        yield Stop(pairing.match_id, Ending.WITHDRAWN)
    elif pairing.verdict is None:
        outcome = Outcome(ending, 1 - pairing.players.index(player))
        pairing.interrupted = True
        decide(draft, pairing, verdict_on(outcome))
        yield Award(pairing.match_id, outcome)


def _put_back(draft: Tournament, player: int) -> Effects:
    """Their match goes on where it stopped, or they take the place in the bracket that was theirs."""
    pairing = draft.pairing_of(player)
    if pairing is None:
        for earlier in draft.rounds[-2] if len(draft.rounds) > 1 else ():
            if earlier.through == player:
                yield from carry_forward(draft, len(draft.rounds) - 1, earlier)
        return
    pairing.showed = True  # their table was gone for a while, so it cannot tell
    both_free = all(p not in draft.benched and draft.entrants[p] is not Status.REMOVED for p in pairing.players)
    if pairing.interrupted and pairing.match_id and both_free and not pairing.erased and draft.stage is Stage.RUNNING:
        pairing.interrupted = False
        pairing.called = False
        draft.next_round = None
        decide(draft, pairing, None)
        yield Reopen(pairing.match_id)


class IncludePinned(Event, frozen=True):
    def apply(self, draft: Tournament) -> Effects:
        draft.options = draft.options.but(ignore_pins=True)
        return ()


class Answered(Event, frozen=True):
    players: set[int]

    def apply(self, draft: Tournament) -> Effects:
        draft.answered |= self.players
        return ()


class Seen(Event, frozen=True):
    """A student with a bye has done something, so they are there."""

    player: int

    def apply(self, draft: Tournament) -> Effects:
        if pairing := draft.pairing_of(self.player):
            pairing.showed = True
        return ()
