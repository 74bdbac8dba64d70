"""The report's pictures: a bar for each skill, and a heat map of facts. They hold no names."""

import io
import math
from collections import Counter, defaultdict
from collections.abc import Mapping

from font_source_sans_pro import SourceSansPro  # Pillow's own has no −, ×, ÷, √ or ²
from PIL import Image, ImageDraw, ImageFont

from bot.rules.cards import Card, Skill, number
from bot.rules.cards.facts import place_on_a_grid
from bot.rules.learning.progress import Tally
from bot.rules.learning.records import State

FEWEST_FACTS = 12  # with a percentage, before there is a map
MOST_SQUARES = 21  # along a side

# Light to dark in lightness, so the order survives every kind of colour blindness, and a photocopier.
SCALE = (
    (90, "#fde9a0", "90%+"),
    (75, "#8fd0b8", "75–89%"),
    (50, "#3a86b8", "50–74%"),
    (0, "#1b1f5e", "under 50%"),
)
INK, FAINT, RULE, PAPER = "#202225", "#80868b", "#e3e5e8", "white"

STATES = {
    State.CAN_DO: ("#63bd8f", "can do"),
    State.LEARNING: ("#fbd55b", "learning"),
    State.NOT_SEEN: ("#f0f1f3", "not seen"),
}

WIDTH, _LEFT, _PANEL = 680, 90, 560  # one column, since phones are tall
_HEAD, _PANEL_HEIGHT, _SECTION = 170, 400, 550
_KEY, _BAR, _GAP = 100, 42, 10

_HEADINGS = {"+": "Adding: row + column", "-": "Subtracting: row − column", "×": "Multiplying: row × column"}

ByState = Mapping[Skill, Counter[State]]
Grid = dict[tuple[str, int, int], Tally]  # by sign, row and column
Cells = dict[tuple[int, int], Tally]


def colour_for(tally: Tally) -> str | None:
    """None when there are too few cards to say."""
    return next((colour for least, colour, _ in SCALE if tally.percent is not None and tally.percent >= least), None)


def _typical(facts: Grid) -> Grid:
    """The smallest range with nine answers in ten, so that a few big sums cannot squash all the rest."""
    total = sum(tally.tried for tally in facts.values())
    ranges = ({at: t for at, t in facts.items() if max(map(abs, at[1:])) <= top} for top in (20, 100, 1000))
    return next((some for some in ranges if sum(t.tried for t in some.values()) >= 0.9 * total), dict(facts))


def _axes(squares: Cells) -> tuple[range, range]:
    rows, columns = zip(*squares, strict=True)
    return range(min(rows), max(rows) + 1), range(min(columns), max(columns) + 1)


def _grouped(facts: Grid) -> tuple[int, Cells]:
    """The finest grouping of facts in which most answers fall in squares that have enough."""
    for step in (1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000):
        grouped = defaultdict(list)
        for (_, row, column), tally in facts.items():
            grouped[row // step, column // step].append(tally)
        squares = {square: Tally.of_all(tallies) for square, tallies in grouped.items()}
        side = max(map(len, _axes(squares)))
        coloured = sum(tally.tried for tally in squares.values() if tally.percent is not None)
        if side <= 6 or (side <= MOST_SQUARES and 3 * coloured >= 2 * sum(t.tried for t in squares.values())):
            break
    return step, squares


class Canvas:
    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (WIDTH, height), PAPER)
        self.draw = ImageDraw.Draw(self.image)

    def text(self, x: float, y: float, text: str, size: int, anchor: str = "mm", fill: str = INK) -> None:
        self.draw.text((x, y), text, fill, ImageFont.truetype(SourceSansPro, 1.1 * size), anchor, align="center")

    def png(self) -> bytes:
        file = io.BytesIO()
        self.image.save(file, "PNG")
        return file.getvalue()

    def square(self, x: float, y: float, width: float, height: float, colour: str | None, tried: bool) -> None:
        self.draw.rectangle((x, y, x + width, y + height), colour or PAPER, RULE)
        if tried and not colour:
            self.draw.circle((x + width / 2, y + height / 2), 3 + min(width, height) / 30, FAINT)


def _mappable(facts: Mapping[Card, Tally]) -> Grid:
    return {at: tally for card, tally in facts.items() if tally.tried and (at := place_on_a_grid(card))}


def enough_for_a_map(facts: Mapping[Card, Tally]) -> bool:
    return sum(tally.percent is not None for tally in _mappable(facts).values()) >= FEWEST_FACTS


