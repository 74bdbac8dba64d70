"""Damage, erasing and restoring, under the running bot."""

import sqlite3
from contextlib import closing

import pytest

from bot.host import maintenance
from bot.rules.calendar import DAY
from bot.transactions.classes import erasing
from bot.transactions.classes.roster import Person, Request
from db import backups, files
from db.files import Unusable
from tests import bad_files
from tests.flows.kit import private, refused, said
from tests.flows.tournament_kit import begin
from tests.storage import sql, stored_bytes, zero_a_page


@pytest.fixture
def hosting(room, bare_folder, monkeypatch):
    """The host's commands use this room's database."""
    monkeypatch.setenv("MATHCLUB_DATABASE", str(room.bot.db.path))


async def erase_me(room, who):
    return await who.click((await room.slash(who, "me erase")).response, label="Erase my data")


async def test_damage_spoils_no_backup_and_the_host_and_teachers_are_told(room, hosting, caplog):
    await room.practise(room.students[0], 2)
    await room.wait(DAY + 3600)
    zero_a_page(room.bot.db.path, "results_by_class")
    for _ in range(8):
        await room.wait(DAY)
    assert "is damaged, so no copy was kept" in caplog.text
    assert "mathclub restore" in private(await room.teach("help"))
    assert "saved data is damaged" in private(await room.teach("leaderboard", period="all time"))
    caplog.clear()
    await room.stop_bot()
    maintenance.restore(backups.listed(room.bot.db.path)[-1])
    assert files.inspect(room.bot.db.path)
    assert room.count("attempts") == 2


@pytest.mark.parametrize("trouble", ["a reader", "a failed reply"])
async def test_an_erased_name_is_overwritten_in_the_log_despite(room, trouble):
    zed = room.add_student("Zedekiah")
    await room.practise(zed, 1)
    question = (await room.slash(zed, "me erase")).response
    with closing(sqlite3.connect(room.bot.db.path, isolation_level=None)) as reader:
        if trouble == "a reader":
            reader.execute("BEGIN")
            reader.execute("SELECT * FROM players").fetchall()
        else:
            room.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        result = await zed.click(question, label="Erase my data")
        del room.env.backend.interactions[result._interaction.id]
        reader.rollback()
        await room.wait(31)
        assert b"Zedekiah" not in stored_bytes(room.bot.db.path)


@pytest.mark.parametrize("then", ["nothing", "a new term", "erasing the class", "damage"])
async def test_a_restore_brings_back_nobody_who_was_erased(room, hosting, then):
    ada, zed, path = room.students[0], room.add_student("Zedekiah"), room.bot.db.path
    room.students.append(zed)
    await room.win(ada, zed)
    await room.start(zed, ada)
    backup = backups.take(path, "manual", 0)
    await erase_me(room, zed)
    if then == "a new term":
        await room.teacher.click((await room.teach("class new-term")).response, label="Start a new term")
    elif then == "erasing the class":
        await room.teacher.click((await room.teach("class erase")).response, label="Erase the class")
    await room.stop_bot()
    if then == "damage":
        zero_a_page(path, "attempts")
    maintenance.restore(backup)
    assert b"Zedekiah" not in stored_bytes(path)
    await room.restart()
    assert room.count("attempts") == 3
    assert room.count("seats", "live") == 0
    assert "8 points" in said(await room.slash(ada, "leaderboard"))


async def test_after_a_restore_no_roster_number_is_given_out_again(room, hosting):
    ada, ben, cleo, _ = room.students
    await room.practise(ada, 1)
    backup = backups.take(room.bot.db.path, "manual", 0)
    await room.practise(ben, 1)
    await erase_me(room, ben)
    await room.stop_bot()
    maintenance.restore(backup)
    await room.restart()
    await room.practise(cleo, 1)
    assert room.sql("SELECT id FROM players WHERE name = 'Cleo'") == [(3,)]


async def test_when_the_replaced_database_cannot_be_read_it_is_kept_and_the_host_is_warned(room, hosting, capsys):
    path = room.bot.db.path
    backup = backups.take(path, "manual", 0)
    await room.stop_bot()
    path.write_bytes(b"rubbish" * 999)
    maintenance.restore(backup)
    assert "repeat /me erase" in capsys.readouterr().out
    assert [aside.read_bytes() for aside in backups.listed(path, "replaced")] == [b"rubbish" * 999]


