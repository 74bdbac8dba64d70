"""An uploaded file as rows of plain text cells."""

import csv
import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from importlib.util import find_spec
from typing import NamedTuple

import ftfy

from bot.rules.cards.answers import tidy
from bot.rules.refusal import Refusal

MOST_UNPACKED = 10 * 2**20
MOST_CELLS = 500_000
MOST_COLUMNS = 100
MOST_ROWS = 10_000  # enough to refuse a deck, even with answers on lines of their own

_NOT_TEXT = "That is not a text file. Save it again as CSV UTF-8, or as .xlsx."
_MARKUP = {  # from flash-card programs, and what each stands for. Any other may change the question
    r"</?(?:b|i|u|em|strong|span|font|big)(?:\s[^<>]{0,300})?>|\\[()[\]]|\\left|\\right": "",
    r"\{\{c\d+::([^{}]*)\}\}": r"\1",
    r"</?(?:p|div|br|center|h\d)(?:\s[^<>]{0,300})?/?>": " ",
    r"\$\$?([^$]*[\\^][^$]*)\$\$?": r"\1",
    r"<sup>(-?\d+)</sup>|\^\{(-?\d+)\}": r"^\1\2",
    r"\\[dt]?frac\{(\d+)\}\{(\d+)\}": r" \1/\2",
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


def column_letter(column: int) -> str:
    return (column_letter(column // 26 - 1) if column >= 26 else "") + chr(65 + column % 26)


def _plain(value: object) -> str:
    cell = f"{value:.15g}" if isinstance(value, float) else str(value)  # as a spreadsheet shows it
    for markup, meaning in _MARKUP.items() if re.search(r"[<\\{$]", cell) else ():
        cell = re.sub(markup, meaning, cell, flags=re.IGNORECASE)
    cell = re.sub(r"[^\S\n]+", " ", html.unescape(cell)).strip()
    return cell if tidy(cell) else ""


def _rows(table: Iterable[Iterable[object]]) -> list[SheetRow]:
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
    for separator in f"\t;|,{unsplit}":
        if separator in text or separator in f",{unsplit}":
            lines = io.StringIO(text.removeprefix("\ufeff"), newline="")
            with suppress(csv.Error):
                sheets.append(Sheet(_rows(csv.reader(lines, delimiter=separator, skipinitialspace=True)), separator))
    return sheets


def sheets_of_workbook(data: bytes) -> list[Sheet]:
    if not find_spec("python_calamine"):  # pyproject.toml says where
        raise Refusal(
            "The computer that runs Math Club cannot read .xlsx files. Save the sheet as .csv, and try again."
        )
    import python_calamine as calamine  # loaded only when a teacher asks

    try:
        _check_unpacked_size(data)
        book = calamine.CalamineWorkbook.from_filelike(io.BytesIO(data))
        visible = [s.name for s in book.sheets_metadata if s.visible == calamine.SheetVisibleEnum.Visible]
        tables = [
            book.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False) for name in visible
        ]
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, calamine.CalamineError):
        raise Refusal("I cannot open that as a workbook. Save it again as .xlsx or .csv, with no password.") from None
    return [Sheet(_rows(table)) for table in tables]


def _check_unpacked_size(data: bytes) -> None:
    """The reader fills in every cell up to the last one used, so one far corner could exhaust our memory."""
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        if sum(part.file_size for part in archive.infolist()) > MOST_UNPACKED:
            raise Refusal("That workbook unpacks to over 10 MB, the most that I take. Save just the cards as .csv.")
        cells = 0
        for part in archive.infolist():
            with archive.open(part) as file:
                used = re.findall(rb"""\br\s*=\s*["']([A-Za-z]*)(\d{1,12})["'](?![^<>]*/>)""", file.read(MOST_UNPACKED))
            width = max((_column_number(letters) for letters in {letters for letters, _ in used}), default=0)
            cells += max(width, 1) * max((int(row) for letters, row in used if letters), default=0)
    if cells > MOST_CELLS:
        raise Refusal(f"That workbook spreads over more than {MOST_CELLS:,} cells. Save just the cards as .csv.")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(letters.upper()[::-1][:8]))
