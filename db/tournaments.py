"""Tournaments. A snapshot knows players only by their roster number."""

from bot.rules.tournaments.state import Tournament
from db.events import Location
from db.tx import Row, Tx


class TournamentRow(Row):
    """A tournament, and where and when it is held."""

    table = "tournaments"
    packed = ("state",)

    class_id: int
    channel_id: int
    home_id: int
    message_id: int | None
    podium_id: int | None
    opened: float
    ticked: float | None
    ended: float | None
    state: Tournament
    projector_channel_id: int | None
    projector_id: int | None
    slide: int  # on the projector at the end: each missed card, and then its answer

    @property
    def standings(self) -> Location | None:
        return Location(self.channel_id, self.message_id) if self.message_id else None

    @property
    def projector(self) -> Location | None:
        return Location(self.projector_channel_id or 0, self.projector_id) if self.projector_id else None


def live(tx: Tx, class_id: int) -> TournamentRow | None:
    return tx.first(TournamentRow, "class_id = ? AND ended IS NULL", class_id)


def newest(tx: Tx, class_id: int) -> TournamentRow | None:
    return tx.first(TournamentRow, "class_id = ? ORDER BY id DESC", class_id)


def last_played(tx: Tx, class_id: int) -> TournamentRow | None:
    """The newest that has had a round."""
    return tx.first(TournamentRow, "class_id = ? AND json_array_length(state, '$.rounds') ORDER BY id DESC", class_id)


def of_class(tx: Tx, class_id: int) -> list[TournamentRow]:
    return tx.select(TournamentRow, "class_id = ? ORDER BY id", class_id)


def ended_between(tx: Tx, class_id: int, starts: float, ends: float) -> list[TournamentRow]:
    return tx.select(TournamentRow, "class_id = ? AND ended >= ? AND ended < ? ORDER BY ended", class_id, starts, ends)


def classes_at_play(tx: Tx) -> list[int]:
    return tx.column("SELECT class_id FROM tournaments WHERE ended IS NULL")


def held_in(tx: Tx, class_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM tournaments WHERE class_id = ? AND ended IS NULL AND channel_id = ?"
    return bool(tx.value(sql, class_id, channel_id))


def bell(tx: Tx, tournament_id: int) -> float | None:
    """When this round ends, if it has a time limit and nothing stops its clock."""
    sql = "SELECT ticked + json_extract(state, '$.bell') - json_extract(state, '$.clock') FROM tournaments WHERE id = ?"
    rings: float | None = tx.value(sql, tournament_id)
    return rings
