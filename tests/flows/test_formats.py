"""Whatever a released Math Club stored, and left up in Discord, must open in this one and play on."""

import json
import re
import sqlite3
from contextlib import asynccontextmanager, closing
from pathlib import Path
from random import Random

import pytest

from bot.rules.cards import MAP, Sum
from bot.rules.cards.facts import fact_of
from bot.rules.cards.skills import skill_of
from bot.rules.cards.sums import Blank
from bot.transactions.learning import levels
from db import Player, matches
from tests.flows.kit import gradebook, payload, points, private, said, text
from tests.flows.sheet_kit import close, post_of, take_check
from tests.flows.tournament_kit import live_boards, over, play, sign_up
from tests.reading import parts_of
from tests.storage import sql

FORMATS = Path(__file__).with_name("formats")
RELEASED = [dump.stem for dump in sorted(FORMATS.glob("*.sql"))]


def messages_of(version):
    """As that release drew them. The last is the weekly post that its open week would get."""
    return json.loads((FORMATS / f"{version}.messages.json").read_text(encoding="utf-8"))


def put_up_messages(room, version, ids):
    """The messages that the dump's scene had up. Their ids and their threads' join `ids`."""
    backend = room.env.backend
    for message in messages_of(version)[:-1]:
        old_channel, old_id = str(message.pop("channel_id")), message.pop("id")
        if old_channel not in ids:
            ids[old_channel] = str(backend.create_thread(room.channel.id, "Old", backend.bot_user.id).id)
        ids[str(old_id)] = str(backend.create_message(int(ids[old_channel]), backend.bot_user.id, **message).id)


@pytest.fixture
def before_upgrade(open_room):
    @asynccontextmanager
    async def before_upgrade(version, messages=True):
        async with open_room(8) as room:
            dump = (FORMATS / f"{version}.sql").read_text(encoding="utf-8")
            # The second line of a dump lists its Discord ids, which are swapped for this room's.
            ours = [room.guild.id, room.channel.id, room.teacher.id, *(student.id for student in room.students)]
            ids = dict(zip(re.findall(r"\d+", dump.splitlines()[1]), map(str, ours), strict=True))
            await room.wait(2)
            if messages:
                put_up_messages(room, version, ids)
                await room.env.settle()
            await room.stop_bot()
            room.bot.db.path.unlink()
            with closing(sqlite3.connect(room.bot.db.path)) as connection:
                connection.executescript(re.sub(r"\d{18,}", lambda found: ids.get(found[0], found[0]), dump))
            yield room

    return before_upgrade


@pytest.mark.parametrize("messages", [True, False], ids=["messages up", "messages deleted"])
@pytest.mark.parametrize("version", RELEASED)
async def test_a_stored_format_opens_whole_and_plays_on(before_upgrade, version, messages):
    async with before_upgrade(version, messages) as room:
        attempts = room.count("attempts", "mark != 'hint'")
        await room.restart(downtime=600)

        steal, checkers, table = sorted((board for _, board in live_boards(room)), key=lambda board: board.match_id)
        assert [steal.player, checkers.player, table.player] == ["Ben", "Cleo", "Gus"]
        assert "STEAL" in steal.text
        assert steal.squares == [1, 2, 3, 4, 5, 6, 7, 8]
        assert "**Ada** 1" in steal.text
        assert table.placing
        assert room.count("attempts", "mark != 'hint'") == attempts
        assert "**Benjamin (Ben)** · time ×1.5" in private(await room.teach("class roster"))
        assert "Tens · 4 cards" in private(await room.teach("deck list"))

        await play(room, lambda: over(room)() and not live_boards(room))
        assert room.count("results") == 2 * (2 + 4)
        assert len(room.showing("Tournament 1")) == 1
        assert "Card 3 of 10" in said(await room.slash(room.students[0], "practice"))
        await room.wait(2 * 86_400)
        assert len(room.showing("The week's leaderboard")) == 1


