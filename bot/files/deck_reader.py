"""Reading a teacher's flash cards: one sum to a row, with an optional answer that is checked."""

import csv
import io
import re
import zipfile
import zlib
from collections import Counter
from contextlib import suppress
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

import ftfy

from bot.rules.answers import INTEGER, as_integer, tidy
from bot.rules.cards import Card, number
from bot.rules.refusal import Refusal

MOST_BYTES = 2**20
MOST_UNPACKED = 10 * 2**20
MOST_CELLS = 500_000
MOST_CARDS = 2000
LARGEST = 9999
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

_OPERAND = rf"{INTEGER}|\(\d+\)"
_SUM = re.compile(
    rf"(?:\d+[.)]\s+|'|=\"?)?(?P<a>{_OPERAND})\s*(?P<op>[-+])\s*(?P<b>{_OPERAND})\"?"
    r" *(?:=[ ?_.…]*|= *(?P<answer>[^;\t]+))?"
)
_MONTH = (  # in English, and as Excel shortens it in other languages
    r"(jan(uary|v)?|feb(ruary)?|mar(ch|s)?|apr(il)?|ma[ygij]|jun[ei]?|jul[yi]?|aug(ust)?|sep(t|tember)?|oct(ober)?"
    r"|(nov|dec)(ember)?|ene|gen|f[eé]vr?|märz?|mr[zt]|a[vb]r|mei|jui[nl]|giu|lug|ao[uû]t?|ago|o[ktu]t|d[eéi][cz]"
    r"|set(?! \d))\.?"  # "Set 2" is a title
)
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{2,4}}([ T].*)?|\d+[月월] ?\d+[日일]"
    rf"|\d{{1,2}}[-/. ]+{_MONTH}([-/ ]\d+)?|{_MONTH}[-/. ]+\d{{1,2}}",
    re.IGNORECASE,
)
_SCHOOL_YEAR = re.compile(r"20(\d\d)[-/](?:20)?(\d\d)")
_EXCEL_ERROR = re.compile(r"#[A-Z/0]+[?!]|#N/A")
_SUM_HEADER = re.compile(r"(sum|question|problem|card|fact|expression|equation|calculation|front|term|q)s?:?", re.I)
_ANSWER_HEADER = re.compile(
    r"\b(ans|answers?|solutions?|results?|totals?|equals|key|back|definition)\b|^correct$", re.I
)
_NOT_TEXT = "That is not a text file. Save it again as CSV UTF-8, or as .xlsx."
_AS_TEXT = "Format the column as Text, then type the sum again."
_NOT_A_WORKBOOK = "I cannot open that as a workbook. Save it again as .xlsx or .csv, with no password."


