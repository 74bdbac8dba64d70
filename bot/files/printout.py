"""One sheet for each student, to print for a parents' evening.

It is a web page because a browser has fonts for every script, and lays out right-to-left names correctly.
"""

from collections.abc import Iterator
from html import escape

from bot.files import File, zipped_if_large
from bot.rules.calendar import wall_clock
from bot.rules.cards import MAP, Skill, number
from bot.rules.cards.skills import skill_of
from bot.rules.learning.next_steps import NextStep, Reason, next_steps
from bot.rules.learning.progress import COMPARED, Tally, Trend
from bot.transactions.reports import periods, progress, reports
from bot.transactions.reports.periods import Scope
from bot.transactions.reports.progress import Progress
from bot.views.common.naming import Names, raw_deck_title
from bot.views.common.text import count
from bot.views.reports.progress import homework_count, term_line
from db import Player, Tx, players
from db.progress import earlier_terms

# Sized so that all the skills, a long name and two earlier terms fit on Letter paper, which is shorter than A4.
_STYLE = """
@page { margin: 14mm }
body { font: 10.5pt/1.3 system-ui, sans-serif; color: #202225; max-width: 180mm; margin: auto; padding: 0 2mm }
section { break-after: page }
section:last-child { break-after: auto }
@media screen { section { margin: 6mm 0 16mm } }
h1 { margin: 0; font-size: 18pt; line-height: 1.15; overflow-wrap: anywhere }
h2 { margin: 4mm 0 1mm; font-size: 12pt }
p, li { margin: 1mm 0 }
ol { margin: 0; padding-left: 6mm }
small, th { color: #5c5e66; font-weight: normal; font-size: 9pt }
table { width: 100%; border-collapse: collapse }
th, td { text-align: left; padding: 0.6mm 2mm 0.6mm 0; border-bottom: 1px solid #d5d7db }
.sum { white-space: nowrap }
.bar { width: 20mm; border: 1px solid #80868b }
.bar div { border-top: 3mm solid #3a86b8 }
@media screen and (max-width: 500px) { .bar, td small { display: none } }
"""
_KEY = (
    "Right means right first time, with no hint. “At first” and “lately” compare the first and the latest cards in "
    f"a skill, up to {COMPARED} of each. Cards get harder as a student gets better, so we aim for 80 to 90% right."
)
_WHY = {
    Reason.PRESENT: "This is the step to work on now.",
    Reason.KEEP_FRESH: "This is worth keeping fresh.",
    Reason.COMES_NEXT: "This comes afterwards.",
}


def printout(tx: Tx, scope: Scope, student: Player | None) -> File:
    names = Names(players.of_class(tx, scope.class_id))
    found = progress.of_students(tx, scope, [student] if student else periods.students_in(tx, scope))
    pages = ["".join(_page(tx, scope, names.in_full(player), found[player])) for player in names.in_order(found)]
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    page = f"{head}<title>Math Club</title><style>{_STYLE}</style><body>{''.join(pages)}</body></html>"
    return zipped_if_large(File("math-club-printout.html", page.encode()))


def _date(moment: float, scope: Scope) -> str:
    date = wall_clock(moment, scope.zone)
    return f"{date.day} {date:%B %Y}"


def _page(tx: Tx, scope: Scope, name: str, theirs: Progress) -> Iterator[str]:
    yield f"<section><h1><bdi>{escape(name)}</bdi></h1>"
    yield f"<p><small>Math Club · {scope.title}, up to {_date(tx.now, scope)}</small></p>"
    yield "<h2>In short</h2>"
    yield from (f"<p>{sentences}</p>" for sentences in _in_short(theirs))
    yield "<h2>Three things to practise next</h2><ol>"
    yield from _to_practise(tx, scope, theirs)
    yield "</ol>"
    if theirs.summary.skills:
        yield "<h2>Skill by skill</h2><table><tr><th>Skill<th>Right<th><th><th>At first<th>Lately<th>Seconds a card"
        yield from (_row(skill, trend) for skill, trend in theirs.summary.skills.items())
        yield f"</table><p><small>{_KEY}</small></p>"
    if terms := earlier_terms(tx, theirs.player.id)[-2:]:
        yield "<h2>Earlier terms</h2>"
        yield from (f"<p><b>To {_date(term.ended, scope)}:</b> {term_line(term.summary)}</p>" for term in terms)
    yield "</section>"


