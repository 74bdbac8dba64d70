"""What a tournament shows the whole room. It names nobody."""

from typing import NamedTuple

from bot.rules.cards import Card
from bot.rules.sheets.sheet import TO_GO_OVER
from bot.transactions.classes.roster import Request
from bot.transactions.reports import periods, reports
from bot.transactions.tournaments import rounds, tournaments
from db import TournamentRow, Tx, tallies


class Projected(NamedTuple):
    tournament: TournamentRow
    right: int
    now: float
    seconds_left: float | None
    most_missed: list[Card]  # once it is over


def to_draw(tx: Tx, tournament_id: int) -> Projected | None:
    tournament = tx.get(TournamentRow, tournament_id)
    if tournament is None:
        return None
    scope = periods.during(tx, tournament)
    entrants = periods.students_in(tx, scope)
    students = [player.id for player in entrants]
    right = sum(theirs.total.right for theirs in tallies.of_players(tx, students, scope.starts, scope.ends).values())
    # The class has seen a pinned student's cards, and could tell whose they are.
    same_cards = [p.id for p in entrants if not p.deck or tournament.state.options.ignore_pins]
    facts = tallies.by_fact(tx, same_cards, scope.starts, scope.ends) if tournament.ended else {}
    missed = list(reports.most_missed(facts, scope))[:TO_GO_OVER]
    return Projected(tournament, right, tx.now, rounds.seconds_left(tx, tournament), missed)


def turn_to(tx: Tx, request: Request, tournament_id: int, slide: int) -> None:
    tx.change(tournaments.latest(tx, request, tournament_id).tournament, slide=slide)