class Row(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, leaving out the empty ones

    @property
    def sums(self) -> list[int]:
        return [column for column, cell in self.cells.items() if len(cell) < 80 and _SUM.fullmatch(cell)]

    @property
    def text(self) -> str:
        return " | ".join(self.cells.values())

    @property
    def first(self) -> str:
        return next(iter(self.cells.values()))


class Reading(NamedTuple):
    cards: tuple[Card, ...]
    headings: list[Row]  # rows above the cards, taken for a title or header
    checked: int  # answers


class BadRow(NamedTuple):
    number: int
    text: str
    cause: str


class BadRows(Refusal):
    def __init__(self, rows: list[BadRow]) -> None:
        self.rows = rows


def check_upload(filename: str, size: int) -> None:
    if PurePath(filename).suffix.lower() not in SUFFIXES:
        raise Refusal(f"I can read {', '.join(SUFFIXES)}. Use Save As to make one of those.")
    if size > MOST_BYTES:
        raise Refusal("That file is over 1 MB, the most that I take. Save just the sums, and try again.")


def read_deck(filename: str, data: bytes) -> Reading:
    """Every card, or none: a file with any bad row raises."""
    check_upload(filename, len(data))
    suffix = PurePath(filename).suffix.lower()
    rows = _workbook_rows(data) if suffix == ".xlsx" else _text_rows(data, suffix)
    headings, body = _split(rows)
    if not body:
        raise Refusal("I found no sums in that file. Put one in each row, such as `7 + 5` or `-3 - (-4)`.")
    if len(body) > MOST_CARDS:
        raise Refusal(f"That is more than {MOST_CARDS:,} cards, the most in a deck. Split it into smaller ones.")
    columns = Counter(column for row in body for column in row.sums[:1])
    sum_column = max(columns, key=columns.__getitem__, default=min(body[0].cells))
    header = headings[-1].cells if headings and _is_header(headings[-1]) else {}
    answer_column = _answer_column(header, body, sum_column)
    read = [_card(row, sum_column, answer_column, header) for row in body]
    if bad := [row for row in read if isinstance(row, BadRow)]:
        if not header and not body[0].sums:
            bad[0] = bad[0]._replace(cause=f"{bad[0].cause} If this row is a title, delete it.")
        raise BadRows(bad)
    checked = sum(bool(_answers_given(row, sum_column, answer_column)) for row in body)
    return Reading(tuple(card for card in read if isinstance(card, Card)), headings, checked)


def _numbered(table: list[list[str]]) -> list[Row]:
    rows = []
    for line, cells in enumerate(table, 1):
        if filled := {
            column: text for column, cell in enumerate(cells) if cell and (text := tidy(cell)) not in ("", "=")
        }:
            rows.append(Row(line, filled))
        if len(rows) > 2 * MOST_CARDS:  # enough to refuse
            break
    return rows


def _text_rows(data: bytes, suffix: str) -> list[Row]:
    try:
        text, _ = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    readings = []
    for separator in ",;\t":
        # Outside a .csv, a comma may belong to a number, so "no separator at all" is a reading too.
        if separator == "," or separator in text or suffix != ".csv":
            with suppress(csv.Error):
                reader = csv.reader(
                    io.StringIO(text.removeprefix("\ufeff"), newline=""), delimiter=separator, skipinitialspace=True
                )
                readings.append(_numbered(list(reader)))

    def fit(rows: list[Row]) -> tuple[int, int]:
        return sum(bool(row.sums) for row in rows), sum(min(row.cells) in row.sums for row in rows)

    return max(readings, key=fit, default=[])


def _workbook_rows(data: bytes) -> list[Row]:
    import python_calamine as calamine  # loaded only when a teacher asks

    try:
        _check_unpacked_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        tables = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False) for name in visible
        ]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, calamine.CalamineError):
        raise Refusal(_NOT_A_WORKBOOK) from None
    sheets = [_numbered([[str(cell) for cell in row] for row in table]) for table in tables]
    with_sums = [rows for rows in sheets if any(row.sums for row in rows)]
    if len(with_sums) > 1:
        raise Refusal("More than one sheet has sums, so I cannot tell which is the deck. Keep just one.")
    return next(filter(None, with_sums or sheets), [])


def _check_unpacked_size(data: bytes) -> None:
    """The reader fills in every cell up to the last one used, so one far corner could exhaust our memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal("That workbook unpacks to over 10 MB, the most that I take. Save just the sums as .csv.")
        cells = 0
        for part in archive.infolist():
            with archive.open(part) as file:
                used = re.findall(rb"""\br\s*=\s*["']([A-Za-z]*)(\d{1,12})["'](?![^<>]*/>)""", file.read(MOST_UNPACKED))
            width = max((_column_number(letters) for letters in {letters for letters, _ in used}), default=0)
            cells += max(width, 1) * max((int(row) for letters, row in used if letters), default=0)
    if cells > MOST_CELLS:
        raise Refusal(f"That workbook spreads over more than {MOST_CELLS:,} cells. Save just the sums as .csv.")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1][:8]))


def _is_header(row: Row) -> bool:
    """Names of columns, one of which says where the sums are."""
    return not row.sums and any(_SUM_HEADER.fullmatch(cell) for cell in row.cells.values())


def _is_title(row: Row) -> bool:
    """Words, as opposed to an attempt at a card, which must be reported."""
    year = _SCHOOL_YEAR.fullmatch(row.first)
    if year and int(year[2]) == int(year[1]) + 1 and len(row.cells) == 1:
        return True
    mangled = _DATE.fullmatch(row.first) or _EXCEL_ERROR.fullmatch(row.first)
    sum_like = re.search(
        r"\d\s*[+*×÷x]\s*\d|^[^\w\n]*\w?\d+\s*([-+*/×÷]|plus|minus|times|add\b|take)", row.text, re.I | re.M
    )
    answered = any(as_integer(cell) is not None for cell in row.cells.values())
    worded = any(char.isalpha() for char in row.first)
    return worded and not (mangled or sum_like or answered) and all(_SCHOOL_YEAR.match(row.cells[c]) for c in row.sums)


