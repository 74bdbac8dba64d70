"""Whatever a released Math Club stored must open in this one, and play on."""

import re
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.flows.kit import private, said
from tests.flows.test_tournaments import live_boards, over, play

FORMATS = Path(__file__).with_name("formats")


def load(room, dump):
    """The second line of a dump lists its Discord ids, which are swapped for this room's."""
    ours = [room.guild.id, room.channel.id, room.teacher.id, *(student.id for student in room.students)]
    ids = dict(zip(re.findall(r"\d+", dump.splitlines()[1]), map(str, ours), strict=True))
    room.bot.db.path.unlink()
    with closing(sqlite3.connect(room.bot.db.path)) as connection:
        connection.executescript(re.sub(r"\d{18,}", lambda found: ids.get(found[0], found[0]), dump))


@pytest.mark.parametrize("version", [dump.stem for dump in sorted(FORMATS.glob("*.sql"))])
async def test_a_stored_format_opens_whole_and_plays_on(open_room, version):
    async with open_room(8) as room:
        await room.stop_bot()
        load(room, (FORMATS / f"{version}.sql").read_text(encoding="utf-8"))
        attempts = room.count("attempts")
        await room.restart(downtime=600)

        steal, checkers, table = sorted((board for _, board in live_boards(room)), key=lambda board: board.match_id)
        assert (steal.player, steal.seconds, room.count("attempts")) == ("Ben", 34, attempts)
        assert all(part in steal.text for part in ("STEAL", "**Ada** · 1 won", "Game 2/3", "8️⃣⛔"))
        assert (checkers.player, "Turn 5" in checkers.text, "pick a square" in table.text) == ("Cleo", True, True)
        assert "**Benjamin (Ben)** · time ×1.5" in private(await room.teach("class roster"))
        assert "Tens · 4 cards" in private(await room.teach("deck list"))

        await play(room, lambda: over(room)() and not live_boards(room))
        assert room.count("results") == 2 * (2 + 4)
        assert "Card 3 of 10" in said(await room.slash(room.students[0], "practice"))
        await room.wait(2 * 86_400)
        assert len(room.showing("The week's leaderboard")) == 1
