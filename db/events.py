"""What the outbox and the notices hold. Views word them. A person appears only as a roster number."""

from typing import Literal

from msgspec import Struct

Closing = Literal["replaced", "declined", "cancelled", "expired", "closed"]


class Place(Struct, frozen=True):
    """A channel or thread, or one message in it."""

    channel_id: int
    message_id: int | None = None


class Call(Struct, frozen=True):
    """Some players, and where their board is."""

    player_ids: tuple[int, ...]
    board: Place
    table: int | None = None


class Obstacle(Struct, frozen=True):
    """Why Discord will go on refusing a message."""

    channel_gone: bool = False
    lacking: tuple[str, ...] = ()  # permissions
    code: int = 0


class Event(Struct, frozen=True, tag=True):
    """Its class's name is stored with it, so renaming one needs a migration."""


class InvitationClosed(Event, frozen=True):
    how: Closing


class GameOn(Event, frozen=True):
    board: Place | None = None  # None if it is just below


class BoardReplaced(Event, frozen=True):
    pass


class TablesCalled(Event, frozen=True):
    round: int
    calls: tuple[Call, ...]
    standings: Place | None = None


class HomeworkDueSoon(Event, frozen=True):
    homework_id: int
    due: float


class PlayResumed(Event, frozen=True):
    calls: tuple[Call, ...]


class Hello(Event, frozen=True):
    """To a server that has just added the bot."""


Announcement = Hello | InvitationClosed | GameOn | BoardReplaced | TablesCalled | HomeworkDueSoon | PlayResumed


class NotPosted(Event, frozen=True):
    what: Literal["board", "tournament", "leaderboard", "homework"]
    channel_id: int
    obstacle: Obstacle


class ClassChannelDeleted(Event, frozen=True):
    class_id: int


class StudentErased(Event, frozen=True):
    students_left: int


class KeptApartMet(Event, frozen=True):
    pass


class TableHoldsUpRound(Event, frozen=True):
    table: int
    round: int


class WeekReady(Event, frozen=True):
    """In a class whose leaderboard is for teachers only."""


class WeekHasNoChannel(Event, frozen=True):
    pass


class DamageFound(Event, frozen=True):
    whole_file: bool


class RoleNeedsAllowing(Event, frozen=True):
    """In a class that had a teacher role before `/class` and `/deck` were hidden."""


# These could give a student away, so they are only ever shown in private.
Sensitive = KeptApartMet | TableHoldsUpRound

ForTeachers = (
    NotPosted
    | ClassChannelDeleted
    | StudentErased
    | KeptApartMet
    | TableHoldsUpRound
    | WeekReady
    | WeekHasNoChannel
    | DamageFound
    | RoleNeedsAllowing
)
