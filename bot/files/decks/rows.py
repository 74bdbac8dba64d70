"""A file's rows, sorted into titles, a header, and one row for each card."""

import re
from itertools import takewhile
from typing import NamedTuple

from bot.files.decks.cells import GAP, LABEL, SIGNS, is_an_answer, is_like_a_sum, read_answer, read_question, spoilt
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


def is_like_a_card(row: SheetRow) -> bool:
    numbers = {read_answer(cell) is not None for cell in row.cells.values()}
    return len(numbers) > 1 or any(q.given or q.value is not None for q in map(read_question, row.cells.values()))


def table_in(sheet: Sheet) -> CardTable:
    rows = _with_answers_moved_up([*map(_joined, sheet.rows)])
    header = _header(rows)
    body = [row for row in rows if row.number > header.number and not _is_a_title(row)]
    if 2 * sum(is_like_a_sum(row.text) for row in body) > len(body):  # then "Year,9" and "Total marks,20" are no cards
        for end in (-1,) if len(header.cells) > 1 else (0, -1):
            while re.fullmatch(r"[^\W\d_]+(?: \w+)? \| [\w ]+", body[end].text) and not is_like_a_sum(body[end].text):
                del body[end]
    kept = {row.number for row in body}
    titles = [row for row in rows if row.number not in kept]
    return CardTable(body, header.cells if len(header.cells) > 1 else {}, titles, sheet.separator)


def _header(rows: list[SheetRow]) -> SheetRow:
    """The first row that says Question, or else the widest above the cards. It is empty if there is none."""
    top = list(takewhile(lambda row: all(read_question(c).value is None for c in row.cells.values()), rows[:10]))
    named = (row for row in top if any(re.fullmatch(r"(?i)questions?|q|front|sums?", c) for c in row.cells.values()))
    above = [row for row in takewhile(_may_be_a_heading, rows) if not any(map(spoilt, row.cells.values()))]
    widest = [row for row in above if len(row.cells) == max(len(other.cells) for other in above)]
    # Several short rows may be questions with words for answers. A template's header is its first.
    only = widest[:1] if len(widest) == 1 or any(len(row.cells) > 3 for row in widest) else []
    return next(iter([*named, *only]), SheetRow(0, {}))


def _may_be_a_heading(row: SheetRow) -> bool:
    first, *others = row.cells.values()
    return as_number(first) is None and not any(map(as_quantity, others)) and not is_like_a_sum(row.text)


def _is_a_title(row: SheetRow) -> bool:
    return len(row.cells) == 1 and _may_be_a_heading(row) and not (spoilt(row.text) or re.match(LABEL, row.text))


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
    answers -= {n for n in answers if "/" in rows[n].text and _is_a_title(rows[n - 1])}
    questions = sum(not alone and not _is_a_title(row) for alone, row in zip(lone, rows, strict=True))
    numbered = next((row.text for row in rows if not _is_a_title(row)), "") == "1"
    if numbered or 2 * len(answers) <= questions:
        return rows
    return [
        SheetRow(row.number, row.cells | {max(row.cells) + 1: rows[n + 1].text}) if n + 1 in answers else row
        for n, row in enumerate(rows)
        if n not in answers
    ]
