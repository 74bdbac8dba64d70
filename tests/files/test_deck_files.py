import csv
import io
import zipfile
from datetime import date

import openpyxl
import pytest

from bot.files.decks.columns import CardColumns
from bot.files.decks.reader import read_deck as read
from bot.files.decks.rows import CardTable
from bot.rules.cards import MAP, Question, Sum
from bot.rules.cards.decks import MISSING_NUMBERS
from bot.rules.cards.worked_answers import worked_answer
from bot.rules.refusal import Refusal

DECK = (Sum(7, "+", 5), Sum(7, "-", 3), Sum(-3, "-", -4))
ROWS = [("7 + 5 =", "12.0"), ("7 – 3", "4"), ("-3-(-4)", "1")]


def read_deck(name, data, *said, **sign):
    reading = read(name, data, *said, **sign)
    assert not isinstance(reading, CardTable), "it asked"
    assert not reading.unusable
    return tuple(reading.cards)


def solved(text, *said, name="a.csv", **sign):
    return [card.solved for card in read_deck(name, text.encode(), *said, **sign)]


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def faults(name, data):
    return {row.number: cause for row, cause in read(name, data).unusable}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
@pytest.mark.parametrize("separator", ",;\t")
def test_a_file_as_teachers_save_it_gives_the_clean_deck(encoding, separator):
    tops = [
        [],
        [("SUM", "answer")],
        [("Révision 7B, week 3 – 4",), ("", ""), ("Question", "Answer")],
        [("Facts 1-20",)],
    ]
    for top in tops:
        for end in {"cp1252": ["\n", "\r\n"], "mac_roman": ["\r"]}.get(encoding, ["\n", "\r\n", "\r"]):
            for width in (1, 2):
                text = end.join(separator.join(row[:width]) for row in [*top, ROWS[0], ("", ""), *ROWS[1:], ("",)])
                assert read_deck("deck.CSV", text.encode(encoding)) == DECK


@pytest.mark.parametrize(
    "text",
    [
        "7+5=12\n7−3 = ?\n(-3) - (-4) = ___",
        "1. 7+5\n2) 7-3\n3. -3 - -4",
        'sep=;\n\'7+5;12,0\n="7-3";4\n-3-(-4);+1',
        "No.,Sum,Notes,Answer\n1,7+5,easy,12\n2,7-3,,\n3,-3-(-4),hard,1",
        "Answer,Sum\n12,7+5\n4,7-3\n1,-3-(-4)",
        "Sum,Notes\n7+5,easy\n7-3,\n-3-(-4),hard",
        ',,\n,"7 + 5", "12"\n,7-3,4\n,-3-(-4),1',
        "Sum;Answer\n7 + 5 =;12\n7 - 3 =;\n-3-(-4) = ?;1",
        "7 + 5 =\t12\teasy\n7 - 3 =\t4\teasy\n-3-(-4) =\t1\thard",
        "Question,% correct,Answer\n7+5,80,12\n7-3,75,4\n-3-(-4),20,1",
        "7+5,1.20E+01\n7-3,4E+00\n-3-(-4),1.0E+00",
        "Sum,Level\n7+5,1\n7-3,2\n-3-(-4),3",
        "Year 9 maths,2025-26\n10/5/2025\nSum,Answer\n7+5,12\n7-3,4\n-3-(-4),1",
        "7B\n2025-26\nMarch 2026\n7+5\n7-3\n-3-(-4)",
        "# Exported: 2025-01-25\nSum,Answer\n7+5,12\n7-3,4\n-3-(-4),1",
        "Aufgabe;Lösung\n7+5;12\n7-3;4\n-3-(-4);1",
        "7+5\t=\t12\n7\xa0-\xa03\t=\t4\n-3-(-4)\t=\t1",
    ],
)
def test_sums_as_teachers_type_them(text):
    assert read_deck("deck.txt", text.encode()) == DECK


