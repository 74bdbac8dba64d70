"""Every card that a person faced. Long reads go through the roster, so their cost follows one class's play."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import lru_cache
from typing import NamedTuple, TypeVar

import msgspec

from bot.rules.cards import Attempt, Mark, Number, Question, Sum
from bot.rules.cards.card import Card
from bot.rules.cards.skills import skill_of
from bot.rules.cards.sums import Blank
from bot.rules.learning.knowledge import GivenAnswer
from bot.rules.learning.needs import LatestCard
from db.tx import Tx, pack

PRACTICE = "practice"  # in place of a game's name

T = TypeVar("T")

CARD = "coalesce(question, iif(op IS NULL, NULL, json_array(a, op, b, blank)))"  # as JSON
read_card = lru_cache(4096)(msgspec.json.Decoder(Card).decode)


class Setting(NamedTuple):
    """Where an attempt was made."""

    class_id: int
    zone: str | None
    game: str
    solo: bool
    match_id: int | None = None


def record(tx: Tx, setting: Setting, player_id: int, attempt: Attempt, seconds: float | None, taught: bool) -> None:
    """The one way that an answer is stored."""
    card = attempt.card
    a, op, b, blank = msgspec.structs.astuple(card) if isinstance(card, Sum) else (None, None, None, Blank.RESULT)
    tx.run(
        "INSERT INTO attempts VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 1, ?, ?, ?, ?, ?)",
        *(setting.class_id, player_id, setting.match_id, tx.now, tx.day(tx.now, setting.zone)),
        *(setting.game, setting.solo, a, op, b, attempt.mark.value, attempt.answer, attempt.steal),
        None if seconds is None else round(max(0, seconds), 1),
        *(int(blank), skill_of(card).key if card else "", taught, attempt.helped),
        pack(card) if isinstance(card, Question) else None,
    )


class Entry(NamedTuple):
    id: int
    player_id: int
    at: float
    game: str
    solo: bool
    match_id: int | None
    packed_card: str | None
    mark: Mark
    answer: Number | None
    steal: bool
    seconds: float | None
    helped: bool

    @property
    def card(self) -> Card | None:
        return read_card(self.packed_card) if self.packed_card else None


_ENTRY = ", ".join(CARD if field == "packed_card" else f"t.{field}" for field in Entry._fields)


def of_player(tx: Tx, player_id: int) -> Iterator[Entry]:
    """Oldest first."""
    return tx.stream(Entry, f"SELECT {_ENTRY} FROM attempts t WHERE player_id = ? ORDER BY at, id", player_id)


def of_students(tx: Tx, class_id: int, starts: float, ends: float, after_id: int) -> Iterator[Entry]:
    """In the order that they were stored."""
    sql = f"""SELECT {_ENTRY} FROM attempts t CROSS JOIN players p ON p.id = t.player_id
        WHERE t.class_id = ? AND t.id > ? AND at >= ? AND at < ? AND p.user_id IS NOT NULL AND NOT p.teacher
        ORDER BY t.id"""
    return tx.stream(Entry, sql, class_id, after_id, starts, ends)


def latest_tries(tx: Tx, player_id: int, most: int, since: float = 0) -> list[tuple[Card, Mark]]:
    """Oldest first."""
    latest = "SELECT * FROM marked WHERE player_id = ? AND at >= ? AND skill != '' ORDER BY at DESC, id DESC LIMIT ?"
    return _in_one_go(tx, tuple[Card, Mark], f"json({CARD}), mark", latest, player_id, since, most)[::-1]


def _in_one_go(tx: Tx, kind: type[T], columns: str, rows: str, *args: object) -> list[T]:
    """SQLite packs the rows into one value, which is many times quicker than handing over each."""
    packed = tx.value(f"SELECT json_group_array(json_array({columns})) FROM ({rows})", *args)
    return msgspec.json.decode(packed, type=list[kind], strict=False)  # type: ignore[valid-type]


def answers_after(tx: Tx, player_id: int, seen: tuple[float, int]) -> list[GivenAnswer]:
    """Oldest first. Of helped answers, only a card's first wrong one, which may show a slip."""
    unseen = """SELECT *, (SELECT extra_time FROM players WHERE id = ?1) AS extra_time FROM attempts t
        WHERE player_id = ?1 AND at >= ?2 AND (at > ?2 OR id > ?3) AND mark != 'timeout' AND (NOT helped OR (
            mark = 'wrong' AND 'wrong' != (SELECT mark FROM attempts WHERE player_id = ?1 AND at <= t.at AND id < t.id
                ORDER BY at DESC, id DESC)))
        ORDER BY at, id"""
    columns = f"id, printf('%!.17g', at), day, json({CARD}), answer, game, steal, seconds, taught, extra_time, helped"
    return _in_one_go(tx, GivenAnswer, columns, unseen, player_id, *seen)


def right_in(tx: Tx, player_id: int, match_id: int, since: float) -> int:
    sql = "SELECT total(right_answers) FROM marked WHERE player_id = ? AND at >= ? AND match_id = ?"
    return int(tx.value(sql, player_id, since, match_id))


def missed_in(tx: Tx, player_id: int, match_id: int, since: float) -> list[Entry]:
    sql = f"""SELECT {_ENTRY} FROM attempts t WHERE player_id = ? AND at >= ? AND match_id = ? AND mark != 'right'
        ORDER BY id"""
    return list(tx.stream(Entry, sql, player_id, since, match_id))


def last_played(tx: Tx, player_id: int, before: float) -> float | None:
    sql = "SELECT at FROM marked WHERE player_id = ? AND at < ? AND tried ORDER BY at DESC LIMIT 1"
    latest: float | None = tx.value(sql, player_id, before)
    return latest


def answered_since(tx: Tx, player_ids: Collection[int], since: float) -> set[int]:
    sql = """SELECT value FROM json_each(?)
        WHERE EXISTS (SELECT 1 FROM attempts WHERE player_id = value AND at >= ? AND mark IN ('right', 'wrong'))"""
    return set(tx.column(sql, pack(player_ids), since))


def right_or_not(tx: Tx, player_id: int, starts: float, ends: float) -> list[int]:
    """For each card that they tried, in order."""
    sql = "SELECT right_answers FROM marked WHERE player_id = ? AND at >= ? AND at < ? AND tried ORDER BY at, id"
    return tx.column(sql, player_id, starts, ends)


def latest_of_each(tx: Tx, class_id: int, since: float, most: int) -> dict[int, list[LatestCard]]:
    """Each player's own cards, oldest first. A steal's card was dealt at someone else's level."""
    sql = f"""SELECT p.id, at, {CARD}, mark, answer FROM players p CROSS JOIN attempts t ON t.id IN (
            SELECT id FROM marked WHERE player_id = p.id AND at >= ? AND NOT steal ORDER BY at DESC, id DESC LIMIT ?)
        WHERE p.class_id = ? ORDER BY t.id"""
    latest = defaultdict[int, list[LatestCard]](list)
    for player, at, card, mark, answer in tx.rows(sql, since, most, class_id):
        latest[player].append(LatestCard(at, card and read_card(card), Mark(mark), answer))
    return latest
