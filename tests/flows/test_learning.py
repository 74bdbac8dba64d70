import csv
import io

import discord
import openpyxl
import pytest
from PIL import Image

from tests.flows.kit import give_deck, private, refused, said, text
from tests.reading import Board


async def answer_practice(room, who, *values):
    for value in values:
        await room.try_once(who, value, deck="Mine")


async def test_practice_is_ten_private_untimed_cards_that_outlive_a_restart(room):
    ada = room.students[0]
    screen = (await room.slash(ada, "practice")).response
    for card in range(10):
        if card == 5:
            await room.restart(downtime=3600)
        answer = Board(text(screen), {}).answer
        await (room.give_up(ada, screen) if card == 9 else room.fill_in(ada, screen, "Answer", answer))
    assert screen.ephemeral
    assert room.messages() == []
    assert "9 of 10 right" in text(screen)
    assert room.sql("SELECT DISTINCT game, solo FROM attempts") == [("practice", 1)]
    await ada.click(screen, label="Ten more")
    form = await ada.click(screen, label="Answer")
    await ada.click(screen, label="Show me")
    refused(await ada.submit_modal(form, {"value": "1"}), "earlier card")


async def test_a_fact_missed_in_a_match_comes_back_in_practice(room):
    ada, ben = room.students[:2]
    await give_deck(room, ["63 - 29"])
    await room.start(ada, ben, deck="Mine")
    assert "63 − 29 = 34" in said(await room.slash(ada, "answer", value="46"))
    await room.slash(ada, "resign")
    await room.practise(ada, 30, deck="carrying-and-borrowing")
    assert room.count("attempts", "a = 63 AND b = 29 AND game = 'practice'") >= 1


@pytest.mark.slow
async def test_the_report_shows_who_played_what_was_missed_and_repeated_slips(room):
    ada, ben, cleo, dev = room.students
    await give_deck(room, ["8 - (-4)"])
    await room.teach("class student", student=dev, real_name="Devika Rao")
    await answer_practice(room, ada, 12, 4, 4, 4, None)
    await answer_practice(room, ben, 12, 12, 12, 4)
    await answer_practice(room, room.teacher, 4, 4, 4)
    await room.slash(cleo, "tictac play", computer="hard", deck="Mine")
    await room.wait(34)

    reply = await room.teach("class report", period="today")
    report = private(reply)
    assert "9 cards tried\n4 right · 4 wrong · 1 pass · 1 timeout · 44% right" in report
    assert "2 of 4 on the roster played\nNot played: Cleo, Devika Rao" in report
    assert "**8 − (−4) = 12**\n4 wrong, 1 pass, 1 timeout" in report
    assert "Drops one of two minus signs\nSuch as 8 − (−4) → 4\nAda (3 of 4)\n" in report
    assert "Teacher" not in report
    assert Image.open(io.BytesIO(await reply.response.attachments[0].read())).format == "PNG"

    single = private(await room.teach("class report", student=ada))
    assert all(part in single for part in ("20% right", "Drops one", "**Subtracting a negative:** 1 of 5 right"))
    assert not [name for name in ("Ben", "Cleo", "Dev") if name in single]

    await room.slash(cleo, "resign")
    await room.wait(86_400)
    periods = ("today", "this week", "the term")
    assert ["44% right" in said(await room.teach("class report", period=p)) for p in periods] == [False, True, True]
    await room.wait(86_400)
    assert "last week\n*1 Jan – 2 Jan*\n## 9 cards" in said(await room.teach("class report"))
    await answer_practice(room, ben, 4, 4)
    reply = await room.teach("class report")
    assert "last week" in text(reply.response)
    assert "this week\n*2 Jan – now*\n## 2 cards tried\n0 right · 2 wrong\n" in private(
        await room.teacher.click(reply.response, label="This week")
    )
    await answer_practice(room, ben, *[4] * 7)
    assert "this week\n*2 Jan – now*\n## 9 cards tried\n0 right · 9 wrong · 0% right" in said(
        await room.teach("class report")
    )