@pytest.mark.parametrize("title", ["Deck 1", "Set 2", "Marks 10", "Junior 2", "Decimals 3", "Deck-1", "2 Sets"])
def test_a_title_that_begins_like_a_month_is_a_title(title):
    assert read_deck("deck.txt", f"{title}\n7+5\n7-3\n-3-(-4)".encode()) == DECK


@pytest.mark.parametrize("heading", ["Answer", "Correct", "Correct answer", "Key", "Result"])
def test_an_answer_column_is_checked_however_wrong_it_is(heading):
    assert list(faults("a.csv", f"Sum,{heading}\n7+5,13\n7-3,5\n1+1,2".encode())) == [2, 3]


def test_commas_in_numbers_are_never_misread():
    assert read_deck("a.txt", b"1,200 + 5\n2,000 - 1") == (Sum(1200, "+", 5), Sum(2000, "-", 1))
    assert read_deck("a.txt", b"600+5,605") == (Sum(600, "+", 5),)
    assert list(faults("a.txt", b"600+5,605\n600+5,606")) == [2]
    assert isinstance(read("a.csv", b"Sum,Answer\n1,200 + 5"), CardTable)
    for top in (b"", b"Adding, week 3\n"):
        assert "commas out" in str(faults("a.csv", top + b"1,200 + 5"))
    assert list(faults("a.csv", b"Sum,Topic,Total\n7+5,add,13")) == [2]


def test_a_workbook_gives_the_clean_deck():
    rows = [
        (),
        (None, "My deck"),
        (None, "Sum", "Answer"),
        (None, "7+5", 12.0),
        (),
        (None, "7 – 3", 4),
        (None, "-3-(-4)"),
    ]
    assert read_deck("deck.xlsx", workbook([("Read me",)], rows)) == DECK


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("7+5,13", "7 + 5 = 12, but the file has 13"),
        ("7+5=13", "7 + 5 = 12, but the file has 13"),
        ("07-Mar,4", "holds a date"),
        ("Mar-07", "holds a date"),
        ("3/7/2026,4", "holds a date"),
        ("2026-03-07", "holds a date"),
        ("7 Mar,4", "holds a date"),
        ("07/mar", "holds a date"),
        ("07. Mrz", "holds a date"),
        ("03-févr.", "holds a date"),
        ("set-12", "holds a date"),
        ("7+5,1.25E+01", "has 12.5"),
        ("1/2 + 1/4,2/6", "I get 3/4, but the file has 2/6"),
        ("2 + 3 × 4,20", "I get 14"),
        ("7²,14", "7² = 49"),
        ("√81,8", "√81 = 9"),
        ("Is 7 > 3?,yes", "not one number"),
        ("Simplify x + 2x?,3x", "not one number"),
        ("What is half of 1?,01-Feb", "holds a date"),
        ("x" * 200 + "?,1", "up to 200"),
        ("1/2,1/2", "one number"),
        ("9^9^9?", "no answer"),
        ("5 / 0,0", "divides by 0"),
        ("7月3日", "holds a date"),
        ("7 + 5 twelve", "no answer"),
        ("l2 + 5", "no answer"),
        ("- 7 + 5", "bullet or a minus"),
        ("-2,-2", "one number"),
        ("#NAME?", "formula"),
        ("7 / 0", "divides by 0"),
        ("0 x ? = 0", "no answer"),
        ("2 x ? = 7", "no answer"),
        ("? ÷ 0 = 3", "no answer"),
        ("3 + ? = 10,13", "3 + 7 = 10, but the file has 13"),
        ("Half of 10 - 4", "no answer"),
        ("Double 3-8", "no answer"),
        ("Subtract 3 from 10", "no answer"),
        ("What is 4 less than 9?", "no answer"),
        ("Round 49 + 32 to the nearest ten", "no answer"),
        ("Tom has 9 sweets and eats 4. How many are left?", "no answer"),
        ("<img src=a.png> + 1,3", "picture"),
        ("5 + 1,200", "commas out"),
        ("600 + 500,1,100", "commas out"),
    ],
)
def test_a_bad_row_is_reported_by_number_even_where_a_title_could_be(row, cause):
    two = "1+1,2\n2+2,4"
    for text, number in ((f"{row}\n{two}", 1), (f"Sum,Answer\n{row}\n{two}", 2), (f"Title\n\n{two}\n{row}", 5)):
        [(found, why)] = faults("a.csv", text.encode()).items()
        assert found == number
        assert cause in why