async def test_what_format_1_posted_but_did_not_record_is_found_and_not_posted_twice(before_upgrade):
    async with before_upgrade(1) as room:
        sql(room.bot.db.path, "UPDATE matches SET message_id = NULL, unrecorded = 1 WHERE id = 1")
        sql(room.bot.db.path, "UPDATE tournaments SET message_id = NULL")
        before = [message.id for message in room.messages()]
        await room.restart(downtime=30)
        await room.wait(3)
        pings = [message.id for message in room.showing("Your board is ready")]  # a crash may have come before that
        projector = [message.id for message in room.showing("Projector")]  # and the notice of its thread
        assert [message.id for message in room.messages()] == sorted(before + pings + projector)
        assert len(live_boards(room)) == 3


async def test_a_weekly_post_that_format_1_sent_but_did_not_record_is_not_sent_again(before_upgrade):
    async with before_upgrade(1) as room:
        backend = room.env.backend
        backend.advance_clock(2 * 86_400)
        backend.create_message(room.channel.id, backend.bot_user.id, embeds=messages_of(1)[-1]["embeds"])
        await room.restart()
        assert len(room.showing("The week's leaderboard")) == 1
        assert room.count("weeks", "status = 'posted'") == 1


@pytest.mark.slow
async def test_every_button_that_format_1_left_up_works_or_says_what_to_do(before_upgrade):
    async with before_upgrade(1) as room:
        old = [
            (room.place_of(message), button["custom_id"])
            for message in room.messages()
            for button in parts_of(payload(message))
            if button["type"] == 2
        ]
        await room.restart(downtime=30)
        for who in room.students:
            for place, custom_id in old:
                result = await who._dispatch_interaction(3, place, {"custom_id": custom_id, "component_type": 2})
                assert "went wrong" not in said(result)
                assert result.acknowledged


async def test_format_1s_settings_and_waiting_messages_carry_over(before_upgrade):
    notices = [
        "I could not show a board in <#5>, so I ended that match with no result. "
        "Give me Embed Links, Attach Files there.",
        "I could not post in <#5>, so the tournament ended as it stood. That channel no longer exists. "
        "`/tournament standings` has the results.",
        "I could not post the leaderboard in <#5>. Discord refused the message (error 200000). Check the server's "
        "AutoMod rules. The week is kept: `/class leaderboard setup` tries again, and can choose another channel.",
        "The channel of class 12 was deleted. Its roster and results are kept. `/class recover` in another channel "
        "brings it there, to play on, export or erase.",
        "A student erased their data, which leaves 28 on the roster. If they play again, set any extra time or "
        "personal deck afresh.",
        "Two students you keep apart met in the bracket, so a tie-break decided it. "
        "`/tournament correct` can change that.",
        "Table 11 has no cap, and round 2 is waiting for it. `/class stop` counts it as it stands.",
        "The week's leaderboard is ready. See it with `/leaderboard period: last week`.",
        "The week's leaderboard has no channel to go in. It is kept: `/class leaderboard setup` can choose one.",
    ]
    async with before_upgrade(1) as room:
        path, (ada, ben, _, _, _, fay, gus, _) = room.bot.db.path, room.students
        [invitation], board, standings = room.showing("fancy a game"), room.showing("Match 1")[0], sign_up(room)
        [(thread,)] = sql(path, "SELECT channel_id FROM matches WHERE id = 3")
        here = f"https://discord.com/channels/{room.guild.id}/{room.channel.id}"
        letters = [
            f"## Round 1: to your tables!\n**Table 1** · <@{gus.id}> v <@{fay.id}> → <#{thread}>\n"
            f"-# [Live standings]({here}/{standings.id})",
            f"▶️ **Play is back on**, with a fresh clock.\n<@{ada.id}> <@{ben.id}> → [your board]({here}/{board.id})",
            f"Game on! Go to <#{thread}>",
            "Game on! The board is below.",
        ]
        waiting = [*((None, letter) for letter in letters), (invitation.id, "-# This invitation was cancelled.")]
        for replacing, letter in waiting:
            sql(path, "INSERT INTO outbox VALUES (NULL, 1, ?, ?, ?, 1767225601, 0)", room.channel.id, replacing, letter)
        sql(path, "INSERT INTO timers SELECT 'outbox', id, 1, 0, 0, 0 FROM outbox")
        for notice in notices:
            sql(path, "INSERT INTO notices VALUES (NULL, 1, 1767225601, ?)", notice)
        sql(path, "UPDATE classes SET checkers_seconds = 0")
        await room.restart(downtime=30)

        assert [len(room.showing(letter)) for _, letter in waiting] == [1] * len(waiting)
        assert "was cancelled" in text(invitation)
        assert [room.pings(student) for student in (ada, gus)] == [1, 1]
        shown = private(await room.teach("class setup"))
        assert [n for n in notices if n not in shown] == notices[5:7]  # these two are worded afresh
        assert "keep apart met in the bracket" in shown
        assert "Round 2 is waiting for untimed table 11" in shown
        assert "Checkers clock:** untimed" in shown
        assert "Toe clock:** 30 seconds" in shown


