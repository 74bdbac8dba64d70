"""Finding a teacher's flash cards in a file, by what its cells hold."""

import re
from collections import Counter
from itertools import takewhile
from pathlib import PurePath
from typing import NamedTuple

from bot.files import written_sums
from bot.files.spreadsheets import MOST_ROWS, Sheet, SheetRow, column_letter, readings_of_text, sheets_of_workbook
from bot.files.written_sums import GAP, SIGNS, Fault, Written, read_answer_cell, read_sum
from bot.rules.cards import Card
from bot.rules.cards.answers import as_integer
from bot.rules.refusal import Refusal

MOST_BYTES = 2**20
MOST_CARDS = 2000
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")

# A name matters only where the cells cannot tell: a key may be all wrong, and a choice may be all right.
_KEY = re.compile(r"\b(ans|answers?|solutions?|results?|totals?|equals|key|back|definition)\b|^(correct|a)$", re.I)
_DECOY = "incorrect|wrong|distractor"
_CHOICE = re.compile(rf"\b(answer|option|choice) ?#?[1-9a-f]\b|{_DECOY}|^b$", re.I)
_ASIDE = re.compile(
    r"\b(date|grade|year|week|level|topic|notes?|hint|tags?|explanation|feedback|points?|marks?|score|time)\b", re.I
)
_NUMBERING = re.compile(r"^$|#|\b(no|nr|num|number|id)\b", re.I)
_TOO_MANY = f"That is more than {MOST_CARDS:,} cards, the most in a deck. Split it into smaller ones."
_SPLIT = "A comma here could be part of a number. Leave commas out of numbers, or head each column."


class Reading(NamedTuple):
    cards: tuple[Card, ...]
    headings: list[SheetRow]  # rows that were taken for a title or header
    column: str
    checked: int  # answers
    choices: bool  # it is a multiple-choice quiz


class BadRow(NamedTuple):
    number: int
    text: str
    cause: str


class BadRows(Refusal):
    def __init__(self, rows: list[BadRow]) -> None:
        self.rows = rows


class _Layout(NamedTuple):
    separator: str | None
    names: dict[int, str]  # of columns, if there is a header
    sums: int
    key: int | None = None
    choices: bool = False


def check_upload(filename: str, size: int) -> None:
    if PurePath(filename).suffix.lower() not in SUFFIXES:
        raise Refusal(f"I can read {', '.join(SUFFIXES)}. Use Save As to make one of those.")
    if size > MOST_BYTES:
        raise Refusal("That file is over 1 MB, the most that I take. Save just the sums, and try again.")


def read_deck(filename: str, data: bytes) -> Reading:
    """Every card, or none: a file with any bad row raises."""
    check_upload(filename, len(data))
    sheet = _sheet_with_sums(PurePath(filename).suffix.lower(), data)
    if len(sheet.rows) > MOST_ROWS:
        raise Refusal(_TOO_MANY)
    opening = list(takewhile(lambda row: not _sums_in(row), sheet.rows))
    names = _column_names([row for row in opening if _is_words(row)])
    rows = _with_answers_moved_up([*opening, *(_without_asides(row, names) for row in sheet.rows[len(opening) :])])
    sums = _question_column(rows, names)
    above, titles, body = _sorted_out(rows, sums)
    if not body:
        raise Refusal("I found no sums in that file. Put one in each row, such as `7 + 5` or `-3 - (-4)`.")
    if len(body) > MOST_CARDS:
        raise Refusal(_TOO_MANY)
    layout = _with_key(_Layout(sheet.separator, names, sums), body)
    checked = sum(_is_checked(row, layout) for row in body)
    return Reading(_cards(body, layout), above + titles, column_letter(sums), checked, layout.choices)


def _cards(body: list[SheetRow], layout: _Layout) -> tuple[Card, ...]:
    read = [(row, _card(row, layout)) for row in body]
    if bad := [BadRow(row.number, row.text[:200], card.cause) for row, card in read if isinstance(card, Fault)]:
        raise BadRows(bad)
    return tuple(card for _, card in read if isinstance(card, Card))


def _sums_in(row: SheetRow) -> list[int]:
    return [column for column, cell in row.cells.items() if read_sum(cell)]


def _question_column(rows: list[SheetRow], names: dict[int, str]) -> int:
    """Where most rows have their sum. If none can be read, a refusal must still be about the right cells."""
    for column in (column for column, name in names.items() if re.fullmatch(r"(?i)questions?", name)):
        if 2 * sum(written_sums.is_like_a_sum(row.cells.get(column, "")) for row in rows) >= len(rows):
            return column
    columns = Counter(column for row in rows for column in _sums_in(row)[:1])
    with_digits = [row for row in rows if re.search(r"\d", row.text)]
    columns = columns or Counter(map(_likeliest_question, with_digits))
    return max(columns, key=columns.__getitem__, default=0)