async def test_the_host_lists_and_erases_a_class_whose_server_removed_the_bot(room, hosting, capsys, monkeypatch):
    gone = room.env.create_guild("Gone")
    zed = gone.add_member(room.env.create_user("Zedekiah"))
    await room.practise(room.students[0], 1)
    await room.practise(zed, 2, channel=gone.create_text_channel("maths"))
    with room.env._bot_scope():
        room.bot._connection.parse_guild_delete({"id": gone.id})
    await room.env.settle()
    await room.stop_bot()

    maintenance.list_classes()
    ours, theirs, _ = capsys.readouterr().out.splitlines()
    assert "removed" not in ours
    assert theirs.endswith(
        "1 student(s), 2 answer(s), last played 2026-01-01. Its server had removed the bot by 2026-01-01."
    )
    monkeypatch.setattr("sys.stdin.readline", lambda: "no\n")
    with pytest.raises(Unusable, match="Nothing was erased"):
        maintenance.erase_class(2, confirmed=False)
    maintenance.erase_class(2, confirmed=True)
    assert room.sql("SELECT id FROM classes") == [(1,)]
    assert room.count("attempts") == 1
    assert b"Zedekiah" not in stored_bytes(room.bot.db.path)


@pytest.mark.parametrize(
    "spoil",
    [
        "UPDATE tournaments SET state = '{'",
        "UPDATE tournaments SET state = '{}'",
        "UPDATE matches SET state = '[]' WHERE tournament_id",
        "UPDATE classes SET naming = 'nonsense' WHERE channel_id = 0",
    ],
)
async def test_an_unreadable_row_costs_only_its_own_class(room, caplog, spoil):
    other = room.guild.create_text_channel("period-2")
    await room.teacher.slash(other, "class separate")
    await begin(room, room.students[:2])
    await room.start(*room.students[2:], channel=other)
    await room.stop_bot()
    sql(room.bot.db.path, spoil)
    await room.restart(downtime=600)
    await room.wait(31)
    assert room.count("attempts", "mark = 'timeout' AND class_id = 2") == 1
    assert room.count("notices", "class_id = 1") == 1
    caplog.clear()


async def test_a_large_term_goes_in_batches_that_outlast_a_restart_and_spare_the_new_term(room, monkeypatch):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    await room.practise(ada, 6)
    monkeypatch.setattr("db.erasing.ATTEMPTS_A_BATCH", 2)
    monkeypatch.setitem(room.bot.scheduler.jobs, "erasure", lambda ref: room.bot.db.scan(_busy))
    reply = await room.teacher.click((await room.teach("class new-term")).response, label="Start a new term")
    assert "still deleting" in said(reply)
    await room.practise(ben, 3)
    await room.restart(downtime=60)
    assert room.count("attempts") == 3
    assert room.count("matches") == 0


def _busy(tx):
    raise OSError("not now")


async def test_uploads_that_once_stopped_the_bot_are_read_or_refused(room):
    assert "2 cards" in private(
        await room.teach("deck import", name="A", file=("a.csv", bad_files.title_of_line_breaks()))
    )
    huge = ("a.xlsx", bad_files.one_note_in_every_cell())
    refused(await room.teach("deck import", name="B", file=huge), "far more than a deck")


async def test_a_roster_number_erased_in_a_later_backup_is_not_given_to_a_newcomer(room, hosting):
    ada, ben, cleo, _ = room.students
    path = room.bot.db.path
    await room.practise(ada, 1)
    first = backups.take(path, "manual", 0)
    await room.practise(ben, 1)
    await erase_me(room, ben)
    backups.take(path, "manual", 1)
    await room.stop_bot()
    path.write_bytes(b"rubbish" * 999)
    maintenance.restore(first)
    await room.restart()
    await room.practise(cleo, 1)
    await room.stop_bot()
    maintenance.restore(backups.take(path, "manual", 2))
    assert room.count("players", "name = 'Cleo'") == 1


async def test_an_unreadable_tournament_stops_nobody_erasing_their_data(room):
    await begin(room, room.students[:2])
    sql(room.bot.db.path, "UPDATE tournaments SET state = '{'")
    await room.bot.db.run(
        erasing.erase_me, Request(1, Person(room.students[0].id, "", False, frozenset()), room.guild.id, 0, 0, False), 1
    )
    assert room.count("players", "name = 'Ada'") == 0
    room.sql("DELETE FROM tournaments")


async def test_a_class_that_fails_part_way_through_recovery_is_left_as_it_was(room, monkeypatch, caplog):
    await room.start(*room.students[:2])
    await room.start(*room.students[2:])
    before = room.sql("SELECT version, clock_started FROM matches")
    monkeypatch.setattr(
        "bot.transactions.matches.board_places.call_back", lambda tx, waiting: 1 / 0
    )  # after each match's own part
    await room.restart(downtime=5)
    assert room.sql("SELECT version, clock_started FROM matches") == before
    assert "cannot be read" in caplog.text
    caplog.clear()


