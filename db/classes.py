"""Classes and their settings."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from bot.rules.homework.grades import Assignment
from db.tx import Row, Tx, pack


class Naming(StrEnum):
    NAMES = "names"
    ALIASES = "aliases"
    TEACHER_ONLY = "teacher-only"


class HomeworkDraft(NamedTuple):
    assignment: Assignment
    due: str | None = None  # as it was typed


class Class(Row):
    table = "classes"
    packed = ("clocks", "homework_draft")

    guild_id: int
    channel_id: int
    salt: str
    teacher_role_id: int | None
    staff_channel_id: int | None
    zone: str | None
    deck: str | None
    clocks: dict[str, int]  # seconds, by game
    paused: float
    resumed: float
    naming: Naming
    posting: bool
    post_day: int
    post_minute: int
    post_channel_id: int | None
    practice_channel_id: int | None
    holiday_until: float  # no week that closes by then is posted, and no weekly homework is set
    removed: float | None
    aliases_changed: float
    term: int
    term_began: float  # 0 in its first
    homework_draft: HomeworkDraft | None

    @property
    def posts_in(self) -> int | None:
        return self.post_channel_id or self.channel_id or self.practice_channel_id


def at(tx: Tx, guild_id: int, channel_id: int) -> Class:
    """The channel's own class, or else the server's."""
    where = "guild_id = ? AND channel_id IN (?, 0) ORDER BY channel_id DESC"
    return tx.first(Class, where, guild_id, channel_id) or tx.create(Class, guild_id=guild_id, channel_id=0)


def get(tx: Tx, class_id: int) -> Class:
    [klass] = tx.select(Class, "id = ?", class_id)
    return klass


def in_guild(tx: Tx, guild_id: int) -> list[Class]:
    return tx.select(Class, "guild_id = ?", guild_id)


def every_id(tx: Tx) -> list[int]:
    return tx.column("SELECT id FROM classes WHERE guild_id")


def note_servers(tx: Tx, guild_ids: Collection[int]) -> None:
    """These are the servers that the bot is in. Any other has removed it."""
    here = "guild_id IN (SELECT value FROM json_each(?))"
    tx.run(f"UPDATE classes SET removed = NULL WHERE removed IS NOT NULL AND {here}", pack(guild_ids))
    tx.run(f"UPDATE classes SET removed = ? WHERE removed IS NULL AND NOT {here}", tx.now, pack(guild_ids))


class Overview(NamedTuple):
    id: int
    guild_id: int
    channel_id: int
    removed: float | None
    students: int
    answers: int
    last_played: float | None


def overviews(tx: Tx) -> list[Overview]:
    sql = """SELECT id, guild_id, channel_id, removed,
        (SELECT count(*) FROM players WHERE class_id = c.id AND user_id IS NOT NULL AND NOT teacher),
        (SELECT count(*) FROM attempts WHERE class_id = c.id),
        (SELECT at FROM attempts WHERE class_id = c.id ORDER BY id DESC LIMIT 1)
        FROM classes c WHERE guild_id ORDER BY id"""
    return list(tx.stream(Overview, sql))