def _likeliest_question(row: SheetRow) -> int:
    def likeness(column: int) -> tuple[bool, ...]:
        cell = row.cells[column]
        return written_sums.is_like_a_sum(cell), written_sums.is_spoilt(cell), as_integer(cell) is None

    return max(row.cells, key=likeness)


def _sheet_with_sums(suffix: str, data: bytes) -> Sheet:
    def fit(sheet: Sheet) -> tuple[int, int]:
        found = [(row, columns[0]) for row in sheet.rows if (columns := _sums_in(row))]
        return len(found), sum(min(row.cells) == column for row, column in found)

    sheets = sheets_of_workbook(data) if suffix == ".xlsx" else readings_of_text(data, suffix == ".csv")
    sheets = [sheet._replace(rows=[*map(_joined, sheet.rows)]) for sheet in sheets if sheet.rows]
    if suffix == ".xlsx" and sum(fit(sheet)[0] > 0 for sheet in sheets) > 1:
        raise Refusal("More than one sheet has sums, so I cannot tell which is the deck. Keep just one.")
    return max(sheets, key=fit, default=Sheet([]))


def _joined(row: SheetRow) -> SheetRow:
    """A sum that is split over columns, put back into the first of them. An empty cell before "=" is a gap."""
    cells = row.cells
    at = next((column for column, cell in cells.items() if cell.lower() in SIGNS), None)
    if at:
        first, last = at - 1, at + 1
        if any(re.fullmatch(GAP, cells.get(column, "?")) for column in (first, last)):
            if cells.get(first - 1) == "=":
                first -= 2
            elif cells.get(last + 1) == "=":
                last += 2
        columns = range(first, last + 1)
        text = " ".join(cells.get(column, "?") for column in columns)
        if read_sum(text):
            cells = {column: cell for column, cell in cells.items() if column not in columns} | {first: text}
    return SheetRow(row.number, {column: cells[column] for column in sorted(cells) if cells[column] != "="} or cells)


def _without_asides(row: SheetRow, names: dict[int, str]) -> SheetRow:
    """Notes and dates may look like sums. A plain number stays, as it may be the end of one with a comma."""
    kept = {at: cell for at, cell in row.cells.items() if not _is_aside(names.get(at, "")) or cell.isdigit()}
    return SheetRow(row.number, kept) if any(map(read_sum, kept.values())) else row


def _is_aside(name: str) -> bool:
    """With a digit, such as "week 3", it is more likely part of a title."""
    return bool(_ASIDE.search(name)) and not re.search(r"question|\bsum|\d", name, re.IGNORECASE)


def _with_answers_moved_up(rows: list[SheetRow]) -> list[SheetRow]:
    """Where most sums have a lone number on the next line, that is their answer."""
    lone_sums = [n for n, row in enumerate(rows) if len(row.cells) == 1 and _sums_in(row)]
    answers = {n + 1 for n in lone_sums if n + 1 < len(rows) and read_answer_cell(rows[n + 1].text) is not None}
    numbering = bool(lone_sums) and lone_sums[0] > 0 and rows[lone_sums[0] - 1].text == "1"
    if numbering or 2 * len(answers) <= sum(bool(_sums_in(row)) for row in rows):
        return rows
    return [
        SheetRow(row.number, row.cells | {max(row.cells) + 1: rows[n + 1].text}) if n + 1 in answers else row
        for n, row in enumerate(rows)
        if n not in answers
    ]


def _is_words(row: SheetRow) -> bool:
    """In a header, "Answer 1" names a column. On a line of its own, it is an answer."""
    as_number = read_answer_cell if len(row.cells) == 1 else as_integer
    return not any(written_sums.is_spoilt(cell) or as_number(cell) is not None for cell in row.cells.values())


