import io
import sys
import zipfile
from datetime import date

import openpyxl
import pytest

from bot.files.deck_reader import BadRows
from bot.files.deck_reader import read_deck as read
from bot.rules.cards.card import Card
from bot.rules.refusal import Refusal

DECK = (Card(7, "+", 5), Card(7, "-", 3), Card(-3, "-", -4))
ROWS = [("7 + 5 =", "12.0"), ("7 – 3", "4"), ("-3-(-4)", "1")]


def read_deck(name, data):
    return read(name, data).cards


def workbook(*sheets):
    book, file = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def faults(name, data):
    with pytest.raises(BadRows) as caught:
        read_deck(name, data)
    return {row.number: row.cause for row in caught.value.rows}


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
    assert read_deck("a.txt", b"1,200 + 5\n2,000 - 1") == (Card(1200, "+", 5), Card(2000, "-", 1))
    assert read_deck("a.txt", b"600+5,605") == (Card(600, "+", 5),)
    assert list(faults("a.txt", b"600+5,605\n600+5,606")) == [2]
    for top in (b"", b"Adding, week 3\n", b"Sum,Answer\n"):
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
        ("7+5,twelve", "not a whole number"),
        ("07-Mar,4", "is a date"),
        ("Mar-07", "is a date"),
        ("3/7/2026,4", "is a date"),
        ("2026-03-07", "is a date"),
        ("7 Mar,4", "is a date"),
        ("07/mar", "is a date"),
        ("07. Mrz", "is a date"),
        ("03-févr.", "is a date"),
        ("set-12", "is a date"),
        ("7+5,1.25E+01", "not a whole number"),
        ("7月3日", "is a date"),
        ("7 + 5 twelve", "words here could change"),
        ("l2 + 5", "two whole numbers"),
        ("seven + five,12", "words here could change"),
        ("- 7 + 5", "bullet or a minus"),
        ("2.000 - 1.000", "thousands or decimals"),
        ("-2,-2", "one number"),
        ("#NAME?", "formula"),
        ("1+2+3", "two whole numbers"),
        ("1.5+2", "two whole numbers"),
        ("1+1,2+2", "one sum"),
        ("10000+1", "up to 9,999"),
        ("7 ÷ 2", "whole number"),
        ("7 / 0", "whole number"),
        ("0 x ? = 0", "fills that gap"),
        ("2 x ? = 7", "fills that gap"),
        ("? ÷ 0 = 3", "whole number"),
        ("3 + ? = 10,13", "3 + 7 = 10, but the file has 13"),
        ("Half of 10 - 4", "words here could change"),
        ("Double 3-8", "words here could change"),
        ("Subtract 3 from 10", "words here could change"),
        ("What is 4 less than 9?", "words here could change"),
        ("Round 49 + 32 to the nearest ten", "words here could change"),
        ("Tom has 9 sweets and eats 4. How many are left?", "words here could change"),
        ("2<sup>3</sup> + 1", "formatting"),
        ("5 + 1,200", "commas out"),
        ("600 + 500,1,100", "commas out"),
        ("1,+,2,+,3", "one sign"),
    ],
)
def test_a_bad_row_is_reported_by_number_even_where_a_title_could_be(row, cause):
    for text, number in ((f"{row}\n1+1,2", 1), (f"Sum,Answer\n{row}\n1+1,2", 2), (f"Title\n\n1+1,2\n{row}", 4)):
        [(found, why)] = faults("a.csv", text.encode()).items()
        assert found == number
        assert cause in why


def test_a_date_in_a_workbook_is_reported_by_its_row():
    assert "is a date" in faults("a.xlsx", workbook([(), ("1+1",), (date(2026, 3, 7), 4)]))[3]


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
        ("a.csv", lambda: b"", "no sums"),
        ("a.csv", lambda: b"Sum,Answer\n", "no sums"),
        ("a.csv", lambda: workbook([("1+1",)]), "not a text file"),
        ("a.xlsx", lambda: b"1+1", "cannot open"),
        ("a.xlsx", lambda: packed("<x/>"), "cannot open"),
        ("a.xlsx", lambda: packed(" " * 11 * 2**20), "unpacks to over 10 MB"),
        ("a.xlsx", lambda: workbook([("1+1",), *[()] * 100, {"XFD": 1}]), "500,000 cells"),
        ("a.xlsx", lambda: workbook([("1+1",)], [("2+2",)]), "More than one sheet"),
    ],
)
def test_a_file_past_a_limit_or_of_the_wrong_kind_is_refused(name, make, words):
    with pytest.raises(Refusal, match=words):
        read_deck(name, make())


def test_two_thousand_cards_are_allowed():
    assert len(read_deck("a.csv", b"Sum\n" + b"1+1\n" * 2000)) == 2000


THREE = (Card(6, "+", 7), Card(15, "-", 9), Card(8, "+", 8))


