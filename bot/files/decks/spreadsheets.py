"""An uploaded file as rows of plain text cells."""

import csv
import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from itertools import count
from typing import Any, NamedTuple

import ftfy

from bot.rules.cards.answers import tidy
from bot.rules.refusal import Refusal

MOST_UNPACKED = 10 * 2**20
MOST_CELLS, MOST_COLUMNS = 500_000, 100
MOST_ROWS = 10_000  # enough to refuse a deck, even with answers on lines of their own

_NOT_TEXT = "That is not a text file. Save it again as CSV UTF-8, or as .xlsx."
_ATTRIBUTES = r"(?:\s[^<>=]{1,30}=[^<>]{0,300})?"
_MARKUP = {  # from flash-card programs, and what each stands for. Any other may change the question
    rf"</?(?:b|i|em|strong|span|font|big){_ATTRIBUTES}>|^<u>(?=[^<]*</u>$)|</u>$|\\[()[\]]|\\left|\\right": "",
    rf"</?(?:p|div|br|center|h\d){_ATTRIBUTES} ?/?>": " ",
    r"\{\{c\d+::([^{}]*)\}\}(.*)": r"___\2 Answer: \1",
    r"\$\$?([^$]*[\\^][^$]*)\$\$?|^\$([^$]+)\$$": r"\1\2",
    r"(?:<sup>(-?\d+)</sup>|\^\{(-?\d+)\}) ?": r"^\1\2 ",
    r"\\[dt]?frac\{(\d+)\}\{(\d+)\}(?= ?[a-z]\b|\^|\\[dt]?frac)": r"(\1/\2)",
    r"(?<=\d)(?=\\[dt]?frac)": " ",
    r"\\[dt]?frac\{(\d+)\}\{(\d+)\}": r"\1/\2",
    r"\\sqrt\{(\d+)\}": r"√\1",
    r"\\(?:cdot|times)(?![a-z])": "×",
    r"\\div(?![a-z])": "÷",
    r"\\%": "%",
}


class SheetRow(NamedTuple):
    number: int
    cells: dict[int, str]  # by column, leaving out the empty ones

    def at(self, column: int | None) -> str:
        return "" if column is None else self.cells.get(column, "")

    @property
    def text(self) -> str:
        return " | ".join(self.cells.values())


class Sheet(NamedTuple):
    rows: list[SheetRow]
    separator: str | None = None  # None in a workbook


def _plain(cell: str) -> str:
    for markup, meaning in _MARKUP.items() if re.search(r"[<\\{$]", cell) else ():
        cell = re.sub(markup, meaning, cell, flags=re.IGNORECASE)
    cell = re.sub(r"[^\S\n]+", " ", html.unescape(cell)).strip()
    return cell if tidy(cell) else ""


def _rows(table: Iterable[Iterable[str]]) -> list[SheetRow]:
    rows = []
    for line, cells in enumerate(table, 1):
        texts = ((column, _plain(cell)) for column, cell in enumerate(cells) if cell != "")
        if filled := {column: text for column, text in texts if text}:
            rows.append(SheetRow(line, filled))
        if len(filled) > MOST_COLUMNS:
            raise Refusal(f"Row {line} has more than {MOST_COLUMNS} cells. Put each card in a row of its own.")
        if len(rows) > MOST_ROWS:
            break
    return rows


def readings_of_text(data: bytes, is_csv: bool) -> list[Sheet]:
    """One for each separator that the file might use."""
    try:
        text, _ = ftfy.guess_bytes(data)
    except UnicodeDecodeError:
        raise Refusal(_NOT_TEXT) from None
    if "\0" in text:
        raise Refusal(_NOT_TEXT)
    sheets = []
    # Outside a .csv, a comma may belong to a number or a sentence, so "no separator at all" is a reading too.
    unsplit = "" if is_csv or re.search(r"\d,\d\d?\b", text) else "\x1f"
    bar = "" if re.search(r"(?m)(^|[ (])\|-?\w.*[,;\t]", text) else "|"  # as in |−5|
    for separator in [*filter(text.__contains__, f"\t;{bar},"), *unsplit] or ["\x1f"]:
        lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
        with suppress(csv.Error):
            sheets.append(Sheet(_rows(csv.reader(lines, delimiter=separator, skipinitialspace=True)), separator))
    return sheets


def sheets_of_workbook(data: bytes) -> list[Sheet]:
    import openpyxl  # loaded only when a teacher asks

    cells_read = count()

    def shown(cell: Any) -> str:
        if next(cells_read) > MOST_CELLS:
            raise Refusal(f"That workbook spreads over more than {MOST_CELLS:,} cells. Save just the cards as .csv.")
        return "" if cell.value is None else _as_shown(cell.value, cell.number_format)

    try:
        if sum(part.file_size for part in zipfile.ZipFile(io.BytesIO(data)).infolist()) > MOST_UNPACKED:
            raise Refusal("That workbook unpacks to over 10 MB, the most that I take. Save just the cards as .csv.")
        book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
        visible = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
        for sheet in visible:
            sheet.reset_dimensions()  # some programs state a wrong size
        return [Sheet(_rows(map(shown, row) for row in sheet.rows)) for sheet in visible]
    except (
        zipfile.BadZipFile,
        zlib.error,
        EOFError,
        OSError,
        LookupError,
        RuntimeError,
        SyntaxError,
        TypeError,
        ValueError,
    ):
        raise Refusal("I cannot open that as a workbook. Save it again as .xlsx or .csv, with no password.") from None


def _as_shown(value: object, style: str) -> str:
    """A spreadsheet stores 25% as 0.25, and 3/4 as 0.75."""
    if not isinstance(value, int | float):
        return str(value)
    if "?/" in style:
        whole, part = divmod(abs(Fraction(value).limit_denominator(1000)), 1)
        return f"{'-' if value < 0 else ''}{whole if whole or not part else ''} {part or ''}".replace("- ", "-")
    size, sign = (100 * value, "%") if "%" in style else (value, "")
    places = re.search(r"\.(0+)(?!.*E)", style)
    return f"{round(size, len(places[1]) if places else 9):.15g}{sign}"