def _sorted_out(rows: list[SheetRow], sums: int) -> tuple[list[SheetRow], list[SheetRow], list[SheetRow]]:
    """The rows above the cards, titles among them, and the rows that should be cards."""

    def holds_no_sum(row: SheetRow) -> bool:
        return not _sums_in(row) and not any(
            written_sums.is_like_a_sum(cell) for at, cell in row.cells.items() if at <= sums
        )

    def is_numbered_but_empty(row: SheetRow) -> bool:
        numbered = sums not in row.cells and min(row.cells) < sums and as_integer(row.cells[min(row.cells)]) is not None
        return (numbered and holds_no_sum(row)) or bool(re.fullmatch(r"\d+[.)]", row.text))

    top = list(takewhile(holds_no_sum, rows))
    headers = [n + 1 for n, row in enumerate(top) if len(row.cells) > 1 and _is_words(row)]
    above = top[: max([*headers, len(list(takewhile(_is_words, top)))])]  # a date may stand above a header
    titles, body = [], []
    for row in rows[len(above) :]:
        if (
            re.fullmatch(r"(?i)[^\W\d][^\d|]*\d*|\d+ times tables?|page \d+ of \d+", row.text)
            and holds_no_sum(row)
            and _is_words(row)
        ):
            titles.append(row)
        elif not is_numbered_but_empty(row):
            body.append(row)
    return above, titles, body


def _column_names(above: list[SheetRow]) -> dict[int, str]:
    """From the widest row. Of two, a template's is the first, and a short file's the one nearest its cards."""
    header = max(
        above, key=lambda row: (len(row.cells), -row.number if len(row.cells) > 3 else row.number), default=None
    )
    return header.cells if header and len(header.cells) > 1 else {}


def _right_in(row: SheetRow, sums: int) -> set[int]:
    """The columns that hold this row's answer."""
    written = read_sum(row.cells.get(sums, ""))
    answer = written.card.answer if isinstance(written, Written) else None
    return {at for at, cell in row.cells.items() if answer is not None and read_answer_cell(cell) == answer}


class _Tally(NamedTuple):
    """For each column beside the sums: how many rows have something there, and in how many it is the answer."""

    filled: Counter[int]
    right: Counter[int]

    def always_right(self, column: int) -> bool:
        return self.right[column] == self.filled[column]

    def most_often_right(self, columns: list[int]) -> int | None:
        return max(columns, key=lambda column: self.right[column], default=None)


def _with_key(layout: _Layout, body: list[SheetRow]) -> _Layout:
    """A header may say which column holds the answers. If not, the cells must."""
    rows = [row for row in body if layout.sums in _sums_in(row)]
    tally = _Tally(
        Counter(column for row in rows for column in row.cells.keys() - _sums_in(row)),
        Counter(column for row in rows for column in _right_in(row, layout.sums)),
    )
    return _key_by_name(layout, tally) or _key_by_cells(layout, tally, rows)


def _choice_columns(names: dict[int, str]) -> set[int]:
    named = {column for column, name in names.items() if _CHOICE.search(name)}
    lettered = {column for column, name in names.items() if len(name) == 1}  # A, B, C, D
    return named | lettered if named else set()


def _key_by_name(layout: _Layout, tally: _Tally) -> _Layout | None:
    names = {column: name for column, name in layout.names.items() if column in tally.filled}
    choices = _choice_columns(names)
    keys = [at for at, name in names.items() if at not in choices and _KEY.search(name) and not _is_aside(name)]
    if not choices:
        return layout._replace(key=tally.most_often_right(keys)) if keys else None
    if not all(re.search(_DECOY, names[column], re.IGNORECASE) for column in choices):
        keys = list(filter(tally.always_right, keys))  # among numbered choices, "Correct Answer" may be one's number
    return layout._replace(key=keys[0] if keys else None, choices=True)


def _key_by_cells(layout: _Layout, tally: _Tally, rows: list[SheetRow]) -> _Layout:
    others = [column for column in sorted(tally.filled) if not _is_aside(layout.names.get(column, ""))]
    later = [column for column in others if column > layout.sums]
    best = tally.most_often_right(later if _has_numbers(rows, later) else [*later, *others])
    if best is None or tally.always_right(best):
        return layout._replace(key=best)
    if best not in later:
        return layout
    if len(later) > 1 and all(_right_in(row, layout.sums).intersection(later) for row in rows):
        return layout._replace(choices=True)
    mostly_right = 2 * tally.right[best] >= tally.filled[best]
    return layout._replace(key=best) if mostly_right or _is_only_candidate(best, later, layout, rows) else layout


def _is_only_candidate(column: int, later: list[int], layout: _Layout, rows: list[SheetRow]) -> bool:
    return column == later[0] and column not in layout.names and not _has_numbers(rows, later[1:])


def _has_numbers(rows: list[SheetRow], columns: list[int]) -> bool:
    return any(read_answer_cell(row.cells.get(at, "")) is not None for row in rows for at in columns)


def _key_in(row: SheetRow, layout: _Layout) -> str | None:
    cell = "" if layout.key is None else row.cells.get(layout.key, "")
    return cell if cell and not read_sum(cell) and not re.fullmatch(r"[?_.…]+", cell) else None