async def test_slips_are_ranked_by_how_often_they_are_made_and_a_teacher_can_untick_a_name(room):
    ada, ben, cleo, dev = room.students
    await give_deck(room, ["8 - (-4)"])
    await answer_practice(room, ada, 12, 12, 4, 4, 4)
    await answer_practice(room, ben, 4, 4, 4)
    await answer_practice(room, cleo, 12, 12, 12, 4, 4, 4)
    await answer_practice(room, dev, 4)
    report = (await room.teach("class report")).followups[0]
    assert "→ 4\nBen (3 of 3), Ada (3 of 5)\n" in text(report)
    form = await room.teacher.click(report, label="Set practice: Drops one of two minus signs")
    names = form.modal["components"][-1]["component"]
    assert [(option["label"], option["default"]) for option in names["options"]] == [("Ben", True), ("Ada", True)]
    assert "next for Ben." in said(await room.teacher.submit_modal(form, {"students": [str(ben.id)]}))
    assert ["From your teacher" in said(await room.slash(who, "practice")) for who in (ada, ben)] == [False, True]


async def test_a_long_export_goes_on_in_more_files(room, monkeypatch):
    monkeypatch.setattr("bot.files.export.ANSWERS_A_FILE", 3)
    await room.practise(room.students[0], 7)
    reply = await room.teach("class export")
    files = [await message.attachments[0].read() for message in (reply.response, *reply.followups)]
    books = [openpyxl.load_workbook(io.BytesIO(file)) for file in files]
    assert [book["Answers"].max_row - 1 for book in books] == [3, 3, 1]
    assert books[0]["Students"]["D2"].value == 7