async def test_a_class_that_had_a_teacher_role_is_told_once_to_allow_it(before_upgrade):
    async with before_upgrade(1) as room:
        sql(room.bot.db.path, "UPDATE classes SET teacher_role_id = 5")
        await room.restart()
        assert "Integrations" in private(await room.teach("help"))
        assert "Integrations" not in private(await room.teach("help"))


async def test_the_english_that_format_2_stored_becomes_keys_and_reads_the_same(before_upgrade):
    async with before_upgrade(2) as room:
        path, ada, hana = room.bot.db.path, room.students[0], room.students[7]
        tables = '{"type":"listed","name":"7 times table","cards":[[6,"×",7,2]],"seconds":30}'
        hers = '{"type":"listed","name":"From your teacher","cards":[[5,"+",2,2]],"seconds":30}'
        term = {"skills": {"Carrying and borrowing": [[9, 12, None], None, None]}, "level": "Crossing zero"}
        term |= {"moved_up": 1, "homework_done": 2, "homework_set": 3}
        lacking = {"type": "NotPosted", "what": "board", "channel_id": 5, "obstacle": {"lacking": ["View Channel"]}}
        sql(path, "UPDATE players SET deck = 'Times tables' WHERE name = 'Cleo'")
        sql(path, "UPDATE classes SET deck = 'Division facts'")
        sql(path, "UPDATE homework SET deck = ?", tables)
        sql(path, "UPDATE practices SET state = json_set(state, '$.pile', json(?)) WHERE id = 1", f'{{"deck":{hers}}}')
        sql(path, "UPDATE practices SET state = json_set(state, '$.assigned', 'Division facts') WHERE id = 2")
        sql(path, "UPDATE tournaments SET state = json_set(state, '$.rounds[0][1].tie_break', 'a coin toss')")
        sql(path, "INSERT INTO term_summaries VALUES (1, 1, 4, 1767225000, ?)", json.dumps(term))
        sql(path, "INSERT INTO notices VALUES (NULL, 1, 1767225601, ?)", json.dumps(lacking))
        await room.restart(downtime=30)

        stored = str([room.sql(f"SELECT * FROM {name}") for (name,) in room.sql("SELECT name FROM sqlite_sequence")])
        stored += str(room.sql("SELECT * FROM term_summaries"))
        assert not re.findall(r"imes table|Division|From your|coin toss|Crossing|Carrying|Within|Missing|View ", stored)
        roster = private(await room.teach("class roster"))
        assert "**Cleo** · deck: Times tables" in roster
        assert "Give me View Channel there" in roster
        assert "**Deck:** Division facts" in private(await room.teach("class setup"))
        assert "**20 cards** right, from **7 times table**, over at least **2 days**" in said(
            await room.slash(ada, "homework")
        )
        assert "Practice · From your teacher" in said(await room.slash(ada, "practice"))
        assert "Practice · Missing numbers" in said(await room.slash(hana, "practice"))
        assert "9 right answers · reached Crossing zero" in said(await room.slash(ada, "stats"))


