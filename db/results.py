"""One row for each person in each match that ended with a result."""

from collections import Counter
from collections.abc import Iterator

from bot.rules.points import Result
from db.matches import Match
from db.tx import Tx


def record(tx: Tx, match: Match) -> None:
    """Write the match's outcome. A correction counts in the week when the match ended."""
    game = match.game
    tx.run("DELETE FROM results WHERE match_id = ?", match.id)
    is_a_bye = match.tournament_id and game.options.computer
    if not (match.ended and game.outcome and game.outcome.counts) or game.options.together or is_a_bye:
        return
    at, day = match.ended, tx.day(match.ended, match.zone)
    for seat, participant in match.participants.items():
        tally = game.seats[seat]
        how = (seat % 2, game.outcome.result_for(seat % 2), tally.cards, tally.right, tally.steals)
        row = Result(match.id, participant.player_id, at, day, game.options.game, *how)
        tx.insert("results", class_id=match.class_id, **row._asdict())


def between(tx: Tx, class_id: int, starts: float, ends: float, only: int | None = None) -> Iterator[Result]:
    """The rows of each match come together. `only` keeps to the matches of one player."""
    columns = ", ".join(f"r.{field}" for field in Result._fields)
    if only:
        rows = (
            "results mine JOIN results r USING (match_id) WHERE mine.player_id = ?1 AND mine.at >= ?2 AND mine.at < ?3"
        )
    else:
        rows = "results r WHERE class_id = ?1 AND at >= ?2 AND at < ?3"
    return map(
        Result._make,
        tx.execute(f"SELECT {columns} FROM {rows} ORDER BY r.at, r.match_id", (only or class_id, starts, ends)),
    )


def record_of(tx: Tx, player_id: int, starts: float, ends: float) -> Counter[str]:
    """Their count of each result, and of their steals."""
    sql = "SELECT result, count(*), sum(steals) FROM results WHERE player_id = ? AND at >= ? AND at < ? GROUP BY 1"
    record = Counter[str]()
    for result, times, steals in tx.rows(sql, player_id, starts, ends):
        record.update({result: times, "steals": steals})
    return record


def steals_in(tx: Tx, player_id: int, tournament_id: int) -> int:
    sql = "SELECT total(steals) FROM results JOIN matches ON id = match_id WHERE player_id = ? AND tournament_id = ?"
    return int(tx.value(sql, player_id, tournament_id))


def last_ended(tx: Tx, class_id: int, since: float) -> dict[int, float]:
    """When each player's latest match ended."""
    return dict(
        tx.rows("SELECT player_id, max(at) FROM results WHERE class_id = ? AND at >= ? GROUP BY 1", class_id, since)
    )
