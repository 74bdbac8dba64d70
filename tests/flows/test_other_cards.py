import io

import openpyxl
import pytest

from tests.flows.kit import form_text, give_deck, private, said


@pytest.mark.parametrize(
    ("typed", "shown", "right", "slip", "hint", "working", "skill"),
    [
        ("6 x 7", "6 × 7 = ?", 42, 13, "You added", "**35 + 7 = 42**", "6 to 9 times tables"),
        ("56 / 8", "56 ÷ 8 = ?", 7, 48, "You subtracted", "**56 − 40 = 16**", "Division facts"),
        ("3 + _ = 10", "3 + ? = 10", 7, 13, "in the gap", "**10 − 3 = 7**", "Missing numbers"),
    ],
)
@pytest.mark.slow
async def test_a_card_of_another_kind_works_wherever_a_deck_does(room, typed, shown, right, slip, hint, working, skill):
    ada, ben = room.students[:2]
    assert "from column A" in private(await give_deck(room, [typed]))
    await room.teach("class setup", deck="Mine")
    await room.teach("class homework set", right=5, deck="Mine")
    await room.start(ada, ben, deck="Mine")
    await room.restart()
    assert f"# {shown}\n" in room.board.text
    assert f"# {shown}\n" in form_text(await room.tap(ada, room.message, 5))
    await room.fill_in(ada, room.message, "5", right)
    assert "Took square 5" in room.board.text
    await room.slash(ben, "resign")

    assert shown in said(await room.slash(ada, "practice", deck="Mine"))
    for _ in range(3):
        await room.wait(1)
        assert hint in said(await room.slash(ada, "answer", value=str(slip)))
        screen = said(await room.slash(ada, "answer", value=str(slip)))
        assert working in screen
        await room.through_the_help(ada, screen)
    report = private(await room.teach("class report"))
    assert f"**{skill}:** 1 of 4 right" in report
    assert "Ada (3 of 4)" in report
    file = (await room.teach("class export")).response.attachments[0]
    rows = list(openpyxl.load_workbook(io.BytesIO(await file.read()))["Answers"].values)
    assert {shown.removesuffix(" = ?"), right, slip, skill} <= set(rows[-1])

    await ada.click((await room.slash(ada, "homework")).response, label="Start")
    assert "1 of 5 right" in said(await room.slash(ada, "answer", value=str(right)))


async def test_times_tables_are_built_in(room):
    ada = room.students[0]
    assert "10 of 10 right" in await room.practise(ada, 10, deck="7-times-table")
    assert room.sql("SELECT DISTINCT op, b FROM attempts") == [("×", 7)]
    await room.slash(ada, "tictac play", computer="hard", deck="times-tables")
    await room.play_out()
    assert room.count("attempts", "op != '×' OR mark != 'right'") == 0
    assert "Missing numbers · 800 cards" in said(await room.teach("deck show", name="missing-numbers"))


async def test_a_decks_preview_shows_its_gaps(room):
    shown = private(await give_deck(room, ["3 + ? = 10", "4 + 5"]))
    assert "3 + ? = 10 → 7\n4 + 5 = 9" in shown


async def test_going_over_a_missing_number_shows_which_was_missing(room):
    ada, ben = room.students[:2]
    await give_deck(room, ["3 x ? = 9"])
    await room.start(ada, ben, deck="Mine")
    await room.turn(off=1)
    await room.slash(ada, "resign")
    assert "### 3 × ? = 9 → 3\n*You said 4." in private(await ada.click(room.message, label="Review"))
