"""A teacher's file as cards. Every row becomes a card, or is named as a title or with the cause that it cannot."""

import re
from collections import Counter
from pathlib import PurePath
from statistics import mode
from typing import NamedTuple

from bot.files.decks.cards import UnusableRow, card_of
from bot.files.decks.cells import is_like_a_sum, read_question
from bot.files.decks.columns import CardColumns, agrees, answers_in, plain_columns
from bot.files.decks.rows import CardTable, is_like_a_card, table_in
from bot.files.decks.spreadsheets import MOST_ROWS, Sheet, SheetRow, readings_of_text, sheets_of_workbook
from bot.rules.cards import Card
from bot.rules.cards.answers import as_number
from bot.rules.refusal import Refusal

MOST_BYTES, MOST_CARDS = 2**20, 2000
SUFFIXES = (".csv", ".tsv", ".txt", ".xlsx")


class Reading(NamedTuple):
    cards: list[Card]
    unusable: list[tuple[SheetRow, str]]
    titles: list[SheetRow]
    columns: CardColumns
    answers: Counter[str]  # how many were checked, unchecked or worked out


def check_upload(filename: str, size: int) -> None:
    if PurePath(filename).suffix.lower() not in SUFFIXES:
        raise Refusal(f"I can read {', '.join(SUFFIXES)}. Use Save As to make one of those.")
    if size > MOST_BYTES:
        raise Refusal("That file is over 1 MB, the most that I take. Save just the cards, and try again.")


def read_deck(filename: str, data: bytes, columns: CardColumns | None = None, sign: str = "") -> Reading | CardTable:
    """Its first rows, if the teacher must be asked. `columns` or `sign` is what they then said."""
    check_upload(filename, len(data))
    sheet = _sheet_with_cards(PurePath(filename).suffix.lower(), data)
    table = table_in(sheet)
    if len(sheet.rows) > MOST_ROWS or sum(map(is_like_a_card, table.rows)) > MOST_CARDS:
        raise Refusal(f"That is more than {MOST_CARDS:,} cards, the most in a deck. Split it into smaller ones.")
    if not table.rows:
        raise Refusal("I found no cards in that file. Put a question in each row, with its answer beside it.")
    if sign:
        table = table._replace(rows=[_with_sign(row, sign) for row in table.rows])
    columns = columns or (CardColumns(*table.columns) if len(table.columns) == 1 else plain_columns(table))
    return _cards(table, columns) if columns else table._replace(rows=table.rows[:20], titles=[])


def _sheet_with_cards(suffix: str, data: bytes) -> Sheet:
    def fit(sheet: Sheet) -> tuple[int, ...]:
        rows = table_in(sheet._replace(rows=sheet.rows[:200])).rows
        cards = [row for row in rows if is_like_a_card(row)]
        sums_first = sum(read_question(row.cells[min(row.cells)]).value is not None for row in rows)
        return any(is_like_a_sum(row.text) for row in cards), len(cards), sums_first, len(rows)

    sheets = sheets_of_workbook(data) if suffix == ".xlsx" else readings_of_text(data, suffix == ".csv")
    if suffix == ".xlsx" and sum(fit(sheet)[0] for sheet in sheets) > 1:
        raise Refusal("More than one sheet has cards, so I cannot tell which is the deck. Keep just one.")
    return max(sheets, key=fit, default=Sheet([]))


def _with_sign(row: SheetRow, sign: str) -> SheetRow:
    first, second, answer, *_ = *row.cells.values(), "", ""
    return SheetRow(row.number, {0: f"{first} {sign} {second}"} | ({1: answer} if answer else {}))


def _cards(table: CardTable, columns: CardColumns) -> Reading:
    reading = Reading([], [], table.titles, columns, Counter())
    last_column = max(table.names or [mode(max(row.cells) for row in table.rows)])
    for row, answer in zip(table.rows, answers_in(table, columns), strict=True):
        question, hint = row.at(columns.question), row.at(columns.hint)
        if not (question or answer) and min(row.cells) < columns.question and all(map(as_number, row.cells.values())):
            continue  # a template's spare row, which has only its number
        try:
            if table.separator == "," and (
                hint.isdigit() or _may_be_cut(row, columns.question, table.names, last_column)
            ):
                raise UnusableRow(
                    "A comma may have cut this in two. Put quotation marks round it, or leave commas out."
                )
            card, how = card_of(question, answer, hint, table.separator)
            if how == "unchecked" and re.search(r"(?i)https?://\S+\.(png|jpe?g|gif|webp|svg)\b", row.text):
                raise UnusableRow("It has a picture, which I cannot show.")
            reading.cards.append(card)
            reading.answers[how] += 1
        except UnusableRow as cause:
            reading.unusable.append((row, str(cause)))
    return reading


def _may_be_cut(row: SheetRow, at: int, names: dict[int, str], last_column: int) -> bool:
    """A right answer rules that out. So does a header that has a column for the piece."""
    before, question, *after = (row.at(column) for column in range(at - 1, at + 3))
    if any(agrees(question, cell) for column, cell in row.cells.items() if column > at):
        return False
    asked, too_wide = read_question(question), max(row.cells) > last_column
    numbered = names and not too_wide and re.search(r"(?i)^$|#|\b(no|nr|num|number|id)\b", names.get(at - 1, ""))
    cut_before = not numbered and re.search(r"\b\d{1,3}\n\d{3}\b|\b0\n\d", f"{before}\n{question}")
    cut_after = (too_wide or len(names) < 3) and re.search(r"\b\d{1,3}\n\d{3}\b", "\n".join([question, *after]))
    return bool(cut_before or (cut_after and asked.value is not None) or (too_wide and not asked.sum))
