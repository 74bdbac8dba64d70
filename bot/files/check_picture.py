"""A check's results, as a grid of students by skills."""

from PIL import Image

from bot.files import File
from bot.files.pictures import FAINT, PAPER, SCALE, WIDTH, Canvas
from bot.rules.sheets.checks import SkillScore, by_skill
from bot.transactions.sheets.checks import CheckResults
from bot.views.common.naming import Names
from bot.views.common.text import can_be_drawn, cut

_NAMES, _HEAD, _ROW, _WIDEST = 212, 330, 28, 64
_ALL, _SOME, _NONE = (SCALE[place][1] for place in (0, 2, 3))


def _colour(score: SkillScore) -> str:
    return _ALL if score.right == score.cards else _SOME if score.right else _NONE


def check_picture(results: CheckResults) -> File:
    names = Names(results.roster)
    rows = {student: by_skill(results.check.cards, results.marks[student]) for student in names.in_order(results.marks)}
    skills = list(next(iter(rows.values())))
    column = min(_WIDEST, (WIDTH - _NAMES) / len(skills))
    canvas, headings = Canvas(_HEAD + _ROW * len(rows) + 10), Canvas(WIDTH)
    for place, skill in enumerate(skills):
        headings.text(8, _NAMES + (place + 0.5) * column, skill.title, 22, "lm")
    canvas.image.paste(headings.image.transpose(Image.Transpose.ROTATE_90), (0, _HEAD - WIDTH))
    for place, (colour, words) in enumerate(((_ALL, "all right"), (_SOME, "some right"), (_NONE, "none right"))):
        canvas.square(12, 150 + 44 * place, 30, 30, colour, tried=False)
        canvas.text(52, 165 + 44 * place, words, 24, "lm")
    for place, (student, scores) in enumerate(rows.items()):
        top, name = _HEAD + place * _ROW, cut(names.in_full(student), 14)
        canvas.text(40, top + _ROW / 2, str(place + 1), 18, "rm", FAINT)
        canvas.text(48, top + _ROW / 2, name if can_be_drawn(name) else "", 20, "lm")
        for across, score in enumerate(scores.values()):
            left = _NAMES + across * column
            canvas.square(left, top, column, _ROW, _colour(score), tried=False)
            if _colour(score) == _SOME:
                canvas.text(left + column / 2, top + _ROW / 2, str(score.right), 18, fill=PAPER)
    whole = {skill: sum(scores[skill].right == scores[skill].cards for scores in rows.values()) for skill in skills}
    in_words = " ".join(f"{skill}: {students}." for skill, students in whole.items())
    return File("check.png", canvas.png(), f"How many of {len(rows)} got all of each skill's cards right. {in_words}")