async def test_a_deck_that_a_class_imported_under_a_built_in_name_stays_its_own(before_upgrade):
    async with before_upgrade(1) as room:
        sql(room.bot.db.path, """INSERT INTO decks VALUES (1, 'timestables', 'Times tables', '[[4,"+",4]]')""")
        sql(room.bot.db.path, "UPDATE players SET deck = 'Times tables' WHERE name = 'Hana'")
        await room.restart()
        assert "4 + 4 = ?" in said(await room.slash(room.students[7], "practice"))
        assert "1 setting that used it" in private(await room.teach("deck delete", name="Times tables"))


async def test_a_live_match_keeps_each_players_extra_time_and_level(before_upgrade):
    async with before_upgrade(2) as room:
        seats = "'$.extra_time', json('[1, 1.5]'), '$.dealt_to', json('[[0,false,false],[4,true,false]]')"
        sql(room.bot.db.path, f"UPDATE matches SET state = json_set(state, {seats}) WHERE id = 1")
        await room.restart()
        game = (await room.bot.db.run(matches.get, 1)).game
        assert [(seat.extra_time, seat.taught) for seat in game.seats] == [(1, False), (1.5, True)]


@pytest.mark.parametrize(
    ("deck", "right"),
    [
        ('{"type":"level","rung":0,"review":true}', 4),
        ('{"type":"topic","rung":2}', 1),
        (
            '{"type":"range","name":"integers","title":"","top":10,"operations":["+","-"],"integers":true,"seconds":30}',
            3,
        ),
        (
            '{"type":"range","name":"within-10","title":"","top":10,"operations":["+","-"],"integers":false,"seconds":30}',
            1,
        ),
        ('{"type":"listed","name":"Ünit 1","cards":[[6,"×",7,2],[8,"+",7,2]],"seconds":30}', 2),
    ],
)
async def test_homework_that_was_under_way_in_format_2_keeps_its_work(before_upgrade, deck, right):
    async with before_upgrade(2) as room:
        path, cleo = room.bot.db.path, room.students[2]
        sql(path, "UPDATE homework SET deck = ?", deck)
        tried = [
            (2, "+", 3, "right"),
            (8, "+", 7, "right"),
            (2, "-", 5, "right"),
            (6, "×", 7, "right"),
            (8, "+", 7, "pass"),
        ]
        for card in tried:
            row = "NULL, 1, 5, NULL, 1767225605, '2026-01-01', 'practice', 1, ?, ?, ?, ?, NULL, 0, 3, 1, 1, 2"
            sql(path, f"INSERT INTO attempts VALUES ({row})", *card)
        await room.restart(downtime=30)
        screen = (await room.slash(cleo, "homework")).response
        assert f"{right} of 20 right, on 1 of 2 days" in text(screen)
        await room.slash(cleo, "resign")
        await cleo.click(screen, label="Start")
        await room.practise(cleo, 1)
        assert f"{right + 1} of 20 right" in said(await room.slash(cleo, "homework"))


async def test_a_holiday_and_a_teachers_practice_from_format_2_carry_on(before_upgrade):
    async with before_upgrade(2) as room:
        path = room.bot.db.path
        sql(path, "UPDATE classes SET holiday_weeks = 1")
        sql(path, "UPDATE homework SET weeks_off = 1")
        sql(
            path,
            """UPDATE learners SET state = json_set(state, '$.set_by_teacher', json('[[70,"+",7,2]]')) WHERE id = 8""",
        )
        await room.restart(downtime=30)
        assert "70 + 7 = ?" in said(await room.slash(room.students[7], "practice"))
        for weeks_set in (1, 2):
            await room.wait(7 * 86_400)
            assert room.count("homework", "status IN ('open', 'closed')") == weeks_set
        assert not room.showing("The week's leaderboard")


