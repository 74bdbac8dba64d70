"""A class's records as a workbook and a gradebook, and one student's as JSON."""

import calendar
import csv
import io
import json
import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from datetime import datetime

from bot.rules.game import PLAYED, Mark, accuracy
from bot.rules.slips import slip_in
from bot.rules.tournament import standings
from bot.runner.privacy import Copy
from bot.runner.reports import Records
from db.players import Player
from db.tournaments import Event

Cell = str | int | float | datetime | None
Table = Iterator[list[Cell]]  # the first row is the header

ANSWERS_A_FILE = 100_000  # to stay under the 10 MB that Discord takes
# Excel reads a cell as a formula, number, date or truth value if it starts like one.
_MONTHS = "|".join(f"{name}|{name[:3]}" for name in calendar.month_name[1:])
_NOT_TEXT = re.compile(rf"[-=+@\d(.$£€¥#%]|(true|false)$|({_MONTHS}|sept)\W*\d", re.I)
_WIDE = {"Name", "Discord name", "Discord id", "Student", "Time", "Last played", "Opponent", "Looks like"}


def _name(player: Player) -> str:
    return player.real_name or player.name or "(erased)"


def _who(records: Records) -> dict[int, tuple[str, str]]:
    return {player.id: (_name(player), str(player.user_id)) for player in records.students}


def _local(records: Records, moment: float) -> datetime:
    return datetime.fromtimestamp(int(moment), records.zone).replace(tzinfo=None)


def _students(records: Records) -> Table:
    marks, results, last = defaultdict[int, Counter[Mark]](Counter), Counter[tuple[int, str]](), {}
    for entry in records.answers:
        marks[entry.player_id][entry.mark] += 1
        if entry.mark in PLAYED:
            last[entry.player_id] = _local(records, entry.at)
    results.update((row.player_id, row.result) for row in records.results)
    yield [
        *("Name", "Discord name", "Discord id", "Right", "Wrong", "Passes", "Timeouts", "Accuracy %"),
        *("Wins", "Draws", "Losses", "Last played"),
    ]
    for player in sorted(records.students, key=lambda player: _name(player).casefold()):
        share = accuracy(marks[player.id])
        yield [
            *(_name(player), player.name, str(player.user_id)),
            *(marks[player.id][mark] for mark in Mark),
            None if share is None else round(100 * share),  # whole, as a decimal point reads as a date in some locales
            *(results[player.id, result] for result in ("win", "draw", "loss")),
            last.get(player.id),
        ]


def _answers(records: Records) -> Table:
    who = _who(records)
    yield [
        *("Time", "Student", "Discord id", "Game", "Against", "Match", "Sum", "Right answer", "Answer given"),
        *("Outcome", "Steal", "Seconds", "Looks like"),
    ]
    for entry in records.answers:
        card = entry.card
        slip = slip_in(card, entry.answer) if card and entry.answer is not None else None
        against = None if entry.match_id is None else "computer" if entry.solo else "person"
        yield [
            *(_local(records, entry.at), *who[entry.player_id], entry.game, against, entry.match_id),
            *((str(card).replace("−", "-"), card.answer) if card else (None, None)),
            *(entry.answer, entry.mark.value, "yes" if entry.steal else "no", entry.seconds),
            slip.name if slip else None,
        ]


def _results(records: Records) -> Table:
    who = _who(records)
    yield ["Time", "Student", "Discord id", "Game", "Match", "Opponent", "Result", "Cards", "Right", "Steals"]
    for row in records.results:
        rivals = " & ".join(map(_name, records.rivals.get((row.match_id, row.side), []))) or "Computer"
        yield [
            *(_local(records, row.at), *who[row.player_id], row.game, row.match_id, rivals),
            *(row.result, row.cards, row.right_answers, row.steals),
        ]


def parts(records: Records) -> int:
    return max(1, math.ceil(len(records.answers) / ANSWERS_A_FILE))


def workbook(records: Records, part: int = 0) -> bytes:
    """Parts after the first hold only more answers."""
    import xlsxwriter  # loaded only when a teacher asks

    some = records._replace(answers=records.answers[part * ANSWERS_A_FILE : (part + 1) * ANSWERS_A_FILE])
    tables = {"Students": _students(records), "Answers": _answers(some), "Results": _results(records)}
    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        bold, text = book.add_format({"bold": True}), book.add_format({"num_format": "@"})
        for title in ["Answers"] if part else tables:
            sheet, rows = book.add_worksheet(title), tables[title]
            header = next(rows)
            sheet.write_row(0, 0, header, bold)
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(header):
                sheet.set_column(column, column, 22 if name in _WIDE else 14)
            number = 0
            for number, row in enumerate(rows, 1):
                for column, cell in enumerate(row):
                    if isinstance(cell, str):
                        sheet.write_string(number, column, cell, text)  # `write` would make "=1+1" a formula
                    elif cell is not None:
                        sheet.write(number, column, cell)
            sheet.autofilter(0, 0, number, len(header) - 1)
    return file.getvalue()


def _kept_as_text(cell: Cell) -> Cell:
    """CSV has no types, so an apostrophe guards whatever Excel could take for a formula, number or date."""
    if not isinstance(cell, str):
        return cell
    cell = re.sub(r";(?=[-=+@\"])", "; ", cell)  # in some locales Excel starts a new cell at any semicolon
    return f"'{cell}" if _NOT_TEXT.match(cell.lstrip()) else cell


def gradebook(records: Records) -> bytes:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_kept_as_text, row) for row in _students(records))
    return file.getvalue().encode("utf-8-sig")


def _entry(records: Records, event: Event, player: Player) -> dict[str, Cell]:
    state = event.state
    row = next((row for row in standings(state) if row.player == player.id and state.rounds), None)
    return {
        "opened": _local(records, event.opened),
        "game": state.options.game,
        "format": state.format,
        "status": state.entrants[player.id],
        "place": row.place if row else None,
        "points": row.points if row else None,
    }


def personal_copy(copies: Iterable[Copy]) -> bytes:
    def listed(table: Table, *left_out: str) -> list[dict[Cell, Cell]]:
        header = next(table)
        return [{k: v for k, v in zip(header, row, strict=True) if k not in left_out} for row in table]

    classes = []
    for records, benched, entered in copies:
        [me] = records.students
        notes = {"real name": me.real_name, "extra time": me.extra_time or "untimed", "deck": me.deck, "bench": benched}
        classes.append(
            {
                "discord id": str(me.user_id),
                "name": me.name,
                "leaderboards": {"alias": me.alias, "uses alias": me.uses_alias, "hidden": me.hidden},
                "set by a teacher": notes,
                "time zone": records.zone.key,
                "tournaments": [_entry(records, event, me) for event in entered],
                "results": listed(_results(records), "Student", "Discord id", "Opponent"),
                "answers": listed(_answers(records), "Student", "Discord id"),
            }
        )
    return json.dumps({"classes": classes}, ensure_ascii=False, indent=1, default=str).encode()