@pytest.mark.parametrize(
    ("text", "column", "checked"),
    [
        ("#separator:tab\n#deck column:2\na1\tSums\t6 + 7\t13\nb2\tSums\t15 - 9\t6\nc3\tSums\t8 + 8\t16", "C", 3),
        ("<div>6&nbsp;+ 7</div>\t<b>13</b>\n15 &minus; 9<br>\t6\n\\(8 + 8\\)\t16", "A", 3),
        ("6 + 7 = {{c1::13}}\n15 - 9 = {{c1::6}}\n8 + 8 = {{c1::16}}", "A", 3),
        ("6 + 7 =\n13\n\n15 - 9 =\n6\n\n8 + 8 =\n16", "A", 3),
        ("Q: 6 + 7\nA: 13\nQ: 15 - 9\nA: 6\nQ: 8 + 8\nA: 16", "A", 3),
        ("first,sign,second,answer\n6,+,7,13\n15,-,9,6\n8,+,8,16", "A", 3),
        ("a,op,b,=,c\n6,plus,7,=,13\n15,minus,9,=,6\n8,plus,8,=,16", "A", 3),
        ("What is 6 + 7?,13\nWork out 15 take away 9.,6\nWhat does 8 + 8 equal?,16", "A", 3),
        ("13\t6+7\n6\t15-9\n16\t8+8", "B", 3),
        ("6+7\t6 + 7 = 13\n15-9\t15 - 9 = 6\n8+8\t8 + 8 = 16", "A", 3),
        ("Warm-up\n6+7\n15-9\nRound 2\n8+8\n4.", "A", 0),
        ("Question,Answer 1,Answer 2,Correct Answer\n6+7,12,13,2\n15-9,6,5,1\n8+8,16,18,1", "A", 0),
        ("Question,A,B,Answer\n6+7,12,13,B\n15-9,6,5,A\n8+8,16,18,A", "A", 0),
        ("6+7,12,13,2\n15-9,6,5,1\n8+8,16,18,1", "A", 0),
        ("Question,Correct Answer,Incorrect Answer 1\n6+7,13,12\n15-9,6,5\n8+8,16,18", "A", 3),
        ("Quiz\n,Question - be brief,Answer 1,Time\n1,6+7,13,120\n2,15-9,6,20\n3,8+8,16,20\n4,,,\n5,,,20", "B", 0),
        ('"Our quiz\nto upload",,,\nQuestion #,Text,Answer 1,Seconds\n1,6+7,13,20\n2,15-9,6,20\n3,8+8,16,20', "B", 0),
        (
            "Text,Type,Option 1,Option 2,Correct Answer\nType it here,Pick one,Needed,Needed,One of options 1-5\n"
            "6+7,Multiple Choice,12,13,2\n15-9,Multiple Choice,6,5,1\n8+8,Multiple Choice,16,18,1",
            "A",
            0,
        ),
    ],
)
def test_quiz_templates_and_flash_card_exports(text, column, checked):
    reading = read("deck.txt", text.encode())
    assert (reading.cards, reading.column, reading.checked) == (THREE, column, checked)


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
        ("3 + ? = 10,3 + 7 = 10", "3 + ? = 10", 7),
        ("__ - 4 = 9", "? − 4 = 9", 13),
        ("10 = 12 - □", "12 − ? = 10", 2),
        ("? × 6 = 42", "? × 6 = 42", 7),
        ("56,÷,?,=,8", "56 ÷ ? = 8", 7),
        ("Find the missing number: n ÷ 3 = 4", "? ÷ 3 = 4", 12),
    ],
)
def test_other_kinds_of_card(row, question, answer):
    [card] = read_deck("a.csv", row.encode())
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
        ("a) 7 + 5 =\n(2) 8 + 3\n7 Times Table\n• 7 x 2\nPage 1 of 2", ["7 + 5", "8 + 3", "7 × 2"], 0),
        ("Date,Sum,Notes,Answer\n12/3,7+5,-,12", ["7 + 5"], 1),
        ("Question,Answer,Answer explanation\n9+4,13,10 + 3 = 13", ["9 + 4"], 1),
        ("Sum,Points\n7+5,1\n0+1,1", ["7 + 5", "0 + 1"], 0),
        ("Sum,Answer\n7+5,____\n8+3,?", ["7 + 5", "8 + 3"], 0),
        ("7+5\nAnswer 12\n8+3\nAnswer 11", ["7 + 5", "8 + 3"], 2),
        ("Sum,Answer 1,Answer 2,Correct\n1+1,1,2,2\n2-1,1,3,1\n4+1,5,6,1", ["1 + 1", "2 − 1", "4 + 1"], 0),
    ],
)
def test_a_neighbouring_cell_does_not_change_a_card(text, cards, checked):
    reading = read("a.csv", text.encode())
    assert [str(card) for card in reading.cards] == cards
    assert reading.checked == checked


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Q1 - 7 + 5", "bullet or a minus"),
        ("Q1-7+5", "bullet or a minus"),
        ("7,plus,5,minus,2", "one sign"),
        ("7+5,12;6+3,9;8+1,9", "one sum"),
        ("Monday,Tuesday\n7+5,6+3", "one sum"),
        ("2x + 3 = 11", "algebra"),
        ("Question,Correct Answer,Incorrect Answer 1\n7+5,13,12", "answer is wrong"),
        ("7+5,13,easy", "answer is wrong"),
        ("1\n7+5\n2\n8+3", "one number"),
        *((f"{first}\n7+5", "") for first in ("3 lots of 4", "Take 3 off 10", "$5 - $3", "10% of 50", "½ + ¼")),
        ("7+5\nHalf of ten", "words here"),
    ],
)
def test_what_could_be_misread_or_dropped_is_refused(text, cause):
    assert cause in next(iter(faults("a.csv", text.encode()).values()))


