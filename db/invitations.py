"""Invitations. A closed one lingers for a few minutes, to remember who has just been pinged."""

import msgspec

from bot.rules.games import AnyOptions
from db.tx import Row, Tx


class Guest(msgspec.Struct, array_like=True):
    user_id: int
    name: str
    accepted: bool = False
    pinged: bool = False
    walked_in: bool = False  # took a seat that was open to anyone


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
    guests: dict[int, Guest | None]  # by seat, the challenger's first; None is open to anyone; no computer's seats

    @property
    def named(self) -> list[Guest]:
        """The challenger comes first."""
        return [guest for guest in self.guests.values() if guest]

    @property
    def challenger_seat(self) -> int:
        return next(iter(self.guests))

    def seat_of(self, user_id: int) -> int | None:
        return next((seat for seat, guest in self.guests.items() if guest and guest.user_id == user_id), None)


_GUESTS = msgspec.json.Decoder(dict[int, Guest | None])


def of_class(tx: Tx, class_id: int) -> list[Invitation]:
    return tx.select(Invitation, "class_id = ?", class_id)


def open_in(tx: Tx, class_id: int) -> list[Invitation]:
    return tx.select(Invitation, "class_id = ? AND open", class_id)


def lately_pinged(tx: Tx, class_id: int, user_id: int) -> bool:
    sql = "SELECT guests FROM invitations WHERE class_id = ? AND instr(guests, ?)"
    lingering = map(_GUESTS.decode, tx.column(sql, class_id, str(user_id)))
    return any(guest.user_id == user_id and guest.pinged for guests in lingering for guest in guests.values() if guest)
