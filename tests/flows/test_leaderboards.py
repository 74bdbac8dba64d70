import json
import re
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.flows.kit import points, posts, private, refused, said, text
from tests.flows.tournament_kit import begin

DAY = 86_400
TO_FRIDAY = DAY + 15 * 3600  # the simulated clock starts on a Thursday at midnight


async def test_the_week_posts_itself_on_friday_at_three_and_pings_nobody(room):
    ada, ben, cleo, dev = room.students
    await room.win(ada, ben)
    await room.start(cleo, dev)
    await room.slash(cleo, "pass")
    for square in (1, 4, 2, 5, 3):
        await room.turn(by="slash", square=square)
    await room.practise(dev, 1)
    await room.practise(room.teacher, 20)
    pings = [room.pings(student) for student in room.students]
    await room.wait(TO_FRIDAY - 30)
    assert posts(room) == []
    await room.wait(30)
    [post] = map(text, posts(room))
    assert "🥇 **Dev** · 9\n🥈 **Ada** · 8" in post
    assert "**Dev** · 1 steal" in post
    assert "**11 right answers**" in post
    assert not [name for name in ("Ben", "Cleo", "Teacher", "<@") if name in post]
    assert pings == [room.pings(student) for student in room.students]
    await room.wait(14 * DAY)
    assert len(posts(room)) == 1


@pytest.mark.slow
async def test_a_term_with_both_clock_changes_posts_once_a_week_in_each_zone(open_room):
    async with open_room(start=datetime(2026, 3, 23, 9, tzinfo=UTC), zone="Europe/London") as room:
        ada, tokyo = room.students[0], room.guild.create_text_channel("tokyo")
        await room.teacher.slash(tokyo, "class separate")
        await room.teacher.slash(tokyo, "class setup", time_zone="Asia/Tokyo")
        for week in range(32):
            for channel in (room.channel, tokyo):
                await room.practise(ada, 1, channel=channel)
            if week % 4 == 0:
                await room.restart()
            await room.wait(7 * DAY)
        for channel, zone in ((room.channel, "Europe/London"), (tokyo, "Asia/Tokyo")):
            times = [post.message.created_at.astimezone(ZoneInfo(zone)) for post in posts(room, channel)]
            first = datetime(2026, 3, 27, 15, tzinfo=ZoneInfo(zone))
            assert [f"{time:%F %R}" for time in times] == [f"{first + timedelta(weeks=n):%F %R}" for n in range(32)]


async def test_a_crash_between_sending_and_recording_does_not_post_twice(room):
    await room.practise(room.students[0], 1)
    await room.wait(TO_FRIDAY)
    room.sql("UPDATE weeks SET status = 'due' WHERE status = 'posted'")
    room.sql("INSERT INTO timers VALUES ('weekly post', 1, 1, 0, 0, 0)")
    for _ in range(150):
        room.env.backend.create_message(room.channel.id, room.students[1].id, "chat")
    await room.restart(downtime=DAY)
    with room.env._bot_scope():
        for _ in range(3):
            room.bot.dispatch("ready")
    await room.wait(60)
    assert len(posts(room)) == 1
    assert room.count("weeks", "status = 'posted'") == 1


async def test_after_downtime_only_the_latest_missed_week_is_posted(room):
    await room.practise(room.students[0], 1)
    room.env.inject_error("POST", "/channels/*/messages", status=503, times=None)
    await room.wait(TO_FRIDAY + 60)
    await room.practise(room.students[0], 2)
    room.env.backend.faults.clear()
    await room.restart(downtime=30 * DAY)
    await room.wait(8 * DAY)
    assert ["2 right answers" in text(post) for post in posts(room)] == [True]


async def test_a_week_that_cannot_be_posted_is_kept_and_the_teacher_is_told_why(room):
    elsewhere = room.guild.create_text_channel("news")
    await room.practise(room.students[0], 1)
    room.env.inject_error("POST", f"/channels/{room.channel.id}/messages", status=403, code=50013, times=None)
    await room.wait(TO_FRIDAY + 3600)
    assert (
        sum(request.path.endswith("/messages") and request.method == "POST" for request in room.env.http_requests) == 1
    )
    assert "could not post the leaderboard" in private(await room.teach("help"))
    await room.teach("class leaderboard setup", channel=elsewhere)
    assert len(posts(room, elsewhere)) == 1