async def restore(room, backup):
    await room.stop_bot()
    maintenance.restore(backup)
    await room.restart()


async def erase_the_class(room):
    await room.teacher.click((await room.teach("class erase")).response, label="Erase the class")


@pytest.mark.parametrize("between", ["the class is erased", "an earlier backup is restored"])
@pytest.mark.parametrize("erased_by", ["themselves", "their teacher"])
async def test_an_erasure_holds_however_often_they_joined(room, hosting, between, erased_by):
    ada, zed, path = room.students[0], room.add_student("Zedekiah"), room.bot.db.path
    await room.practise(ada, 1)
    without_zed = backups.take(path, "manual", 0)
    await room.practise(zed, 2)
    with_zed = backups.take(path, "manual", 1)
    await (erase_the_class(room) if between == "the class is erased" else restore(room, without_zed))
    await room.practise(zed, 1)
    if erased_by == "themselves":
        await erase_me(room, zed)
    else:
        question = await room.teach("class forget", student="Zedekiah")
        await room.teacher.click(question.response, label="Erase this student")

    await restore(room, without_zed)  # which must carry the erasure on
    for other in set(backups.listed(path)) - {with_zed}:
        other.unlink()
    await restore(room, with_zed)
    assert room.sql("SELECT name FROM players WHERE user_id") == [("Ada",)]
    assert room.count("attempts") == 1
    assert b"Zedekiah" not in stored_bytes(path)
    assert zed.id.to_bytes(8) not in stored_bytes(path)


async def test_whoever_plays_again_after_erasing_keeps_their_fresh_start_in_a_restore(room, hosting):
    ada = room.students[0]
    await room.practise(ada, 3)
    await erase_me(room, ada)
    await room.wait(1)
    await room.practise(ada, 1)
    await restore(room, backups.take(room.bot.db.path, "manual", 0))
    assert room.count("attempts") == 1


async def test_a_student_can_stay_erased_when_only_a_backup_still_has_them(room, hosting):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    backup = backups.take(room.bot.db.path, "manual", 0)
    await erase_the_class(room)
    question = await room.slash(ada, "me erase")
    assert "nothing stored" in private(question)
    await ada.click(question.response, label="Keep me erased")
    await restore(room, backup)
    assert room.sql("SELECT name FROM players WHERE user_id") == [("Ben",)]


async def test_an_erasure_reaches_no_further_in_a_restore_than_it_did_at_the_time(room, hosting):
    ada, ben = room.students[:2]
    other_class = room.guild.create_text_channel("period-2")
    await room.teacher.slash(other_class, "class separate")
    elsewhere = room.env.create_guild("Elsewhere")
    await room.practise(elsewhere.add_member(ben.user), 1, channel=elsewhere.create_text_channel("maths"))
    await room.practise(ada, 2, channel=other_class)
    await room.practise(ada, 4)
    await room.practise(ben, 8)
    backup = backups.take(room.bot.db.path, "manual", 0)
    await erase_me(room, ben)
    await room.teacher.click((await room.teach("class forget", student="Ada")).response, label="Erase this student")
    await restore(room, backup)
    assert room.count("attempts") == 3


@pytest.mark.parametrize("separate_first", [True, False])
async def test_a_teachers_erasure_reaches_a_class_that_had_gone_from_the_same_channel(room, hosting, separate_first):
    zed = room.add_student("Zedekiah")
    if separate_first:
        await room.teach("class separate")
    await room.practise(zed, 2)
    backup = backups.take(room.bot.db.path, "manual", 0)
    await erase_the_class(room)
    if not separate_first:
        await room.teach("class separate")
    await room.practise(zed, 1)
    await room.teacher.click(
        (await room.teach("class forget", student="Zedekiah")).response, label="Erase this student"
    )
    await restore(room, backup)
    assert b"Zedekiah" not in stored_bytes(room.bot.db.path)


async def test_a_restore_brings_back_no_invitation_that_names_someone_erased(room, hosting):
    zed = room.add_student("Zedekiah")
    invitation = await room.slash(room.students[0], "tictac play", opponent=zed)
    backup = backups.take(room.bot.db.path, "manual", 0)
    await zed.click(invitation.response, label="Accept")
    await erase_me(room, zed)
    await restore(room, backup)
    assert b"Zedekiah" not in stored_bytes(room.bot.db.path)
