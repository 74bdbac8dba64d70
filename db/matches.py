"""Matches. A snapshot knows only seat numbers; who sits in them is kept apart, so that it can be erased."""

from collections.abc import Mapping

import msgspec

from bot.rules.games import AnyGame
from bot.rules.value import Value
from db.events import Call, Location
from db.tx import Row, Tx, pack


class Participant(Value, frozen=True, array_like=True):
    player_id: int
    user_id: int | None
    name: str
    practising: int = 0  # 1 if they turned to practice last, and not to this match
    words: int = 0  # 1 if they are told the board in words after every move


class MatchRow(Row):
    table = "matches"

    class_id: int
    home_id: int
    channel_id: int | None
    message_id: int | None
    invitation_message_id: int | None
    tournament_id: int | None
    table_number: int | None
    made: float
    ended: float | None
    version: int
    clock_started: float | None
    last_interaction: int
    unrecorded: int
    ping_id: int | None  # a message under its board, which calls a player to it


class Match(MatchRow):
    """A match's row, with its snapshot read and with what play needs from its class and its seats."""

    guild_id: int
    paused: float
    zone: str | None
    game: AnyGame
    participants: dict[int, Participant]  # by seat; the computer's seats are missing

    @property
    def computer_to_play(self) -> bool:
        return self.game.seat not in self.participants and not self.both_sides

    @property
    def place(self) -> Location:
        """A board in a thread is found by its thread, as slash commands move it."""
        in_thread = self.channel_id != self.home_id
        return Location(self.channel_id or self.home_id, None if in_thread else self.message_id)

    @property
    def call(self) -> Call:
        return Call(tuple(person.player_id for person in self.participants.values()), self.place, self.table_number)

    @property
    def both_sides(self) -> bool:
        """Whether one account plays them."""
        return bool(self.game.options.together) and not self.game.options.computer

    def seat_of(self, user_id: int) -> int | None:
        for seat, person in self.participants.items():
            if person.user_id == user_id:
                return self.game.seat if self.both_sides else seat
        return None

    def playing(self, seat: int) -> Participant:
        return self.participants[0 if self.both_sides else seat]


_GAME = msgspec.json.Decoder(AnyGame)
_PARTICIPANTS = msgspec.json.Decoder(dict[int, Participant])
_SELECT = """
    SELECT m.id, m.class_id, home_id, m.channel_id, message_id, invitation_message_id, tournament_id,
        table_number, made, ended, version, clock_started, last_interaction, unrecorded, ping_id,
        guild_id, paused, zone, state,
        (SELECT json_group_object(CAST(seat AS TEXT), json_array(p.id, user_id, name, r.aside IS 0, words))
            FROM seats s JOIN players p ON p.id = s.player_id LEFT JOIN practices r ON r.player_id = p.id
            WHERE match_id = m.id) AS participants
    FROM matches m JOIN classes c ON c.id = m.class_id WHERE m.id = ?
"""


def get(tx: Tx, match_id: int) -> Match | None:
    rows = tx.rows(_SELECT, match_id)
    if not rows:
        return None
    *columns, state, participants = rows[0]
    columns += _GAME.decode(state), _PARTICIPANTS.decode(participants)
    return Match(*columns)


def of_player(tx: Tx, player_id: int) -> Match | None:
    match_id = tx.value("SELECT match_id FROM seats WHERE player_id = ? AND live", player_id)
    return get(tx, match_id) if match_id else None


def is_playing(tx: Tx, class_id: int, user_id: int) -> bool:
    """A match on one screen does not count, as it gives way."""
    sql = """SELECT 1 FROM players p JOIN seats ON player_id = p.id JOIN matches m ON m.id = match_id
        WHERE p.class_id = ? AND user_id = ? AND live
        AND NOT ifnull(json_array_length(state, '$.options.together'), 0)"""
    return bool(tx.value(sql, class_id, user_id))


