"""Classes and their settings."""

from enum import StrEnum

from db.tx import Row, Tx


class Naming(StrEnum):
    NAMES = "names"
    ALIASES = "aliases"
    TEACHER_ONLY = "teacher-only"


class Class(Row):
    table = "classes"

    guild_id: int
    channel_id: int
    salt: str
    teacher_role_id: int | None
    staff_channel_id: int | None
    zone: str | None
    deck: str | None
    tictac_seconds: int | None
    checkers_seconds: int | None
    paused: float
    naming: Naming
    posting: bool
    post_day: int
    post_minute: int
    post_channel_id: int | None
    practice_channel_id: int | None
    holiday_weeks: int

    @property
    def posts_in(self) -> int | None:
        return self.post_channel_id or self.channel_id or self.practice_channel_id

    def seconds_for(self, game: str) -> int | None:
        return {"tictac": self.tictac_seconds, "checkers": self.checkers_seconds}.get(game)


def at(tx: Tx, guild_id: int, channel_id: int) -> Class:
    """The channel's own class, or else the server's."""
    where = "guild_id = ? AND channel_id IN (?, 0) ORDER BY channel_id DESC"
    return tx.first(Class, where, guild_id, channel_id) or tx.create(Class, guild_id=guild_id, channel_id=0)


def get(tx: Tx, class_id: int) -> Class:
    [klass] = tx.select(Class, "id = ?", class_id)
    return klass


def in_guild(tx: Tx, guild_id: int) -> list[Class]:
    return tx.select(Class, "guild_id = ?", guild_id)
