"""A report and its picture, made together in the worker."""

from typing import NamedTuple

from bot.files import File
from bot.rules.calendar import day_label
from bot.rules.game import accuracy, answers_in
from bot.runner import reports
from bot.runner.reports import Progress, Report, Scope
from db.players import Player
from db.tx import Tx

MOST_MISSED = 5


class Illustrated(NamedTuple):
    report: Report  # of its facts, only the most missed are kept
    progress: Progress | None
    picture: File | None


def illustrated(tx: Tx, scope: Scope, student: Player | None) -> Illustrated:
    from bot.files.pictures import picture  # Pillow is loaded only in the worker

    report = reports.report(tx, scope, student)
    progress = reports.progress(tx, student) if student else None
    shares = ((week, accuracy(marks)) for week, marks in (progress.trend if progress else []))
    trend = [(day_label(week.starts, scope.zone), share) for week, share in shares if share is not None]
    drawn = File("facts.png", picture(report.facts, trend)) if answers_in(report.total) else None
    return Illustrated(report._replace(facts=dict(report.most_missed(MOST_MISSED))), progress, drawn)
