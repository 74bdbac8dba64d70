"""What the outbox and the notices hold. Views word them. A person appears only as a roster number."""

from typing import Literal

from msgspec import Struct

Closing = Literal["replaced", "declined", "cancelled", "expired", "closed"]


class Location(Struct, frozen=True):
    """A channel or thread, or one message in it."""

    channel_id: int
    message_id: int | None = None


class Call(Struct, frozen=True):
    """Some players, and where their board is."""

    player_ids: tuple[int, ...]
    board: Location
    table: int | None = None


class Obstacle(Struct, frozen=True):
    """Why Discord will go on refusing a message."""

    channel_gone: bool = False
    lacking: tuple[str, ...] = ()  # permissions, by discord.py's names
    code: int = 0


class StoredEvent(Struct, frozen=True, tag=True):
    """Its class's name is stored with it, so renaming one needs a migration."""


class InvitationClosed(StoredEvent, frozen=True):
    how: Closing


class GameOn(StoredEvent, frozen=True):
    board: Location | None = None  # None if it is just below


class NoLongerWanted(StoredEvent, frozen=True, tag="BoardReplaced"):
    """The message that it replaces is deleted."""


class BoardReady(StoredEvent, frozen=True):
    call: Call
    just_above: bool


class TurnCame(StoredEvent, frozen=True):
    """For a player who went to practise during a long wait."""

    call: Call


class TablesCalled(StoredEvent, frozen=True):
    round: int
    calls: tuple[Call, ...]
    standings: Location | None = None


class RoundDelayed(StoredEvent, frozen=True):
    round: int


class HomeworkOver(StoredEvent, frozen=True):
    """Its term or its class has ended."""


class PlayResumed(StoredEvent, frozen=True):
    calls: tuple[Call, ...]


class Hello(StoredEvent, frozen=True):
    """To a server that has just added the bot."""


AboutPlay = (
    InvitationClosed | GameOn | NoLongerWanted | BoardReady | TurnCame | TablesCalled | RoundDelayed | PlayResumed
)
Announcement = AboutPlay | Hello | HomeworkOver


class NotPosted(StoredEvent, frozen=True):
    what: Literal["board", "tournament", "leaderboard", "homework", "starter", "check"]
    channel_id: int
    obstacle: Obstacle


class ClassChannelDeleted(StoredEvent, frozen=True):
    class_id: int


class StudentErased(StoredEvent, frozen=True):
    students_left: int


class KeptApartMet(StoredEvent, frozen=True):
    pass


class TableHoldsUpRound(StoredEvent, frozen=True):
    table: int
    round: int


class RoundNotStarted(StoredEvent, frozen=True):
    round: int
    overloaded: bool  # or else the fault is ours


class WeekReady(StoredEvent, frozen=True):
    """In a class whose leaderboard is for teachers only."""


class WeekHasNoChannel(StoredEvent, frozen=True):
    pass


class DamageFound(StoredEvent, frozen=True):
    whole_file: bool


class RoleNeedsAllowing(StoredEvent, frozen=True):
    """In a class that had a teacher role before `/class` and `/deck` were hidden."""


# These could give a student away, so they are only ever shown in private.
Sensitive = KeptApartMet | TableHoldsUpRound

Trouble = NotPosted | RoundNotStarted | ClassChannelDeleted | WeekHasNoChannel | DamageFound
ForTeachers = Sensitive | Trouble | StudentErased | WeekReady | RoleNeedsAllowing
