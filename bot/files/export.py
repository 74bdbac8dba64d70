"""A class's records as a workbook and a gradebook, and one student's as JSON."""

import calendar
import csv
import io
import re
from collections import Counter
from collections.abc import Collection, Container, Iterable, Iterator, Mapping
from datetime import datetime
from functools import cache
from itertools import groupby, islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

import msgspec

from bot.files import LARGEST_UPLOAD, File, zipped_if_large
from bot.rules import games
from bot.rules.calendar import wall_clock
from bot.rules.cards import Mark, Number, Question
from bot.rules.cards.skills import skill_of
from bot.rules.homework.grades import Grade, Stand
from bot.rules.learning.habits import slip_to_name
from bot.rules.learning.progress import Summary
from bot.rules.points import Result
from bot.rules.sheets.checks import Score
from bot.rules.tournaments.standings import standings
from bot.transactions.classes.roster import Request, my_rows
from bot.transactions.learning import levels
from bot.transactions.reports import periods, progress
from bot.transactions.reports.periods import Scope
from bot.transactions.reports.progress import Progress
from bot.views.common.naming import Names, raw_deck_title
from db import Homework, Player, TournamentRow, Tx, attempts, classes, players, results, sheets, tournaments
from db.attempts import Entry
from db.progress import earlier_terms
from db.sheets import Check

Cell = str | int | float | datetime | None
Worksheet = Iterator[list[Cell]]  # the first row is the header

ANSWERS_A_FILE = 100_000
# Excel reads a cell as a formula, number, date or truth value if it starts like one.
_MONTHS = "|".join(f"{name}|{name[:3]}" for name in calendar.month_name[1:])
_NOT_TEXT = re.compile(rf"[-=+@\d(.$£€¥#%]|(true|false)$|({_MONTHS}|sept)\W*\d", re.I)
_WIDE = re.compile(
    "Name|Student|Time|Last played|Opponent|Looks like|Skill|Level|Pinned to"
    "|(Discord|Homework due|Which|Right first|Check).*"
)


class _Roll(NamedTuple):
    """What every sheet needs to say who and when."""

    zone: ZoneInfo
    roster: Mapping[int, Player]
    names: Names

    @classmethod
    def of(cls, tx: Tx, scope: Scope) -> "_Roll":
        roster = players.of_class(tx, scope.class_id)
        return cls(scope.zone, roster, Names(roster))

    def who(self, player: int) -> tuple[str, str]:
        return self.names.in_full(player), str(self.roster[player].user_id)


def _local(zone: ZoneInfo, moment: float) -> datetime:
    return wall_clock(int(moment), zone)


def _homework_headings(zone: ZoneInfo, was_set: list[Homework], now: float, what: str, unit: str) -> list[str]:
    """Two that fell due on one day are numbered."""
    times = Counter[str]()
    headings = []
    for work in was_set:
        day = f"{_local(zone, work.due):%Y-%m-%d}"
        times[day] += 1
        notes = [unit, *([f"no. {times[day]}"] if times[day] > 1 else []), *(["still open"] if now < work.due else [])]
        headings.append(f"{what} {day} ({', '.join(notes)})")
    return headings


def _mark(grade: Grade | None, now: float) -> Cell:
    """Empty for homework that was never theirs, or that they still have time to finish."""
    if grade and grade.stand is Stand.EXCUSED:
        return "excused"
    return grade.percent if grade and grade.counts(now) else None


def _first_time(grade: Grade | None) -> Cell:
    return grade.done.first_time if grade and grade.done.cards else None


def _check_headings(zone: ZoneInfo, number: int, check: Check) -> list[str]:
    score = f"Check {number}, {_local(zone, check.opened):%Y-%m-%d} (of {len(check.cards)})"
    return [f"Check {number}, before", score, f"Check {number}, change"] if check.repeats else [score]


def _check_cells(check: Check, score: Score | None) -> list[Cell]:
    right, change = (score.right, score.change) if score else (None, None)
    if not check.repeats:
        return [right]
    if change is None:
        return [None, right, None]
    meaning = (
        "too small to tell" if not change.real else "a real rise" if change.after > change.before else "a real fall"
    )
    return [change.before, right, "no change" if change.before == change.after else meaning]


