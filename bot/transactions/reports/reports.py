"""Reading what a class, or one student, gets right and wrong."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from bot.rules.cards import MAP, Card, Question, Skill
from bot.rules.cards.card import in_order
from bot.rules.cards.facts import too_easy_to_tell
from bot.rules.learning.progress import Tally
from bot.rules.learning.records import State
from bot.transactions.learning.levels import Group, groups_of
from bot.transactions.reports import periods, progress
from bot.transactions.reports.periods import Period, Scope
from bot.transactions.reports.progress import Progress
from bot.transactions.sheets import checks
from bot.transactions.sheets.checks import CheckResults
from db import Player, Tx, players, sheets, tallies
from db.progress import TermSummary, earlier_terms

FEWEST_TRIES = 6  # before a fact is called most missed
MOST_MISSED, MOST_CHECKS = 5, 3


class DeckTally(NamedTuple):
    """Of the questions in a teacher's own words."""

    name: str
    total: Tally
    most_missed: dict[Card, Tally]


class Report(NamedTuple):
    scope: Scope
    roster: dict[int, Player]  # all of it, so that names are told apart
    student: Player | None  # if it is about just one
    progress: dict[int, Progress]
    facts: dict[Card, Tally]  # of sums
    decks: list[DeckTally]  # the most used first
    slips: list[Group]
    checks: list[CheckResults]  # the term's latest
    last_term: TermSummary | None
    periods: list[Period]

    @property
    def total(self) -> Tally:
        return Tally.of_all(theirs.total for theirs in self.progress.values())

    @property
    def skills(self) -> dict[Skill, Tally]:
        counts = [theirs.summary.skills for theirs in self.progress.values()]
        totals = {skill: Tally.of_all(each[skill] for each in counts if skill in each) for skill in Skill}
        return {skill: total for skill, total in totals.items() if total.tried and skill is not Skill.QUESTIONS}

    @property
    def standing(self) -> dict[Skill, Counter[State]]:
        """How many students are in each state now, for the topics of this period."""
        known = [theirs.profile.states for theirs in self.progress.values()]
        topics = {skill.topic for skill in self.skills}
        return {skill: Counter(states[skill] for states in known) for skill in MAP if skill.topic in topics}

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
            in_order(fact[0]),
        )
    )
    return dict(missed[:MOST_MISSED])


def _by_deck(facts: Mapping[Card, Tally], scope: Scope) -> list[DeckTally]:
    decks = defaultdict[str, dict[Card, Tally]](dict)
    for card, tally in facts.items():
        if isinstance(card, Question):
            decks[card.deck][card] = tally
    found = [DeckTally(name, Tally.of_all(own.values()), most_missed(own, scope)) for name, own in decks.items()]
    return sorted(found, key=lambda deck: -deck.total.tried)


def report(tx: Tx, scope: Scope, student: Player | None) -> Report:
    found = progress.of_students(tx, scope, [student] if student else periods.students_in(tx, scope))
    facts = tallies.by_fact(tx, found, scope.starts, scope.ends)
    closed = [check for check in sheets.checks_of(tx, scope.class_id) if check.closed]
    return Report(
        scope,
        players.of_class(tx, scope.class_id),
        student,
        found,
        {card: tally for card, tally in facts.items() if not isinstance(card, Question)},
        _by_deck(facts, scope),
        groups_of({player: theirs.profile for player, theirs in found.items()}),
        [checks.results(tx, check.id) for check in closed[-MOST_CHECKS:]],
        next(reversed(earlier_terms(tx, student.id)), None) if student else None,
        periods.on_offer(tx, scope.class_id),
    )