def test_a_date_in_a_workbook_is_reported_by_its_row():
    assert "holds a date" in faults("a.xlsx", workbook([(), ("1+1",), (date(2026, 3, 7), 4)]))[3]


def test_a_stray_quotation_mark_cannot_swallow_cards():
    assert list(faults("a.csv", b'"My deck\n1+1\n2+2"\n3+3')) == [1]


def packed(content):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/sharedStrings.xml", content)
    return file.getvalue()


@pytest.mark.parametrize(
    ("name", "make", "words"),
    [
        ("a.csv", lambda: b"1+1\n" * 2001, "more than 2,000"),
        ("a.csv", lambda: b"1+1\n" * 200_000, "more than 2,000"),
        ("a.csv", lambda: b"", "no cards"),
        ("a.csv", lambda: b"Sum,Answer\n", "no cards"),
        ("a.csv", lambda: workbook([("1+1",)]), "not a text file"),
        ("a.xlsx", lambda: b"1+1", "cannot open"),
        ("a.xlsx", lambda: packed("<x/>"), "cannot open"),
        ("a.xlsx", lambda: packed(" " * 11 * 2**20), "unpacks to over 10 MB"),
        ("a.xlsx", lambda: workbook([("1+1",), *[{"XFD": 1}] * 40]), "500,000 cells"),
        ("a.xlsx", lambda: workbook([("1+1",)], [("2+2",)]), "More than one sheet"),
    ],
)
def test_a_file_past_a_limit_or_of_the_wrong_kind_is_refused(name, make, words):
    with pytest.raises(Refusal, match=words):
        read_deck(name, make())


def test_two_thousand_cards_are_allowed():
    assert len(read_deck("a.csv", b"Sum\n" + b"1+1\n" * 2000)) == 2000


THREE = (Sum(6, "+", 7), Sum(15, "-", 9), Sum(8, "+", 8))


@pytest.mark.parametrize(
    ("text", "column", "checked"),
    [
        ("#separator:tab\n#deck column:2\na1\tSums\t6 + 7\t13\nb2\tSums\t15 - 9\t6\nc3\tSums\t8 + 8\t16", "C", 3),
        ("<div>6&nbsp;+ 7</div>\t<b>13</b>\n15 &minus; 9<br>\t6\n\\(8 + 8\\)\t16", "A", 3),
        ("6 + 7 = {{c1::13}}\n15 - 9 = {{c1::6}}\n8 + 8 = {{c1::16}}", "A", 3),
        ("6 + 7 =\n13\n\n15 - 9 =\n6\n\n8 + 8 =\n16", "A", 3),
        ("Q: 6 + 7\nA: 13\nQ: 15 - 9\nA: 6\nQ: 8 + 8\nA: 16", "A", 3),
        ("first,sign,second,answer\n6,+,7,13\n15,-,9,6\n8,+,8,16", "A", 3),
        ("What is 6 + 7?,13\nWork out 15 take away 9.,6\nWhat does 8 + 8 equal?,16", "A", 3),
        ("13\t6+7\n6\t15-9\n16\t8+8", "B", 3),
        ("Front\tBack\n6+7\t6 + 7 = 13\n15-9\t15 - 9 = 6\n8+8\t8 + 8 = 16", "A", 3),
        ("Warm-up\n6+7\n15-9\nRound 2\n8+8", "A", 0),
        ("Question,Answer 1,Answer 2,Correct Answer\n6+7,12,13,2\n15-9,6,5,1\n8+8,16,18,1", "A", 3),
        ("Question,A,B,Answer\n6+7,12,13,B\n15-9,6,5,A\n8+8,16,18,A", "A", 3),
        ("6+7,12,13,2\n15-9,6,5,1\n8+8,16,18,1", "A", 0),
        ("Question,Correct Answer,Incorrect Answer 1\n6+7,13,12\n15-9,6,5\n8+8,16,18", "A", 3),
        ("Quiz\n,Question - be brief,Answer 1,Time\n1,6+7,13,120\n2,15-9,6,20\n3,8+8,16,20\n4,,,\n5,,,20", "B", 3),
        ('"Our quiz\nto upload",,,\nQuestion #,Text,Answer 1,Seconds\n1,6+7,13,20\n2,15-9,6,20\n3,8+8,16,20', "B", 3),
        (
            "Text,Type,Option 1,Option 2,Correct Answer\n"
            "6+7,Multiple Choice,12,13,2\n15-9,Multiple Choice,6,5,1\n8+8,Multiple Choice,16,18,1",
            "A",
            3,
        ),
    ],
)
def test_quiz_templates_and_flash_card_exports(text, column, checked):
    reading = read("deck.txt", text.encode())
    assert read_deck("deck.txt", text.encode()) == THREE
    assert ("ABC"[reading.columns.question], reading.answers["checked"]) == (column, checked)


