"""All that is known about a tournament. Players are roster numbers."""

from enum import IntEnum, StrEnum
from random import Random

from msgspec import Struct

from bot.rules.aliases import one_off_aliases
from bot.rules.games import AnyOptions
from bot.rules.games.outcomes import Ending, Outcome

MOST_ENTRANTS = 120
MOST_ROUNDS = 12


class Format(StrEnum):
    SWISS = "swiss"
    KNOCKOUT = "knockout"


class Stage(StrEnum):
    SIGN_UP = "sign-up"
    RUNNING = "running"
    OVER = "over"


class Status(StrEnum):
    IN = "in"
    PARKED = "parked"
    LEFT = "left"
    REMOVED = "removed"


class Verdict(StrEnum):
    FIRST = "first"
    SECOND = "second"
    DRAW = "draw"
    BYE = "bye"
    NOBODY = "nobody"  # both were absent
    VOID = "void"


class TieBreak(StrEnum):
    MATCH = "match"
    OVERALL = "overall"
    COIN = "coin"


class Why(StrEnum):
    """Why a tournament stopped short of its last round."""

    TEACHER = "teacher"
    NO_TIME = "no time"
    NOBODY_LEFT = "nobody left"
    NO_CHANNEL = "no channel"


class Signal(IntEnum):
    """How near a round is to its bell."""

    PLAY = 0
    LAST_MINUTE = 1
    LAST_CALL = 2
    BELL = 3


WINS = {0: Verdict.FIRST, 1: Verdict.SECOND, None: Verdict.DRAW}
_RESULTS: dict[Verdict | None, str] = {
    Verdict.BYE: "win",
    Verdict.DRAW: "draw",
    Verdict.NOBODY: "loss",
    Verdict.VOID: "void",
}


def verdict_on(outcome: Outcome) -> Verdict:
    if outcome.ending is Ending.ABANDONED:
        return Verdict.NOBODY
    return WINS[outcome.winner] if outcome.counts else Verdict.VOID


class Pairing(Struct):
    players: tuple[int, ...]  # the starter first; one is a bye; none is an empty slot of a bracket
    table: int | None = None
    match_id: int | None = None
    verdict: Verdict | None = None
    right: tuple[int, int] = (0, 0)
    cards: tuple[int, int] = (0, 0)
    called: bool = False
    showed: bool = False  # someone has been seen at it
    begun: bool = False  # someone has played a card or resigned, or a teacher has given a result
    under_way: bool = False  # far enough for it to be decided as it stands
    reported: bool = False  # the teacher has been told that it holds up the round
    interrupted: bool = False  # a teacher took a player out of it, which can be undone
    erased: bool = False  # but not if one of its players has erased their data
    through: int | None = None  # who goes on, in a knockout
    tie_break: TieBreak | None = None
    overtaken: bool = False  # it was corrected after the match that it led to had begun

    @property
    def contested(self) -> bool:
        """Whether it has a result that was not simply handed out."""
        return self.verdict in WINS.values() and (self.begun or not self.interrupted)

    def result_for(self, player: int) -> str | None:
        """In the words of `/tournament correct`."""
        if self.verdict in (Verdict.FIRST, Verdict.SECOND):
            return "win" if self.players[self.verdict is Verdict.SECOND] == player else "loss"
        return _RESULTS.get(self.verdict)


class Tournament(Struct):
    seed: int
    options: AnyOptions
    format: Format
    planned: int | None  # rounds
    minutes: int | None
    open_ended: bool = False  # the teacher left the length of a match to us
    stage: Stage = Stage.SIGN_UP
    entrants: dict[int, Status] = {}
    before_removal: dict[int, Status] = {}
    benched: set[int] = set()
    teachers: set[int] = set()  # they may play, but take no place
    barred: set[str] = set()  # fingerprints of those removed, which outlast erasing until the tournament ends
    rounds: list[list[Pairing]] = []
    paused: bool = False
    clock: float = 0  # seconds of play, without pauses and outages. The times below are on it
    round_began: float = 0
    bell: float | None = None
    signal: Signal = Signal.PLAY
    next_round: float | None = None
    held_until: float = 0  # so that a teacher has time to undo a slip
    holding: bool = False  # the next round waits for the teacher
    cut_from: int | None = None  # the rounds that were planned, before a teacher made this one the last
    missed_a_match: set[int] = set()
    answered: set[int] = set()  # those who have answered a card since it began, at a table or in practice
    why_over: Why | None = None

    @property
    def present(self) -> list[int]:
        return [
            player for player, status in self.entrants.items() if status is Status.IN and player not in self.benched
        ]

    @property
    def this_round(self) -> list[Pairing]:
        return self.rounds[-1] if self.rounds else []

    @property
    def unfinished(self) -> list[Pairing]:
        return [pairing for pairing in self.this_round if pairing.verdict is None]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for round_ in self.rounds for pairing in round_]

    @property
    def last_round(self) -> bool:
        return len(self.rounds) == self.planned

    @property
    def rounds_to_come(self) -> bool:
        """That a latecomer could join."""
        return self.format is Format.SWISS and not self.last_round

    @property
    def to_the_bell(self) -> bool:
        return self.open_ended and self.minutes is not None

    @property
    def held(self) -> bool:
        return self.holding and self.next_round is not None and not self.last_round

    @property
    def clock_runs(self) -> bool:
        return self.stage is Stage.RUNNING and not self.paused and not self.held

    @property
    def ready_to_pair(self) -> bool:
        waiting = self.clock_runs and self.next_round is not None and not self.last_round
        return waiting and self.clock >= max(self.next_round or 0, self.held_until)

    def pairing_of(self, player: int) -> Pairing | None:
        """In this round."""
        return next((pairing for pairing in self.this_round if player in pairing.players), None)

    def aliases(self) -> dict[int, str]:
        return one_off_aliases(self.entrants, self.seed)

    def dice(self, purpose: object) -> Random:
        return Random(f"{self.seed}/{len(self.rounds)}/{purpose}")
