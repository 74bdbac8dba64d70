import re
from unittest.mock import patch

import discord
import pytest
from discord import app_commands

from bot.inbound.router import for_teachers
from tests import command_reference
from tests.flows.kit import form_text, private, refused, said
from tests.reading import seconds_in

STUDENT_COMMANDS = {"tournament join", "tournament leave", "tournament standings"}


def leaves(room):
    return [command for command in room.bot.tree.walk_commands() if isinstance(command, app_commands.Command)]


def needed_options(room, command):
    def sample(option):
        if option.choices:
            return option.choices[0].value
        return {"user": room.students[1], "channel": room.channel, "attachment": ("a.csv", b"1+1"), "integer": 1}.get(
            option.type.name, "1"
        )

    return {option.display_name: sample(option) for option in command.parameters if option.required}


async def test_a_student_is_refused_at_every_teacher_entry_point(room):
    ada = room.students[0]
    await room.teach("class student", student=room.students[1], real_name="Secret")
    await room.start(*room.students[2:])
    room.allow_everyone("class", "deck")
    guarded = [c for c in leaves(room) if c.qualified_name.split()[0] in ("class", "deck", "tournament")]
    guarded = [command for command in guarded if command.qualified_name not in STUDENT_COMMANDS]
    assert len(guarded) >= 26
    for command in guarded:
        refused(
            await room.slash(ada, command.qualified_name, **needed_options(room, command)), "Only this class's teachers"
        )
        for option in (option for option in command.parameters if option.autocomplete):
            assert await ada.autocomplete(room.channel, command.qualified_name, option.display_name, "") == []
    assert {c.qualified_name for c in leaves(room) if for_teachers(c)} == {c.qualified_name for c in guarded}

    buttons = {name: takes for (name, takes), (route, _) in room.bot.router.routes.items() if route.teachers}
    assert buttons.keys() >= {"start", "debrief", "forget-player", "new-term", "erase-class", "include-pinned"}
    assert buttons.keys() >= {
        "levels",
        "levels-form",
        "levels-set",
        "slip-form",
        "slip-set",
        "report",
        "pause",
        "setup",
        "setup-form",
    }
    assert buttons.keys() >= {"tournament-form", "tournament-open", "end-tournament", "tournament-ended"}
    assert buttons.keys() >= {
        "homework-form",
        "homework-set",
        "homework-status",
        "homework-cancel",
        "homework-cancelled",
    }
    for name, takes in buttons.items():
        data = {"custom_id": name + ":1" * takes, "component_type": 2}
        refused(await ada._dispatch_interaction(3, room.channel, data), "Only this class's teachers")
        await room.wait(1)  # or so many taps would be a flood


async def test_the_command_tree_is_within_discords_limits_and_needs_no_privileged_intent(room):
    def check(node):
        assert node["name"] == node["name"].lower()
        assert 1 <= len(node["name"]) <= 32
        assert 2 <= len(node["description"]) <= 100
        assert not node["description"].endswith("…")
        options, choices = node.get("options", []), node.get("choices", [])
        assert max(len(options), len(choices)) <= 25
        required = [option.get("required", False) for option in options]
        assert required == sorted(required, reverse=True)
        own = len(node["name"]) + len(node["description"]) + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
        return own + sum(map(check, options))

    commands = [command.to_dict(room.bot.tree) for command in room.bot.tree.get_commands()]
    assert len(commands) <= 100
    assert max(check(command) for command in commands if command["type"] == 1) <= 8000
    assert all((command["contexts"], command["integration_types"]) == ([0], [0]) for command in commands)
    assert room.bot.intents == discord.Intents(guilds=True)


async def test_the_command_reference_matches_the_command_tree(room):
    page = command_reference.PAGE.read_text("utf-8")
    assert page == command_reference.written_from(room.bot.tree), "run python -m tests.command_reference"


async def test_setup_changes_and_shows_settings_and_names_missing_permissions(open_room):
    async with open_room(threads=False) as room:
        role = room.guild.create_role("Maths")
        aide = room.guild.add_member(room.env.create_user("Aide"), roles=[role])
        room.allow_everyone("class")
        refused(await room.slash(aide, "class roster"), "Only this class's teachers")
        refused(await room.teach("class setup", teacher_role=room.guild.default_role), "every student")
        refused(await room.teach("class setup", time_zone="Mars/Olympus"), "time zone")
        zones = await room.teacher.autocomplete(room.channel, "class setup", "time_zone", "new york")
        assert [choice["value"] for choice in zones] == ["America/New_York"]
        options = {"teacher_role": role, "time_zone": "asia/tokyo", "deck": "integers", "tictac_seconds": 20}
        shown = private(await room.teach("class setup", **options))
        assert all(word in shown for word in ("Asia/Tokyo", "Integers", "20 seconds", "Create Public Threads"))
        assert "0 students" in private(await room.slash(aide, "class roster"))
        await room.start(*room.students[:2])
        assert seconds_in(form_text(await room.tap(room.students[0], room.message, 1))) == 20
        assert '"integers"' in room.sql("SELECT state FROM matches")[0][0]
        await room.teach("class setup", clear="teacher_role")
        refused(await room.slash(aide, "class roster"), "Only this class's teachers")