@pytest.mark.parametrize("text", ["Q,A\n6+7,13\n15-9,7\n8+8,16", "6+7\n13\n15-9\n7\n8+8\n16", "Q,A\n\n15-9,7"])
def test_a_wrong_key_is_found_in_any_layout(text):
    assert list(faults("a.csv", text.encode())) == [3]


@pytest.mark.parametrize(
    ("row", "question", "answer"),
    [
        ("6 x 7,42", "6 × 7 = ?", 42),
        ("6*-7", "6 × (−7) = ?", -42),
        ("What is 56 divided by 8?,7", "56 ÷ 8 = ?", 7),
        ("56/8", "56 ÷ 8 = ?", 7),
        ("3 + ? = 10,7", "3 + ? = 10", 7),
        ("Q,A\n3 + ? = 10,3 + 7 = 10", "3 + ? = 10", 7),
        (r"\(3 \cdot 4\),12", "3 × 4 = ?", 12),
        (r"$\sqrt{81}$", "√81 = ?", 9),
        ("7^2", "7² = ?", 49),
        ("__ - 4 = 9", "? − 4 = 9", 13),
        ("10 = 12 - □", "12 − ? = 10", 2),
        ("? × 6 = 42", "? × 6 = 42", 7),
        ("56,÷,?,=,8", "56 ÷ ? = 8", 7),
        ("Find the missing number: n ÷ 3 = 4", "? ÷ 3 = 4", 12),
    ],
)
def test_other_kinds_of_card(row, question, answer):
    [card] = read_deck("a.csv", row.encode())
    assert isinstance(card, Sum)
    assert (card.question, card.answer) == (question, answer)


def test_a_spreadsheet_is_not_blamed_for_a_text_files_number():
    assert "spreadsheet" not in faults("a.txt", b"1+1\n2+2\n12\n3+3")[3]
    assert "spreadsheet worked it out" in faults("a.xlsx", workbook([("1+1",), ("2+2",), (12,), ("3+3",)]))[3]


def test_numbered_rows_are_not_taken_for_thousands_unless_nothing_says_so():
    assert len(read_deck("a.csv", b"#,Sum\n1,200 + 5\n2,300 + 4")) == 2
    assert len(read_deck("a.csv", b"1,200 + 5,205\n2,300 + 4,304")) == 2
    assert list(faults("a.csv", b"1,200 + 5,1205\n2,300 + 4")) == [1, 2]
    assert list(faults("a.csv", b"Sum,Notes\n5 + 1,200\n3 + 4,easy")) == [2]


