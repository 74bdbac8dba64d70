"""One sheet for each student, to print for a parents' evening.

It is a web page because a browser has fonts for every script, and lays out right-to-left names correctly.
"""

from collections.abc import Iterator
from html import escape

from bot.files import File, zipped_if_large
from bot.rules.calendar import wall_clock
from bot.rules.cards import MAP, Skill
from bot.rules.cards.skills import skill_of
from bot.rules.learning.knowledge import Knowledge
from bot.rules.learning.records import State
from bot.rules.learning.targets import next_target
from bot.transactions.learning import levels
from bot.transactions.reports import periods, progress
from bot.transactions.reports.periods import Scope
from bot.transactions.reports.progress import Progress
from bot.views.common.naming import Names, raw_deck_title
from bot.views.common.text import count
from bot.views.learning.habits import example_of
from bot.views.reports.progress import homework_count, term_line
from bot.views.sheets.checks import score_line
from db import Player, Tx, players
from db.progress import earlier_terms

# Sized so that all the skills, a long name and two earlier terms fit on Letter paper, which is shorter than A4.
_STYLE = """
@page { margin: 14mm }
body { font: 10pt/1.25 system-ui, sans-serif; color: #202225; max-width: 180mm; margin: auto; padding: 0 2mm }
section { break-after: page }
section:last-child { break-after: auto }
@media screen { section { margin: 6mm 0 16mm } }
h1 { margin: 0; font-size: 18pt; line-height: 1.15; overflow-wrap: anywhere }
h2 { margin: 4mm 0 1mm; font-size: 12pt }
p, li { margin: 1mm 0 }
ol { margin: 0; padding-left: 6mm }
small, th { color: #5c5e66; font-weight: normal; font-size: 9pt }
table { font-size: 9.5pt; width: 100%; border-collapse: collapse }
th, td { text-align: left; padding: 0.3mm 2mm 0.3mm 0; border-bottom: 1px solid #d5d7db }
.sum { white-space: nowrap }
.LEARNING { font-weight: bold }
.NOT_SEEN { color: #5c5e66 }
@media screen and (max-width: 500px) { td small { display: none } }
"""
_KEY = (
    "Right means right first time, with no hint. We choose cards so that about four in five are right, and so a "
    "student who is learning a skill may have had only a few of its cards."
)
_STATES = {State.CAN_DO: "Can do it", State.LEARNING: "Learning it", State.NOT_SEEN: "Not sure yet"}
_MOST_TO_PRACTISE = _MOST_CARDS = 3


def printout(tx: Tx, scope: Scope, student: Player | None) -> File:
    names = Names(players.of_class(tx, scope.class_id))
    found = progress.of_students(tx, scope, [student] if student else periods.students_in(tx, scope))
    pages = ["".join(_page(tx, scope, names.in_full(player), found[player])) for player in names.in_order(found)]
    return zipped_if_large(File("math-club-printout.html", web_page("".join(pages))))


def web_page(body: str, style: str = "") -> bytes:
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    return f"{head}<title>Math Club</title><style>{_STYLE}{style}</style><body>{body}</body></html>".encode()


def _date(moment: float, scope: Scope) -> str:
    date = wall_clock(moment, scope.zone)
    return f"{date.day} {date:%B %Y}"


def _page(tx: Tx, scope: Scope, name: str, theirs: Progress) -> Iterator[str]:
    yield f"<section><h1><bdi>{escape(name)}</bdi></h1>"
    yield f"<p><small>Math Club · {scope.title}, up to {_date(tx.now, scope)}</small></p>"
    yield "<h2>In short</h2>"
    yield from (f"<p>{sentences}</p>" for sentences in _in_short(theirs))
    yield "<h2>To practise next</h2><ol>"
    yield from _to_practise(theirs, levels.peek(tx, theirs.player).knowledge)
    yield "</ol>"
    if theirs.summary.can_do or theirs.summary.skills:
        yield "<h2>Skill by skill</h2><table><tr><th>Skill<th>Now<th>Right this term"
        yield from (_row(skill, theirs) for skill in Skill if skill.topic or skill in theirs.summary.skills)
        yield f"</table><p><small>{_KEY}</small></p>"
    if terms := earlier_terms(tx, theirs.player.id)[-2:]:
        yield "<h2>Earlier terms</h2>"
        yield from (f"<p><b>To {_date(term.ended, scope)}:</b> {escape(term_line(term.summary))}</p>" for term in terms)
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
    if summary.can_do:
        learnt = f" Learnt this term: <b>{', '.join(map(str, theirs.learnt))}</b>." if theirs.learnt else ""
        yield f"Can do <b>{summary.can_do}</b> of our {len(MAP)} skills.{learnt}"
    if summary.checks:
        yield " ".join(f"Check on <bdi>{escape(score_line(score))}</bdi>" for score in summary.checks[-2:])
    if summary.homework_set:
        yield f"Homework done: <b>{homework_count(summary)}</b>."


def _sum(written: object) -> str:
    return f'<span class="sum">{written}</span>'


def _to_practise(theirs: Progress, knowledge: Knowledge) -> Iterator[str]:
    habits, learning = theirs.profile.habits, theirs.profile.gaps
    for skill in learning[:_MOST_TO_PRACTISE]:
        latest = knowledge.of(skill).latest
        advice = (
            [f"{sum(each.right for each in latest)} of the last {len(latest)} were right."] if len(latest) > 2 else []
        )
        for habit in [habit for habit in habits if skill_of(habit.made[-1].card) is skill][:1]:
            advice.append(f"A repeated slip: {escape(habit.slip.name)}, such as {_sum(example_of(habit))}.")
        missed = list(dict.fromkeys(_sum(each.card.solved) for each in latest if not each.right))[-_MOST_CARDS:]
        advice.append(f"Go over {', '.join(missed)}." if missed else f"Try sums such as {_sum(skill.example)}.")
        yield f"<li><b>{skill}.</b> {' '.join(advice)}"
    if not learning:
        skill = next_target(knowledge, theirs.topic).skill
        yield f"<li>No gap has shown so far. Try <b>{skill}</b>, such as {_sum(skill.example)}."


def _row(skill: Skill, theirs: Progress) -> str:
    now, tally = theirs.profile.states[skill], theirs.summary.skills.get(skill)
    state = f'<span class="{now.name}">{_STATES[now]}</span> {"★" * theirs.profile.stars.get(skill, 0)}'
    right = _sum(f"{tally.right:,} of {tally.tried:,}") if tally else "–"
    if skill is Skill.QUESTIONS:  # which tell us nothing of a level
        return f"<tr><td>{skill}<td><td>{right}"
    return f"<tr><td>{skill} <small>({_sum(skill.example)})</small><td>{state}<td>{right}"
