"""A tournament's state, its standings, and how it fits a lesson."""

from collections import Counter, defaultdict
from enum import StrEnum
from fractions import Fraction
from math import ceil, log2
from random import Random
from typing import NamedTuple

from msgspec import Struct

from bot.rules.aliases import one_off_aliases
from bot.rules.game import Ending, Game, Outcome, ahead
from bot.rules.games import AnyOptions

MOST_ENTRANTS = 120
MOST_ROUNDS = 12
USUAL_ROUNDS = 4
BREAK = 20  # seconds between rounds, to see a result
SHORTEST_ROUND = 120
SLACK = 30  # for the seconds that pairing and posting boards take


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


POINTS = {Verdict.FIRST: (2, 0), Verdict.SECOND: (0, 2), Verdict.DRAW: (1, 1), Verdict.BYE: (2, 0)}
WINS = {0: Verdict.FIRST, 1: Verdict.SECOND, None: Verdict.DRAW}


class Pairing(Struct):
    players: tuple[int, ...]  # the starter first; one is a bye; none is an empty slot of a bracket
    table: int | None = None
    match_id: int | None = None
    verdict: Verdict | None = None
    right: tuple[int, int] = (0, 0)
    cards: tuple[int, int] = (0, 0)
    called: bool = False
    cap: float | None = None  # seconds allowed
    ends: float | None = None  # on the tournament's clock
    warned: bool = False
    through: int | None = None  # who goes on, in a knockout
    tie_break: str | None = None


class Tournament(Struct):
    seed: int
    options: AnyOptions
    format: Format
    planned: int | None  # rounds
    minutes: int | None
    stage: Stage = Stage.SIGN_UP
    entrants: dict[int, Status] = {}
    teachers: set[int] = set()  # they may play, but take no place
    barred: set[str] = set()  # fingerprints of those removed, which outlast erasing until the tournament ends
    rounds: list[list[Pairing]] = []
    clock: float = 0  # seconds of play, without pauses and outages
    round_began: float = 0
    next_round: float | None = None
    why_over: str | None = None

    @property
    def present(self) -> list[int]:
        return [player for player, status in self.entrants.items() if status is Status.IN]

    @property
    def unfinished(self) -> list[Pairing]:
        return [pairing for round_ in self.rounds[-1:] for pairing in round_ if pairing.verdict is None]

    @property
    def pairings(self) -> list[Pairing]:
        return [pairing for round_ in self.rounds for pairing in round_]

    def aliases(self) -> dict[int, str]:
        return one_off_aliases(self.entrants, self.seed)

    def dice(self, purpose: object) -> Random:
        return Random(f"{self.seed}/{len(self.rounds)}/{purpose}")


def verdict_on(outcome: Outcome) -> Verdict:
    if outcome.ending is Ending.ABANDONED:
        return Verdict.NOBODY
    return WINS[outcome.winner] if outcome.counts else Verdict.VOID


def no_shows(game: Game) -> list[int]:
    """The seats to park after a finished match."""
    assert game.outcome
    if game.outcome.ending in (Ending.ABANDONED, Ending.FORFEIT):
        return [seat for seat in (0, 1) if seat != game.outcome.winner]
    return [seat for seat in (0, 1) if game.outcome.ending is Ending.PLAYED and not game.seats[seat].showed]


class Standing(NamedTuple):
    place: int
    player: int
    points: int
    share: Fraction  # right answers, of the cards faced
    opponents: int  # their total points


def _share(right: int, cards: int) -> Fraction:
    return Fraction(right, cards or 1)