async def test_the_export_keeps_numbers_as_numbers_and_everything_else_as_text(room):
    names = ["=HYPERLINK(1)", "7-3", "Zoë;=1", "@x", "TRUE", "May 5", "March2011", "Mary2011"]
    await give_deck(room, ["-5 + 3"])
    students = [room.add_student(name) for name in names]
    for student in students:
        await answer_practice(room, student, -2, 8)
    await room.win(*room.students[1:3])
    reply = (await room.teach("class export")).response
    workbook, gradebook = [await attachment.read() for attachment in reply.attachments]
    assert reply.ephemeral

    book = openpyxl.load_workbook(io.BytesIO(workbook))
    assert book.sheetnames == ["Students", "Answers", "Results"]
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]
    rows = {row[0]: row for row in book["Students"].values}
    assert [rows[s.name][2:8] for s in students] == [(str(s.id), 1, 1, 0, 0, None) for s in students]
    assert list(book["Answers"].values)[2][6:10] == ("-5 + 3", -2, 8, "wrong")
    assert [row[5:7] for row in book["Results"].values][1:] == [("Cleo", "win"), ("Ben", "loss")]

    assert gradebook.startswith(b"\xef\xbb\xbf")
    rows = {row[0]: row for row in csv.reader(io.StringIO(gradebook.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)}
    shown = {"Mary2011": "Mary2011", "Zoë;=1": "Zoë; =1"}
    for student in students:
        assert rows[shown.get(student.name, f"'{student.name}")][2:5] == [f"'{student.id}", 1, 1]


async def test_a_deck_is_imported_listed_shown_used_and_deleted_under_a_live_match(room):
    ada, ben, cleo, _ = room.students
    assert "**2 cards**" in private(await give_deck(room, ["30 + 5", "30 - 5"], "Week **3**"))
    refused(await give_deck(room, ["1+1"], "week **3**"), "replace")
    refused(await give_deck(room, ["1+1"], "Within 20"), "built-in")
    assert "Week \\*\\*3\\*\\* · 2 cards" in private(await room.teach("deck list"))
    assert "30 − 5 = 25" in private(await room.teach("deck show", name="week **3**"))
    [choice] = await ada.autocomplete(room.channel, "tictac play", "deck", "week")
    await room.teach("class setup", deck=choice["value"])
    await room.teach("class student", student=cleo, deck=choice["value"])
    await room.start(ada, ben)
    assert "2 settings" in private(await room.teach("deck delete", name=choice["value"]))
    await room.restart()
    await room.play_out()
    assert room.sql("SELECT DISTINCT a FROM attempts") == [(30,)]
    await room.slash(cleo, "tictac play", computer="easy")
    assert room.board.answer <= 20


@pytest.mark.parametrize(
    ("file", "words"),
    [
        (("a.csv", b"Sum,Answer\n1+1,2\n7+5,13\n07-Mar,4\n"), "**Row 3** (7+5 \\| 13): The answer is wrong"),
        (("a.csv", b"1+1\n" + b"@everyone?\n" * 50), "Page 1 of 2"),
        (("a.csv", b"1" * (2**20 + 1)), "over 1 MB"),
        (("a.pdf", b"1+1"), ".csv"),
    ],
    ids=["wrong answer", "many bad rows", "too big", "wrong kind"],
)
async def test_a_bad_file_imports_nothing(room, file, words):
    refused(await room.teach("deck import", name="Bad", file=file), words)
    assert room.count("decks") == 0


@pytest.mark.parametrize("options", [{"together": True}, {"computer": "easy", "seconds": 0}])
async def test_answer_goes_to_whichever_they_turned_to_last_whatever_is_typed(room, options):
    ada = room.students[0]
    await give_deck(room, ["600 + 11", "600 + 22", "600 + 33", "600 + 44"])
    await room.slash(ada, "tictac play", **options)
    before = room.board.text
    await room.slash(ada, "practice", deck="Mine")
    assert "Try again" in private(await room.slash(ada, "answer", value=str(room.board.answer)))
    assert "Here is how" in private(await room.slash(ada, "pass"))
    assert room.sql("SELECT game, mark, helped FROM attempts") == [("practice", "wrong", 0), ("practice", "pass", 1)]
    assert room.board.text == before
    await room.slash(ada, "board")
    await room.slash(ada, "answer", value="611")
    assert "Not this time" in room.board.text
    assert room.count("attempts", "game = 'practice'") == 2


async def test_counting_upwards_with_a_match_open_earns_next_to_nothing(room):
    ada = room.students[0]
    await room.slash(ada, "tictac play", together=True)
    screen = said(await room.slash(ada, "practice", deck="crossing-ten"))
    while "of 10 right" not in screen:
        for value in range(21):
            screen = said(await room.slash(ada, "answer", value=str(value)))
            await room.wait(1)
            if "Take your time" in screen or "of 10 right" in screen:
                break
    assert room.sql("SELECT mark, count(*) FROM marked GROUP BY 1") == [("wrong", 10)]


async def test_a_practice_card_waits_as_long_as_it_takes(room):
    ada = room.students[0]
    card = Board(said(await room.slash(ada, "practice")), {})
    await room.wait(3600)
    assert "Card 2 of 10" in private(await room.slash(ada, "answer", value=str(card.answer)))


async def test_a_student_who_only_timed_out_has_not_played_in_the_gradebook_either(room):
    await room.start(*room.students[:2])
    await room.wait(31)
    await room.turn()
    gradebook = await (await room.teach("class export")).response.attachments[1].read()
    rows = csv.DictReader(io.StringIO(gradebook.decode("utf-8-sig")))
    assert [(row["Name"], row["Timeouts"], bool(row["Last played"])) for row in rows] == [
        ("Ada", "1", False),
        ("Ben", "0", True),
    ]


async def test_a_rematch_says_when_its_deck_has_gone(room):
    ada, ben = room.students[:2]
    await give_deck(room, ["1 + 1"])
    await room.start(ada, ben, deck="Mine")
    await room.slash(ada, "resign")
    await room.teach("deck delete", name="Mine")
    refused(await room.slash(ada, "rematch"), "deck has been deleted")


async def test_a_file_is_let_go_as_soon_as_it_has_been_sent(room, monkeypatch):
    uploads, make = [], discord.File
    monkeypatch.setattr("discord.File", lambda *args, **named: uploads.append(make(*args, **named)) or uploads[-1])
    await room.win(*room.students[:2])
    await room.teach("class export")
    assert [upload.fp.closed for upload in uploads] == [True, True]
