"""What Discord's own apps do that its API does not show."""

import copy

import discord
import pytest

from tests.flows.kit import payload, private, refused, said, text
from tests.flows.tournament_kit import begin, in_round, live_boards, play
from tests.reading import Board, buttons_of, parts_of


@pytest.mark.parametrize(
    ("game", "who", "label"), [("tictac", 0, "9"), ("tictac", 1, "9"), ("tictac", 0, "Pass"), ("checkers", 0, "0")]
)
async def test_a_tap_on_a_board_that_has_reverted_redraws_it_and_costs_nothing(room, game, who, label):
    await room.start(*room.students[:2], game)
    stored = room.message._message
    old = copy.deepcopy(stored.components)
    await room.turn(square=1)
    before = room.sql("SELECT version, clock_started FROM matches")
    stored.components = old
    await room.wait(3)
    assert room.board.player == "Ada"
    tap = await room.tap(room.students[who], room.message, label)
    assert room.board.player == "Ben"
    assert not tap.response.ephemeral
    assert len(room.boards()) == room.count("attempts") == 1
    assert room.sql("SELECT version, clock_started FROM matches") == before


async def test_a_finished_board_that_has_reverted_is_redrawn_for_its_players_only(room):
    ada, ben, cleo, _ = room.students
    await room.start(ada, ben)
    stored = room.message._message
    old = copy.deepcopy(stored.components)
    await ben.click((await ben.click(room.message, label="Resign")).response, label="Yes, resign")
    stored.components = old
    refused(await room.tap(cleo, room.message, 5), "someone else's")
    assert "Ada wins" in said(await room.tap(ada, room.message, 5))


async def test_the_challenger_is_pinged_in_plain_words_once_even_across_a_restart(room):
    ada, ben = room.students[:2]
    await room.start(ada, ben)
    await room.slash(ben, "board")
    await room.restart()
    [ping] = room.showing("Your board is ready")
    assert payload(ping)["content"].startswith(f"{ada.mention} Your")
    assert room.pings(ada) == 1


async def test_nobody_is_pinged_for_a_game_that_they_have_just_asked_the_computer_for(room):
    ada = room.students[0]
    for _ in ("as a newcomer", "and again"):
        await room.slash(ada, "tictac play", computer="easy")
        assert room.board.player == "Ada"
        await room.slash(ada, "resign")
    assert room.pings(ada) == 0


async def test_nobody_is_added_to_a_tables_thread_or_pinged_there(room):
    await begin(room, room.students, best_of=1)
    await play(room, in_round(room, 2))
    await room.teach("class pause")
    await room.wait(600)
    await room.teach("class resume")
    deleted, _ = live_boards(room)[0]
    del room.env.backend.messages[deleted.channel_id][deleted.id]
    for _ in range(20):  # until its clock runs out
        await room.wait(5)
    calls = [*room.showing("Play is back on"), *room.showing("Your board is ready")]
    assert [call.channel_id for call in calls] == [room.channel.id] * 2
    tables = [thread.id for thread in room.channel.threads if thread.name.startswith("Table")]
    assert all(Board.of(payload(message)) for message in room.messages() if message.channel_id in tables)
    assert not [request for request in room.env.http_requests if "thread-members" in request.path]


@pytest.mark.parametrize("label", ["Start a tournament", "Set homework", "Set up"])
async def test_each_opening_of_a_teachers_form_has_its_own_id(room, label):
    home = (await room.teach("help")).response
    first, second = [(await room.teacher.click(home, label=label))._interaction.modal for _ in range(2)]
    assert first["custom_id"] != second["custom_id"]
    menus = [part["component"] for part in parts_of(first) if "options" in part.get("component", {})]
    assert all(menu.get("required", True) or menu["min_values"] == 0 for menu in menus)


async def test_a_server_that_added_the_bot_while_it_was_stopped_is_greeted_once(room):
    await room.teach("help")
    await room.stop_bot()
    channel = room.env.create_guild("New").create_text_channel("general")
    for _ in range(2):
        await room.restart()
        await room.wait(1)
    assert len(room.showing("Hello", channel)) == 1
    assert not room.showing("Hello")


async def test_the_note_about_a_teacher_role_names_all_that_discord_hides(room):
    note = private(await room.teach("class setup", teacher_role=room.guild.create_role("Maths")))
    hidden = [command.name for command in room.bot.tree.get_commands() if command.default_permissions]
    assert "Report" in hidden
    assert all(name in note.partition("Discord shows")[2] for name in hidden)


async def test_set_up_on_an_ordinary_server_warns_of_nothing_and_says_when_to_join(room):
    settings = private(await room.teach("class setup"))
    assert "⚠️" not in settings
    assert "the day before" in settings


@pytest.mark.parametrize(
    ("level", "words"), [(1, "verified email"), (2, "5 minutes old"), (3, "10 minutes"), (4, "verified phone")]
)
async def test_set_up_warns_of_a_verification_level(room, level, words):
    room.bot.get_guild(room.guild.id).verification_level = discord.VerificationLevel(level)
    assert words in private(await room.teach("class setup"))