def _split(rows: list[Row]) -> tuple[list[Row], list[Row]]:
    """The rows above the cards, and the rows that should be cards."""
    above = list(takewhile(lambda row: not row.sums or _is_title(row), rows))
    headers = [index + 1 for index, row in enumerate(above) if _is_header(row)]
    # Whatever is above a header is a title. With no header, only rows of words can be.
    start = headers[-1] if headers else len(list(takewhile(_is_title, above)))
    return rows[:start], rows[start:]


def _answer_column(header: dict[int, str], body: list[Row], sum_column: int) -> int | None:
    if named := [column for column, name in header.items() if column != sum_column and _ANSWER_HEADER.search(name)]:
        return named[0]
    beside = min((column for row in body for column in row.cells if column > sum_column), default=None)
    if beside not in header:
        return beside
    # Under a name such as "Level", numbers are answers only if they mostly look like it.
    cards = [(_sum_in(row.cells[sum_column]), row) for row in body if sum_column in row.sums and beside in row.cells]
    return beside if 2 * sum(card.answer == _answer(row.cells[beside]) for card, row in cards) >= len(cards) else None


def _answer(cell: str) -> int | None:
    if re.fullmatch(r"-?\d(\.\d{1,15})?E\+0\d", cell):  # a cell formatted as Scientific
        cell = f"{float(cell):f}"
    return as_integer(re.sub(r"^['=]|,0{1,2}$", "", cell))  # 12,0 is how some spreadsheets write 12.0


def _parts(cell: str) -> re.Match[str]:
    found = _SUM.fullmatch(cell)
    assert found
    return found


def _sum_in(cell: str) -> Card:
    parts = _parts(cell)
    a, b = (as_integer(parts[name].strip("()")) or 0 for name in "ab")
    return Card(a, "+" if parts["op"] == "+" else "-", b)


def _answers_given(row: Row, sum_column: int, answer_column: int | None) -> list[str]:
    beside = None if answer_column is None else row.cells.get(answer_column)
    return list(filter(None, (_parts(row.cells[sum_column])["answer"], beside)))


def _card(row: Row, sum_column: int, answer_column: int | None, header: dict[int, str]) -> Card | BadRow:
    def bad(cause: str) -> BadRow:
        return BadRow(row.number, row.text[:200], cause)

    if not row.sums:
        return bad(_why_not(row.cells.get(sum_column) or row.first))
    if len(row.sums) > 1:
        return bad("Put one sum in each row.")
    if row.sums != [sum_column] or (
        min(row.cells) < sum_column and not _SUM_HEADER.fullmatch(header.get(sum_column, ""))
    ):
        return bad("Something comes before the sum. Start the row with it, and leave commas out of numbers.")
    if re.match(r"-\s", row.cells[sum_column]):
        return bad("That dash could be a bullet or a minus. Remove it, or the space after it.")
    card = _sum_in(row.cells[sum_column])
    if max(abs(card.a), abs(card.b)) > LARGEST:
        return bad(f"Numbers can go up to {LARGEST:,}.")
    for given in _answers_given(row, sum_column, answer_column):
        if (answer := _answer(given)) is None:
            return bad("The answer is not a whole number.")
        if answer != card.answer:
            return bad(f"The answer is wrong: {card} is {number(card.answer)}, not {number(answer)}.")
    return card


def _why_not(cell: str) -> str:
    if _DATE.fullmatch(cell):
        return f"Excel turned this sum into a date. {_AS_TEXT}"
    if _EXCEL_ERROR.fullmatch(cell):
        return f"Excel took this sum for a formula. {_AS_TEXT}"
    if as_integer(cell) is not None:
        return f"This is one number, not a sum. Excel may have worked it out, or made it a date. {_AS_TEXT}"
    if re.search(r"\d\.\d{3}\b", cell):
        return "A point could mark thousands or decimals. Leave it out."
    return "A card adds or subtracts two whole numbers, such as 7 + 5."