@pytest.mark.parametrize(
    ("text", "cards", "checked"),
    [
        ("3,+,,=,10\n,+,4,=,9", ["3 + ? = 10", "? + 4 = 9"], 0),
        ("1,,+,4,=,9", ["? + 4 = 9"], 0),
        ("10,=,3,+,?", ["3 + ? = 10"], 0),
        ("Sum: 3-8\nSum: 9-2", ["3 − 8", "9 − 2"], 0),
        ("a) 7 + 5 =\n(2) 8 + 3\n7 Times CardTable\n• 7 x 2\nPage 1 of 2", ["7 + 5", "8 + 3", "7 × 2"], 0),
        ("Date,Sum,Notes,Answer\n12/3,7+5,-,12", ["7 + 5"], 1),
        ("Question,Answer,Answer explanation\n9+4,13,10 + 3 = 13", ["9 + 4"], 1),
        ("Sum,Points\n7+5,1\n0+1,1", ["7 + 5", "0 + 1"], 0),
        ("Sum,Answer\n7+5,____\n8+3,?", ["7 + 5", "8 + 3"], 0),
        ("7+5\nAnswer 12\n8+3\nAnswer 11", ["7 + 5", "8 + 3"], 2),
        ("Sum,Answer 1,Answer 2,Correct\n1+1,1,2,2\n2-1,1,3,1\n4+1,5,6,1", ["1 + 1", "2 − 1", "4 + 1"], 3),
    ],
)
def test_a_neighbouring_cell_does_not_change_a_card(text, cards, checked):
    reading = read("a.csv", text.encode())
    assert [str(card) for card in reading.cards] == cards
    assert (reading.answers["checked"], reading.unusable) == (checked, [])


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Q1 - 7 + 5", "bullet or a minus"),
        ("Q1-7+5", "bullet or a minus"),
        ("2x + 3 = 11", "no answer"),
        ("Question,Correct Answer,Incorrect Answer 1\n7+5,13,12", "answer is wrong"),
        ("7+5,13,easy", "answer is wrong"),
        ("1\n7+5\n2\n8+3", "one number"),
        *((f"{first}\n7+5", "") for first in ("3 lots of 4", "Take 3 off 10", "$5 - $3")),
    ],
)
def test_what_could_be_misread_or_dropped_is_refused(text, cause):
    assert cause in next(iter(faults("a.csv", text.encode()).values()))


def test_a_very_wide_row_is_refused():
    with pytest.raises(Refusal, match="more than 100 cells"):
        read_deck("a.csv", b"7+5" + b",1" * 20_000)