async def test_the_upgrade_gives_every_stored_answer_the_skill_that_a_new_one_gets(before_upgrade):
    numbers = [*range(-22, 23), 35, 48, 52, 65, 99, 100, 101]
    cards = [Sum(a, op, b) for a in numbers for b in numbers for op in "+-"]
    cards += [Sum(6, "+", 2, Blank.FIRST)]
    factors = [(a, b, blank) for a in range(-2, 15) for b in range(-2, 15) for blank in Blank]
    cards += [Sum(a, "×", b, blank) for a, b, blank in factors]
    cards += [Sum(a * b, "÷", b, blank) for a, b, blank in factors if b]
    async with before_upgrade(2) as room:
        with closing(sqlite3.connect(room.bot.db.path)) as connection, connection:
            connection.execute("DELETE FROM attempts")
            row = "NULL, 1, 5, NULL, 1, '1970-01-01', 'practice', 1, ?, ?, ?, 'pass', NULL, 0, 3, 1, 1, ?"
            connection.executemany(f"INSERT INTO attempts VALUES ({row})", [(c.a, c.op, c.b, c.blank) for c in cards])
        await room.restart()
        assert room.sql("SELECT skill FROM attempts ORDER BY id") == [(skill_of(card).key,) for card in cards]
        assert room.sql("SELECT sum(passes) FROM tallies") == [(len(cards),)]


async def knowledge_of(room, player_id):
    return await room.bot.db.scan(lambda tx: levels.peek(tx, tx.get(Player, player_id)).knowledge)


@pytest.mark.parametrize("rung", range(9))
async def test_a_level_from_the_ladder_keeps_its_place_and_the_cards_that_were_to_come_back(before_upgrade, rung):
    missed = [Sum(8, "×", 7), Sum(56, "÷", 8), Sum(15, "-", 7), Sum(63, "-", 29), Sum(3, "+", 7, Blank.SECOND)]
    tries = [*((card, 0) for card in missed), (Sum(1, "+", 2), 0), *[(Sum(1, "+", 2), 3)] * 2]
    async with before_upgrade(2) as room:
        path, hana = room.bot.db.path, room.students[7]
        level = {"rung": rung, "best": rung, "mastered": max(0, rung - 1), "cards": 90, "since_best": 200}
        sql(path, "DELETE FROM attempts WHERE player_id = 8")
        for card, typed in tries:
            row = "NULL, 1, 8, NULL, 1, '1970-01-01', 'practice', 1, ?, ?, ?, ?, ?, 0, 3, 1, 1, ?"
            mark = "right" if typed else "wrong"
            sql(path, f"INSERT INTO attempts VALUES ({row})", card.a, card.op, card.b, mark, typed, card.blank)
        changes = "'$.level', json(?), '$.to_celebrate', json('true'), '$.seen_up_to[1]', 9999"
        sql(path, f"UPDATE learners SET state = json_set(state, {changes}) WHERE id = 8", json.dumps(level))
        pile = json.dumps({"deck": {"type": "level", "rung": rung, "review": True}}, separators=(",", ":"))
        sql(path, "UPDATE practices SET state = json_set(state, '$.pile', json(?)) WHERE id = 2", pile)
        await room.restart()

        knowledge = await knowledge_of(room, 8)
        assert knowledge.can_do == list(MAP[:rung])
        assert {key: fact.card for key, fact in knowledge.facts.items()} == {fact_of(card): card for card in missed}
        await room.wait(5)
        assert "Practice · Your level" in said(await room.slash(hana, "pass"))


def in_format_3(room, shown, **knowledge):
    """Hana has had ten cards of each of these right, and this is what format 3 made of her."""
    path = room.bot.db.path
    sql(path, "DELETE FROM attempts WHERE player_id = 8")
    for skill in shown:
        for card in Random(1).sample(skill.cards, 10):
            row = "NULL, 1, 8, NULL, 1767225000, '2025-12-31', 'practice', 1, ?, ?, ?, 'right', ?, 0, 3, 1, ?, ?, 0"
            sql(
                path,
                f"INSERT INTO attempts VALUES ({row})",
                card.a,
                card.op,
                card.b,
                card.answer,
                card.blank,
                skill.key,
            )
    state = "json_set(state, '$.knowledge', json_patch(json_extract(state, '$.knowledge'), ?))"
    sql(path, f"UPDATE learners SET state = {state} WHERE id = 8", json.dumps(knowledge))


def level_at(behind, cards):
    return {"adding-and-subtracting": {"behind": behind, "cards": cards, "right": cards, "telling": 12}}


