"""The report's picture: a heat map of facts, and one student's trend. It holds no names."""

import io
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
INK, FAINT, RULE, PAPER = "#202225", "#9aa0a6", "#e3e5e8", "white"

_WIDTH, _PANEL, _TOP = 1200, 480, 150
_LEFT = (100, 690)

Squares = dict[tuple[str, int, int], Counter[Mark]]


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


def _grouped(facts: Mapping[Card, Counter[Mark]]) -> tuple[int, Squares]:
    """The finest grouping of facts in which most answers fall in squares that have enough."""
    numbers = [n for card in facts for n in (card.a, card.b)] or [1, 10]
    for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000):
        squares: Squares = defaultdict(Counter)
        for card, marks in facts.items():
            squares[card.op, card.a // step, card.b // step].update(marks)
        side = max(numbers) // step - min(numbers) // step + 1
        counts = [_answers(marks) for marks in squares.values()]
        if side <= 6 or (side <= MOST_SQUARES and 3 * sum(n for n in counts if n >= ENOUGH) >= 2 * sum(counts)):
            break
    return step, squares


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (_WIDTH, height), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(self, x: float, y: float, text: str, size: int, anchor: str = "mm", fill: str = INK) -> None:
        self.draw.text((x, y), text, fill, ImageFont.load_default(size), anchor)

    def square(self, x: float, y: float, side: float, colour: str | None, tried: bool) -> None:
        self.draw.rectangle((x, y, x + side, y + side), colour or PAPER, RULE)
        if tried and not colour:
            self.draw.circle((x + side / 2, y + side / 2), max(2, side / 10), FAINT)


def picture(facts: Mapping[Card, Counter[Mark]], trend: Sequence[tuple[str, float]] = ()) -> bytes:
    """`trend` is a label and an accuracy for each week."""
    canvas = _Canvas(790 + 360 * bool(trend))
    answered = {card: marks for card, marks in facts.items() if _answers(marks)}
    shown = _typical(answered)
    step, squares = _grouped(shown)
    beyond = sum(_answers(marks) for card, marks in answered.items() if card not in shown)
    notes = [f"numbers in groups of {step}"] * (step > 1) + [f"{beyond} larger not shown"] * bool(beyond)
    canvas.text(_WIDTH / 2, 36, "Right answers by fact" + f"  ({'; '.join(notes)})" * bool(notes), 36)
    groups = [n for _, a, b in squares for n in (a, b)] or [1, 10]
    axis = range(min(groups), max(groups) + 1)
    for left, op, title in zip(_LEFT, "+-", ("Adding: row + column", "Subtracting: row - column"), strict=True):
        canvas.text(left + _PANEL / 2, 110, title, 34)
        _panel(canvas, left, axis, step, {key[1:]: marks for key, marks in squares.items() if key[0] == op})
    key = [(colour, label) for _, colour, label in SCALE]
    for left, (colour, label) in zip((40, 210, 410, 610, 860), [*key, (None, "too few answers")], strict=True):
        canvas.square(left, 715, 44, colour, tried=True)
        canvas.text(left + 54, 737, label, 32, "lm")
    if trend:
        _trend(canvas, trend, 820)
    file = io.BytesIO()
    canvas.image.save(file, "PNG")
    return file.getvalue()


def _panel(canvas: _Canvas, left: int, axis: range, step: int, squares: dict[tuple[int, ...], Counter[Mark]]) -> None:
    side = _PANEL / len(axis)
    widest = max(len(str(group * step)) for group in axis)
    every = int((17 * widest + 12) // side) + 1
    for row, a in enumerate(axis):
        if a % every == 0:
            middle = (row + 0.5) * side
            canvas.text(left - 8, _TOP + middle, str(a * step), 28, "rm")
            canvas.text(left + middle, _TOP + _PANEL + 22, str(a * step), 28)
        for column, b in enumerate(axis):
            marks = squares.get((a, b), Counter())
            colour = colour_for(marks[Mark.RIGHT], _answers(marks))
            x, y = left + column * side, _TOP + row * side
            canvas.square(x, y, side, colour, tried=bool(marks))
            if colour and side >= 40:
                ink = INK if colour in (SCALE[0][1], SCALE[1][1]) else PAPER
                share = 100 * marks[Mark.RIGHT] // _answers(marks)
                canvas.text(x + side / 2, y + side / 2, str(share), min(30, int(side * 0.45)), fill=ink)


def _trend(canvas: _Canvas, trend: Sequence[tuple[str, float]], top: int) -> None:
    canvas.text(_WIDTH / 2, top, "Right answers, week by week", 40)
    floor, height, slot = top + 270, 190, (_WIDTH - 160) / max(len(trend), 4)
    canvas.draw.line((80, floor, _WIDTH - 80, floor), FAINT, 2)
    for index, (label, share) in enumerate(trend):
        middle = _WIDTH / 2 + (index - (len(trend) - 1) / 2) * slot
        canvas.draw.rectangle((middle - 40, floor - height * share, middle + 40, floor), "#6b7280")
        canvas.text(middle, floor - height * share - 22, f"{share:.0%}", 32)
        canvas.text(middle, floor + 28, label, 30)
