"""Invitations. A closed one lingers for a few minutes, to remember who has just been pinged."""

import msgspec

from bot.rules.games import AnyOptions
from db.tx import Row, Tx


class Guest(msgspec.Struct, array_like=True):
    user_id: int
    name: str
    accepted: bool = False
    pinged: bool = False


class Invitation(Row):
    table = "invitations"
    packed = ("options", "guests")

    class_id: int
    channel_id: int
    message_id: int | None
    open: bool
    made: float
    rematch_of: int | None
    options: AnyOptions
    guests: dict[int, Guest | None]  # by seat; None is open to anyone; the computer's seats are missing

    @property
    def named(self) -> list[Guest]:
        """The challenger comes first."""
        return [guest for _, guest in sorted(self.guests.items()) if guest]

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, guest in self.guests.items() if guest and guest.user_id == user_id), None)


def get(tx: Tx, invitation_id: int) -> Invitation | None:
    return tx.get(Invitation, invitation_id)


def of_class(tx: Tx, class_id: int) -> list[Invitation]:
    return tx.select(Invitation, "class_id = ?", class_id)


def create(tx: Tx, options: AnyOptions, guests: dict[int, Guest | None], **columns: int | None) -> Invitation:
    return tx.create(Invitation, made=tx.now, options=options, guests=guests, **columns)
