"""Counting answers. The `marked` view says what each answer counts as, and every figure adds that up."""

import math
from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from bot.rules.cards import Card, Skill
from bot.rules.learning.progress import Tally
from db.attempts import CARD, read_card
from db.tx import Tx, pack

_SUMS = "sum(right_answers), sum(tried), sum(passes), sum(timeouts), sum(hints)"  # a Tally's fields
_ONE_BY_ONE = "json_each(?1) p CROSS JOIN marked ON player_id = p.value WHERE at >= ?2 AND at < ?3"
_BY_DAY = "json_each(?1) p CROSS JOIN tallies ON player_id = p.value WHERE ?2 < ?3"


def _source(starts: float, ends: float) -> str:
    """Triggers keep each day's sums in `tallies`, so that a whole term is not counted answer by answer."""
    return _BY_DAY if (starts, ends) == (0, math.inf) else _ONE_BY_ONE


class Counted(NamedTuple):
    """One student's cards."""

    total: Tally
    skills: dict[Skill, Tally]  # those that they tried
    last_played: float | None


def of_players(tx: Tx, player_ids: Collection[int], starts: float, ends: float) -> dict[int, Counted]:
    sql = f"SELECT player_id, skill, max(last_played), {_SUMS} FROM {_source(starts, ends)} GROUP BY 1, 2"
    by_key = defaultdict[int, dict[str, Tally]](dict)
    last_played = defaultdict[int, float](float)
    for player, key, latest, *sums in tx.rows(sql, pack(list(player_ids)), starts, ends):
        by_key[player][key] = Tally(*sums)
        last_played[player] = max(latest, last_played[player])

    def counted(player: int) -> Counted:
        theirs = by_key[player]
        skills = {skill: theirs[skill.key] for skill in Skill if skill.key in theirs and theirs[skill.key].tried}
        return Counted(Tally.of_all(theirs.values()), skills, last_played[player] or None)

    return {player: counted(player) for player in player_ids}


class DayCount(NamedTuple):
    player_id: int
    day: str
    solo: bool
    right: int
    tried: int
    points: int


def by_day(tx: Tx, player_ids: Collection[int], starts: float, ends: float, game: str | None) -> Iterator[DayCount]:
    sql = f"""SELECT player_id, day, solo, sum(right_answers), sum(tried), sum(points) FROM {_source(starts, ends)}
        AND game = coalesce(?4, game) GROUP BY 1, 2, 3"""
    return map(DayCount._make, tx.execute(sql, (pack(list(player_ids)), starts, ends, game)))


def by_fact(tx: Tx, player_ids: Collection[int], starts: float, ends: float) -> dict[Card, Tally]:
    """A question stays the same card when only its hint is changed."""
    sql = f"""SELECT {CARD}, {_SUMS} FROM {_ONE_BY_ONE} AND skill != ''
        GROUP BY a, op, b, blank, json_remove(question, '$.hint')"""
    return {read_card(card): Tally(*sums) for card, *sums in tx.rows(sql, pack(list(player_ids)), starts, ends)}