def latest_casual(tx: Tx, player_id: int) -> int | None:
    sql = "SELECT max(id) FROM seats JOIN matches ON id = match_id WHERE player_id = ? AND tournament_id IS NULL"
    latest: int | None = tx.value(sql, player_id)
    return latest


def latest(tx: Tx, player_id: int) -> Match | None:
    """The one that they are in, or else the last that they were in."""
    sql = "SELECT match_id FROM seats WHERE player_id = ? ORDER BY live DESC, match_id DESC LIMIT 1"
    match_id = tx.value(sql, player_id)
    return get(tx, match_id) if match_id else None


def live(tx: Tx, class_id: int) -> list[Match]:
    return [match for match_id in live_ids(tx, class_id) if (match := get(tx, match_id))]


def classes_at_play(tx: Tx) -> list[int]:
    return tx.column("SELECT DISTINCT class_id FROM matches WHERE ended IS NULL")


def channel_busy(tx: Tx, class_id: int, channel_id: int) -> bool:
    sql = "SELECT 1 FROM matches WHERE class_id = ? AND channel_id = ? AND ended IS NULL LIMIT 1"
    return bool(tx.value(sql, class_id, channel_id))


def thread_in_use(tx: Tx, class_id: int, thread_id: int) -> bool:
    """Whether a match is being played there, or a tournament that has used it is still running."""
    sql = """SELECT 1 FROM tournaments t JOIN matches m ON m.tournament_id = t.id
        WHERE t.class_id = ? AND t.ended IS NULL AND m.channel_id = ? LIMIT 1"""
    return channel_busy(tx, class_id, thread_id) or bool(tx.value(sql, class_id, thread_id))


def live_ids(tx: Tx, class_id: int) -> list[int]:
    """Oldest first. Left to choose, SQLite would read every match that the class has ever played."""
    sql = "SELECT id FROM matches INDEXED BY live_matches WHERE class_id = ? AND ended IS NULL ORDER BY id"
    return tx.column(sql, class_id)


def table_thread(tx: Tx, match: Match) -> int | None:
    """The thread that this table used in an earlier round."""
    sql = """SELECT channel_id FROM matches WHERE tournament_id = ? AND table_number = ? AND channel_id != home_id
        ORDER BY id DESC LIMIT 1"""
    thread: int | None = tx.value(sql, match.tournament_id, match.table_number)
    return thread


def create(tx: Tx, class_id: int, game: AnyGame, players: Mapping[int, int], **columns: int | None) -> Match:
    match_id = tx.insert("matches", class_id=class_id, made=tx.now, state=game, **columns)
    for seat, player_id in players.items():
        tx.insert("seats", match_id=match_id, seat=seat, class_id=class_id, player_id=player_id)
    match = get(tx, match_id)
    assert match
    return match


def save(tx: Tx, match: Match) -> None:
    sql = """UPDATE matches SET state = ?, version = ?, clock_started = ?, last_interaction = ?, unrecorded = ?
        WHERE id = ?"""
    tx.run(
        sql, pack(match.game), match.version, match.clock_started, match.last_interaction, match.unrecorded, match.id
    )


def free_players(tx: Tx, match: Match) -> None:
    tx.change(match, ended=tx.now)
    tx.run("UPDATE seats SET live = 0 WHERE match_id = ?", match.id)


def hold_players(tx: Tx, match: Match) -> None:
    tx.change(match, ended=None)
    tx.run("UPDATE seats SET live = 1 WHERE match_id = ?", match.id)


def first_made(tx: Tx, tournament_id: int) -> float | None:
    made: float | None = tx.value("SELECT min(made) FROM matches WHERE tournament_id = ?", tournament_id)
    return made


def forget_sides(tx: Tx, player_id: int) -> None:
    """What they named the sides of a match that they played together, as it may be their own name."""
    sql = """UPDATE matches SET state = json_set(state, '$.options.together', json_array('', ''))
        WHERE id IN (SELECT match_id FROM seats WHERE player_id = ?)
        AND iif(json_valid(state), json_array_length(state, '$.options.together'), 0)"""
    tx.run(sql, player_id)