async def test_a_teachers_move_and_a_students_stars_outlast_the_rebuilding(before_upgrade):
    async with before_upgrade(3) as room:
        starred = {"within-10": ["++++++++++", True, 2, 1767000000, 0, 0, 0]}
        in_format_3(room, MAP[:5], cards=50, levels=level_at("teens", 25), skills=starred)  # just moved down
        sql(room.bot.db.path, "UPDATE players SET deck = 'teens' WHERE id = 8")
        await room.restart()
        stats = said(await room.slash(room.students[7], "stats"))
        assert "🟩 Within 10 ⭐⭐\n🟩 Teens\n🟨 Crossing ten\n⬜ Two digits" in stats
        assert "**Teens**, which your teacher chose" in stats


async def test_a_level_that_a_move_between_classes_overwrote_is_repaired(before_upgrade):
    async with before_upgrade(3) as room:
        in_format_3(room, MAP, cards=36, levels=level_at("within-10", 36))
        await room.restart()
        assert {MAP[4], MAP[8], MAP[17]} <= set((await knowledge_of(room, 8)).can_do)


async def test_homework_from_format_3_keeps_its_marks_and_goes_on_every_week(before_upgrade):
    async with before_upgrade(3) as room:
        days = ["2026-01-01", "2026-01-02"]
        work = {
            "Ada": {"right": 22, "tries": 30, "days": days, "last_right": 1767225605},
            "Ben": {"right": 20, "tries": 20, "days": days, "last_right": 1767830405},
            "Cleo": {"right": 5, "tries": 9, "days": days[:1], "last_right": 1767225605},
            "Dev": {"excused": True},
        }
        for name, done in work.items():
            insert = "INSERT INTO homework_done SELECT id, 1, ? FROM players WHERE name = ?"
            sql(room.bot.db.path, insert, json.dumps(done), name)
        await room.restart(downtime=30)
        await room.wait(6.5 * 86_400)
        assert len(room.showing("Homework is due")) == 1
        await room.wait(86_400)
        book = {name.replace("Benjamin", "Ben"): row for name, row in (await gradebook(room)).items()}
        first = next(column for column in book["Ada"] if column.startswith("Homework due"))
        assert [book[name][first] for name in work] == ["100", "100", "25", "excused"]
        status = await room.every_page(room.teacher, await room.teach("class homework status"))
        assert "finished it late: Benjamin\n" in status
        assert "first time" not in status  # which format 3 did not count
        assert room.count("homework", "status IN ('open', 'closed')") == 2


async def test_a_card_that_had_its_hint_in_format_3_is_still_helped(before_upgrade):
    async with before_upgrade(3) as room:
        ada = room.students[0]
        sql(room.bot.db.path, "UPDATE practices SET state = json_set(state, '$.help', 'hint') WHERE id = 1")
        await room.restart()
        assert room.count("attempts", "mark = 'hint'") == 1  # Hana's, of which only the time was kept
        before = await points(room, ada)
        await room.slash(ada, "practice")
        assert "Card 4 of 10" in said(await room.slash(ada, "answer", value="7"))
        assert await points(room, ada) == before
        assert "Ada" in await gradebook(room)


async def test_a_right_answer_that_earned_no_point_in_format_3_changes_no_past_week(before_upgrade):
    async with before_upgrade(3) as room:
        row = "NULL, 1, 4, NULL, 1767225605, '2026-01-01', 'practice', 1, 1, '+', 1, 'right', 2, 0, 3, ?, 2, '', 0"
        sql(room.bot.db.path, "DELETE FROM attempts WHERE player_id = 4")
        for scores in (1, 0, 0):
            sql(room.bot.db.path, f"INSERT INTO attempts VALUES ({row})", scores)
        await room.restart()
        assert "1 point" in await points(room, room.students[0])


async def test_format_4s_questions_starter_and_checks_carry_on(before_upgrade):
    async with before_upgrade(4) as room:
        fay, hana = room.students[5], room.students[7]
        await room.restart(downtime=30)
        assert "It is not 0.1. Try again." in said(await room.slash(hana, "practice"))
        assert "of 5 right" in said(await fay.click(post_of(room, "Starter"), label="My result"))
        assert len(await take_check(room, fay)) == 5
        assert "**5.0 → 10.0** of 10" in text(await close(room))