def standings(tournament: Tournament, *, with_teachers: bool = False) -> list[Standing]:
    points, right, cards, reached = (Counter[int]() for _ in range(4))
    met = defaultdict[int, list[int]](list)
    for number, round_ in enumerate(tournament.rounds, 1):
        for pairing in round_:
            for seat, player in enumerate(pairing.players):
                reached[player] = number + (pairing.through == player)
                if pairing.verdict:
                    points[player] += POINTS.get(pairing.verdict, (0, 0))[seat]
                    right[player] += pairing.right[seat]
                    cards[player] += pairing.cards[seat]
                    met[player] += [rival for rival in pairing.players if rival != player]
    rows = [
        Standing(
            0,
            player,
            points[player],
            _share(right[player], cards[player]),
            sum(points[r] for r in met[player]),
        )
        for player, status in tournament.entrants.items()
        if status is not Status.REMOVED and (with_teachers or player not in tournament.teachers)
    ]
    knockout = tournament.format is Format.KNOCKOUT
    merit = {row.player: (reached[row.player],) if knockout else row[2:] for row in rows}
    order = sorted(merit.values(), reverse=True)
    rows.sort(key=lambda row: (merit[row.player], row[2:]), reverse=True)
    no_final = knockout and [[p.verdict for p in round_] for round_ in tournament.rounds[-1:]] == [[Verdict.NOBODY]]
    return [row._replace(place=max(order.index(merit[row.player]) + 1, 1 + no_final)) for row in rows]


def still_in(tournament: Tournament) -> list[int]:
    """Those left in a knockout whose final was never decided, and which so has no winner."""
    last = tournament.rounds[-1] if tournament.format is Format.KNOCKOUT and tournament.rounds else []
    level = (
        player for p in last if p.verdict in (Verdict.DRAW, Verdict.VOID) and not p.through for player in p.players
    )
    through = (pairing.through for pairing in last if pairing.through)
    left = [player for player in (*through, *level) if tournament.entrants[player] is not Status.REMOVED]
    return left if len(left) > 1 else []


def winners(tournament: Tournament) -> list[int]:
    if still_in(tournament):
        return []
    return [row.player for row in standings(tournament) if row.place == 1 and row.points]


def send_through(tournament: Tournament, pairing: Pairing) -> None:
    """Decide who goes on from a finished knockout match."""
    pairing.tie_break = None
    # Nobody need go through from a final that was voided. One that a pair kept apart never played needs a winner.
    voided_final = pairing.verdict is Verdict.VOID and pairing.match_id and len(tournament.rounds) == tournament.planned
    if pairing.verdict is Verdict.NOBODY or voided_final:
        pairing.through = None
        return
    seat: int | None = int(pairing.verdict is Verdict.SECOND)
    if pairing.verdict in (Verdict.DRAW, Verdict.VOID):
        overall = {row.player: row.share for row in standings(tournament, with_teachers=True)}
        tie_breaks = {
            "accuracy in the match": ahead(*map(_share, pairing.right, pairing.cards)),
            "accuracy overall": ahead(*(overall.get(player, -1) for player in pairing.players)),
            "a coin toss": tournament.dice(pairing.players).randrange(2),
        }
        pairing.tie_break, seat = next((why, seat) for why, seat in tie_breaks.items() if seat is not None)
    pairing.through = pairing.players[seat or 0]


def rounds_that_fit(minutes: int, length: float) -> int:
    return int((minutes * 60 + BREAK) // (length + BREAK))


def rounds_for(tournament: Tournament, field: int, stretch: float = 1) -> int:
    """How many rounds to plan for this many players, when the slowest table has `stretch` times the cap."""
    if tournament.format is Format.KNOCKOUT:
        return ceil(log2(field))
    rounds = tournament.planned or min(USUAL_ROUNDS, field - 1 + field % 2)
    if tournament.minutes:
        # Left to us, rounds are long enough for most matches to finish. A teacher may ask for more.
        length = max(SHORTEST_ROUND * stretch, 0 if tournament.planned else tournament.options.usual_length)
        rounds = min(rounds, max(1, rounds_that_fit(tournament.minutes, length)))
    return rounds


def next_cap(tournament: Tournament, stretch: float = 1) -> float | None:
    """Seconds for the next round: its share of the time left, or None if it could not finish."""
    assert tournament.minutes and tournament.planned
    left = tournament.minutes * 60 - tournament.clock
    for rounds in range(tournament.planned - len(tournament.rounds), 0, -1):
        # Even if a table with extra time uses all of it, the later rounds must still fit.
        reserved = (rounds - 1) * (SHORTEST_ROUND * stretch + BREAK)
        cap = min((left + BREAK) / rounds - BREAK, (left - reserved) / stretch)
        if cap >= SHORTEST_ROUND - SLACK:
            return cap
    return None
