"""Setting a check, a student's way through it, and what it shows."""

import secrets
from collections.abc import Collection, Mapping
from random import Random
from typing import NamedTuple
from zoneinfo import ZoneInfo

import db.sheets
from bot.rules.cards import OWN_LEVEL
from bot.rules.learning.habits import Habit
from bot.rules.refusal import Refusal
from bot.rules.sheets import checks
from bot.rules.sheets.checks import USUAL_CARDS, Change, Marks, Score
from bot.rules.sheets.sheet import Sitting
from bot.transactions.classes.roster import Request, class_of
from bot.transactions.learning import decks, levels
from bot.transactions.matches.play import REPLY_WITHIN
from bot.transactions.sheets import sheets
from bot.transactions.sheets.sheets import Desk
from db import Class, Job, Player, Tx, classes, players, timers
from db.sheets import Check


def _free_class(tx: Tx, request: Request) -> Class:
    klass = sheets.free_class(tx, request)
    if (last := db.sheets.latest_check(tx, klass.id)) and not last.closed:
        raise Refusal("A check is still open. Tap **Check results** in `/help`, and close it first.")
    return klass


def _create(tx: Tx, request: Request, klass: Class, **columns: object) -> Check:
    check = tx.create(Check, class_id=klass.id, channel_id=request.channel_id, opened=tx.now, **columns)
    timers.put(tx, Job.CHECK, check.id, klass.id, tx.now + REPLY_WITHIN)
    return check


def begin(tx: Tx, request: Request, deck_name: str | None, cards: int | None) -> Check:
    klass = _free_class(tx, request)
    deck = decks.named(tx, klass, deck_name) if deck_name else OWN_LEVEL
    chosen = checks.choose(deck, cards or USUAL_CARDS, Random(secrets.randbits(40)))
    return _create(tx, request, klass, deck=deck.name, cards=chosen)


def begin_again(tx: Tx, request: Request, check_id: int | None, deck_name: str | None = None) -> Check:
    """With none named, the latest, or the latest on that deck. It is compared with the first of its line."""
    klass = _free_class(tx, request)
    wanted = decks.named(tx, klass, deck_name).name if deck_name else None
    earlier = [c for c in db.sheets.checks_of(tx, klass.id) if check_id in (None, c.id) and wanted in (None, c.deck)]
    if not earlier:
        raise Refusal("This class has had no such check this term, so there is nothing to do again.")
    last = earlier[-1]
    deck = decks.find(tx, klass, last.deck)  # an imported one may have gone
    cards = checks.again(last.cards, deck, Random(secrets.randbits(40))) if deck else last.cards
    return _create(tx, request, klass, deck=last.deck, cards=cards, repeats=last.repeats or last.id)


def of_class(tx: Tx, request: Request, check_id: int | None) -> Check:
    klass = class_of(tx, request)
    check = tx.get(Check, check_id) if check_id else db.sheets.latest_check(tx, klass.id)
    if check is None or check.class_id != klass.id:
        raise Refusal("This class no longer has that check." if check_id else "This class has had no check this term.")
    return check


def close(tx: Tx, request: Request, check_id: int) -> None:
    check = of_class(tx, request, check_id)
    tx.change(check, closed=check.closed or tx.now)
    timers.put(tx, Job.CHECK, check.id, check.class_id)


class AtCheck(NamedTuple):
    """All that is on one student's screen."""

    check: Check
    sitting: Sitting
    paused: bool
    score: Score | None  # once they have finished, and it is closed
    habits: list[Habit]


def _shown(tx: Tx, check: Check, desk: Desk) -> AtCheck:
    score = _score(tx, desk.klass, check, desk.player)
    habits = levels.current(tx, desk.player).knowledge.habits if score else []
    return AtCheck(check, desk.row.state, bool(desk.klass.paused), score, habits)


def show(tx: Tx, request: Request, check_id: int) -> AtCheck:
    return _shown(tx, of_class(tx, request, check_id), sheets.sit_down(tx, request, "check", check_id))


def open_sheet(tx: Tx, request: Request, check_id: int) -> Sitting | AtCheck:
    """Their screen, if they can have no sheet now."""
    check, desk = of_class(tx, request, check_id), sheets.sit_down(tx, request, "check", check_id)
    sitting = desk.row.state
    if desk.klass.paused or checks.marks_of(sitting, check.cards):
        return _shown(tx, check, desk)
    if not sitting.sheet:
        sheet = checks.next_sheet(sitting, check.cards, Random(secrets.randbits(40)))
        tx.change(desk.row, state=sitting.with_sheet(sheet))
    return desk.row.state


def answer(tx: Tx, request: Request, check_id: int, turn: int, typed: Mapping[str, str]) -> AtCheck:
    """A check is no lesson, so its cards do not come back as taught."""
    check, desk = of_class(tx, request, check_id), sheets.sit_down(tx, request, "check", check_id)
    sheets.mark(tx, desk, turn, typed, taught=False)
    return _shown(tx, check, desk)


def _marks(tx: Tx, check: Check | None, player: Player) -> Marks | None:
    row = db.sheets.sitting(tx, player, "check", check.id) if check else None
    return checks.marks_of(row.state, check.cards) if row and check else None


def to_take(tx: Tx, klass: Class, player: Player | None) -> int | None:
    check = db.sheets.latest_check(tx, klass.id)
    return check.id if check and not (player and _marks(tx, check, player)) else None


def _score(tx: Tx, klass: Class, check: Check, player: Player) -> Score | None:
    marks = _marks(tx, check, player) if check.closed else None
    if marks is None:
        return None
    before = _marks(tx, tx.get(Check, check.repeats), player) if check.repeats else None
    change = Change.between([(before, marks)]) if before else None
    return Score(check.deck, tx.day(check.opened, klass.zone), sum(marks), len(marks), change)


def scores_of(tx: Tx, klass: Class, students: Collection[Player]) -> dict[int, dict[int, Score]]:
    """By student and then by check, oldest first."""
    held = db.sheets.checks_of(tx, klass.id)
    return {
        student.id: {check.id: score for check in held if (score := _score(tx, klass, check, student))}
        for student in students
    }


class CheckResults(NamedTuple):
    check: Check
    roster: dict[int, Player]
    zone: ZoneInfo
    begun: dict[int, int]  # how many cards each has answered
    marks: dict[int, Marks]  # of those who have finished
    before: dict[int, Marks]  # theirs in the check that it repeats
    others: list[Check]

    @property
    def change(self) -> Change | None:
        both = [(marks, self.marks[student]) for student, marks in self.before.items()]
        return Change.between(both) if both else None


def results(tx: Tx, check_id: int) -> CheckResults:
    def finished(check: Check, sittings: Mapping[int, Sitting]) -> dict[int, Marks]:
        return {who: marks for who, sitting in sittings.items() if (marks := checks.marks_of(sitting, check.cards))}

    check = tx.get(Check, check_id)
    if check is None:
        raise Refusal("This class no longer has that check.")
    held = {other.id: other for other in db.sheets.checks_of(tx, check.class_id)}
    sittings = db.sheets.students_sittings(tx, "check", check.id)
    marks, first = finished(check, sittings), held.get(check.repeats or 0)
    before = finished(first, db.sheets.students_sittings(tx, "check", first.id)) if first else {}
    return CheckResults(
        check,
        players.of_class(tx, check.class_id),
        tx.zone(classes.get(tx, check.class_id).zone),
        {student: len(sitting.marked) for student, sitting in sittings.items()},
        marks,
        {student: theirs for student, theirs in before.items() if student in marks},
        [other for other in held.values() if other.id != check.id],
    )