def _is_checked(row: SheetRow, layout: _Layout) -> bool:
    sums = map(read_sum, row.cells.values())
    return bool(_key_in(row, layout)) or any(isinstance(written, Written) and written.checked for written in sums)


def _may_be_split(row: SheetRow, layout: _Layout) -> bool:
    """Whether the file's commas could have cut a number such as 1,200 in two. A right answer rules that out."""
    answered = any(column > layout.sums for column in _right_in(row, layout.sums))
    return layout.separator == "," and not answered and (_split_before(row, layout) or _split_after(row, layout))


def _fits_header(row: SheetRow, layout: _Layout) -> bool:
    return bool(layout.names) and max(row.cells) <= max(layout.names)


def _split_before(row: SheetRow, layout: _Layout) -> bool:
    """As in `1,200 + 5`, unless the header says that the 1 is a row's number."""
    at = layout.sums
    if _fits_header(row, layout) and _NUMBERING.search(layout.names.get(at - 1, "")):
        return False
    return bool(re.fullmatch(r"(.*\D)?\d{1,3}", row.cells.get(at - 1, "")) and re.match(r"\d{3}\b", row.cells[at]))


def _split_after(row: SheetRow, layout: _Layout) -> bool:
    """As in `5 + 1,200`, unless the header has a column for the 200."""
    at = layout.sums
    key_is_next = layout.key == layout.sums + 1
    every_column_filled = len(row.cells) >= len(layout.names) > 2
    if _fits_header(row, layout) and not key_is_next and (layout.choices or every_column_filled):
        return False
    pieces = ",".join(row.cells.get(column, "") for column in range(at, at + (3 if key_is_next else 2)))
    return bool(re.search(r"\b\d{1,3},\d{3}\b", pieces))


def _card(row: SheetRow, layout: _Layout) -> Card | Fault:
    cell = row.cells.get(layout.sums, "")
    written = read_sum(cell)
    if written is None and (not _sums_in(row) or written_sums.is_like_a_sum(cell)):
        cell = cell or row.cells[_likeliest_question(row)]
        return Fault(written_sums.why_not_a_sum(cell, in_workbook=layout.separator is None))
    if written is None:
        comma = " If a number has a comma in it, leave that out." if layout.separator == "," else ""
        return Fault(f"The other sums are in column {column_letter(layout.sums)}, and this one is not.{comma}")
    if _may_be_split(row, layout):
        return Fault(_SPLIT)
    if isinstance(written, Fault):
        return written
    return (
        _fault_beside(written.card, row, layout)
        or written_sums.fault_in_answer(written.card, _key_in(row, layout))
        or written.card
    )


def _fault_beside(card: Card, row: SheetRow, layout: _Layout) -> Fault | None:
    cells = {at: cell for at, cell in row.cells.items() if not _is_help(row, at, layout)}
    found = [read_sum(cell) for cell in cells.values()]
    if faults := [other for other in found if isinstance(other, Fault)]:
        return faults[0]
    # The back of a flash card may say the sum again.
    several = {other.card.solved for other in found if isinstance(other, Written)} != {card.solved}
    if several or _has_stray_sign(row, layout.sums) or _has_unread_sum(cells, layout.sums):
        return Fault("Put one sum in each row, with one sign.")
    return None


def _is_help(row: SheetRow, at: int, layout: _Layout) -> bool:
    """A hint or an explanation may mention a sum. A second column of questions has a name or answers to show it."""

    def headed_alike(column: int, other: int | None) -> bool:
        first, second = (re.sub(r"[\W\d]", "", layout.names.get(n, "").casefold()) for n in (column, other or 0))
        return other is not None and bool(first) and first == second

    cell = row.cells[at]
    answered = _has_numbers([row], [at + 1]) and (not layout.names or headed_alike(at + 1, layout.key))
    if at <= layout.sums or answered or headed_alike(at, layout.sums):
        return False
    after_the_answers = at in layout.names and layout.key is not None and layout.key < at
    return written_sums.has_words(cell) if after_the_answers else written_sums.is_prose(cell)


def _has_unread_sum(cells: dict[int, str], sums: int) -> bool:
    unread = (cell for at, cell in cells.items() if at > sums and not read_sum(cell))
    return any(re.search(r"\d *[+×÷*x] *\d", cell) for cell in unread)


def _has_stray_sign(row: SheetRow, sums: int) -> bool:
    neighbours = (row.cells.get(column) for column in (sums - 1, sums + 1, sums + 3))
    return any(cell and cell.lower() in SIGNS for cell in neighbours)
