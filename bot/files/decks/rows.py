"""A file's rows, sorted into titles, a header, and one row for each card."""

import re
from itertools import takewhile
from typing import NamedTuple

from bot.files.decks.cells import GAP, SIGNS, answer_in, is_like_a_sum, read_answer, read_question, spoilt
from bot.files.decks.spreadsheets import Sheet, SheetRow
from bot.rules.cards.answers import as_number, tidy
from bot.rules.cards.questions import as_quantity


class CardTable(NamedTuple):
    rows: list[SheetRow]
    names: dict[int, str]  # of columns, if there is a header
    titles: list[SheetRow]  # and the header
    separator: str | None

    def column(self, at: int) -> list[str]:
        return [row.cells[at] for row in self.rows if at in row.cells]

    @property
    def columns(self) -> list[int]:
        return sorted({at for row in self.rows for at in row.cells})


def is_an_answer(cell: str) -> bool:
    """A number, or an option's letter."""
    return bool(read_answer(cell) or re.fullmatch(r"(?i)\(?[a-f][).]?", answer_in(cell)))


def is_like_a_card(row: SheetRow) -> bool:
    numbers = {read_answer(cell) is not None for cell in row.cells.values()}
    return len(numbers) > 1 or any(read_question(cell).value is not None for cell in row.cells.values())


def table_in(sheet: Sheet) -> CardTable:
    rows = _with_answers_moved_up([*map(_joined, sheet.rows)])
    above = [row for row in takewhile(_may_be_a_heading, rows) if not any(map(spoilt, row.cells.values()))]
    # Of two as wide, a template's header is the first, and a short file's is the one nearest its cards.
    header = max(above, key=lambda r: (len(r.cells), -r.number if len(r.cells) > 3 else r.number), default=None)
    named = [row for row in above if any(re.fullmatch(r"(?i)questions?|q|front", c) for c in row.cells.values())]
    header = next(iter(named), header) or SheetRow(0, {})
    titles = {row.number: row for row in rows if row.number <= header.number or _is_a_title(row)}
    body = [row for row in rows if row.number not in titles]
    return CardTable(body, header.cells if len(header.cells) > 1 else {}, [*titles.values()], sheet.separator)


def _may_be_a_heading(row: SheetRow) -> bool:
    first, *others = row.cells.values()
    return as_number(first) is None and not any(map(as_quantity, others)) and not is_like_a_sum(row.text)


def _is_a_title(row: SheetRow) -> bool:
    return len(row.cells) == 1 and _may_be_a_heading(row) and not spoilt(row.text)


def _joined(row: SheetRow) -> SheetRow:
    """A sum that is split over columns, put back into the first of them. An empty cell before "=" is a gap."""
    cells = row.cells
    signs = [at for at, cell in cells.items() if at and tidy(cell).lower() in SIGNS]
    if signs and not any(is_like_a_sum(cells.get(at - 1, "").strip("?")) for at in signs):
        first, last = signs[0] - 1, signs[-1] + 1
        if any(re.fullmatch(GAP, cells.get(at, "?")) for at in (first, last)):
            first, last = (first - 2, last) if cells.get(first - 1) == "=" else (first, last + 2)
        text = " ".join(cells.get(at, "?") for at in range(first, last + 1))
        if read_question(text).value is not None:
            cells = {at: cell for at, cell in cells.items() if not first <= at <= last} | {first: text}
    return SheetRow(row.number, {at: cells[at] for at in sorted(cells) if cells[at] != "="} or cells)


def _with_answers_moved_up(rows: list[SheetRow]) -> list[SheetRow]:
    """Where most questions have a lone answer on the next line, it belongs to them."""
    lone = [len(row.cells) == 1 and is_an_answer(row.text) for row in rows]
    answers = {n for n in range(1, len(rows)) if lone[n] and len(rows[n - 1].cells) == 1 and not lone[n - 1]}
    questions = sum(not alone and not _is_a_title(row) for alone, row in zip(lone, rows, strict=True))
    numbered = next((row.text for row in rows if not _is_a_title(row)), "") == "1"
    if numbered or 2 * len(answers) <= questions:
        return rows
    return [
        SheetRow(row.number, row.cells | {max(row.cells) + 1: rows[n + 1].text}) if n + 1 in answers else row
        for n, row in enumerate(rows)
        if n not in answers
    ]