@pytest.mark.parametrize("game", ["tictac", "checkers"])
@pytest.mark.parametrize("setting", [{"extra_time": "×2"}, {"extra_time": "untimed"}, {"deck": "within-1000"}])
async def test_a_public_board_reads_the_same_whoever_sits_at_it(room, game, setting):
    ada, shown = room.students[0], []
    for _ in range(2):
        await room.slash(ada, f"{game} play", computer="easy")
        shown.append((re.sub(r"#+ .*|Match .*", "", room.board.text), list(room.board.buttons)))
        await room.slash(ada, "resign")
        await room.teach("class student", student=ada, **setting)
    assert shown[0] == shown[1]


@pytest.mark.parametrize(("extra_time", "seconds"), [("×1.5", 45), ("×2", 60), ("untimed", None)])
async def test_extra_time_stretches_that_students_own_cards_and_shows_only_in_their_form(room, extra_time, seconds):
    ada, ben = room.students[:2]
    await room.teach("class student", student=ben, extra_time=extra_time)
    await room.start(ada, ben)
    assert seconds_in(form_text(await room.tap(ada, room.message, 1))) == 30
    await room.turn()
    assert seconds_in(form_text(await room.tap(ben, room.message, room.board.squares[0]))) == seconds
    await room.wait((seconds or 600) - 1)
    assert room.board.player == "Ben"
    await room.wait(2)
    assert room.board.player == ("Ada" if seconds else "Ben")


async def test_two_sams_are_told_apart_on_the_roster_the_report_and_the_leaderboard(room):
    sams = [room.add_student("Sam") for _ in range(2)]
    for sam in sams:
        await room.practise(sam, 1)
    for command in ("class roster", "class report", "leaderboard"):
        assert len(set(re.findall(r"Sam \\#\d+", said(await room.teach(command))))) == 2


async def test_a_personal_deck_deals_that_students_cards(room):
    ada, ben = room.students[:2]
    await room.teach("class student", student=ben, deck="within-5-subtraction")
    await room.start(ada, ben, deck="within-100-addition")
    for _ in range(8):
        await room.turn(off=500)
    assert room.sql("SELECT DISTINCT name, op FROM attempts JOIN players p ON p.id = player_id ORDER BY 1") == [
        ("Ada", "+"),
        ("Ben", "-"),
    ]