def _students(tx: Tx, scope: Scope, roll: _Roll, found: Mapping[int, Progress]) -> Worksheet:
    was_set = progress.homework_in(tx, scope)
    held = [check for check in sheets.checks_of(tx, scope.class_id) if check.closed]
    yield [
        *("Name", "Discord name", "Discord id", "Right", "Wrong", "Passes", "Timeouts", "Accuracy %"),
        *("Wins", "Draws", "Losses", "Last played", "Level", "Homework done", "Homework set"),
        *_homework_headings(scope.zone, was_set, tx.now, "Homework due", "%"),
        *("Homework late", "Which were late", "Pinned to"),
        *("Skills mastered", "Facts fluent", "Facts slow", "Facts not known", "Hints"),
        *_homework_headings(scope.zone, was_set, tx.now, "Right first time, due", "cards"),
        *(heading for number, check in enumerate(held, 1) for heading in _check_headings(scope.zone, number, check)),
    ]
    for player_id in roll.names.in_order(found):
        player, total, last_played, summary, grades, profile, *_ = found[player_id]
        record = progress.record_of(tx, scope, player)
        fluency = zip(*(facts[:3] for facts in profile.fluency.values()), strict=True)
        late = [f"due {_local(scope.zone, g.due):%Y-%m-%d}" for g in grades.values() if g.stand is Stand.LATE]
        yield [
            *(roll.names.in_full(player.id), player.name, str(player.user_id)),
            *(total.right, total.wrong, total.passes, total.timeouts),
            total.percent,  # whole, as a decimal point reads as a date in some locales
            *(record[result] for result in ("win", "draw", "loss")),
            _local(scope.zone, last_played) if last_played else None,
            *(summary.level.title if summary.level else None, summary.homework_done, summary.homework_set),
            *(_mark(grades.get(work.id), tx.now) for work in was_set),
            *(summary.homework_late, ", ".join(late) or None, player.deck and raw_deck_title(player.deck)),
            *(summary.can_do, *map(sum, fluency), total.hints),
            *(_first_time(grades.get(work.id)) for work in was_set),
            *(cell for check in held for cell in _check_cells(check, found[player_id].checks.get(check.id))),
        ]


def _as_cell(answer: Number | None) -> Cell:
    """A fraction stays text, or a spreadsheet would lose its form."""
    return float(answer) if isinstance(answer, str) and "/" not in answer else answer


def _answers(tx: Tx, roll: _Roll, answers: Iterable[Entry]) -> Worksheet:
    yield [
        *("Time", "Student", "Discord id", "Game", "Against", "Match", "Sum", "Right answer", "Answer given"),
        *("Outcome", "Steal", "Seconds", "Looks like", "Skill"),
    ]
    habits_of = cache(lambda player: levels.peek(tx, roll.roster[player]).knowledge.habits)
    for entry in answers:
        card = entry.card
        slip = (
            slip_to_name(habits_of(entry.player_id), card, entry.answer) if card and entry.mark is Mark.WRONG else None
        )
        against = None if entry.game not in games.NAMES else "computer" if entry.solo else "person"
        yield [
            *(_local(roll.zone, entry.at), *roll.who(entry.player_id), entry.game, against, entry.match_id),
            *((str(card).replace("−", "-"), _as_cell(card.answer)) if card else (None, None)),
            *(
                _as_cell(entry.answer),
                f"{entry.mark} with help" if entry.helped and entry.mark is not Mark.HINT else entry.mark.value,
                "yes" if entry.steal else "no",
                entry.seconds,
            ),
            slip.name if slip else None,
            card.deck if isinstance(card, Question) else skill_of(card).title if card else None,
        ]


def _results(roll: _Roll, played: Iterable[tuple[Result, list[int]]]) -> Worksheet:
    yield ["Time", "Student", "Discord id", "Game", "Match", "Opponent", "Result", "Cards", "Right", "Steals"]
    for row, against in played:
        rivals = " & ".join(map(roll.names.in_full, against)) or "Computer"
        yield [
            *(_local(roll.zone, row.at), *roll.who(row.player_id), row.game, row.match_id, rivals),
            *(row.result, row.cards, row.right_answers, row.steals),
        ]


def _played(tx: Tx, scope: Scope, student_ids: Container[int]) -> Iterator[tuple[Result, list[int]]]:
    """Each student's results, and who they were against."""
    for _, match in groupby(results.between(tx, scope.class_id, scope.starts, scope.ends), lambda row: row.match_id):
        rows = list(match)
        for row in rows:
            if row.player_id in student_ids:
                yield row, [rival.player_id for rival in rows if rival.side != row.side]


class Bookmark(NamedTuple):
    """How far an export has got."""

    answers_a_file: int
    workbooks: int = 0
    last_answer: int = 0
    results: int = 0


class Part(NamedTuple):
    files: list[File]
    students: int
    cards: int | None  # in the whole export. Only the first part counts them
    rest: Bookmark | None


def _register(tx: Tx, scope: Scope, roll: _Roll, students: Collection[Player]) -> tuple[list[list[Cell]], int]:
    """The Students sheet, and how many cards they have faced."""
    found = progress.of_students(tx, scope, students)
    return list(_students(tx, scope, roll, found)), sum(theirs.total.faced for theirs in found.values())