async def test_every_answer_counts_in_one_week_when_the_schedule_changes(room):
    ada = room.students[0]
    await room.practise(ada, 1)
    await room.teach("class leaderboard setup", day="Thursday", time="9am")
    await room.wait(9 * 3600)
    await room.practise(ada, 2)
    await room.teach("class leaderboard setup", time="8:00")
    await room.teach("class setup", time_zone="America/Los_Angeles")
    await room.wait(DAY)
    assert len(posts(room)) == 1
    await room.wait(7 * DAY)
    await room.practise(ada, 4)
    await room.wait(7 * DAY)
    assert [text(post).split("**Ada** · ")[1][0] for post in posts(room)] == ["1", "2", "4"]
    assert "7 points" in await points(room, ada, period="all time")


async def test_a_days_cap_holds_across_the_weeks_close(room):
    ada, ben = room.students[:2]
    await room.practise(ben, 1)
    await room.wait(TO_FRIDAY - 600)
    await room.practise(ada, 25)
    await room.wait(600)
    await room.practise(ada, 25)
    assert "25 points" in await points(room, ada, period="last week")
    assert "5 points" in await points(room, ada)
    assert "30 points" in await points(room, ada, period="all time")
    assert "no points" in await points(room, ada, game="tictac")


async def test_a_holiday_or_turning_it_off_skips_posts_but_weeks_still_close(room):
    ada = room.students[0]
    await room.teach("class leaderboard pause", weeks=3)
    await room.teacher.click((await room.teach("class new-term")).response, label="Start a new term")
    await room.wait(7 * DAY)
    counts = []
    for week in range(4):
        if week == 3:
            await room.teach("class leaderboard setup", posting=False)
        await room.practise(ada, 1)
        assert "Ada" in private(await room.teach("class leaderboard preview"))
        await room.wait(7 * DAY)
        counts.append(len(posts(room)))
    assert counts == [0, 0, 1, 1]
    assert "1 point" in await points(room, ada, period="last week")


async def test_only_someone_who_was_far_off_a_skill_is_said_to_have_learnt_it(room):
    ada, ben, cleo, _ = room.students
    for student, right, wrong in ((ada, 10, 0), (ben, 0, 10), (cleo, 0, 10)):
        await room.practise(student, right, wrong, deck="crossing-ten")
    await room.wait(7 * DAY)
    for student, deck in ((ada, "two-digits"), (ben, "crossing-ten"), (cleo, "within-5")):  # hers got easier
        await room.practise(student, 30, deck=deck)
    await room.wait(7 * DAY)
    assert "Learnt a new skill\n**Ben**\n" in text(posts(room)[-1])
    reply = await room.slash(ben, "stats")
    assert "**Crossing ten:** 30 of 40 right" in private(await ben.click(reply.response, label="Cards I have tried"))


async def test_easier_cards_do_not_make_a_student_most_improved(room):
    ada = room.students[0]
    await room.practise(ada, 8, 12, deck="two-digits")
    await room.wait(7 * DAY)
    await room.practise(ada, 20, deck="teens")
    await room.wait(7 * DAY)
    assert "Ada" in text(posts(room)[-1])
    assert "accuracy up" not in text(posts(room)[-1])


@pytest.mark.parametrize("how", ["alias", "hide", "aliases", "teacher-only"])
async def test_a_name_can_be_kept_off_the_leaderboard(room, how):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    if how in ("alias", "hide"):
        await room.slash(ada, f"me {how}")
    else:
        await room.teach("class leaderboard setup", show=how)
    await room.wait(TO_FRIDAY)
    [(alias,)] = room.sql("SELECT alias FROM players WHERE name = 'Ada'")
    seen = private(await room.slash(ben, "leaderboard", period="last week")) + "".join(map(text, posts(room)))
    assert "Ada" not in seen
    assert (alias in seen) == ("alias" in how)
    assert len(posts(room)) == (0 if how == "teacher-only" else 1)
    assert "8 points" in await points(room, ada, period="last week")
    assert "1st Ada · 8" in private(await room.teach("leaderboard", period="last week"))


async def test_a_student_gets_a_copy_of_their_own_data_and_nobody_elses(room):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    await begin(room, [ada, ben])
    await room.slash(ben, "resign")
    reply = (await room.slash(ada, "me data")).response
    data = await reply.attachments[0].read()
    [copy] = json.loads(data)["classes"]
    assert reply.ephemeral
    assert copy["discord id"] == str(ada.id)
    assert len(copy["answers"]) == 3
    assert [(t["format"], t["status"], t["place"], t["points"]) for t in copy["tournaments"]] == [("swiss", "in", 1, 2)]
    assert b"Ben" not in data