async def test_set_up_warns_of_a_rules_screen(room):
    room.bot.get_guild(room.guild.id).features = ["MEMBER_VERIFICATION_GATE_ENABLED"]
    assert "accepted this server's rules" in private(await room.teach("class setup"))


@pytest.mark.parametrize(
    ("permission", "name"),
    [
        ("use_application_commands", "Use Application Commands"),
        ("send_messages_in_threads", "Send Messages in Threads"),
        ("read_message_history", "Read Message History"),
    ],
)
@pytest.mark.parametrize("private_channel", [False, True])
async def test_set_up_warns_of_what_students_may_not_do(room, permission, name, private_channel):
    year_7 = room.guild.create_role("Year 7", permissions=discord.Permissions.none())
    room.guild.create_role("Year 8", permissions=discord.Permissions.none())
    Overwrite = discord.PermissionOverwrite
    overwrites = {
        room.guild.default_role: Overwrite(view_channel=not private_channel, **{permission: False}),
        room.guild.roles["Staff"]: Overwrite(view_channel=True, **{permission: True}),
    }
    if private_channel:
        overwrites[year_7] = Overwrite(view_channel=True)
    channel = room.guild.create_text_channel("period-2", overwrites=overwrites)
    settings = private(await room.teacher.slash(channel, "class setup"))
    [warning] = [line for line in settings.split("\n") if "tudents" in line and name in line]
    assert (year_7.mention in warning) == private_channel
    assert warning.count("<@&") == private_channel


async def test_a_ping_that_was_promised_comes_even_if_the_board_has_to_be_sent_again(room, caplog):
    ada, ben, cleo, _ = room.students
    await room.start(ada, ben, seconds=0)
    room.env.inject_error("POST", "/channels/*/messages", status=408, code=0)
    assert "I will ping you" in private(await room.slash(cleo, "tictac play", computer="easy"))
    await room.wait(3)
    assert "will be tried again" in caplog.text
    assert room.pings(cleo) == 1


async def test_nobody_is_pinged_to_a_board_that_is_paused(room):
    await room.start(*room.students[:2])
    await room.turn()
    del room.env.backend.messages[room.channel.id][room.message.id]
    await room.teach("class pause")
    assert room.showing("This match is kept")
    assert room.pings(room.students[0]) == 1


async def test_after_a_refusal_the_same_classmate_can_be_picked_again(room):
    ada, ben, cleo, _ = room.students
    await room.start(ben, cleo)
    menu = (await room.slash(ada, "help")).response
    await ada.click(menu, label="Number Line Checkers")
    for _ in range(2):
        refused(await room.pick(ada, menu, ben), "not free to play")
    assert text(menu).count("not free") == 1
    assert "Invite anyone" in buttons_of(payload(menu))
    await room.slash(ben, "resign")
    await room.pick(ada, menu, ben)
    assert "not free" not in text(menu)
    await ben.click(room.showing("fancy a game")[-1], label="Accept")
    assert room.board.step


async def test_after_a_refusal_the_same_student_can_be_picked_again(room):
    ada = room.students[0]
    screen = (await room.teach("class now")).response
    refused(await room.pick(room.teacher, screen, ada), "not a student on this class's roster")
    await room.slash(ada, "practice")
    await room.pick(room.teacher, screen, ada)
    assert text(screen).startswith("Ada\nCards:")


async def test_challenging_by_taps_asks_discord_for_nobodys_name(room):
    ada, newcomer = room.students[0], room.add_student("#1: page 2 " + "é" * 21)
    menu = (await room.slash(ada, "help")).response
    await ada.click(menu, label="Tic Math Toe")
    await room.pick(ada, menu, newcomer)
    assert "page 2" in said(await ada.click(menu, label="Tic Math Toe: one pile"))
    assert not [request for request in room.env.http_requests if "/members/" in request.path]


async def test_a_teachers_board_goes_on_without_its_picture_if_discord_refuses_that(room):
    await room.teach("tictac play", together=True)
    assert room.message.attachments
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=400, code=50035, times=2)
    await room.fill_in(room.teacher, room.message, 5, room.board.answer)
    await room.wait(1)
    assert not room.message.attachments
    assert room.board.player == "Minus"
    assert room.count("matches", "ended IS NULL") == 1
    await room.fill_in(room.teacher, room.message, 1, room.board.answer)
    assert room.board.player == "Plus"


@pytest.mark.parametrize(("game", "tile"), [("tictac", "open_square_1"), ("checkers", "number_19")])
async def test_a_picture_that_is_refused_at_the_end_leaves_the_result_and_no_live_buttons(room, game, tile):
    await room.teach(f"{game} play", together=True)
    question = (await room.teacher.click(room.message, label="Resign")).response
    room.env.inject_error("PATCH", "/channels/*/messages/*", status=413, code=40005)
    await room.teacher.click(question, label="Yes, resign")
    await room.wait(1)
    assert list(room.board.buttons) == ["Rematch"]
    assert tile in str(payload(room.message))