def _in_short(theirs: Progress) -> Iterator[str]:
    total, summary = theirs.total, theirs.summary
    cards = [f"Tried <b>{count(total.tried, 'card')}</b>, and got <b>{total.right:,}</b> right first time."]
    if total.hints:
        cards.append(f"Asked for a hint on <b>{total.hints:,}</b> of them.")
    if total.passes:
        cards.append(f"Passed on <b>{total.passes:,}</b> of them.")
    if total.timeouts:
        cards.append(f"Time ran out on {total.timeouts:,} more.")
    yield " ".join(cards) if total.faced else "Has not tried any cards yet."
    if deck := theirs.deck:
        yield f"Is working on <b><bdi>{escape(raw_deck_title(deck))}</bdi></b>, which their teacher chose."
    elif (level := theirs.level) and level.topic:
        step = f"step {level.step + 1} of {len(level.topic.skills)} in {level.topic.title.lower()}"
        moved = f" Moved up <b>{count(summary.moved_up, 'step')}</b> this term." if summary.moved_up else ""
        yield f"Is working on <b>{level}</b>, such as {_sum(level.example)}, which is {step}.{moved}"
    if mastered := theirs.learner.knowledge.mastered:
        yield f"Has mastered <b>{len(mastered)}</b> of {len(MAP)} skills."
    if summary.homework_set:
        yield f"Homework done: <b>{homework_count(summary)}</b>."


def _sum(written: object) -> str:
    return f'<span class="sum">{written}</span>'


def _to_practise(tx: Tx, scope: Scope, theirs: Progress) -> Iterator[str]:
    knowledge = theirs.learner.knowledge
    pinned = (skill for skill in MAP if skill.key == theirs.deck)
    present = next(pinned, knowledge.level_in(theirs.topic).skill)
    slips = reports.patterns(tx, scope, [theirs.player.id])
    for step in next_steps(theirs.summary.skills, present, knowledge):
        slip = next((pattern for pattern in slips if skill_of(pattern.example[0]) is step.skill), None)
        yield f"<li><b>{step.skill}.</b> {' '.join(_advice(step, theirs, slip))}"


def _advice(step: NextStep, theirs: Progress, slip: reports.Pattern | None) -> Iterator[str]:
    if step.reason is Reason.SHAKY:
        lately = theirs.summary.skills[step.skill].lately
        yield f"{lately.right} of the last {lately.tried} were right."
    else:
        yield _WHY[step.reason]
    if slip:
        card, answer = slip.example
        yield f"A repeated slip: {escape(slip.name)}, such as {_sum(f'{card} → {number(answer)}')}."
    if step.missed:
        yield f"Go over {', '.join(_sum(card.solved) for card in step.missed)}."
    else:
        yield f"Try sums such as {_sum(step.skill.example)}."


def _percent(tally: Tally | None) -> str:
    return "–" if tally is None or tally.percent is None else f"{tally.percent}%"


def _row(skill: Skill, trend: Trend) -> str:
    whole, first, latest = trend.whole, trend.first, trend.latest
    timed = first and latest and first.seconds and latest.seconds
    seconds = f"{first.seconds:.0f} → {latest.seconds:.0f}" if first and latest and timed else "–"
    bar = "" if whole.percent is None else f'<div class="bar"><div style="width:{whole.percent}%"></div></div>'
    cells = [f"{skill} <small>({_sum(skill.example)})</small>", _sum(f"{whole.right:,} of {whole.tried:,}"), bar]
    cells += [f"<b>{_percent(whole)}</b>", _percent(first), _percent(latest), _sum(seconds)]
    return "<tr>" + "".join(f"<td>{cell}" for cell in cells)