def test_a_very_wide_row_is_refused():
    with pytest.raises(Refusal, match="more than 100 cells"):
        read_deck("a.csv", b"7+5" + b",1" * 20_000)


@pytest.mark.parametrize(
    "prose",
    [
        "Remember that 6+6 makes a dozen",
        "6+6 makes a dozen",
        "Denk an 5 + 5 und 2 mehr",
        "Вспомни: 2×6",
        "先算6+4",
        "تذكر 6+6",
        "Double 3x2",
    ],
)
@pytest.mark.parametrize("top", ["Frage,Antwort,Hilfe\n", ""])
def test_a_later_column_of_prose_is_not_a_second_sum(top, prose):
    reading = read("a.csv", f"{top}6 + 6,12,{prose}\n7 + 5,12,".encode())
    assert (reading.cards, reading.checked) == ((Card(6, "+", 6), Card(7, "+", 5)), 2)


@pytest.mark.parametrize("second", ["3 + 4", "3 + 4 + 5", "3 x 4 x 5", "3 plus 4", "What is 3 + 4?", "6 + 6 is 13"])
def test_a_second_sum_is_still_never_dropped(second):
    assert list(faults("a.csv", f"6 + 6,12,{second}".encode())) == [1]


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,Tell me 6 x 4,24", "The words here"),
        ("1,6 x 4 x 2,48", "two whole numbers and one sign"),
        ("1,04-Jun,-2", "This is a date"),
        ("1,2 450 + 5,2455", "write it as 2450"),
        ("1,1225 + 1225,2 450", "write it as 2450"),
        ("1,1225 + 1225,2\u202f450", "write it as 2450"),
        ("1,1225 + 1225 = 2 450,", "write it as 2450"),
        ("1,1225 + 1225,2.450", "thousands or decimals"),
    ],
)
@pytest.mark.parametrize("also", ["", "\n2,3 + 4,7"])
def test_a_refusal_names_the_cause_in_the_cell_that_has_it(row, cause, also):
    [(number, given)] = faults("a.csv", f"No,Question,Answer\n{row}{also}".encode()).items()
    assert number == 2
    assert cause in given


def test_where_the_workbook_library_cannot_be_installed_a_teacher_is_sent_to_csv(monkeypatch):
    monkeypatch.setitem(sys.modules, "python_calamine", None)
    with pytest.raises(Refusal, match=r"Save the sheet as \.csv"):
        read_deck("a.xlsx", workbook(ROWS))


def test_answers_before_the_sums_are_checked_even_with_prose_after_them():
    assert read("a.csv", b"Antwort,Frage,Hilfe\n12,6 + 6,Denk an 6+6\n7,3 + 4,Zaehle weiter").checked == 2


@pytest.mark.parametrize("top", ["", "Question,Answer,Question,Answer\n", "Frage 1,Antwort,Frage 2,Antwort\n"])
@pytest.mark.parametrize("second", ["Tell me 4+5", "Q2) 4+5", "4+5 apples"])
def test_a_second_column_of_wordy_questions_is_not_taken_for_hints(top, second):
    assert "one sum in each row" in "".join(faults("a.csv", f"{top}1+2,3,{second},9".encode()).values())


@pytest.mark.parametrize("hint", ["What is 6+6?", "Calculate 6+6", "6 + 6 is 12"])
def test_a_hint_under_its_own_heading_may_be_a_whole_sum(hint):
    assert read_deck("a.csv", f"Q,A,Help,Stars\n6 + 7,13,{hint},2".encode()) == (Card(6, "+", 7),)


@pytest.mark.parametrize("rest", [",3 x 4 = 12,", ",12,What is 3 x 2?"])
def test_a_sum_in_a_later_column_does_not_draw_the_refusal_away_from_the_questions(rest):
    found = faults("a.csv", f"No,Question,Answer,Help\n1,Tell me 6 x 4,24,\n2,Tell me 3 x 4{rest}".encode())
    assert [cause.startswith("The words here") for cause in found.values()] == [True, True]