async def test_erasing_leaves_no_id_or_name_keeps_opponents_points_and_lifts_no_bench(room):
    ada, ben, cleo, _ = room.students
    zed = room.add_student("Zedekiah")
    room.students.append(zed)
    await room.win(ada, zed)
    await room.practise(zed, 2)
    await room.teach("class apart", first=zed, second=cleo)
    await room.slash(ben, "tictac play", opponent=zed)
    await room.teach("tournament open", game="checkers")
    for student in (zed, ben):
        await room.slash(student, "tournament join")
    await room.teach("tournament start")
    await room.teach("class student", student=zed, real_name="Z. Realname", bench=True)

    question = (await room.slash(zed, "me erase")).response
    assert room.count("players", "name = 'Zedekiah'") == 1
    await zed.click(question, label="Erase my data")
    stored = b"".join(path.read_bytes() for path in room.bot.db.path.parent.glob("class.db*") if path.is_file())
    assert not [
        trace for trace in (b"Zedekiah", b"Realname", str(zed.id).encode(), zed.id.to_bytes(8)) if trace in stored
    ]
    assert "8 points" in await points(room, ada)
    assert "erased their data" in private(await room.teach("class roster"))
    refused(await room.slash(zed, "practice"), "sit out")
    await room.teach("class student", student=zed, bench=False)
    refused(await room.slash(zed, "tictac play", opponent=cleo), "not free to play")
    await room.wait(60)
    assert len(room.showing("the podium")) == 1


async def test_a_teacher_erases_a_student_who_has_left(room):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    room.guild.remove_member(ben)
    [choice] = await room.teacher.autocomplete(room.channel, "class forget", "student", "be")
    question = (await room.teach("class forget", student=choice["value"])).response
    await room.teacher.click(question, label="Erase this student")
    assert room.sql("SELECT name FROM players WHERE user_id") == [("Ada",)]
    assert room.count("attempts") == 3


@pytest.mark.parametrize(
    ("command", "label", "roster"), [("new-term", "Start a new term", 2), ("erase", "Erase the class", 0)]
)
async def test_a_new_term_or_an_erased_class_starts_clean_and_spares_other_classes(room, command, label, roster):
    ada, ben = room.students[:2]
    other = room.guild.create_text_channel("other")
    await room.teacher.slash(other, "class separate")
    await room.practise(ada, 1, channel=other)
    await room.start(ada, ben)
    await room.turn(by="slash", square=1)
    refused(await room.teach(f"class {command}"), "still under way")
    await room.slash(ben, "resign")
    await room.teacher.click((await room.teach(f"class {command}")).response, label=label)
    assert room.count("attempts") == 1
    assert room.count("results") == 0
    assert room.count("players") == roster + 1
    await room.wait(7 * DAY)
    assert posts(room) == []
    assert len(posts(room, other)) == 1
    await room.practise(ben, 1)
    await room.wait(7 * DAY)
    assert len(posts(room)) == 1


async def test_the_post_goes_where_students_first_played_a_match(room):
    staff, lounge = room.guild.create_text_channel("staff"), room.guild.create_text_channel("lounge")
    await room.teacher.slash(staff, "tictac play", computer="easy")
    await room.practise(room.students[2], 1, channel=lounge)
    await room.win(*room.students[:2])
    await room.wait(TO_FRIDAY)
    assert [len(posts(room, channel)) for channel in (staff, lounge, room.channel)] == [0, 0, 1]


@pytest.mark.parametrize("format", ["swiss", "knockout"])
async def test_a_tournament_does_not_give_away_a_leaderboard_alias(room, format):
    ada, ben = room.students[:2]
    await room.teach("class leaderboard setup", show="aliases")
    await room.practise(ada, 1)
    await begin(room, [ada, ben], format=format)
    await room.practise(ada, 1)
    await room.slash(ben, "resign")
    await room.wait(TO_FRIDAY)
    podium, post = text(room.showing("the podium")[0]), text(posts(room)[0])
    winner = re.search(r"Tournament winner\n\*\*(.+)\*\*", post)[1]
    aliases = [alias for (alias,) in room.sql("SELECT alias FROM players")]
    assert not [alias for alias in aliases if alias in podium or alias == winner]
    assert "Ada" not in post
    if format == "swiss":
        assert f"🥇 {winner}" in podium
        assert "Ada" not in podium
        assert f"you are **{winner}**" in said(await room.slash(ada, "tournament standings"))