def test_every_card_that_we_deal_can_be_imported_even_at_the_top_of_a_file():
    for cards in [*(skill.cards for skill in MAP), MISSING_NUMBERS.cards]:
        some = cards[:: len(cards) // 40 + 1]
        assert read_deck("a.csv", "\n".join(f"{card},{card.answer}" for card in some).encode()) == some
        assert read_deck("a.txt", "\n".join(card.question for card in some).encode()) == some


def test_a_percentage_is_a_sum_wherever_its_working_comes_out():
    text = "\n".join(f"{part}% of {whole}" for part in (1, 5, 15, 20, 35, 120) for whole in (7, 35, 50, 80, 200))
    for card in read_deck("a.txt", text.encode()):
        assert isinstance(card, Question) or worked_answer(card).sums[-1].answer == card.answer


@pytest.mark.parametrize(
    ("question", "card"),
    [
        ("0.1 + 0.2", "0.1 + 0.2 = 0.3"),
        ("1/2 + 1/4", "1/2 + 1/4 = 3/4"),
        ("½ ÷ ¼", "1/2 ÷ 1/4 = 2"),
        ("1 1/2 * 3", "1 1/2 × 3 = 4 1/2"),
        ("2.5 / 0.4", "2.5 / 0.4 = 6.25"),
        ("2+3*4", "2 + 3 × 4 = 14"),
        ("(2 + 3) x 4", "(2 + 3) × 4 = 20"),
        ("-3^2 + 1", "−3² + 1 = −8"),
        ("2<sup>3</sup>/4", "2³/4 = 2"),
        (r"\(-\frac{1}{2} + 1\)", "−1/2 + 1 = 1/2"),
        (r"$\frac{3}{4}$ of 20", "3/4 of 20 = 15"),
        ("7 ÷ 2", "7 ÷ 2 = 3.5"),
        ("1 ÷ 3 + 1", "1 ÷ 3 + 1 = 4/3"),
        ("10000 + 1", "10000 + 1 = 10001"),
        ("Simplify 6/8", "Simplify 6/8 → 3/4"),
        ("1,+,2,+,3", "1 + 2 + 3 = 6"),
    ],
)
def test_plain_arithmetic_needs_no_answer(question, card):
    assert solved(question) == [card]


WORDS = [
    ("Solve 2x + 3 = 11", "x = 4", "Take 3 from each side"),
    ("It is −3°C, and gets 5 degrees warmer. What is it now?", "2°C", ""),
    ("ما هو نصف ٥؟", "2.5", ""),
    ("6 ÷ 2(1 + 2)", "9", ""),
    ("1/2 + 1/4", "0.75", ""),
]


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("header", [("Question", "Answer", "Hint"), None])
def test_questions_in_a_teachers_words(separator, header):
    rows = [header, *WORDS] if header else [row[:2] for row in WORDS]
    file = io.StringIO()
    csv.writer(file, delimiter=separator).writerows(rows)
    for name, data in (("a.csv", file.getvalue().encode()), ("a.xlsx", workbook(rows))):
        cards = read_deck(name, data)
        assert [str(card) for card in cards] == [row[0] for row in WORDS]
        assert [card.answer for card in cards] == [4, 2, "2.5", 9, "0.75"]
        assert cards[0].hint == (WORDS[0][2] if header else "")
        assert read(name, data).answers == {"checked": 1, "unchecked": 4}


def test_decimals_are_exact_in_a_workbook_and_with_a_decimal_comma():
    assert read_deck("a.xlsx", workbook([("0.1 + 0.2", 0.1 + 0.2)]))[0].answer == "0.3"
    assert solved("0,5 + 0,25;0,75\n1,5 × 3;4,5") == ["0,5 + 0,25 = 0,75", "1,5 × 3 = 4,5"]
    assert "thousands or decimals" in faults("a.csv", b"Wie weit?;1,125\nWie viel?;3")[1]
    assert "comma" in faults("a.csv", b"Q,A\nHalf of 1?,0,5\nHalf of 2?,1")[2]


@pytest.mark.parametrize(
    "text",
    [
        "Question,Answer 1,Answer 2,Time limit,Correct answer(s)\nHalf of 26?,12,13,20,2\nDouble 3?,6,5,20,1",
        "Question,Answer 3,Answer 2,Answer 1,Correct\nHalf of 26?,13,,12,3.0\nDouble 3?,5,,6,1.0",
        "Question,A,B,Answer\nHalf of 26?,12,13,B\nDouble 3?,6,5,a",
        "Question,Correct Answer,Option 1,Option 2\nHalf of 26?,Option 2,12,13\nDouble 3?,Option 1,6,5",
        "Question,Option A,Option B,Answer\nHalf of 26?,12,13,13\nDouble 3?,6,5,6",
        "Question,Correct Answer,Incorrect Answer 1,Incorrect Answer 2\nHalf of 26?,13,1,2\nDouble 3?,6,5,4",
        "Half of 26? A) 12 B) 13,B\nDouble 3? (a) 6 (b) 5,a",
        "Half of 26? 1) 12 2) 13,2\nDouble 3? 1) 6 2) 5,1",
        "Half of 26? A. 12 B. 13 Answer: B\nDouble 3? A. 6 B. 5 Answer: A",
        "Half of 26? A) 12 B) 13\nAnswer: B\nDouble 3? A) 6 B) 5\nAnswer: A",
    ],
)
def test_a_multiple_choice_row_gives_the_option_that_it_points_to(text):
    assert solved(text) == ["Half of 26? → 13", "Double 3? → 6"]


def test_an_options_number_is_never_taken_for_the_answer():
    for text, key in (("Half of 26?,12,13,2\nDouble 3?,6,5,1", 3), ("Half of 26?,2,12,13\nDouble 3?,1,6,5", 1)):
        assert isinstance(read("a.csv", text.encode()), CardTable)
        assert solved(text, CardColumns(0, key)) == ["Half of 26? → 13", "Double 3? → 6"]
    top = b"Question,Answer 1,Answer 2,Correct\n"
    assert "which of its options" in faults("a.csv", top + b"Half of 2?,2,1,2")[2]
    assert list(faults("a.csv", top + b'Even?,4,6,"1,2"\nOdd?,4,7,2\nPrime?,7,8,1')) == [2]
    assert solved("What is 7 + 5? A) 10 B) 12\nWhat is 2 + 2? 3 4 5") == ["7 + 5 = 12", "2 + 2 = 4"]


@pytest.mark.parametrize(
    ("text", "columns", "cards"),
    [
        ("Monday,Tuesday\n7+5,6+3", CardColumns(1), ["6 + 3 = 9"]),
        ("1+2,3,Tell me 4+5,9", CardColumns(2, 3), ["Tell me 4+5 → 9"]),
        ("Frage,Antwort,Hilfe\n6 + 6,12,Denk an 5 + 5", CardColumns(0, 1, 2), ["6 + 6 = 12"]),
        ("Half of 8?,4,Share it", CardColumns(0, 1, 2), ["Half of 8? → 4"]),
        ("0.5,1/2\n0.2,1/5", CardColumns(0, 1), ["0.5 = 1/2", "0.2 = 1/5"]),
        ("a,op,b,=,c\n6,plus,7,=,13", CardColumns(0, 4), ["6 + 7 = 13"]),
    ],
)
def test_the_teacher_is_asked_when_the_columns_are_not_plain(text, columns, cards):
    assert isinstance(read("a.csv", text.encode()), CardTable)
    assert solved(text, columns) == cards


def test_rows_of_numbers_need_a_sign_and_are_then_checked():
    assert isinstance(read("a.csv", b"7,8,56\n6,-7,-42"), CardTable)
    assert solved("7,8,56\n6,-7,-42", sign="×") == ["7 × 8 = 56", "6 × (−7) = −42"]
    assert len(read("a.csv", b"7,8,56\n2,2,4", sign="+").unusable) == 1


def test_every_row_is_a_card_or_is_named():
    reading = read("a.csv", "Week 3\nNo,Question,Answer\n1,7²,49\n2,,12\n3,Name this,square\nRound 2\n4,1+1,2".encode())
    assert len(reading.cards) == 2
    assert [row.number for row in reading.titles] == [1, 2, 6]
    assert [(row.number, cause[:17]) for row, cause in reading.unusable] == [
        (4, "It has no questio"),
        (5, "The answer is not"),
    ]


@pytest.mark.parametrize(
    "question",
    [
        "What is the median? 3 9 4 7 5",
        "Find the gradient between (0, 1) and (3, 2) as a fraction",
        "A car leaves town A. It drives 120 km in 2 hours to town B. Find its speed.",
        "Find the area. a: 3 cm b: 4 cm",
        "Find P(not A) if P(A) = 0.3",
        "Solve (1) x + y = 5 (2) x - y = 1 for x",
        "Round to 1 dp and write the answer: 3.46",
        "If a<b and b>2, smallest integer b?",
        "|3 - 8| + |1|",
    ],
)
def test_a_teachers_words_are_never_cut_or_changed(question):
    assert [card.question for card in read_deck("a.csv", f'Question,Answer\n"{question}",7'.encode())] == [question]


def test_a_workbooks_answer_is_what_its_teacher_sees():
    book, file = openpyxl.Workbook(), io.BytesIO()
    book.active.append(("Question", "Answer"))
    shown = {"25%": (0.25, "0%"), "2/5": (0.4, "# ?/?"), "−1 1/3": (-4 / 3, "# ?/?"), "3.33": (10 / 3, "£0.00")}
    for value, style in shown.values():
        book.active.append(("How much?", value))
        book.active.cell(book.active.max_row, 2).number_format = style
    book.create_sheet().append(("Ann", 7))
    book.save(file)
    assert [card.written for card in read_deck("a.xlsx", file.getvalue())] == list(shown)


@pytest.mark.parametrize(
    "text",
    [
        "Question,Total marks,Answer\nHalf of 4?,3,2\nHalf of 2?,3,1",
        "Question,Solution,Answer\nHalf of 4?,Share it,2\nHalf of 2?,Share it,1",
        "Question,Chapter,Section,Answer\nHalf of 4?,7,3,2\nHalf of 2?,7,3,1",
        "Question,Answer 1,Answer 2,Correct Answer(s)\nHalf of 4?,2,1,1\nHalf of 2?,2,1,2",
        "Quiz 3,10 marks\nHalf of 4?,2\nHalf of 2?,1",
        "Half of 4?,2\nHalf of 2?,1\nTotal marks,20",
        "Year,9\nQuestion,Answer\nHalf of 4?,2\nHalf of 2?,1",
    ],
)
def test_nothing_else_is_taken_for_an_answer_or_a_card(text):
    assert solved(text) == ["Half of 4? → 2", "Half of 2? → 1"]


@pytest.mark.parametrize(
    "text",
    [
        "Question,Student answer,Correct answer\nSolve 2x = 14,12,7",
        "Question,Difficulty\nSolve 2x = 14,1",
        "Find the HCF of 12, 18\nFind the LCM of 4, 6",
    ],
)
def test_the_teacher_is_asked_before_a_doubtful_column_is_trusted(text):
    assert isinstance(read("a.csv", text.encode()), CardTable)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((f"Q,A\nSimplify it?,{answer}", "not one number") for answer in ("6xy", "6ab", "5t", "9 pi", "2.30pm")),
        ("Q,A\n3000 × 1000,3 million", "not one number"),
        ("Q,A,Hint\nWhat is 500 × 4 doubled?,4,000", "comma"),
        ("Q,A\nThe value of the digit in 4<u>7</u>2?,70", "formatting"),
        ("$7 + 5$\t13", "answer is wrong"),
        ("Aufgabe;Lösung\n1.200 + 300;", "thousands or decimals"),
        ("Aufgabe;Lösung\n1,250 + 1,250;2,5", "thousands or decimals"),
        ("7 x 8 - 56", "dash"),
        ("Question,Answer,Image\nHow large is this angle?,40,https://example.com/a.png", "picture"),
        ("1 12/4", "no answer"),
        ("1. 7 + 5\n2. Find the mean of 2 and 4", "no answer"),
        ("Longest side,hypotenuse\nSix sides,hexagon\nDegrees in a triangle,180\nIn a square,360\nLine,180", "not one"),
        ("Q,Option 1,Option 2,Correct\nHalf of 50?,20,25,1\nHalf of 8?,4,2,0\nHalf of 6?,2,3,1", "which of its"),
    ],
)
def test_what_would_make_a_wrong_card_is_named(text, cause):
    assert cause in next(iter(faults("a.csv", text.encode()).values()))


def test_markup_keeps_its_meaning_and_its_secret():
    assert solved("A triangle has {{c1::180}} degrees\t180") == ["A triangle has ___ degrees → 180"]
    assert solved("\\(\\frac{1}{2}x = 4\\)\t8\n2^3^2\t512") == ["(1/2)x = 4 → 8", "2^3^2 = 512"]
