"""Reading what a class, or one student, gets right and wrong."""

from collections import Counter
from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.rules.cards import Card, Skill
from bot.rules.cards.facts import too_easy_to_tell
from bot.rules.cards.slips import SLIPS, slip_in
from bot.rules.learning.progress import Tally, Trend, together
from bot.transactions.reports import periods, progress
from bot.transactions.reports.periods import Period, Scope
from bot.transactions.reports.progress import Progress
from db import Player, Tx, players, tallies
from db.progress import TermSummary, earlier_terms

FEWEST_TRIES = 6  # before a fact is called most missed
MOST_MISSED = 5
REPEATED = 3  # a single slip may be chance


class Pattern(NamedTuple):
    name: str
    example: tuple[Card, int]
    students: Counter[int]
    cards: dict[int, list[Card]]  # a few that each made it on


class Report(NamedTuple):
    scope: Scope
    roster: dict[int, Player]  # all of it, so that names are told apart
    student: Player | None  # if it is about just one
    progress: dict[int, Progress]
    facts: dict[Card, Tally]
    patterns: list[Pattern]
    last_term: TermSummary | None
    periods: list[Period]

    @property
    def total(self) -> Tally:
        return Tally.of_all(theirs.total for theirs in self.progress.values())

    @property
    def skills(self) -> dict[Skill, Trend]:
        return together(theirs.summary.skills for theirs in self.progress.values())

    @property
    def most_missed(self) -> dict[Card, Tally]:
        return most_missed(self.facts, self.scope)


def most_missed(facts: Mapping[Card, Tally], scope: Scope) -> dict[Card, Tally]:
    """Wrong answers and passes come first: a timeout may only mean that nobody was there."""
    if scope.tournament_id:  # in one lesson at their own levels, few cards come up often
        missed = [(card, t) for card, t in facts.items() if t.right < t.tried]
    else:
        missed = [(card, t) for card, t in facts.items() if t.faced >= max(FEWEST_TRIES, t.right + 2)]
    missed.sort(
        key=lambda fact: (
            fact[1].right - fact[1].tried,
            -fact[1].timeouts,
            too_easy_to_tell(fact[0]),
            fact[1].right,
            fact[0],
        )
    )
    return dict(missed[:MOST_MISSED])


def report(tx: Tx, scope: Scope, student: Player | None) -> Report:
    found = progress.of_students(tx, scope, [student] if student else periods.students_in(tx, scope))
    return Report(
        scope,
        players.of_class(tx, scope.class_id),
        student,
        found,
        tallies.by_fact(tx, found, scope.starts, scope.ends),
        patterns(tx, scope, found),
        next(reversed(earlier_terms(tx, student.id)), None) if student else None,
        periods.on_offer(tx, scope.class_id),
    )


def patterns(tx: Tx, scope: Scope, player_ids: Collection[int]) -> list[Pattern]:
    """The commonest first."""
    slips: dict[str, Pattern] = {}
    for card, answer, makers in tallies.wrong_answers(tx, player_ids, scope.starts, scope.ends):
        if slip := slip_in(card, answer):
            pattern = slips.setdefault(slip.name, Pattern(slip.name, (card, answer), Counter(), {}))
            pattern.students.update(makers)
            for player in set(makers):
                pattern.cards[player] = [*pattern.cards.get(player, [])[-4:], card]
    weak = {slip.name for slip in SLIPS if slip.weak}
    repeated = [p._replace(students=who) for p in slips.values() if (who := _repeated(p.students, p.name in weak))]
    return sorted(repeated, key=lambda pattern: -pattern.students.total())


def makers_of(tx: Tx, scope: Scope, slip: int, only_id: int) -> dict[int, list[Card]]:
    """The students whom a report lists under this slip, and cards that each made it on."""
    player_ids = [player.id for player in periods.students_in(tx, scope) if only_id in (0, player.id)]
    listed = (pattern for pattern in patterns(tx, scope, player_ids) if pattern.name == SLIPS[slip].name)
    return {player: pattern.cards[player] for pattern in listed for player in pattern.students}


def _repeated(makers: Counter[int], weak: bool) -> Counter[int]:
    """Those who keep making a slip. Failing that, everyone, if several students share it and it is no fluke."""
    habitual = Counter({player: times for player, times in makers.items() if times >= REPEATED})
    return habitual or (makers if len(makers) >= REPEATED and not weak else Counter())
