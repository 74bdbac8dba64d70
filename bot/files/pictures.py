"""The report's picture: a heat map of facts, and one student's trend. It holds no names."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.rules.cards import Card
from bot.rules.game import Mark

ENOUGH = 3  # answers, before a square is coloured
MOST_SQUARES = 21  # along a side

# Light to dark in lightness, so the order survives every kind of colour blindness, and a photocopier.
SCALE = (
    (0.9, "#fde9a0", "90%+"),
    (0.75, "#8fd0b8", "75-89%"),
    (0.5, "#3a86b8", "50-74%"),
    (0.0, "#1b1f5e", "under 50%"),
)
INK, FAINT, RULE, PAPER = "#202225", "#80868b", "#e3e5e8", "white"

_WIDTH, _PANEL, _TOP = 1200, 480, 150
_LEFT = (100, 690)

Squares = dict[tuple[int, int], Counter[Mark]]


def colour_for(right: int, answers: int) -> str | None:
    """None when there are too few answers to say."""
    return next(colour for least, colour, _ in SCALE if right / answers >= least) if answers >= ENOUGH else None


def _answers(marks: Mapping[Mark, int]) -> int:
    return marks[Mark.RIGHT] + marks[Mark.WRONG]


def _typical(facts: Mapping[Card, Counter[Mark]]) -> dict[Card, Counter[Mark]]:
    """The smallest range with nine answers in ten, so that a few big sums cannot squash all the rest."""
    total = sum(map(_answers, facts.values()))
    ranges = ({c: m for c, m in facts.items() if max(abs(c.a), abs(c.b)) <= top} for top in (20, 100, 1000))
    return next((some for some in ranges if sum(map(_answers, some.values())) >= 0.9 * total), dict(facts))


def _axes(squares: Squares) -> tuple[range, range]:
    rows, columns = zip(*squares, strict=True) if squares else ((1, 10), (1, 10))
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _grouped(facts: Mapping[Card, Counter[Mark]]) -> tuple[int, Squares]:
    """The finest grouping of facts in which most answers fall in squares that have enough."""
    for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000):
        squares: Squares = defaultdict(Counter)
        for card, marks in facts.items():
            squares[card.a // step, card.b // step].update(marks)
        side, counts = max(map(len, _axes(squares))), [_answers(marks) for marks in squares.values()]
        if side <= 6 or (side <= MOST_SQUARES and 3 * sum(n for n in counts if n >= ENOUGH) >= 2 * sum(counts)):
            break
    return step, squares


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (_WIDTH, height), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(self, x: float, y: float, text: str, size: int, anchor: str = "mm", fill: str = INK) -> None:
        self.draw.text((x, y), text, fill, ImageFont.load_default(size), anchor)

    def square(self, x: float, y: float, width: float, height: float, colour: str | None, tried: bool) -> None:
        self.draw.rectangle((x, y, x + width, y + height), colour or PAPER, RULE)
        if tried and not colour:
            self.draw.circle((x + width / 2, y + height / 2), 3 + min(width, height) / 30, FAINT)


def picture(facts: Mapping[Card, Counter[Mark]], trend: Sequence[tuple[str, float]] = ()) -> bytes:
    """`trend` is a label and an accuracy for each week."""
    canvas = _Canvas(790 + 360 * bool(trend))
    answered = {card: marks for card, marks in facts.items() if _answers(marks)}
    shown = _typical(answered)
    beyond = sum(_answers(marks) for card, marks in answered.items() if card not in shown)
    canvas.text(_WIDTH / 2, 34, "Right answers by fact" + f"  ({beyond} larger not shown)" * bool(beyond), 38)
    for left, op, title in zip(_LEFT, "+-", ("Adding: row + column", "Subtracting: row - column"), strict=True):
        step, squares = _grouped({card: marks for card, marks in shown.items() if card.op == op})
        canvas.text(left + _PANEL / 2, 92, title, 34)
        canvas.text(left + _PANEL / 2, 128, f"groups of {step}, from the label up" * (step > 1), 26, fill=FAINT)
        _panel(canvas, left, step, squares)
    key = [(colour, label) for _, colour, label in SCALE]
    for left, (colour, label) in zip((40, 210, 410, 610, 860), [*key, (None, "too few answers")], strict=True):
        canvas.square(left, 715, 44, 44, colour, tried=True)
        canvas.text(left + 54, 737, label, 32, "lm")
    if trend:
        _trend(canvas, trend, 820)
    file = io.BytesIO()
    canvas.image.save(file, "PNG")
    return file.getvalue()


def _panel(canvas: _Canvas, left: int, step: int, squares: Squares) -> None:
    rows, columns = _axes(squares)
    width, height = _PANEL / len(columns), _PANEL / len(rows)
    label_width = 17 * max(len(str(b * step)) for b in columns) + 12
    for column, b in enumerate(columns):
        if b % math.ceil(label_width / width) == 0:
            canvas.text(left + (column + 0.5) * width, _TOP + _PANEL + 22, str(b * step), 28)
    for row, a in enumerate(rows):
        if a % math.ceil(32 / height) == 0:
            canvas.text(left - 8, _TOP + (row + 0.5) * height, str(a * step), 28, "rm")
        for column, b in enumerate(columns):
            marks = squares.get((a, b), Counter())
            colour = colour_for(marks[Mark.RIGHT], _answers(marks))
            x, y = left + column * width, _TOP + row * height
            canvas.square(x, y, width, height, colour, tried=bool(marks))
            if colour and (side := min(width, height)) >= 40:
                ink = INK if colour in (SCALE[0][1], SCALE[1][1]) else PAPER
                share = 100 * marks[Mark.RIGHT] // _answers(marks)
                canvas.text(x + width / 2, y + height / 2, str(share), min(30, int(side * 0.45)), fill=ink)


def _trend(canvas: _Canvas, trend: Sequence[tuple[str, float]], top: int) -> None:
    canvas.text(_WIDTH / 2, top, "Right answers, week by week", 40)
    floor, height, slot = top + 270, 190, (_WIDTH - 160) / max(len(trend), 4)
    canvas.draw.line((80, floor, _WIDTH - 80, floor), FAINT, 2)
    for index, (label, share) in enumerate(trend):
        middle = _WIDTH / 2 + (index - (len(trend) - 1) / 2) * slot
        canvas.draw.rectangle((middle - 40, floor - height * share, middle + 40, floor), "#6b7280")
        canvas.text(middle, floor - height * share - 22, f"{share:.0%}", 32)
        canvas.text(middle, floor + 28, label, 30)