def heat_map(facts: Mapping[Card, Tally]) -> bytes:
    answered = _mappable(facts)
    shown = _typical(answered)
    operations = [op for op in _HEADINGS if any(at[0] == op for at in shown)]
    canvas = Canvas(_HEAD + _SECTION * len(operations))
    beyond = sum(tally.tried for at, tally in answered.items() if at not in shown)
    canvas.text(
        WIDTH / 2, 30, f"% right ({beyond} larger sums left out)" if beyond else "% of cards that were right", 36
    )
    key = [*((colour, label) for _, colour, label in SCALE), (None, "too few cards")]
    for (x, y), (colour, label) in zip(((40, 64), (240, 64), (450, 64), (40, 114), (290, 114)), key, strict=True):
        canvas.square(x, y, 38, 38, colour, tried=True)
        canvas.text(x + 48, y + 19, label, 30, "lm")
    for index, op in enumerate(operations):
        top = _HEAD + index * _SECTION
        step, squares = _grouped({at: tally for at, tally in shown.items() if at[0] == op})
        canvas.text(WIDTH / 2, top + 28, _HEADINGS[op], 36)
        if step > 1:
            canvas.text(WIDTH / 2, top + 66, f"0 stands for 0 to {step - 1}, and so on", 26, fill=FAINT)
        _panel(canvas, top + 90, step, squares)
    return canvas.png()


def _panel(canvas: Canvas, top: int, step: int, squares: Cells) -> None:
    rows, columns = _axes(squares)
    width, height = _PANEL / len(columns), _PANEL_HEIGHT / len(rows)
    label_width = 17 * max(len(str(b * step)) for b in columns) + 12
    for column, b in enumerate(columns):
        if b % math.ceil(label_width / width) == 0:
            canvas.text(_LEFT + (column + 0.5) * width, top + _PANEL_HEIGHT + 22, number(b * step), 28)
    for row, a in enumerate(rows):
        if a % math.ceil(32 / height) == 0:
            canvas.text(_LEFT - 8, top + (row + 0.5) * height, number(a * step), 28, "rm")
        for column, b in enumerate(columns):
            tally = squares.get((a, b), Tally())
            colour = colour_for(tally)
            x, y = _LEFT + column * width, top + row * height
            canvas.square(x, y, width, height, colour, tried=tally.tried > 0)
            if colour and (side := min(width, height)) >= 40:
                ink = INK if colour in (SCALE[0][1], SCALE[1][1]) else PAPER
                canvas.text(x + width / 2, y + height / 2, f"{tally.percent}%", min(30, int(side * 0.36)), fill=ink)


def map_in_words(most_missed: Mapping[Card, Tally]) -> str:
    weakest = ", ".join(f"{card} ({tally.right} of {tally.tried} right)" for card, tally in most_missed.items())
    return f"A grid of facts, darker where fewer were right. Most missed: {weakest or 'none'}."


def bars_in_words(standing: ByState) -> str:
    can_do = " ".join(f"{skill}: {students[State.CAN_DO]}." for skill, students in standing.items())
    return f"How many of the {next(iter(standing.values())).total()} students can do each skill. {can_do}"


def skill_bars(standing: ByState) -> bytes:
    """Each bar is the whole class. It is large enough to read on a phone as it is."""
    topics = {skill.topic for skill in standing}
    canvas = Canvas(_KEY + _BAR * len(standing) + _GAP * len(topics))
    left, right = 16, WIDTH - 16
    canvas.text(left, 26, f"Of {next(iter(standing.values())).total()} students, as they are now", 34, "lm")
    for at, (colour, words) in zip((left, 220, 450), STATES.values(), strict=True):
        canvas.square(at, 56, 36, 36, colour, tried=False)
        canvas.text(at + 46, 74, words, 34, "lm")
    top = _KEY - _BAR
    for skill, students in standing.items():
        top += _BAR if skill.step else _BAR + _GAP
        x: float = left
        for state, (colour, _) in STATES.items():
            width = (right - left) * students[state] / students.total()
            canvas.draw.rectangle((x, top, x + width, top + _BAR - 4), colour)
            x += width
        canvas.text(left + 10, top + 19, skill.title, 34, "lm")
        canvas.text(right - 10, top + 19, " · ".join(str(students[state]) for state in STATES), 34, "rm")
    return canvas.png()