async def test_the_bench_stops_all_play_without_telling_anyone_else(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await room.teach("class student", student=ben, bench=True)
    await room.teach("tournament open", game="tictac")
    assert "No result" in room.board.text
    for command in ("tictac play", "practice", "tournament join"):
        refused(await room.slash(ben, command), "sit out")
    refused(await room.slash(ada, "tictac play", opponent=ben), "not free to play")
    await room.teach("class student", student=ben, bench=False)
    await room.start(ada, ben)
    assert room.board.player == "Ada"


async def test_a_pair_kept_apart_cannot_meet(room):
    ada, ben = room.students[:2]
    await room.teach("class apart", first=ada, second=ben)
    refused(await room.slash(ada, "tictac play", opponent=ben), "not free to play")
    refused(await ben.click((await room.slash(ada, "tictac play")).response, label="Accept"), "not free to play")
    assert "apart from Ben" in private(await room.teach("class roster"))


async def test_the_bell_freezes_everything_for_days_across_a_restart(room):
    ada, ben, cleo, _ = room.students
    await room.start(ada, ben)
    answer, form = room.board.answer, await room.tap(ada, room.message, 7)
    await room.wait(25)
    await room.teach("class pause")
    assert "Paused" in room.board.text
    assert room.board.buttons == {}
    assert (room.board.answer) is None
    refused(await ada.submit_modal(form, {"value": str(answer)}), "paused")
    refused(await room.slash(cleo, "tictac play", computer="easy"), "paused")
    await room.wait(3600)
    await room.restart(downtime=4 * 86_400)
    await room.teach("class resume")
    await room.wait(29)
    [(_, board)] = room.boards()
    assert board.player == "Ada"
    assert board.answer == answer
    assert room.count("attempts") == 0
    await room.wait(2)
    assert room.board.player == "Ben"


@pytest.mark.parametrize(("result", "results"), [("as it stands", ["win", "loss"]), ("void", [])])
async def test_the_teacher_lists_and_stops_matches(room, result, results):
    await room.start(*room.students[:2], best_of=3)
    for square in (1, 4, 2, 5, 3):
        await room.turn(by="slash", square=square)
    assert "Ada v Ben" in private(await room.teach("class matches"))
    [choice] = await room.teacher.autocomplete(room.channel, "class stop", "match", "ben")
    refused(await room.teach("class stop", match="99"), "no live match")
    await room.teach("class stop", match=choice["value"], result=result)
    assert [row[0] for row in room.sql("SELECT result FROM results ORDER BY side")] == results
    assert "teacher stopped" in room.board.text


async def test_nothing_crosses_between_classes_or_servers(room):
    ada, ben = room.students[:2]
    other = room.guild.create_text_channel("period-2")
    role = room.guild.create_role("Period 2")
    colleague = room.guild.add_member(room.env.create_user("Colleague"), roles=[role])
    await room.teacher.slash(other, "class separate")
    await room.teacher.slash(other, "class setup", teacher_role=role)
    room.allow_everyone("class", "deck")
    await colleague.slash(other, "deck import", name="Theirs", file=("a.csv", b"1+1"))
    elsewhere = room.env.create_guild("Elsewhere")
    there, head = (
        elsewhere.create_text_channel("maths"),
        elsewhere.add_member(
            room.teacher.user, roles=[elsewhere.create_role("Head", permissions=discord.Permissions(manage_guild=True))]
        ),
    )

    await room.win(ada, ben)
    await room.start(ada, ben)
    await colleague.slash(other, "class pause")
    assert room.board.player == "Ada"
    refused(await room.slash(colleague, "class report"), "Only this class's teachers")
    refused(await room.slash(room.students[2], "practice", deck="Theirs"), "no deck")
    refused(await ada.slash(other, "resign"), "not in a match")
    for teacher, channel in ((colleague, other), (head, there)):
        refused(await teacher.slash(channel, "class stop", match="2"), "no live match")
        for command in ("class roster", "class report", "class matches", "leaderboard"):
            assert "Ada" not in said(await teacher.slash(channel, command))
    await colleague.slash(other, "class resume")
    await room.start(ada, ben, channel=other)
    await room.start(*room.students[2:], channel=other)
    await room.students[2].slash(other.threads[0], "pass")
    assert room.sql("SELECT count(DISTINCT class_id), count(*) FROM matches WHERE ended IS NULL") == [(2, 3)]
    refused(await room.teach("class separate"), "under way")


async def test_notices_go_to_the_staff_channel(room):
    staff = room.guild.create_text_channel("staff")
    await room.teach("class setup", staff_channel=staff)
    ada = room.students[0]
    await room.slash(ada, "practice")
    await ada.click((await room.slash(ada, "me erase")).response, label="Erase my data")
    assert len(room.showing("erased their data", staff)) == 1
    assert "erased" not in said(await room.teach("class roster"))


async def test_every_table_belongs_to_a_class(room):
    tables = [
        name for (name,) in room.sql("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'")
    ]
    classless = [
        t
        for t in tables
        if not room.sql("SELECT 1 FROM pragma_table_info(?) WHERE name = 'class_id' AND \"notnull\"", t)
    ]
    # Timers and the list of the erased must outlive a class. Tallies go with its answers, and work with its homework.
    assert sorted(classless) == ["classes", "erased", "erased_people", "homework_done", "tallies", "timers"]


async def test_a_class_outlives_its_channel_and_can_be_recovered_by_its_own_teacher(room):
    old, new = (room.guild.create_text_channel(name) for name in ("old", "new"))
    ada, role = room.students[0], room.guild.create_role("Maths")
    colleague = room.guild.add_member(room.env.create_user("Colleague"), roles=[role])
    await room.teacher.slash(old, "class separate")
    await room.teach("class setup", teacher_role=role)
    await room.teacher.slash(old, "class student", student=ada, real_name="Ada Lovelace")
    await room.practise(ada, 2, channel=old)
    refused(await room.teacher.slash(new, "class recover", which="2"), "whose channel was deleted")
    with patch("cogs.classes.class_channels._existing", return_value=set()):
        refused(await room.teacher.slash(new, "class recover", which="2"), "whose channel was deleted")

    await room.teacher.slash(old, "tournament open", game="tictac")
    await room.wait(10)
    room.env.backend.delete_channel(old.id)
    await room.env.settle()
    assert room.count("tournaments", "ended IS NULL") == 0
    assert "`/class recover` in another channel" in private(await room.teach("class roster"))
    assert "server's class" in private(await room.teach("class erase"))
    room.allow_everyone("class")
    assert await colleague.autocomplete(new, "class recover", "which", "") == []
    refused(await colleague.slash(new, "class recover", which="2"), "not a class of yours")
    [choice] = await room.teacher.autocomplete(new, "class recover", "which", "")
    assert choice["name"] == "Class 2: 1 student"
    await room.teacher.slash(new, "class recover", which=choice["name"])

    await room.wait(2 * 86_400)
    assert len(room.showing("**Ada** · 2", new)) == 1
    await room.teacher.click((await room.teacher.slash(new, "class erase")).response, label="Erase the class")
    assert room.count("players") == 0
    assert room.count("attempts") == 0