async def test_neither_absent_nor_hidden_students_bring_the_lower_half_into_view(open_room):
    async with open_room(8) as room:
        await begin(room, room.students[4:])
        for student, right in zip(room.students, (5, 4, 2, 1), strict=False):
            await room.practise(student, right)
        await room.wait(600)
        shown = []
        for student in room.students[:3]:
            shown.append(re.findall(r"\*\*(\w+)\*\* · \d", said(await room.teach("class leaderboard preview"))))
            await room.slash(student, "me hide")
        assert shown == [["Ada", "Ben"], ["Ben"], []]


async def test_the_teacher_hears_of_each_erasure(room):
    for student in room.students[:2]:
        await room.slash(student, "practice")
    for student in room.students[:2]:
        await student.click((await room.slash(student, "me erase")).response, label="Erase my data")
    assert said(await room.teach("help")).count("A student erased") == 2


async def test_a_week_whose_channel_became_another_class_is_kept_and_the_teacher_is_told(room):
    other = room.guild.create_text_channel("general")
    await room.win(*room.students[:2])
    await room.teach("class separate")
    await room.wait(TO_FRIDAY + 1)
    assert "no channel to go in" in private(await room.teacher.slash(other, "help"))
    await room.teacher.slash(other, "class leaderboard setup", channel=other)
    assert len(posts(room)) == 0
    assert len(posts(room, other)) == 1


async def test_a_class_stops_posting_in_a_channel_that_becomes_another_class(room):
    other = room.guild.create_text_channel("period-3")
    await room.teach("class separate")
    await room.teach("class leaderboard setup", channel=other)
    await room.win(*room.students[:2])
    await room.teacher.slash(other, "class separate")
    await room.wait(TO_FRIDAY + 1)
    assert len(posts(room)) == 1
    assert len(posts(room, other)) == 0


async def test_hiding_does_not_hide_a_classmate_who_shares_the_lead(room):
    for student, right in zip(room.students, (3, 3, 1, 1), strict=False):
        await room.practise(student, right)
    await room.slash(room.students[0], "me hide")
    assert "🥇 **Ben** · 3" in said(await room.teach("class leaderboard preview"))


async def test_a_change_of_the_hosts_zone_does_not_post_twice_in_a_day(open_room):
    async with open_room() as room:
        await room.practise(room.students[0], 1)
        room._classroom._settings = replace(room.bot.settings, zone="America/Los_Angeles")
        await room.restart()
        await room.wait(TO_FRIDAY)
        await room.practise(room.students[0], 1)
        assert "where it is 07:00" in said(await room.teach("class setup"))
        await room.wait(DAY)
        assert len(posts(room)) == 1
        await room.wait(7 * DAY)
        assert len(posts(room)) == 2


async def test_a_new_alias_cannot_be_matched_to_a_week_that_is_already_posted(room):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    await room.wait(TO_FRIDAY)
    await room.slash(ada, "me alias")
    [(alias,)] = room.sql("SELECT alias FROM players WHERE name = 'Ada'")
    seen = private(await room.slash(ben, "leaderboard", period="last week"))
    assert "**Someone** · 8" in seen
    assert alias not in seen


async def test_hiding_covers_every_class_on_the_server(room):
    ada, other = room.students[0], room.guild.create_text_channel("other")
    await room.slash(ada, "me hide")
    await room.teacher.slash(other, "class separate")
    await room.practise(ada, 2, channel=other)
    assert "Ada" not in private(await room.students[1].slash(other, "leaderboard"))


async def test_the_post_has_todays_names_and_leaves_out_whoever_has_gone(room):
    ada, ben = room.students[:2]
    await room.win(ada, ben)
    room.env.backend.edit_member(room.guild.id, ada.id, {"nick": "Countess"})
    room.env.backend.remove_member(room.guild.id, ben.id)
    await room.wait(TO_FRIDAY)
    [post] = map(text, posts(room))
    assert "Countess" in post
    assert "Ben" not in post


@pytest.mark.parametrize(
    ("command", "option", "words"),
    [
        ("class leaderboard setup", {"time": "3:30"}, "morning or afternoon"),
        ("class setup", {"time_zone": "EST"}, "zone"),
        ("class setup", {"time_zone": "GMT"}, "zone"),
    ],
)
async def test_a_time_or_zone_that_would_be_hours_out_is_refused(room, command, option, words):
    assert words in private(await room.teach(command, **option))
    assert room.count("classes", "zone IN ('EST', 'GMT') OR post_minute = 210") == 0
