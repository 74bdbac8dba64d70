"""Invitations. A closed one lingers for a few minutes, to remember who has just been pinged."""

import msgspec

from bot.rules.referee import AnyOptions
from db.tx import Row, Tx, pack


class Guest(msgspec.Struct, array_like=True):
    user_id: int
    name: str
    accepted: bool = False
    pinged: bool = False


class Invitation(Row):
    table = "invitations"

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


def _select(tx: Tx, where: str, *args: object) -> list[Invitation]:
    sql = f"""SELECT json_array(id, class_id, channel_id, message_id, open, made, rematch_of, json(options),
        json(guests)) FROM invitations WHERE {where}"""
    return [msgspec.json.decode(row, type=Invitation, strict=False) for row in tx.column(sql, *args)]


def get(tx: Tx, invitation_id: int) -> Invitation | None:
    return next(iter(_select(tx, "id = ?", invitation_id)), None)


def of_class(tx: Tx, class_id: int) -> list[Invitation]:
    return _select(tx, "class_id = ?", class_id)


def create(tx: Tx, options: AnyOptions, guests: dict[int, Guest | None], **columns: int | None) -> Invitation:
    invitation_id = tx.insert("invitations", made=tx.now, options=pack(options), guests=pack(guests), **columns)
    return _select(tx, "id = ?", invitation_id)[0]