def class_part(tx: Tx, scope: Scope, mark: Bookmark) -> Part:
    """The next workbook. Parts after the first hold only more answers and results."""
    roll = _Roll.of(tx, scope)
    students = {player.id: player for player in roll.roster.values() if player.student}
    register, cards = ([], None) if mark.workbooks else _register(tx, scope, roll, students.values())
    most = mark.answers_a_file
    while True:
        more_answers = attempts.of_students(tx, scope.class_id, scope.starts, scope.ends, mark.last_answer)
        more_played = islice(_played(tx, scope, students), mark.results, None)
        answers = list(islice(more_answers, most))
        played = list(islice(more_played, most // 5 + 1))
        tables = {"Students": iter(register)} if register else {}
        tables |= {"Answers": _answers(tx, roll, answers), "Results": _results(roll, played)}
        workbook = _workbook(tables)
        if len(workbook) <= LARGEST_UPLOAD:
            break
        most //= 2  # long names pack badly

    rest = None
    if next(more_answers, None) or next(more_played, None):
        last_answer = answers[-1].id if answers else mark.last_answer
        rest = Bookmark(most, mark.workbooks + 1, last_answer, mark.results + len(played))
    if not register:
        return Part([File(f"math-club-{mark.workbooks + 1}.xlsx", workbook)], len(students), None, rest)
    files = [File("math-club.xlsx", workbook), File("gradebook.csv", _gradebook(iter(register)))]
    return Part(files, len(students), cards, rest)


def _workbook(tables: Mapping[str, Worksheet]) -> bytes:
    import xlsxwriter  # loaded only in the worker

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"constant_memory": True, "default_date_format": "yyyy-mm-dd hh:mm"}) as book:
        bold = book.add_format({"bold": True})
        text = book.add_format({"num_format": "@"})
        for title, rows in tables.items():
            sheet = book.add_worksheet(title)
            header = next(rows)
            sheet.write_row(0, 0, header, bold)
            sheet.freeze_panes(1, 0)
            for column, name in enumerate(header):
                sheet.set_column(column, column, max(22, len(str(name)) + 4) if _WIDE.fullmatch(str(name)) else 16)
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


def _gradebook(students: Worksheet) -> bytes:
    file = io.StringIO()
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(_kept_as_text, row) for row in students)
    return file.getvalue().encode("utf-8-sig")


def _entry(zone: ZoneInfo, tournament: TournamentRow, player: Player) -> dict[str, Cell]:
    state = tournament.state
    row = next((row for row in standings(state) if row.player == player.id and state.rounds), None)
    return {
        "opened": _local(zone, tournament.opened),
        "game": state.options.game,
        "format": state.format,
        "status": state.entrants[player.id],
        "place": row.place if row else None,
        "points": row.points if row else None,
    }


def _as_kept(summary: Summary) -> dict[str, object]:
    skills = {skill.title: msgspec.structs.asdict(tally) for skill, tally in summary.skills.items()}
    return msgspec.structs.asdict(summary) | {"skills": skills, "level": summary.level and summary.level.title}


def _listed(rows: Worksheet, *left_out: str) -> list[dict[Cell, Cell]]:
    header = next(rows)
    return [{k: v for k, v in zip(header, row, strict=True) if k not in left_out} for row in rows]


def _stored_about(tx: Tx, me: Player) -> dict[str, object]:
    """In one class. Who they are kept apart from is for teachers alone."""
    klass = classes.get(tx, me.class_id)
    scope = periods.whole_term(tx, klass.id)
    roll = _Roll.of(tx, scope)
    zone = scope.zone
    theirs = progress.of_students(tx, scope, [me])[me.id]
    learner = levels.peek(tx, me)
    notes = {"real name": me.real_name, "extra time": me.extra_time or "untimed", "deck": me.deck}
    return {
        "discord id": str(me.user_id),
        "name": me.name,
        "leaderboards": {"alias": me.alias, "uses alias": me.uses_alias, "hidden": me.hidden},
        "board in words": me.words,
        "set by a teacher": notes | {"bench": players.benched(tx, klass, me.user_id)},
        "easier cards until": _local(zone, me.easier_until) if me.easier_until else None,
        "wins, draws and losses": progress.record_of(tx, scope, me),
        "time zone": zone.key,
        "level": {"can do": [skill.title for skill in learner.knowledge.can_do], "how it is worked out": learner},
        "homework": [
            {"due": _local(zone, due), "asked for": asked.right, "right": done.right, **msgspec.structs.asdict(done)}
            for asked, due, done in theirs.grades.values()
        ],
        "checks": [msgspec.structs.asdict(score) for score in theirs.checks.values()],
        "earlier terms": [
            {"ended": _local(zone, t.ended), "summary": _as_kept(t.summary)} for t in earlier_terms(tx, me.id)
        ],
        "tournaments": [_entry(zone, t, me) for t in tournaments.of_class(tx, klass.id) if me.id in t.state.entrants],
        "results": _listed(_results(roll, _played(tx, scope, {me.id})), "Student", "Discord id", "Opponent"),
        "answers": _listed(_answers(tx, roll, attempts.of_player(tx, me.id)), "Student", "Discord id"),
        "classes that you were moved from": [_left_behind(tx, row) for row in players.earlier_rows(tx, me)],
    }


def _left_behind(tx: Tx, row: Player) -> dict[str, object]:
    stored = _stored_about(tx, row)
    return {part: stored[part] for part in ("homework", "checks", "tournaments", "results", "answers")}


def personal_copy(tx: Tx, request: Request) -> File:
    stored = {"classes": [_stored_about(tx, me) for me in my_rows(tx, request)]}
    return zipped_if_large(File("my-math-club-data.json", msgspec.json.format(msgspec.json.encode(stored), indent=1)))
