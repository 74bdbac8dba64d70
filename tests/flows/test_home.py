import pytest
import simcord

from bot.rules.calendar import zone_of_city
from bot.views.classes.teacher_forms import setup_form
from tests.flows.kit import chosen_in, payload, private, refused, said, text
from tests.reading import buttons_of


async def home(room, who):
    return (await room.slash(who, "help")).response


async def test_a_student_plays_practises_and_finds_their_board_from_the_home_screen(room):
    ada = room.students[0]
    screen = await home(room, ada)
    assert screen.ephemeral
    assert not {"Back to my board", "Start a tournament"} & set(buttons_of(payload(screen)))
    assert "Card 1 of 10" in private(await ada.click(screen, label="Practise"))
    assert "Your stats" in private(await ada.click(screen, label="My progress"))
    assert "This week" in private(await ada.click(screen, label="Leaderboard"))
    refused(await ada.click(screen, label="Homework"), "no homework")
    await ada.click(screen, label="Number Line Checkers")
    await ada.click(screen, label="Easy")
    first = room.message
    await ada.click(await home(room, ada), label="Back to my board")
    assert room.message.id != first.id
    await room.turn()
    assert room.count("attempts", "game = 'checkers' AND mark = 'right'") == 1


async def test_anyone_can_be_invited_from_the_home_screen(room):
    ada, ben = room.students[:2]
    screen = await home(room, ada)
    await ada.click(screen, label="Tic Math Toe")
    await ben.click((await ada.click(screen, label="Invite anyone")).response, label="Accept")
    assert room.board.player in ("Ada", "Ben")


async def test_a_sign_up_is_one_command_and_two_taps_and_the_form_remembers(room):
    teacher = room.teacher
    form = await teacher.click(await home(room, teacher), label="Start a tournament")
    usual = {"game": ["tictac"], "minutes": ["25"], "format": ["swiss"], "deck": ["own-level"], "rules": ["paper"]}
    assert chosen_in(form) == usual
    mine = usual | {"minutes": ["40"], "format": ["knockout"], "deck": ["times-tables"], "rules": ["fading"]}
    assert not (await teacher.submit_modal(form, mine)).followups[0].ephemeral
    for student in room.students[:2]:
        await student.click(await home(room, student), label="Join")
    await teacher.click(await home(room, teacher), label="Start round 1")
    await room.wait(1)
    assert room.board.card.op == "×"
    assert room.count("matches", "json_extract(state, '$.options.fading')") == 1
    question = (await teacher.click(await home(room, teacher), label="End it")).response
    await teacher.click(question, label="End the tournament")
    form = await teacher.click(await home(room, teacher), label="Start a tournament")
    assert chosen_in(form) == mine
    assert "Number Line Checkers" in said(await teacher.submit_modal(form, mine | {"game": ["checkers"]}))


async def test_a_teacher_by_role_runs_the_class_from_the_home_screen_without_the_hidden_commands(room):
    role = room.guild.create_role("Maths")
    assert "Integrations" in private(await room.teach("class setup", teacher_role=role))
    teacher = room.guild.add_member(room.env.create_user("Aide"), roles=[role])
    for command in ("class report", "deck list"):
        with pytest.raises(simcord.SetupError):
            await room.slash(teacher, command)
    screen = await home(room, teacher)
    await teacher.click(screen, label="Pause")
    assert room.showing("Paused")
    await teacher.click(screen, label="Resume")
    assert room.count("classes", "paused") == 0
    form = await teacher.click(screen, label="Set homework")
    assert "**30 cards** right" in said(await teacher.submit_modal(form, chosen_in(form) | {"due": "Friday 3pm"}))
    await room.do_homework(room.students[0], 3)
    screen = await home(room, teacher)
    await teacher.click(screen, label="More")
    for label, words in (("Homework status", "3 of 30"), ("Levels", "Ada"), ("Report", "100% right")):
        assert words in private(await teacher.click(screen, label=label))
    assert "3 of 30" in text(await home(room, room.students[0]))


