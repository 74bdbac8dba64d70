"""A report and its pictures, made together in the worker."""

from typing import NamedTuple

from bot.files import File
from bot.rules.refusal import Refusal
from bot.transactions.reports import periods, reports
from bot.transactions.reports.periods import Scope
from bot.transactions.reports.reports import Report
from bot.transactions.sheets import checks
from db import Player, Tx


class Illustrated(NamedTuple):
    report: Report  # of its facts, only the most missed are kept
    bars: File | None
    heat_map: File | None


def illustrated(tx: Tx, scope: Scope, student: Player | None, or_last_week: bool = False) -> Illustrated:
    from bot.files import pictures  # Pillow is loaded only in the worker

    report = reports.report(tx, periods.week_just_taught(tx, scope) if or_last_week else scope, student)
    bars = heat_map = None
    if student is None and (standing := report.standing):
        bars = File("skills.png", pictures.skill_bars(standing), pictures.bars_in_words(standing))
    if pictures.enough_for_a_map(report.facts):
        heat_map = File("facts.png", pictures.heat_map(report.facts), pictures.map_in_words(report.most_missed))
    return Illustrated(report._replace(facts=report.most_missed), bars, heat_map)


def illustrated_check(tx: Tx, check_id: int) -> File:
    from bot.files.check_picture import check_picture

    results = checks.results(tx, check_id)
    if not results.marks:
        raise Refusal("Nobody has finished that check.")
    return check_picture(results)
