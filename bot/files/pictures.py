"""The report's picture: a heat map of facts, and one student's trend. It holds no names."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.rules.cards import Card
from bot.rules.game import Mark, answers_in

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

_WIDTH, _LEFT, _PANEL = 680, 90, 560  # one column, since phones are tall
_HEAD, _PANEL_HEIGHT, _SECTION, _TREND = 170, 400, 550, 340

Squares = dict[tuple[int, int], Counter[Mark]]


def colour_for(right: int, answers: int) -> str | None:
    """None when there are too few answers to say."""
    return next(colour for least, colour, _ in SCALE if right / answers >= least) if answers >= ENOUGH else None


def _typical(facts: Mapping[Card, Counter[Mark]]) -> dict[Card, Counter[Mark]]:
    """The smallest range with nine answers in ten, so that a few big sums cannot squash all the rest."""
    total = sum(map(answers_in, facts.values()))
    ranges = ({c: m for c, m in facts.items() if max(abs(c.a), abs(c.b)) <= top} for top in (20, 100, 1000))
    return next((some for some in ranges if sum(map(answers_in, some.values())) >= 0.9 * total), dict(facts))


def _axes(squares: Squares) -> tuple[range, range]:
    rows, columns = zip(*squares, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _grouped(facts: Mapping[Card, Counter[Mark]]) -> tuple[int, Squares]:
    """The finest grouping of facts in which most answers fall in squares that have enough."""
    for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000):
        squares: Squares = defaultdict(Counter)
        for card, marks in facts.items():
            squares[card.a // step, card.b // step].update(marks)
        side, counts = max(map(len, _axes(squares))), [answers_in(marks) for marks in squares.values()]
        if side <= 6 or (side <= MOST_SQUARES and 3 * sum(n for n in counts if n >= ENOUGH) >= 2 * sum(counts)):
            break
    return step, squares


class _Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (_WIDTH, height), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(self, x: float, y: float, text: str, size: int, anchor: str = "mm", fill: str = INK) -> None:
        self.draw.text((x, y), text, fill, ImageFont.load_default(size), anchor, align="center")

    def square(self, x: float, y: float, width: float, height: float, colour: str | None, tried: bool) -> None:
        self.draw.rectangle((x, y, x + width, y + height), colour or PAPER, RULE)
        if tried and not colour:
            self.draw.circle((x + width / 2, y + height / 2), 3 + min(width, height) / 30, FAINT)


def picture(facts: Mapping[Card, Counter[Mark]], trend: Sequence[tuple[str, float]] = ()) -> bytes:
    """`trend` is a label and an accuracy for each week."""
    answered = {card: marks for card, marks in facts.items() if answers_in(marks)}
    shown = _typical(answered)
    operations = [op for op in "+-" if any(card.op == op for card in shown)]
    canvas = _Canvas(_HEAD + _SECTION * len(operations) + _TREND * bool(trend))
    beyond = sum(answers_in(marks) for card, marks in answered.items() if card not in shown)
    canvas.text(_WIDTH / 2, 30, "Right answers" + f" ({beyond} larger left out)" * bool(beyond), 36)
    key = [*((colour, label) for _, colour, label in SCALE), (None, "too few answers")]
    for (x, y), (colour, label) in zip(((40, 64), (240, 64), (450, 64), (40, 114), (290, 114)), key, strict=True):
        canvas.square(x, y, 38, 38, colour, tried=True)
        canvas.text(x + 48, y + 19, label, 30, "lm")
    for index, op in enumerate(operations):
        top = _HEAD + index * _SECTION
        step, squares = _grouped({card: marks for card, marks in shown.items() if card.op == op})
        canvas.text(_WIDTH / 2, top + 28, "Adding: row + column" if op == "+" else "Subtracting: row - column", 36)
        canvas.text(_WIDTH / 2, top + 66, f"0 stands for 0 to {step - 1}, and so on" * (step > 1), 26, fill=FAINT)
        _panel(canvas, top + 90, step, squares)
    if trend:
        _trend(canvas, trend, _HEAD + _SECTION * len(operations) + 24)
    file = io.BytesIO()
    canvas.image.save(file, "PNG")
    return file.getvalue()


def _panel(canvas: _Canvas, top: int, step: int, squares: Squares) -> None:
    rows, columns = _axes(squares)
    width, height = _PANEL / len(columns), _PANEL_HEIGHT / len(rows)
    label_width = 17 * max(len(str(b * step)) for b in columns) + 12
    for column, b in enumerate(columns):
        if b % math.ceil(label_width / width) == 0:
            canvas.text(_LEFT + (column + 0.5) * width, top + _PANEL_HEIGHT + 22, str(b * step), 28)
    for row, a in enumerate(rows):
        if a % math.ceil(32 / height) == 0:
            canvas.text(_LEFT - 8, top + (row + 0.5) * height, str(a * step), 28, "rm")
        for column, b in enumerate(columns):
            marks = squares.get((a, b), Counter())
            colour = colour_for(marks[Mark.RIGHT], answers_in(marks))
            x, y = _LEFT + column * width, top + row * height
            canvas.square(x, y, width, height, colour, tried=bool(marks))
            if colour and (side := min(width, height)) >= 40:
                ink = INK if colour in (SCALE[0][1], SCALE[1][1]) else PAPER
                share = 100 * marks[Mark.RIGHT] // answers_in(marks)
                canvas.text(x + width / 2, y + height / 2, str(share), min(30, int(side * 0.45)), fill=ink)


def _trend(canvas: _Canvas, trend: Sequence[tuple[str, float]], top: int) -> None:
    canvas.text(_WIDTH / 2, top, "Week by week", 36)
    floor, height, slot = top + 240, 170, (_WIDTH - 40) / max(len(trend), 4)
    canvas.draw.line((20, floor, _WIDTH - 20, floor), FAINT, 2)
    for index, (label, share) in enumerate(trend):
        middle = _WIDTH / 2 + (index - (len(trend) - 1) / 2) * slot
        canvas.draw.rectangle((middle - 28, floor - height * share, middle + 28, floor), "#6b7280")
        canvas.text(middle, floor - height * share - 20, f"{share:.0%}", 28)
        canvas.text(middle, floor + 36, label.replace(" ", "\n"), 26)