async def test_commands_are_listed_with_what_they_do_and_students_see_only_their_own(room):
    ada = room.students[0]
    theirs = private(await ada.click(await home(room, ada), label="Points and commands"))
    assert "`/resign` Give up your match" in theirs
    assert "100 a day" in theirs
    assert "/class" not in theirs
    screen = await home(room, room.teacher)
    await room.teacher.click(screen, label="More")
    listed = await room.teacher.click(screen, label="Commands")
    assert "`/class pause`" in await room.every_page(room.teacher, listed)


@pytest.mark.slow
async def test_the_bot_says_hello_once_with_a_button_that_sets_the_time_zone(room):
    for _ in range(2):
        await room.bot.on_guild_join(room.bot.get_guild(room.guild.id))
        await room.wait(1)
    [hello] = room.showing("Hello")
    refused(await room.students[0].click(hello, label="Set up"), "Only this class's teachers")

    async def set_up(fields):
        return await room.teacher.submit_modal(await room.teacher.click(hello, label="Set up"), fields)

    settings = private(await set_up({"listed": ["Chicago"]}))
    assert "America/Chicago" in settings
    assert "every permission" in settings
    refused(await set_up({"typed": "Hogwarts"}), "do not know that city")
    boston = private(await set_up({"typed": "boston"}))
    assert "Boston, Massachusetts**. If you meant `Boston, United Kingdom`" in boston
    assert "Asia/Kolkata" in private(await room.teach("class setup", time_zone="Mumbai"))
    assert "Addis" in private(await set_up({"typed": " addis ababa"}))


def test_every_listed_city_has_a_time_zone():
    assert all(zone_of_city(city["value"]) for city in setup_form().to_dict()["components"][0]["component"]["options"])


async def test_right_clicking_a_member_offers_a_challenge_and_a_report(room):
    ada, ben = room.students[:2]
    menu = (await ada.context_menu(room.channel, "Challenge", ben)).response
    assert list(buttons_of(payload(menu))) == [
        "Tic Math Toe: one pile",
        "Tic Math Toe: own levels",
        "Number Line Checkers",
    ]
    await ben.click((await ada.click(menu, label="Number Line Checkers")).response, label="Accept")
    assert room.board.step
    await room.turn()
    assert "Ada · the term" in private(await room.teacher.context_menu(room.channel, "Report", ada))
    room.allow_everyone("Report")
    refused(await ben.context_menu(room.channel, "Report", ada), "Only this class's teachers")


async def test_practice_warns_a_student_whose_match_is_still_running(room):
    ada = room.students[0]
    await room.slash(ada, "checkers play", computer="easy")
    practice = (await ada.click(await home(room, ada), label="Practise")).response
    assert "its clock is running" in text(practice)
    assert "Ada's turn" in said(await ada.click(practice, label="Back to my board"))


async def test_homework_is_marked_and_cancelled_from_the_home_screen_and_follows_the_time_zone(room):
    teacher = room.teacher
    await room.teach("class setup", deck="times-tables")
    form = await teacher.click(await home(room, teacher), label="Set homework")
    assert "Times tables" in said(
        await teacher.submit_modal(form, chosen_in(form) | {"due": "Thurs 3pm", "repeat": ["weekly"]})
    )
    [(due,)] = room.sql("SELECT due FROM homework WHERE status = 'open'")
    await room.teach("class setup", time_zone="America/Los_Angeles")
    await room.wait(1)
    assert room.showing(f"<t:{int(due) + 8 * 3600}:F>")
    await room.practise(room.students[0], 3)
    await room.wait(86_400)
    status = (await teacher.click(await home(room, teacher), label="Homework status")).response
    assert "did not finish: Ada" in text(status)
    question = (await teacher.click(status, label="Cancel this homework")).response
    assert "not be set again" in private(await teacher.click(question, label="Yes, cancel it"))
    assert {"Set homework", "Homework status"} <= set(buttons_of(payload(await home(room, teacher))))
